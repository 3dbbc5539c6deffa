import { misplacedError } from '../core/errors.js';
import {
  type Budget,
  comparePoints,
  detour,
  type Guess,
  type Helpers,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../core/job.js';
import type { Question } from '../core/question.js';
import type { Random } from '../core/random.js';
import { type Lazy, runStepsFor, type Steps } from '../core/steps.js';
import { LEAST_SET_UP_MS } from '../core/walk.js';
import { guessCount } from './guess.js';
import type { SweepPlan } from './plan.js';
import { dive, otherSide, type Part, padded, partAt, pathAfter, pointOf, seedsOf } from './points.js';
import { type Ending, Sweeper } from './sweep.js';
import { Workspace } from './workspace.js';

/** Small ranges come first, until they have taken this many nodes. */
const OPENING_NODES = 30_000;
/** A layer of this many states is likely to need splitting in any case. */
const WIDE_LAYER = 4_000_000;
/** Each piece repeats most of the work, so a shard gets one where a walk would give it so many. */
const PIECES_PER_PART = 256;

const SPLIT_NOTE =
  'this count is being split to fit its memory, which multiplies its time: if you can, raise memoMegabytes';

/** A sweep in progress, with all that it uses. */
interface Running {
  readonly sweeper: Sweeper;
  current?: { readonly from: Point; readonly part: Part; readonly steps: Steps<Ending>; reported: number };
}

/**
 * Counts by sweeping. A sweep has no count until it ends, so a job starts with the smallest range there is and doubles its
 * depth. That way any run gets somewhere, and a small `limit` is soon reached.
 */
export class SweepJob implements Job<never> {
  readonly scheme: string;
  private readonly lazyPlan: Lazy<SweepPlan | undefined>;
  private readonly question: Question;
  private running: Running | undefined;
  /** That of the job whose search this one resumes. */
  private inherited: Running | undefined;
  private helpers: Helpers | undefined;
  /** The path that the opening ranges grow from, and how many of its last choices the next one frees. */
  private opening: { readonly path: Point; freed: number; next: Point | null } | undefined;
  /** By step, the share of a whole sweep that comes before it. */
  private shares: number[] = [];

  constructor(scheme: string, plan: Lazy<SweepPlan | undefined>, question: Question) {
    this.scheme = scheme;
    this.lazyPlan = plan;
    this.question = question;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    const deadline = performance.now() + budget.ms;
    if (!this.running && !runStepsFor(this.start(task), Math.max(budget.ms, LEAST_SET_UP_MS)).done)
      return detour(task);
    const running = this.running as Running;
    const { sweeper } = running;
    const { workspace } = sweeper;
    if (!running.current || !continues(running.current, task, workspace.plan)) {
      const part = this.partOf(task, workspace);
      const steps = sweeper.sweep(seedsOf(workspace, part.start, part.end), part.splits);
      running.current = { from: task.from, part, steps, reported: 0 };
    }
    const { current } = running;
    const { part, steps } = current;
    const nodesBefore = sweeper.nodes;
    sweeper.nodeLimit = nodesBefore + budget.nodes;
    let step = steps.next();
    while (!step.done && sweeper.nodes < sweeper.nodeLimit && performance.now() < deadline)
      step = steps.next();

    const progress = !step.done ? this.progress(sweeper) : Number('count' in step.value);
    const isWhole = comparePoints(part.end, task.to) >= 0;
    const share = isWhole ? (progress - current.reported) / 2 ** part.splits.length : 0;
    current.reported = progress;
    const outcome = { ...detour(task), nodes: sweeper.nodes - nodesBefore, share };
    if (step.done) running.current = undefined;
    const next = step.done ? after(part, step.value) : part;
    const point = next === part ? task.from : next ? pointOf(workspace.plan, next) : part.end;
    const reached = comparePoints(point, task.to) < 0 ? point : null;
    return {
      ...outcome,
      reached,
      isDetour: !step.done,
      ...(step.done && 'overflowsAt' in step.value && { note: SPLIT_NOTE }),
      cut: next && reached ? cutOf(workspace.plan, next, task.to) : null,
      count: step.done && 'count' in step.value ? step.value.count : 0n,
    };
  }

  /** The earlier job gives its sweep up, since two jobs must never share a workspace. */
  succeed(earlier: Job<unknown>): void {
    if (!(earlier instanceof SweepJob)) return;
    this.inherited = earlier.running ?? earlier.inherited;
    earlier.running = earlier.inherited = undefined;
  }

  takeHelpers(helpers: Helpers): void {
    this.helpers = helpers;
  }

  *divide(pieces: number): Steps<Point[]> {
    const plan = yield* this.plan();
    const widest = plan.steps.reduce((most, { states }) => Math.max(most, states), 0);
    const step = plan.steps.findIndex(({ states }) => states >= Math.min(widest, WIDE_LAYER));
    const depth = Math.ceil(Math.log2(Math.max(Math.min(2, pieces), pieces / PIECES_PER_PART)));
    return Array.from({ length: 2 ** depth - 1 }, (_, place) => {
      const splits = Array.from({ length: depth }, (_, level) => ({
        step,
        side: ((place + 1) >> (depth - 1 - level)) & 1,
      }));
      return pointOf(plan, {
        start: [],
        end: null,
        splits: splits.slice(0, splits.findLastIndex(({ side }) => side) + 1),
      });
    });
  }

  /** The plan's figures, scaled by how the layer that the sweep has reached compares with them. */
  *guess(random: Random): Steps<Guess> {
    const plan = yield* this.plan();
    const { first = 0, states = 0 } = this.running?.sweeper.place ?? {};
    const scale = states > 0 ? states / plan.steps[first].states : 1;
    const nodes = scale * plan.steps.reduce((sum, step) => sum + step.states, 0);
    return { nodes, solutions: yield* guessCount(plan, random) };
  }

  doubt(): string {
    return 'the nodes and the time are worked out from the width of the graph, and may be off several times over';
  }

  private *plan(): Steps<SweepPlan> {
    const plan = yield* this.lazyPlan.inSteps();
    if (!plan) throw misplacedError();
    return plan;
  }

  private *start(task: Task): Steps<void> {
    const plan = yield* this.plan();
    let total = 0;
    this.shares = [0, ...plan.steps.map(({ states }) => (total += states))].map((before) => before / total);
    const { inherited } = this;
    const isContinued =
      inherited?.sweeper.workspace.plan === plan &&
      inherited.current !== undefined &&
      continues(inherited.current, task, plan);
    this.running = isContinued ? inherited : { sweeper: new Sweeper(new Workspace(plan)) };
    this.inherited = undefined;
    this.running.sweeper.megabytes = this.question.memoMegabytes;
    this.running.sweeper.helpers = this.helpers;
  }

  /** The first part of a task. */
  private partOf({ from, to }: Task, workspace: Workspace): Part {
    const { plan } = workspace;
    const last = to ? partAt(plan, to) : undefined;
    const isInLast = last !== undefined && comparePoints(padded(plan, from), last.start) === 0;
    const part = partAt(plan, from) ?? (isInLast ? { ...last, splits: [] } : undefined);
    if (!part) {
      const [end, limit] = [this.openingEnd(from, workspace), last ? last.start : to];
      return { start: from, end: comparePoints(end, limit) < 0 ? end : limit, splits: [] };
    }
    // Where the task ends inside this part, the splits that lead to its end divide it.
    const splits = [...part.splits];
    const leadsToEnd = (): boolean => splits.every(({ side }, place) => side === last?.splits[place]?.side);
    while (isInLast && splits.length < last.splits.length && leadsToEnd())
      splits.push({ step: last.splits[splits.length].step, side: 0 });
    return { ...part, splits };
  }

  private openingEnd(from: Point, workspace: Workspace): Point | null {
    const { sweeper } = this.running as Running;
    if (this.question.limit === Infinity && sweeper.nodes > OPENING_NODES) return null;
    if (!this.opening || comparePoints(this.opening.next, from) !== 0)
      this.opening = { path: dive(workspace, from), freed: 0, next: from };
    const { opening } = this;
    while (comparePoints(opening.next, from) <= 0) {
      opening.next = pathAfter(
        workspace.plan,
        opening.path.slice(0, Math.max(0, opening.path.length - opening.freed)),
      );
      opening.freed += 1 + (opening.freed >> 1);
    }
    return opening.next;
  }

  private progress({ place: { first, end, done } }: Sweeper): number {
    return this.shares[first] + done * (this.shares[end] - this.shares[first]);
  }
}

/** Whether a sweep is at the start of a task, and lies inside it. */
function continues({ from, part }: { from: Point; part: Part }, task: Task, plan: SweepPlan): boolean {
  const next = after(part, { count: 0n });
  return (
    comparePoints(from, task.from) === 0 && comparePoints(next ? pointOf(plan, next) : part.end, task.to) <= 0
  );
}

/** The next part of the same range, if there is one. */
function after(part: Part, ending: Ending): Part | undefined {
  if ('overflowsAt' in ending)
    return { ...part, splits: [...part.splits, { step: ending.overflowsAt, side: 0 }] };
  const place = part.splits.findLastIndex(({ side }) => side === 0);
  return place < 0 ? undefined : otherSide(part, place);
}

/** The largest of the other sides that lie between a part and the end of its task. */
function cutOf(plan: SweepPlan, part: Part, to: Point | null): Point | null {
  for (const [place, { side }] of part.splits.entries()) {
    const point = side === 0 && pointOf(plan, otherSide(part, place));
    if (point && comparePoints(point, to) < 0) return point;
  }
  return null;
}
