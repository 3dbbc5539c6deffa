// Splits a piece of typed text into names and numbers.
import { ParseError } from '../../parse-error.js';

const QUOTED = /"[^"]*(?:""[^"]*)*"/.source;
/** As NetworkX writes a vertex of a grid: (0, 1). */
const TUPLE = /\([^()]{0,200}(?:\([^()]{0,200}\)[^()]{0,200}){0,8}\)(?=\s|$)/.source;
const WORD = new RegExp(`${QUOTED}|${TUPLE}|[^\\s"]+`, 'g');
const ONE_QUOTED = new RegExp(`^${QUOTED}$`);

export const unquote = (word: string): string =>
  word.startsWith('"') && ONE_QUOTED.test(word) ? word.slice(1, -1).replaceAll('""', '"') : word;

/** Tabs, where the text has them, leave room for spaces in names. Elsewhere it takes quotes. */
export function wordsOf(text: string, line: number): string[] {
  if (text.includes('\t')) {
    const pieces = text
      .split('\t')
      .map((piece) => piece.trim())
      .filter(Boolean);
    if (pieces.every((piece) => !piece.includes('"') || ONE_QUOTED.test(piece))) return pieces.map(unquote);
  }
  if (!text.includes('"') && !text.includes(', ')) return text.split(/\s+/);
  if (text.split('"').length % 2 === 0) throw new ParseError(line, 'a quoted name is not closed');
  return (text.match(WORD) ?? []).map(unquote);
}
