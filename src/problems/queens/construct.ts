import type { Random } from '../../core/random.js';
import { type Board, openLines } from './board.js';

/**
 * A solution for any n but 2 and 3, with no search: a staircase of knight's moves through the odd
 * columns, then one through the even columns. Where n mod 6 is 2 or 3 the two would share a
 * diagonal, and moving a few queens mends that.
 */
export function staircase(n: number): number[] {
  const from = (first: number): number[] => {
    const columns: number[] = [];
    for (let column = first; column < n; column += 2) columns.push(column);
    return columns;
  };
  if (n % 6 === 2) return from(1).concat([2, 0], from(6), [4]);
  if (n % 6 === 3) return from(3).concat([1], from(4), [0, 2]);
  return from(1).concat(from(0));
}

const DRAWS_PER_ROW = 64;
const MOST_SWAPS_PER_CLASH = 10_000;

/**
 * Tries for a random solution in about linear time, after Sosic and Gu (1994): place each queen on a
 * safe square if a few draws find one, then swap the few others' columns until they are safe too.
 * Failure proves nothing. It is rare on a large board with few squares ruled out.
 */
export function scatter(board: Board, random: Random): number[] | undefined {
  const { n, placed } = board;
  const [rows, columns] = openLines(board);
  const blocked = new Set(board.blocked.map(([row, column]) => row * n + column));
  const diagonals = new Uint8Array(4 * n);
  const threats = (row: number, column: number): number =>
    diagonals[row + column] + diagonals[3 * n + row - column] + Number(blocked.has(row * n + column));
  const add = (row: number, column: number, change: number): void => {
    diagonals[row + column] += change;
    diagonals[3 * n + row - column] += change;
  };
  const swap = (queen: number, other: number): void => {
    [columns[queen], columns[other]] = [columns[other], columns[queen]];
  };
  for (const [row, column] of placed) add(row, column, 1);

  const clashing: number[] = [];
  for (let queen = 0; queen < rows.length; queen++) {
    let other = queen + random(rows.length - queen);
    for (let draws = 1; draws < DRAWS_PER_ROW && threats(rows[queen], columns[other]) > 0; draws++) {
      other = queen + random(rows.length - queen);
    }
    swap(queen, other);
    if (threats(rows[queen], columns[queen]) > 0) clashing.push(queen);
    add(rows[queen], columns[queen], 1);
  }

  // A queen sees herself once on each diagonal.
  const isSafe = (queen: number): boolean => threats(rows[queen], columns[queen]) === 2;
  const exchange = (queen: number, other: number): void => {
    add(rows[queen], columns[queen], -1);
    add(rows[other], columns[other], -1);
    swap(queen, other);
    add(rows[queen], columns[queen], 1);
    add(rows[other], columns[other], 1);
  };
  const mend = (queen: number): boolean => {
    const mostSwaps = Math.min(MOST_SWAPS_PER_CLASH, 8 * (rows.length - 1));
    for (let swaps = 0; swaps < mostSwaps && !isSafe(queen); swaps++) {
      const other = (queen + 1 + random(rows.length - 1)) % rows.length;
      exchange(queen, other);
      if (!isSafe(queen) || !isSafe(other)) exchange(queen, other);
    }
    return isSafe(queen);
  };
  if (!clashing.every(mend)) return undefined;
  const solution = new Array<number>(n).fill(0);
  for (const [row, column] of placed) solution[row] = column;
  for (let queen = 0; queen < rows.length; queen++) solution[rows[queen]] = columns[queen];
  return solution;
}
