import { InputError } from '../../core/errors.js';
import { type Job, runSteps } from '../../core/job.js';
import { probe } from '../../core/probe.js';
import type { Question } from '../../core/question.js';
import { seededRandom } from '../../core/random.js';
import { BitboardSpace } from './bitboard-space.js';
import { type Board, isEmpty, openSquares } from './board.js';
import { ColorSplit, MAX_COUNTED_SIZE } from './split/color-split.js';
import { classCounter } from './unique.js';

/** Below this, the cursor is done before the kernel is compiled. */
const LEAST_KERNEL_SIZE = 11;
/** The cursor reaches so few solutions sooner than the kernel ends its first units of a large board. */
const LEAST_KERNEL_LIMIT = 1000;
const PROBES = 200;

/** The same figure every time, so that all threads and later runs choose the same job. */
function likelyNodes(open: readonly number[]): number {
  const space = new BitboardSpace(open, true);
  const root = space.expand();
  const random = seededRandom(0);
  let nodes = 0;
  for (let i = 0; i < PROBES; i++) nodes += runSteps(probe(space, root, random, Infinity)).nodes;
  return nodes / PROBES;
}

export function counter(board: Board, unique: boolean, question: Question): Job<never> | undefined {
  const { n } = board;
  if (n > MAX_COUNTED_SIZE && isEmpty(board)) {
    throw new InputError(`count takes empty boards of size 0 to ${MAX_COUNTED_SIZE}, and ${n} is too large`);
  }
  // The kernel cannot stop after a given node.
  if (n > MAX_COUNTED_SIZE || question.maxNodes !== Infinity) return undefined;
  const { insists } = question;
  if (!insists && (n < LEAST_KERNEL_SIZE || question.limit < LEAST_KERNEL_LIMIT)) return undefined;
  const open = openSquares(board);
  const colorSplit = new ColorSplit(open);
  if (isEmpty(board)) return unique && n > 1 ? classCounter(n, colorSplit, question) : colorSplit;
  return insists || colorSplit.overhead() < likelyNodes(open) ? colorSplit : undefined;
}
