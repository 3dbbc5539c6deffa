// Graphviz acts on what it reads: `layout=dot` runs a layout, an attribute called `name` replaces a vertex's name
// in the output, a name that starts with % is dropped, and control characters spoil its JSON. So it is given a
// copy of the text in which every attribute has a name that means nothing to it, and such characters are encoded.
import { ParseError } from '../parse-error.js';

/** Graphviz recurses into subgraphs, and overruns its stack at a few thousand. */
const MAX_NESTING = 500;
const SUFFIX = '_user';

/** A comment, a word, or any one character. */
const TOKEN = /\/\/[^\n]*|#[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|[\w.\u0080-\uffff]+|\S/g;
const isComment = (token: string): boolean => /^(\/[/*]|#)/.test(token);

const mask = (text: string): string =>
  text.replace(
    /[%~]|[^\P{Cc}\n]/gu,
    (character) => `~${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );

export const unmask = (text: string): string =>
  text.replace(/~([\da-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** The user's own attributes of a vertex or an edge in Graphviz's output. */
export function attributesOf(object: object): Record<string, string> {
  const attributes: Record<string, string> = Object.create(null);
  for (const [name, value] of Object.entries(object))
    if (name.endsWith(SUFFIX)) attributes[unmask(name.slice(0, -SUFFIX.length))] = unmask(value);
  return attributes;
}

/** Where the string that starts here ends, or -1. A string is in quotes, or in angle brackets that nest. */
function endOfString(text: string, start: number): number {
  let depth = 1;
  for (let at = start + 1; at < text.length; at++) {
    if (text[start] === '<') depth += text[at] === '<' ? 1 : text[at] === '>' ? -1 : 0;
    else if (text[at] === '\\') at++;
    else if (text[at] === '"') depth = 0;
    if (depth === 0) return at;
  }
  return -1;
}

/** Line numbers stay as they are. */
export function maskDot(text: string): string {
  const tokens = new RegExp(TOKEN);
  const fail = (at: number, reason: string): ParseError =>
    new ParseError(text.slice(0, at).split('\n').length, reason);
  const pieces: string[] = [];
  let [copied, depth, isClosed] = [0, 0, false];
  const replace = (from: number, to: number, piece: string): void => {
    pieces.push(text.slice(copied, from), piece);
    copied = to;
  };
  /** Where the suffix goes if the last token turns out to name an attribute. */
  let nameEnd = -1;

  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index } = match;
    if (isComment(token)) continue;
    if (isClosed && token !== ';') {
      if (/^(strict|digraph|graph)$/i.test(token))
        throw fail(index, 'the file holds a second graph: keep one in each file');
      throw fail(index, 'syntax error: there is more after the } that closes the graph');
    }
    if (token === '=' && nameEnd >= 0) replace(nameEnd, nameEnd, SUFFIX);
    // `key` is part of the grammar: it tells parallel edges apart.
    nameEnd = /^[a-z_\u0080-\uffff]/i.test(token) && token !== 'key' ? tokens.lastIndex : -1;
    if (token === '"' || token === '<') {
      nameEnd = endOfString(text, index);
      if (nameEnd < 0) throw fail(index, 'syntax error: this string is not closed');
      replace(index + 1, nameEnd, mask(text.slice(index + 1, nameEnd)));
      tokens.lastIndex = nameEnd + 1;
    } else if (token === '{' && ++depth > MAX_NESTING)
      throw fail(index, `subgraphs may nest ${MAX_NESTING} deep at most`);
    else if (token === '}' && --depth === 0) {
      replace(index, index, '}');
      isClosed = true;
    }
  }
  return pieces.join('') + (isClosed ? '' : text.slice(copied));
}
