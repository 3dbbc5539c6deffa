// Says what one line of a sudoku file holds.
import { show } from '../../core/errors.js';
import { SIZES, SIZES_IN_WORDS } from '../../problems/sudoku/grid.js';
import type { Line } from '../lines.js';
import { ParseError } from '../parse-error.js';

/** A row of a grid, or a whole puzzle. */
export interface Cells {
  readonly line: number;
  /** In upper case. An empty cell of a table is ''. */
  readonly marks: readonly string[];
  /** How many groups the cells are drawn in. */
  readonly groups: number;
}

const MAX_LINE_LENGTH = 100_000;
const PUZZLE_LENGTHS = SIZES.map((size) => size * size);
const BAR = /[|!¦│┃║┆┊╎]/;
const RULE = /^[-=+*~:|!¦–—\u2500-\u257f\s]*$/;

const isCount = (count: number): boolean => SIZES.includes(count) || PUZZLE_LENGTHS.includes(count);
const isShort = (word: string): boolean => word.length <= 2;
const wordsOf = (text: string): string[] => text.match(/[^\s,;/|!¦+\u2500-\u257f]+/g) ?? [];

/** The puzzle in a record such as `id,puzzle,solution`. */
function puzzleField({ number, text }: Line): string | undefined {
  const fields = text
    .split(/[^\w.]+/)
    .filter((field) =>
      field.length === 16 ? /^[0-4._x]+$/i.test(field) : PUZZLE_LENGTHS.includes(field.length),
    );
  const unsolved = fields.filter((field) => /[._]|0.*0.*0|^[\dx]*x[\dx]*$/i.test(field));
  const [first, second] = unsolved;
  // A solution may have zeros of its own, but never a dot.
  if (second && (/[._]/.test(second) || !/[._]/.test(first)))
    throw new ParseError(number, 'this line has more than one puzzle: give each a line of its own');
  return first ?? fields[0];
}

/** The cells of a row from a spreadsheet or a Markdown table, where a blank may be left empty. */
function tableCells(text: string): string[] | undefined {
  const isDelimited = /[,;\t]/.test(text);
  const fields = isDelimited ? text.split(/[,;\t]/) : text.replace(/^\s*\||\|\s*$/g, '').split('|');
  // A data frame with empty cells writes its numbers as 4.0.
  const cells = fields.map((field) =>
    isDelimited ? field.trim().replace(/^(\d+)\.0$/, '$1') : field.trim(),
  );
  if (!cells.every(isShort) || !(isDelimited || isCount(cells.length))) return undefined;
  // A separator after the last cell could be an empty cell too, but not in a row that has no other.
  return cells.indexOf('') === cells.length - 1 && !isCount(cells.length) ? cells.slice(0, -1) : cells;
}

function drawnCells(text: string): string[] {
  const words = wordsOf(text);
  return words.length >= 12 && isCount(words.length) && words.every(isShort) ? words : [...words.join('')];
}

/** Letters other than X, for a blank, are symbols only in the sizes that need them, and all in one case. */
function areSymbols(marks: readonly string[]): boolean {
  const text = marks.join('');
  const size = SIZES.includes(marks.length) ? marks.length : Math.sqrt(marks.length);
  const pattern =
    size <= 9 ? /^[\d._Xx]*$/ : size <= 16 ? /^[\d._A-PXx]*$|^[\d._a-pXx]*$/ : /^[\d._A-Yx]*$|^[\d._a-yX]*$/;
  return pattern.test(text);
}

function misfit(line: number, marks: readonly string[]): ParseError {
  const stranger = (isCount(marks.length) ? /[^\d._x]/iu : /[^\w.]/u).exec(marks.join(''))?.[0];
  return new ParseError(
    line,
    stranger
      ? `${show(stranger)} is not a cell of this puzzle: write ., 0, _, X or -1 for a blank, and start a comment with #`
      : `this line has ${marks.length} cells, but a row has ${SIZES_IN_WORDS}, and a whole puzzle the square of that`,
  );
}

/** A line that could be cells with a typing error is refused, and never passed over as a title. */
export function readLine(line: Line): Cells | 'rule' | 'title' {
  if (line.text.length > MAX_LINE_LENGTH)
    throw new ParseError(line.number, 'this line is too long to be part of a sudoku');
  const text = line.text
    .replace(/(#|%|\/\/).*/s, '')
    .replace(/[\])}]\s*[,;]\s*$/, '')
    .replace(/^\s*\w+\s*=(?=\s*[[({])|[[\](){}"']/g, '')
    .replace(/(?<![\w.-])-1(\.0)?(?![\w.-])/g, '.');
  const field = puzzleField({ number: line.number, text });
  const marks = field ? [...field] : (tableCells(text) ?? drawnCells(text));
  if (isCount(marks.length) && !/^[-=:]+$/.test(marks.join('')) && areSymbols(marks)) {
    const groups = BAR.test(text) ? text.split(BAR).filter((part) => /\S/.test(part)) : wordsOf(text);
    return {
      line: line.number,
      marks: marks.map((mark) => mark.toUpperCase()),
      groups: field ? 1 : groups.length,
    };
  }
  if (RULE.test(text) || /^[-+.' ]*---[-+.' ]*$/.test(text)) return 'rule';
  const all = marks.join('');
  const cellLike = all.replace(/[^\d._*x?-]/gi, '').length;
  const isDate = /\d{4}-\d\d-\d\d/.test(text);
  if (/[\w.]{33}/.test(text) || (marks.length >= 4 && 2 * cellLike > all.length && !isDate))
    throw misfit(line.number, marks);
  return 'title';
}
