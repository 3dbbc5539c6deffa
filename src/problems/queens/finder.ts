import type { Budget, Job, Outcome } from '../../core/job.js';
import { detour, type JobOffer, offer, type Task } from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { seededRandom } from '../../core/random.js';
import { Walk } from '../../core/walk.js';
import {
  type Attempt,
  type RestartPolicy,
  shuffledAttempts,
  WithRestarts,
} from '../../jobs/with-restarts.js';
import { coverTree, MOST_OPEN_ROWS } from './as-cover.js';
import { type Board, isEmpty } from './board.js';
import { scatter, staircase } from './construct.js';
import { leastImage } from './unique.js';

/** Below this, a shuffled search of an empty board is quick and sure. */
const LEAST_SCATTERED_SIZE = 20;
/** With this many open rows, scattering is far cheaper than a search, and mostly succeeds. */
const LEAST_SCATTERED_ROWS = 200;
const SCATTERINGS = 10;

/** Builds a solution for an empty board in one step, which with a seed may fail and be repeated. */
function construction(board: Board, unique: boolean, seed: number | undefined): Job<number[]> {
  const random = seededRandom(seed ?? 0);
  return {
    scheme: 'queens/constructed/1',
    run(task: Task): Outcome<number[]> {
      const columns = seed === undefined ? staircase(board.n) : scatter(board, random);
      if (!columns) return detour(task);
      const solutions = [unique ? leastImage(columns) : columns];
      return { reached: null, cut: null, count: 1n, solutions, nodes: 0, share: 1 };
    },
  };
}

/** `rows` is the tree that fills the board row by row. */
export function finders(
  board: Board,
  unique: boolean,
  rows: Tree<number[]>,
  question: Question,
): JobOffer<number[]>[] {
  if (isEmpty(board)) {
    const leastSize = question.seed === undefined ? 4 : LEAST_SCATTERED_SIZE;
    return board.n < leastSize ? [] : [offer(construction(board, unique, question.seed))];
  }
  const openRows = board.n - board.placed.length;
  const tree = openRows <= MOST_OPEN_ROWS ? coverTree(board) : rows;
  const shuffled = shuffledAttempts(tree, question, openRows);
  const scatterings = tree === rows ? Infinity : openRows >= LEAST_SCATTERED_ROWS ? SCATTERINGS : 0;
  const policy: RestartPolicy<number[]> = {
    ...shuffled,
    headStart: scatterings > 0 ? 1 : shuffled.headStart,
    attempt(index: number, seed: number, budget: Budget): Attempt<number[]> {
      if (index >= scatterings) return shuffled.attempt(index, seed, budget);
      return () => {
        const columns = scatter(board, seededRandom(seed));
        return { state: 'failed', solutions: columns ? [columns] : [], nodes: 0 };
      };
    },
  };
  return [offer(new WithRestarts(new Walk(tree, question), policy, question))];
}
