import { requireArity } from '../../core/arguments.js';
import { requireKnownKeys } from '../../core/errors.js';
import { offer } from '../../core/job.js';
import { NO_SOLUTIONS, type Tree } from '../../core/protocol.js';
import { compiledCopiesFor } from '../../core/specialize.js';
import { Walk } from '../../core/walk.js';
import { findWithRestarts } from '../../jobs/with-restarts.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { openCover, openLinked } from '../cover/open.js';
import { openAsCover } from './as-cover.js';
import { SudokuBitboardSpace } from './bitboard-space.js';
import { type Grid, type Puzzle, readGrid, spellGrid } from './grid.js';
import { clashIn } from './houses.js';

export type { Puzzle };

/** Options of `sudoku`. */
export interface SudokuOptions {
  /** The rows in a box. By default boxes are square, or 2 high by 3 wide, or 3 by 4. */
  readonly boxHeight?: number;
}

/** A smaller tree than the cover's, for the verbs that promise no order. */
const bitboardTree = ({ cells }: Grid): Tree<number[][]> => ({
  scheme: 'sudoku/bitboard/1',
  compiledCopies: compiledCopiesFor('sudoku/bitboard'),
  open: () => new SudokuBitboardSpace(cells),
});

/**
 * The ways to complete a sudoku of size 4, 6, 9, 12, 16 or 25. A solution is its rows of numbers, from 1.
 *
 * @example
 * const puzzle = sudoku('1... ..2. .3.. ...4');
 * find(puzzle).value?.[0]; // [1, 2, 4, 3]
 * count(puzzle, { limit: 2 }).value; // 1n
 */
export function sudoku(puzzle: Puzzle, options: SudokuOptions = {}): Problem<number[][]> {
  requireArity('sudoku', 2, arguments);
  requireKnownKeys('sudoku', options, ['boxHeight']);
  return sudokuOn(readGrid(puzzle, options.boxHeight));
}

export function sudokuOn(grid: Grid): Problem<number[][]> {
  const clash = clashIn(grid);
  const quickTrees = !clash && grid.size === 9 && grid.boxHeight === 3 ? [bitboardTree(grid)] : [];
  const problem: Problem<number[][]> = problemFrom({
    scheme: 'sudoku/1',
    notes: clash ? [clash] : [],
    recipe: () => ({
      factory: 'sudoku',
      args: [spellGrid(grid), { boxHeight: grid.boxHeight }],
    }),
    scene: () => ({ kind: 'sudoku', ...grid }),
    open: () => (clash ? NO_SOLUTIONS : openAsCover(grid, openCover)),
    traced: () => (clash ? problem : { ...problem, open: () => openAsCover(grid, openLinked) }),
    offers: {
      count: (question) => quickTrees.map((tree) => offer(new Walk(tree, question))),
      // The second serves the other sizes, and stored searches that were begun on it.
      find: (question) =>
        [...quickTrees, problem].map((tree) => findWithRestarts(tree, question, grid.cells.length)),
    },
  });
  return problem;
}
