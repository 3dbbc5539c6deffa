// A board as an exact cover: each row and column once, each diagonal at most once. The search then
// branches on the row or column with the fewest free squares.

import type { Tree } from '../../core/protocol.js';
import { openedBy } from '../../core/protocol.js';
import { lazily, type Steps } from '../../core/steps.js';
import { type Matrix, type OptionDecoder, uniformMatrix } from '../cover/matrix.js';
import { openCover } from '../cover/open.js';
import { type Board, labelSquare, openLines, type Square } from './board.js';

/** So many rows without a queen make up to four million options. */
export const MOST_OPEN_ROWS = 2000;

function* encode(board: Board): Steps<[Matrix, OptionDecoder<number[]>]> {
  const { n, placed, blocked } = board;
  // A queen near the middle rules out the most, so those lines come first.
  const middleFirst = (a: number, b: number): number => Math.abs(2 * a - n + 0.5) - Math.abs(2 * b - n + 0.5);
  const [rows, columns] = openLines(board).map((lines) => lines.sort(middleFirst));
  const primaries = 2 * rows.length;
  const rising = (row: number, column: number): number => primaries + row + column;
  const falling = (row: number, column: number): number => primaries + 3 * n + row - column;
  const attacked = new Set(placed.flatMap((queen) => [rising(...queen), falling(...queen)]));
  const closed = new Set(blocked.map(([row, column]) => row * n + column));

  const itemAt = new Int32Array(4 * rows.length * columns.length);
  let entries = 0;
  for (const [rowRank, row] of rows.entries()) {
    for (const [columnRank, column] of columns.entries()) {
      const [up, down] = [rising(row, column), falling(row, column)];
      if (attacked.has(up) || attacked.has(down) || closed.has(row * n + column)) continue;
      itemAt[entries++] = 2 * rowRank;
      itemAt[entries++] = 2 * columnRank + 1;
      itemAt[entries++] = up;
      itemAt[entries++] = down;
    }
    yield;
  }
  const matrix = uniformMatrix(primaries, primaries + 4 * n, 4, itemAt.subarray(0, entries));
  const squareOf = (option: number): Square => [
    rows[matrix.itemAt[4 * option] >> 1],
    columns[matrix.itemAt[4 * option + 1] >> 1],
  ];
  const solution = (options: number[]): number[] => {
    const queens = new Array<number>(n).fill(0);
    for (const [row, column] of [...placed, ...options.map(squareOf)]) queens[row] = column;
    return queens;
  };
  return [matrix, { solution, option: (option) => labelSquare(squareOf(option)), item: String }];
}

/** The placed queens must not clash. */
export function coverTree(board: Board): Tree<number[]> {
  const encoded = lazily(() => encode(board));
  return {
    scheme: 'queens/cover/1',
    ...openedBy(function* () {
      return yield* openCover(...(yield* encoded.inSteps()));
    }),
  };
}
