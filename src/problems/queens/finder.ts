import type { Budget, Job, Outcome } from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { seededRandom } from '../../core/random.js';
import { Walk } from '../../core/walk.js';
import { attemptSeed, Scouted, shuffledAttempts } from '../../jobs/scouted.js';
import { coverTree, MOST_OPEN_ROWS } from './as-cover.js';
import { type Board, isEmpty } from './board.js';
import { scatter, staircase } from './construct.js';
import { leastImage } from './unique.js';

/** Below this, a shuffled search of an empty board is quick and sure. */
const LEAST_SCATTERED_SIZE = 20;
/** With this many open rows, scattering is far cheaper than a search, and mostly succeeds. */
const LEAST_SCATTERED_ROWS = 200;
const SCATTERINGS = 10;

/** A job of one step, which may fail. */
function guess(make: () => number[] | undefined): Job<number[]> {
  return {
    scheme: 'queens/constructed/1',
    run(): Outcome<number[]> {
      const solution = make();
      return solution
        ? { reached: null, cut: null, count: 1n, solutions: [solution], nodes: 0, share: 1 }
        : { reached: [], cut: null, count: 0n, solutions: [], nodes: 0, share: 0, isDetour: true };
    },
  };
}

function emptyBoardFinder(
  board: Board,
  unique: boolean,
  seed: number | undefined,
): Job<number[]> | undefined {
  if (board.n < (seed === undefined ? 4 : LEAST_SCATTERED_SIZE)) return undefined;
  const random = seededRandom(seed ?? 0);
  return guess(() => {
    const columns = seed === undefined ? staircase(board.n) : scatter(board, random);
    return columns && unique ? leastImage(columns) : columns;
  });
}

/** `rows` is the tree that fills the board row by row. */
export function finder(
  board: Board,
  unique: boolean,
  rows: Tree<number[]>,
  question: Question,
): Job<number[]> | undefined {
  if (isEmpty(board)) return emptyBoardFinder(board, unique, question.seed);
  const openRows = board.n - board.placed.length;
  const tree = openRows <= MOST_OPEN_ROWS ? coverTree(board) : rows;
  const shuffled = shuffledAttempts(tree, question, openRows);
  const scatterings = tree === rows ? Infinity : openRows >= LEAST_SCATTERED_ROWS ? SCATTERINGS : 0;
  return new Scouted(new Walk(tree, question), {
    ...shuffled,
    headStart: scatterings > 0 ? 1 : shuffled.headStart,
    attempt(index: number, budget: Budget): Job<number[]> {
      if (index >= scatterings) return shuffled.attempt(index - scatterings, budget);
      return guess(() => scatter(board, seededRandom(attemptSeed(question, index))));
    },
  });
}
