// Turns a puzzle's marks into values, whichever of the usual alphabets it is written in.
import { show } from '../../core/errors.js';
import { NUMBERS, SYMBOLS } from '../../problems/sudoku/grid.js';
import { ParseError } from '../parse-error.js';
import type { Cells } from './cells.js';

const BLANK = /^(\.*|_*)$/;
const FROM_ONE = [...SYMBOLS.slice(1)];
const FROM_ZERO = ['0', ...FROM_ONE];
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXY'];

/** Puzzles of one size and alphabet share one list. */
const shortened = new Map<string, readonly string[]>();

function alphabetOf(marks: readonly string[], size: number): readonly string[] {
  if (size <= 9) return FROM_ONE;
  const text = marks.join(' ');
  if (!/[A-Z]/.test(text) && /\d\d/.test(text)) return NUMBERS;
  if (/[A-Z]/.test(text) && !/[1-9]/.test(text)) return LETTERS;
  const hasBlanks = marks.some((mark) => BLANK.test(mark));
  return hasBlanks && marks.includes('0') && !marks.includes(FROM_ONE[size - 1]) ? FROM_ZERO : FROM_ONE;
}

/** X is a blank, except in a puzzle of size 25 that is written in letters alone. */
const isXASymbol = (marks: readonly string[], size: number): boolean =>
  size === 25 && !marks.some((mark) => /[1-9]/.test(mark));

/** The puzzle as `sudoku` takes it, and the symbol that the text has for each value from 1. */
export function decode(rows: readonly Cells[]): { puzzle: string; symbols: readonly string[] } {
  const given = rows.length === 1 ? rows[0].marks : rows.flatMap((row) => row.marks);
  const size = Math.sqrt(given.length);
  const marks =
    given.includes('X') && !isXASymbol(given, size)
      ? given.map((mark) => (mark === 'X' ? '.' : mark))
      : given;
  const alphabet = alphabetOf(marks, size);
  const key = alphabet[0] + alphabet[size - 1];
  const symbols = shortened.get(key) ?? alphabet.slice(0, size);
  shortened.set(key, symbols);
  const cells = marks.map((mark, cell) => {
    const value = symbols.indexOf(mark.length === 2 && mark[0] === '0' ? mark[1] : mark) + 1;
    if (value > 0 || mark === '.' || mark === '0' || mark === '00' || BLANK.test(mark)) return SYMBOLS[value];
    throw new ParseError(
      rows[Math.floor(cell / rows[0].marks.length)].line,
      `${show(mark)} is not a cell of a ${size} by ${size} puzzle: write ${symbols[0]} to ${symbols.at(-1)}, or ., 0 or _ for a blank`,
    );
  });
  return { puzzle: cells.join(''), symbols };
}
