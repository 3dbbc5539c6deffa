import { InputError } from '../../core/errors.js';
import { type JobOffer, offer } from '../../core/job.js';
import { probe } from '../../core/probe.js';
import type { Question } from '../../core/question.js';
import { seededRandom } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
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
function* likelyNodes(open: readonly number[]): Steps<number> {
  const space = new BitboardSpace(open, true);
  const root = space.expand();
  const random = seededRandom(0);
  let nodes = 0;
  for (let i = 0; i < PROBES; i++)
    nodes += (yield* probe(space, root, random, { levels: Infinity, suspects: [] })).nodes;
  return nodes / PROBES;
}

export function counters(
  board: Board,
  unique: boolean,
  question: Question,
  hasClash: boolean,
): JobOffer<never>[] {
  const { n } = board;
  if (n > MAX_COUNTED_SIZE && isEmpty(board)) {
    throw new InputError(`count takes empty boards of size 0 to ${MAX_COUNTED_SIZE}, and ${n} is too large`);
  }
  if (n > MAX_COUNTED_SIZE) return [];
  const open = openSquares(board);
  const colorSplit = new ColorSplit(open);
  // The kernel cannot stop after a given node.
  const runsOnGpu = question.maxNodes === Infinity;
  function* suits(): Steps<boolean> {
    if (!runsOnGpu || hasClash || n < LEAST_KERNEL_SIZE || question.limit < LEAST_KERNEL_LIMIT) return false;
    return isEmpty(board) || colorSplit.overhead() < (yield* likelyNodes(open));
  }
  return [
    { ...offer(unique && n > 1 ? classCounter(n, colorSplit, question) : colorSplit), suits, runsOnGpu },
  ];
}
