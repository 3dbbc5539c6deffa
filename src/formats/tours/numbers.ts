import { show } from '../../core/errors.js';
import type { Line } from '../lines.js';
import { ParseError } from '../parse-error.js';

export const NUMBER: RegExp = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export const wordsOf = ({ text }: Line): string[] => text.trim().split(/\s+/).filter(Boolean);

/** The numbers of a line that has nothing else, and if a count is given, just so many. */
export function numbersOn(line: Line, count?: number): number[] {
  const words = wordsOf(line);
  const misfit = words.find((word) => !NUMBER.test(word));
  if (misfit !== undefined) throw new ParseError(line.number, `expected a number, not ${show(misfit)}`);
  if (count !== undefined && words.length !== count)
    throw new ParseError(line.number, `expected ${count} numbers, and there are ${words.length}`);
  return words.map(Number);
}
