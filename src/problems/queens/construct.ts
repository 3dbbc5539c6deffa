import type { Random } from '../../core/random.js';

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
const SWAPS_PER_CLASH = 10_000;

/**
 * A random solution in about linear time, after Sosic and Gu (1994): place each queen on a safe
 * square if a few draws find one, then swap the few others' columns until they are safe too.
 */
export function scatter(n: number, random: Random): number[] {
  for (;;) {
    const columns = Int32Array.from({ length: n }, (_: unknown, column: number): number => column);
    const diagonals = new Uint8Array(4 * n);
    const queensSeenFrom = (row: number, column: number): number =>
      diagonals[row + column] + diagonals[3 * n + row - column];
    const add = (row: number, change: number): void => {
      diagonals[row + columns[row]] += change;
      diagonals[3 * n + row - columns[row]] += change;
    };
    const swap = (row: number, other: number): void => {
      [columns[row], columns[other]] = [columns[other], columns[row]];
    };

    const clashing: number[] = [];
    for (let row = 0; row < n; row++) {
      let other = row + random(n - row);
      for (let draws = 1; draws < DRAWS_PER_ROW && queensSeenFrom(row, columns[other]) > 0; draws++) {
        other = row + random(n - row);
      }
      swap(row, other);
      if (queensSeenFrom(row, columns[row]) > 0) clashing.push(row);
      add(row, 1);
    }

    // A queen sees herself once on each diagonal.
    const isSafe = (row: number): boolean => queensSeenFrom(row, columns[row]) === 2;
    const exchange = (row: number, other: number): void => {
      add(row, -1);
      add(other, -1);
      swap(row, other);
      add(row, 1);
      add(other, 1);
    };
    const mend = (row: number): boolean => {
      for (let swaps = 0; swaps < SWAPS_PER_CLASH && !isSafe(row); swaps++) {
        const other = (row + 1 + random(n - 1)) % n;
        exchange(row, other);
        if (!isSafe(row) || !isSafe(other)) exchange(row, other);
      }
      return isSafe(row);
    };
    if (clashing.every(mend)) return Array.from(columns);
  }
}
