// The points of a sweep. Its choices form a tree, in which a path is a point, and any range between two paths is one sweep.
//
// A range that is too large for the memory is divided by splits. A point inside it is the range's first path, padded with
// zeros to the full length, and then the range's end and the splits, so it means the same to whoever reads it.
import { misplacedError } from '../core/errors.js';
import { comparePoints, type Point } from '../core/job.js';
import type { SweepPlan } from './plan.js';
import type { Seed, Split } from './stage.js';
import type { State, Workspace } from './workspace.js';

/** The solutions from one path up to another, or to the very end, that pass some splits. */
export interface Part {
  readonly start: Point;
  readonly end: Point | null;
  readonly splits: readonly Split[];
}

export const padded = ({ steps }: SweepPlan, path: Point): Point =>
  steps.map((_, step) => (step < path.length ? path[step] : 0));

export const pointOf = (plan: SweepPlan, { start, end, splits }: Part): Point =>
  padded(plan, start).concat(
    end ? end.length : 0,
    end ?? [],
    splits.flatMap(({ step, side }) => [step, side]),
  );

/** Undefined for a point that is only a path. */
export function partAt(plan: SweepPlan, point: Point): Part | undefined {
  const { length } = plan.steps;
  if (point.length <= length) return undefined;
  const first = length + 1 + point[length];
  const start = point.slice(0, length);
  const end = point[length] === 0 ? null : point.slice(length + 1, first);
  const splits: Split[] = [];
  for (let place = first; place < point.length; place += 2)
    splits.push({ step: point[place], side: point[place + 1] });
  const isValid =
    point[length] <= length &&
    first <= point.length &&
    comparePoints(point, end) < 0 &&
    splits.every(({ step, side }) => step < length && side <= 1);
  if (!isValid) throw misplacedError();
  return { start, end, splits };
}

/** The other side of the split at this place, with those before it. */
export const otherSide = (part: Part, place: number): Part => ({
  ...part,
  splits: [...part.splits.slice(0, place), { step: part.splits[place].step, side: 1 }],
});

/** The first path after all that extend this one. */
export function pathAfter({ steps }: SweepPlan, path: Point): Point | null {
  const last = path.findLastIndex((choice, step) => choice + 1 < steps[step].choices);
  return last < 0 ? null : path.slice(0, last).concat(path[last] + 1);
}

const rootOf = ({ plan }: Workspace): State => ({ key: plan.root, ways: 1n });

function childOf(
  workspace: Workspace,
  step: number,
  state: State | undefined,
  choice: number,
): State | undefined {
  return state && choice < workspace.plan.steps[step].choices
    ? workspace.child(step, state, choice)
    : undefined;
}

/** The first path from this one on that can go no further: it is a solution, or its last choice leads nowhere. */
export function dive(workspace: Workspace, from: Point): Point {
  const { steps } = workspace.plan;
  const path: number[] = [];
  for (let state: State | undefined = rootOf(workspace); state && path.length < steps.length; ) {
    const step = path.length;
    let choice = step < from.length ? from[step] : 0;
    let child = childOf(workspace, step, state, choice);
    while (!child && step >= from.length && choice + 1 < steps[step].choices)
      child = childOf(workspace, step, state, ++choice);
    path.push(choice);
    state = child;
  }
  return path;
}

/** The roots of the subtrees that make up a range, in the order of their steps. */
export function seedsOf(workspace: Workspace, start: Point, end: Point | null): Seed[] {
  const { steps } = workspace.plan;
  const seeds: Seed[] = [];
  const length = start.findLastIndex((choice) => choice > 0) + 1;
  // The states on the two paths. They are one until the paths part.
  let low: State | undefined = rootOf(workspace);
  let high = end ? low : undefined;
  for (let step = 0; low || high; step++) {
    if (high && step === end?.length) [low, high] = [low === high ? undefined : low, undefined];
    if (low && low !== high && step >= length) {
      seeds.push({ ...low, step });
      low = undefined;
    }
    if (!low && !high) break;
    const [least, most] = [step < length ? start[step] : 0, end?.[step] ?? 0];
    const isShared: boolean = low === high;
    for (let choice = 0; choice < steps[step].choices; choice++) {
      const parents = isShared
        ? [choice > least && choice < most && low]
        : [choice > least && low, choice < most && high];
      for (const parent of parents) {
        const child = parent && workspace.child(step, parent, choice);
        if (child) seeds.push({ ...child, step: step + 1 });
      }
    }
    low = childOf(workspace, step, low, least);
    high = isShared && least === most ? low : childOf(workspace, step, high, most);
  }
  return seeds;
}
