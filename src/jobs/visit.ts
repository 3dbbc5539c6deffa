import type { Cursor } from '../core/cursor.js';
import { type Effort, nodesLeft } from '../core/effort.js';
import { EVERYTHING } from '../core/job.js';
import { Pacer } from '../core/pacer.js';
import type { Space } from '../core/protocol.js';
import type { Steps } from '../core/steps.js';
import type { Walk } from '../core/walk.js';

export const SLICE_MS = 2;

/** Walks a whole tree, and shows `onSolution` the space at each solution, for as long as it returns true. */
export function* visitSolutions<Solution>(
  walk: Walk<Solution>,
  effort: Effort,
  onSolution: (space: Space<Solution>) => boolean,
): Steps<void> {
  let cursor: Cursor<Solution> | undefined;
  for (; !cursor; yield) cursor = walk.cursorFor(EVERYTHING, SLICE_MS);
  for (let pacer = new Pacer(SLICE_MS); ; ) {
    const { nodes } = cursor;
    const steps = Math.min(pacer.allowance(cursor.steps), nodesLeft(effort));
    const halt = cursor.advance(steps);
    effort.nodes += cursor.nodes - nodes;
    if (halt === 'done' || (halt === 'solution' && !onSolution(cursor.space))) return walk.abandon();
    if (steps > 0 && halt !== 'busy') continue;
    yield;
    pacer = new Pacer(SLICE_MS);
  }
}
