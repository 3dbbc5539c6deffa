import {
  type Budget,
  comparePoints,
  detour,
  type Guess,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../core/job.js';
import { childCount, type Space } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Random } from '../core/random.js';
import type { Steps } from '../core/steps.js';

/** What a counter has done. Work is in numbers read. */
export class Meter {
  nodes = 0;
  /** The counter pauses while its nodes are at this limit. */
  nodeLimit: number = Infinity;
  work = 0;
  /** The most solutions that any one part has had. */
  largest = 0n;
}

/** Counts a whole subtree by splitting it into independent parts. */
export interface PartsCounter {
  /** It is negative if the counter is to go first. */
  readonly setUpWork: number;
  /** It adds the number of children of each node on the way to `widths`. Undefined if it cannot count there. */
  countBelow(path: Point, widths: number[], meter: Meter): Steps<bigint | undefined>;
}

/** Whether a path leads to a node. `onStep` comes before each child is entered. */
export function descend(
  space: Space<unknown>,
  path: Point,
  widths: number[],
  onStep?: (index: number) => void,
): boolean {
  return path.every((index) => {
    widths.push(childCount(space.expand(false)));
    if (index >= widths[widths.length - 1]) return false;
    onStep?.(index);
    return space.enter(index);
  });
}

/** A node of a walk takes at least this much work. */
const NODE_WORK = 20;
const LEAST_TURN_NODES = 500;
/** The counter's work for each unit of the walk's: in any case, at most while the walk looks endless, and once it pays. */
const [LEAST_SHARE, TRIAL_SHARE, PAYING_SHARE] = [0.03, 8, 40];
/** A trial may take this part of what the whole walk looks likely to. */
const TRIAL_PART = 0.002;
/** The counter pays once it has counted a part this many times as fast as a walk could. */
const LEAST_GAIN = 4;
/** A trial keeps its task from other threads for this much work. */
const UNDIVIDED_WORK = 20_000_000;

/** The count of one subtree, while the walk goes on inside it. */
interface Attempt {
  readonly path: Point;
  readonly widths: number[];
  steps: Steps<bigint | undefined> | undefined;
  /** How far the walk has come, and what it has reported since the attempt began. */
  reached: Point;
  count: bigint;
  share: number;
}

class Progress {
  readonly meter = new Meter();
  attempt: Attempt | undefined;
  /** The walk's totals, and its nodes at the end of its turn. */
  nodes = 0;
  share = 0;
  solutions = 0;
  turnEnd = 0;
  /** The counter's work at the end of its turn. */
  allowance = 0;
  isOnTrial = true;
}

const startsWith = (point: Point | null, path: Point): boolean =>
  point !== null && path.every((index, level) => point[level] === index);

/** The largest subtree that starts a task and lies inside it. Only leaves may be solutions. */
function firstSubtree({ from, to }: Task): Point | undefined {
  const path = from.slice(0, from.findLastIndex((index) => index > 0) + 1);
  for (; startsWith(to, path); path.push(0)) if (path.length === to?.length) return undefined;
  return path;
}

/**
 * A walk, in turns with a counter that tries the whole subtree which the walk is in. Points are the walk's, and so is the partial
 * count. If the counter ends first, the walk skips the rest of that subtree.
 */
export class CountByParts<Solution> implements Job<Solution> {
  readonly scheme: string;
  private readonly walk: Job<Solution>;
  private readonly counter: PartsCounter;
  private readonly question: Question;
  private progress = new Progress();

  constructor(walk: Job<Solution>, counter: PartsCounter, question: Question) {
    this.scheme = walk.scheme;
    this.walk = walk;
    this.counter = counter;
    this.question = question;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const { progress } = this;
    if (progress.nodes >= progress.turnEnd) this.planTurns();
    const attempt = this.attemptFor(task);
    if (attempt?.steps && progress.meter.work < progress.allowance)
      return this.countWhole(attempt, attempt.steps, task, budget);
    const outcome = this.walk.run(task, {
      ...budget,
      nodes: Math.min(budget.nodes, progress.turnEnd - progress.nodes),
    });
    progress.nodes += outcome.nodes;
    progress.share += outcome.share;
    progress.solutions += Number(outcome.count);
    if (!attempt || !startsWith(outcome.reached, attempt.path)) return outcome;
    attempt.reached = outcome.reached as Point;
    attempt.count += outcome.count;
    attempt.share += outcome.share;
    // To divide the task would end the attempt.
    const isUndivided =
      attempt.steps && (this.pays() || (progress.isOnTrial && progress.meter.work < UNDIVIDED_WORK));
    return isUndivided ? { ...outcome, cut: null } : outcome;
  }

  succeed(earlier: Job<unknown>): void {
    if (!(earlier instanceof CountByParts)) return;
    [this.progress, earlier.progress] = [earlier.progress, new Progress()];
  }

  divide(pieces: number): Steps<Point[]> {
    return (this.walk as Required<Job<Solution>>).divide(pieces);
  }

  guess(random: Random): Steps<Guess> {
    return (this.walk as Required<Job<Solution>>).guess(random);
  }

  doubt(): string | undefined {
    return this.pays()
      ? 'probes cannot see what counting independent parts saves, so the real nodes and time may be far less'
      : this.walk.doubt?.();
  }

  private pays(): boolean {
    const { largest, work } = this.progress.meter;
    return NODE_WORK * Number(largest) > LEAST_GAIN * work;
  }

  private planTurns(): void {
    const { progress } = this;
    const { nodes, share, solutions } = progress;
    const timesAsLong = Math.min(1 / share, Number(this.question.limit) / solutions);
    const trialShare = Math.min(TRIAL_SHARE, TRIAL_PART * timesAsLong);
    const counterShare = this.pays() ? PAYING_SHARE : Math.max(LEAST_SHARE, trialShare);
    progress.isOnTrial = trialShare === TRIAL_SHARE;
    progress.allowance = counterShare * NODE_WORK * nodes - this.counter.setUpWork;
    progress.turnEnd = nodes + Math.max(LEAST_TURN_NODES, nodes >>> 2);
  }

  private attemptFor(task: Task): Attempt | undefined {
    const { progress } = this;
    const { attempt } = progress;
    if (attempt && comparePoints(attempt.reached, task.from) === 0 && !startsWith(task.to, attempt.path))
      return attempt;
    const path = firstSubtree(task);
    const widths: number[] = [];
    // A seed shuffles the children, so the counter would not find the node that a path means.
    progress.attempt =
      path && (path.length === 0 || this.question.seed === undefined)
        ? {
            path,
            widths,
            steps: this.counter.countBelow(path, widths, progress.meter),
            reached: task.from,
            count: 0n,
            share: 0,
          }
        : undefined;
    return progress.attempt;
  }

  private countWhole(
    attempt: Attempt,
    steps: Steps<bigint | undefined>,
    task: Task,
    budget: Budget,
  ): Outcome<Solution> {
    const { meter, allowance } = this.progress;
    const [deadline, nodesBefore] = [performance.now() + budget.ms, meter.nodes];
    meter.nodeLimit = nodesBefore + budget.nodes;
    let step = steps.next();
    while (
      !step.done &&
      meter.work < allowance &&
      meter.nodes < meter.nodeLimit &&
      performance.now() < deadline
    )
      step = steps.next();
    const outcome = { ...detour(task), nodes: meter.nodes - nodesBefore };
    if (step.done) attempt.steps = undefined;
    if (typeof step.value !== 'bigint') return outcome;
    const { path, widths } = attempt;
    const level = path.findLastIndex((index, own) => index + 1 < widths[own]);
    const next = level < 0 ? null : [...path.slice(0, level), path[level] + 1];
    this.progress.attempt = undefined;
    return {
      ...outcome,
      reached: comparePoints(next, task.to) < 0 ? next : null,
      isDetour: false,
      count: step.value - attempt.count,
      share: Math.max(0, widths.reduce((share, width) => share / width, 1) - attempt.share),
    };
  }
}
