import { requireArity } from '../core/arguments.js';
import { show } from '../core/errors.js';
import type { Square } from '../problems/queens/board.js';
import { type Line, linesOf } from './lines.js';
import { ParseError } from './parse-error.js';

const MAX_GRID_SIZE = 2000;
const MAX_LINES = 2 * MAX_GRID_SIZE + 100;
const NUMBER = /^[+-]?\d+([.,]\d+)?$/;
const STRANGER = /[^.Qq*#Xx\s,;|"]/u;
const SEPARATOR = /[,;\t]/;

/** Pass it on as `queens(n, { placed, blocked })`. */
export interface QueensBoard {
  n: number;
  placed: Square[];
  blocked: Square[];
}

function strangerError({ number, text }: Line): ParseError {
  const stranger = show(STRANGER.exec(text)?.[0]);
  return new ParseError(
    number,
    `${stranger} is not a square: write . for free, Q for a queen, and *, # or x for blocked`,
  );
}

/** One character a square. A spreadsheet that marks no square with a dot leaves the free ones empty. */
function squaresOf(text: string, emptyIsFree: boolean): string {
  const cells = text.split(SEPARATOR).map((cell) => cell.replace(/[\s"|]/g, ''));
  return cells.map((cell) => (emptyIsFree ? cell || '.' : cell)).join('');
}

function isMostlySquares(text: string): boolean {
  const marks = squaresOf(text.replace(/^\s*#+\s/, ''), false);
  return 2 * marks.replace(/[^.q*#x]/gi, '').length > marks.length;
}

function readGrid(lines: readonly Line[]): QueensBoard {
  const stranger = lines.find(({ text }) => STRANGER.test(text));
  if (stranger) throw strangerError(stranger);
  const emptyIsFree = lines.every(({ text }) => SEPARATOR.test(text) && !text.includes('.'));
  const rows = lines
    .map(({ number, text }) => ({ number, text: squaresOf(text, emptyIsFree) }))
    .filter(({ text }) => text !== '');
  if (rows.length === 0) throw new ParseError(lines[0].number, 'there is no board here');

  const n = rows[0].text.length;
  if (n > MAX_GRID_SIZE)
    throw new ParseError(rows[0].number, `a grid may be ${MAX_GRID_SIZE} squares wide, not ${n}`);
  const board: QueensBoard = { n, placed: [], blocked: [] };
  for (const [row, { number, text }] of rows.entries()) {
    if (text.length !== n) {
      throw new ParseError(
        number,
        `the grid is ragged: this row has ${text.length} squares, but the first has ${n}`,
      );
    }
    if (row === n || (row === rows.length - 1 && row < n - 1)) {
      throw new ParseError(number, `the board must be square, but has ${rows.length} rows of ${n} squares`);
    }
    for (let column = 0; column < n; column++) {
      if (text[column] !== '.')
        (text[column].toUpperCase() === 'Q' ? board.placed : board.blocked).push([row, column]);
    }
  }
  return board;
}

/**
 * Reads a board: one number, which is its size, or a grid of `.` (free), `Q` (a queen) and `*`, `#` or
 * `x` (blocked). Lines of other text above and below a whole grid are taken for titles.
 *
 * @example
 * const { n, placed, blocked } = parseQueens('.Q..\n....\n....\n...#');
 * [...queens(n, { placed, blocked })]; // [[1, 3, 0, 2]]
 */
export function parseQueens(text: string): QueensBoard {
  requireArity('parseQueens', 1, arguments);
  const lines: Line[] = [];
  for (const line of linesOf(text)) {
    // Tabs alone can be a spreadsheet's row of free squares.
    if (!/[\S\t]/.test(line.text)) continue;
    if (lines.push(line) > MAX_LINES)
      throw new ParseError(line.number, `a grid may have ${MAX_GRID_SIZE} rows at most`);
  }
  if (lines.length === 0) throw new ParseError(1, 'the input is empty: expected a board size or a grid');
  const stated = NUMBER.test(lines[0].text.trim()) ? Number(lines[0].text.replace(',', '.')) : undefined;
  if (stated !== undefined && lines.length === 1) {
    if (/^\d+$/.test(lines[0].text.trim())) return { n: stated, placed: [], blocked: [] };
    throw new ParseError(
      lines[0].number,
      `the board size must be a whole number, 0 or more, not ${lines[0].text.trim()}`,
    );
  }

  const isRow = (line: Line): boolean => !STRANGER.test(line.text);
  const first = lines.findIndex(isRow);
  if (first < 0) throw strangerError(lines[stated === undefined ? 0 : 1]);
  const last = lines.findLastIndex(isRow);
  // A neighboring line that is mostly squares, or just fills a gap, is a row with a typing error and not a title.
  const grid = lines.slice(first, last + 1);
  const isShort = grid.length < squaresOf(grid[0].text, false).length;
  const misfit = [lines[first - 1], lines[last + 1]].find(
    (line) =>
      line !== undefined &&
      (isMostlySquares(line.text) || (isShort && line.text.length === grid[0].text.length)),
  );
  if (misfit) throw strangerError(misfit);

  const board = readGrid(grid);
  if (stated !== undefined && stated !== board.n) {
    throw new ParseError(
      lines[0].number,
      `the size is given as ${stated}, but the grid is ${board.n} squares wide`,
    );
  }
  return board;
}
