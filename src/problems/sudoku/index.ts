import { requireKnownKeys } from '../../core/errors.js';
import { NO_SOLUTIONS, type Space } from '../../core/protocol.js';
import { runSteps } from '../../core/steps.js';
import { findWithRestarts } from '../../jobs/with-restarts.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { uniformMatrix } from '../cover/matrix.js';
import { openCover } from '../cover/open.js';
import { type Grid, nameCell, type Puzzle, readGrid, spellGrid } from './grid.js';

export type { Puzzle };

/** Options of `sudoku`. */
export interface SudokuOptions {
  /** The rows in a box. By default boxes are square, or 2 high by 3 wide, or 3 by 4. */
  readonly boxHeight?: number;
}

const HOUSES = ['row', 'column', 'box'];

/** Each row, column and box needs each value once. This numbers one of those needs, after one for each cell. */
function needOf({ size, boxHeight }: Grid, house: number, cell: number, value: number): number {
  const row = (cell / size) | 0;
  const column = cell % size;
  const place =
    house === 0 ? row : house === 1 ? column : row - (row % boxHeight) + (((column * boxHeight) / size) | 0);
  return ((house + 1) * size + place) * size + value - 1;
}

/** For each need, 1 more than the given cell that meets it, or 0. Or else why the givens cannot all stand. */
function meetNeeds(grid: Grid): number[] | string {
  const { size, cells } = grid;
  const met = new Array<number>(4 * cells.length).fill(0);
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === 0) continue;
    met[cell] = cell + 1;
    for (let house = 0; house < HOUSES.length; house++) {
      const need = needOf(grid, house, cell, cells[cell]);
      if (met[need] > 0) {
        const both = `(${nameCell(met[need] - 1, size)}) and (${nameCell(cell, size)})`;
        return `the givens at ${both} are equal and share a ${HOUSES[house]}, so there is no solution (rows and columns count from 1)`;
      }
      met[need] = cell + 1;
    }
  }
  return met;
}

/** An exact cover: the items are the needs still unmet, and an option puts a value in a blank cell. */
function openGrid(grid: Grid, met: readonly number[]): Space<number[][]> {
  const { size, cells } = grid;
  const itemOf = new Array<number>(met.length);
  let items = 0;
  for (let need = 0; need < met.length; need++) itemOf[need] = met[need] > 0 ? -1 : items++;
  const itemAt = new Int32Array(items * size);
  const cellOf: number[] = [];
  const filling: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] > 0) continue;
    const [row, column, box] = [needOf(grid, 0, cell, 1), needOf(grid, 1, cell, 1), needOf(grid, 2, cell, 1)];
    for (let step = 0; step < size; step++) {
      if (met[row + step] | met[column + step] | met[box + step]) continue;
      const entry = 4 * cellOf.length;
      itemAt[entry] = itemOf[cell];
      itemAt[entry + 1] = itemOf[row + step];
      itemAt[entry + 2] = itemOf[column + step];
      itemAt[entry + 3] = itemOf[box + step];
      cellOf.push(cell);
      filling.push(step + 1);
    }
  }
  return runSteps(
    openCover(uniformMatrix(items, items, 4, itemAt.subarray(0, 4 * cellOf.length)), {
      solution(options: number[]): number[][] {
        const rows: number[][] = [];
        for (let first = 0; first < cells.length; first += size)
          rows.push(Array.from(cells.subarray(first, first + size)));
        for (const option of options)
          rows[(cellOf[option] / size) | 0][cellOf[option] % size] = filling[option];
        return rows;
      },
      option: (option) => `${filling[option]} at ${nameCell(cellOf[option], size)}`,
      item: String,
    }),
  );
}

/** The ways to complete a sudoku of size 4, 6, 9, 12, 16 or 25. A solution is its rows of numbers, from 1. */
export function sudoku(puzzle: Puzzle, options: SudokuOptions = {}): Problem<number[][]> {
  requireKnownKeys('sudoku', options, ['boxHeight']);
  const grid = readGrid(puzzle, options.boxHeight);
  const met = meetNeeds(grid);
  const isClash = typeof met === 'string';
  const problem: Problem<number[][]> = problemFrom({
    scheme: 'sudoku/1',
    notes: isClash ? [met] : [],
    recipe: () => ({
      factory: 'sudoku',
      args: [spellGrid(grid), { boxHeight: grid.boxHeight }],
    }),
    scene: () => ({ kind: 'sudoku', ...grid, cells: [...grid.cells] }),
    open: () => (isClash ? NO_SOLUTIONS : openGrid(grid, met)),
    jobs: { find: (question) => [findWithRestarts(problem, question, grid.cells.length)] },
  });
  return problem;
}
