import { InputError, requireInteger, show } from '../../core/errors.js';

export const SIZES: readonly number[] = [4, 6, 9, 12, 16, 25];
/** By value. */
export const SYMBOLS = '.123456789ABCDEFGHIJKLMNOP';

export const NUMBERS: readonly string[] = /* @__PURE__ */ Array.from({ length: 25 }, (_, index) =>
  String(index + 1),
);

/** By character code. */
const VALUES = /* @__PURE__ */ Array.from({ length: 128 }, (_, code) =>
  SYMBOLS.indexOf(String.fromCharCode(code).replace(/[0_]/, '.')),
);

/** Rows of numbers with 0 for a blank, or one character a cell: 1 to 9, then A to P, with `.`, `0` or `_` for a blank. */
export type Puzzle = string | readonly (readonly (number | null | undefined)[])[];

export interface Grid {
  readonly size: number;
  readonly boxHeight: number;
  /** Row by row, with 0 for a blank. */
  readonly cells: readonly number[];
  /** How traces write each value, from 1. */
  readonly symbols: readonly string[];
}

export const SIZES_IN_WORDS: string = `${SIZES.slice(0, -1).join(', ')} or ${SIZES.at(-1)}`;

export const nameCell = (cell: number, size: number): string =>
  `row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;

function readText(text: string): number[] {
  const symbols = text.replace(/[\s|+,-]/g, '').toUpperCase();
  const size = Math.sqrt(symbols.length);
  if (!SIZES.includes(size)) {
    throw new InputError(
      `a sudoku is ${SIZES_IN_WORDS} cells square, and this text has ${symbols.length} cells`,
    );
  }
  const cells = new Array<number>(symbols.length);
  for (let cell = 0; cell < cells.length; cell++) {
    const value = VALUES[symbols.charCodeAt(cell)] ?? -1;
    if (value < 0 || value > size) {
      throw new InputError(
        `${show(symbols[cell])} at ${nameCell(cell, size)} is not a symbol from 1 to ${SYMBOLS[size]}, nor a blank`,
      );
    }
    cells[cell] = value;
  }
  return cells;
}

function readRows(rows: Exclude<Puzzle, string>): number[] {
  if (!Array.isArray(rows)) throw new InputError(`a sudoku is a string or a list of rows, not ${show(rows)}`);
  const size = rows.length;
  if (!SIZES.includes(size)) throw new InputError(`a sudoku has ${SIZES_IN_WORDS} rows, not ${size}`);
  const cells = new Array<number>(size * size);
  for (const [index, row] of rows.entries()) {
    if (!Array.isArray(row) || row.length !== size)
      throw new InputError(`row ${index + 1} must be a list of ${size} numbers, not ${show(row)}`);
    for (let column = 0, cell = index * size; column < size; column++, cell++) {
      cells[cell] = requireInteger(nameCell(cell, size), row[column] ?? 0, 0, size);
    }
  }
  return cells;
}

export function readGrid(
  puzzle: Puzzle,
  boxHeight: number | undefined,
  symbols: readonly string[] = NUMBERS,
): Grid {
  const cells = typeof puzzle === 'string' ? readText(puzzle) : readRows(puzzle);
  const size = Math.sqrt(cells.length);
  if (boxHeight !== undefined && size % requireInteger('boxHeight', boxHeight, 1, size) !== 0) {
    throw new InputError(`boxes ${boxHeight} high do not fill ${size} rows`);
  }
  return { size, cells, symbols, boxHeight: boxHeight ?? Math.floor(Math.sqrt(size)) };
}

export function spellGrid({ cells }: Grid): string {
  return cells.map((value) => SYMBOLS[value]).join('');
}

export function rowsOf(cells: ArrayLike<number>, size: number): number[][] {
  const rows: number[][] = [];
  for (let first = 0; first < cells.length; first += size) {
    const row = new Array<number>(size);
    for (let column = 0; column < size; column++) row[column] = cells[first + column];
    rows.push(row);
  }
  return rows;
}
