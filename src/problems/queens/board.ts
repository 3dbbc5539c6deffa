import { InputError, requireInteger, show } from '../../core/errors.js';
import { lowBits } from '../../support/bits.js';

export const MAX_SIZE = 1_000_000;

/** A row and a column, each from 0. */
export type Square = readonly [row: number, column: number];

export const labelSquare = ([row, column]: readonly number[]): string => `row ${row}, column ${column}`;

export interface Board {
  readonly n: number;
  readonly placed: readonly Square[];
  readonly blocked: readonly Square[];
}

export const isEmpty = (board: Board): boolean => board.placed.length + board.blocked.length === 0;

/** Checks and copies a list of squares, dropping repeats. */
export function readSquares(name: string, squares: Iterable<Square>, n: number): Square[] {
  if (typeof squares?.[Symbol.iterator] !== 'function') {
    throw new InputError(`${name} must be a list of [row, column] pairs, not ${show(squares)}`);
  }
  const distinct = new Map<number, Square>();
  for (const square of squares) {
    if (!Array.isArray(square) || square.length !== 2) {
      throw new InputError(`${name} must hold [row, column] pairs, not ${show(square)}`);
    }
    const row = requireInteger(`the row of a ${name} square`, square[0], 0, n - 1);
    const column = requireInteger(`the column of a ${name} square`, square[1], 0, n - 1);
    distinct.set(row * n + column, [row, column]);
  }
  return [...distinct.values()];
}

/** Says why the placed queens cannot stand where they are, if they cannot. */
export function findClash({ n, placed, blocked }: Board): string | undefined {
  const name = (square: Square): string => `(${labelSquare(square)})`;
  const ending = 'so there is no solution (rows and columns count from 0)';
  const holders = new Map<string, Square>();
  for (const queen of placed) {
    const [row, column] = queen;
    for (const line of [
      `row ${row}`,
      `column ${column}`,
      `rising ${row + column}`,
      `falling ${row - column}`,
    ]) {
      const other = holders.get(line);
      if (other) return `the queens at ${name(other)} and ${name(queen)} attack each other, ${ending}`;
      holders.set(line, queen);
    }
  }
  const occupied = new Set(placed.map(([row, column]) => row * n + column));
  const both = blocked.find(([row, column]) => occupied.has(row * n + column));
  return both && `the queen at ${name(both)} is on a blocked square, ${ending}`;
}

/** The rows and the columns that have no queen. */
export function openLines({ n, placed }: Board): [rows: number[], columns: number[]] {
  const without = (axis: 0 | 1): number[] => {
    const isTaken = new Uint8Array(n);
    for (const queen of placed) isTaken[queen[axis]] = 1;
    const lines: number[] = [];
    for (let line = 0; line < n; line++) if (!isTaken[line]) lines.push(line);
    return lines;
  };
  return [without(0), without(1)];
}

/** For boards up to 32 wide: each row's squares that are neither blocked nor ruled out by a placed queen. */
export function openSquares({ n, placed, blocked }: Board): number[] {
  const open = new Array<number>(n).fill(lowBits(n));
  for (const [row, column] of blocked) open[row] &= ~(1 << column);
  for (const [queenRow, column] of placed) {
    const queen = 1 << column;
    for (let row = 0; row < n; row++) {
      const distance = Math.abs(row - queenRow);
      open[row] &= distance === 0 ? queen : ~(queen | (queen << distance) | (queen >>> distance));
    }
  }
  return open;
}
