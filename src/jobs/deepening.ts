import {
  type Budget,
  comparePoints,
  detour,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../core/job.js';
import { depthLimit, type Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { KeyedBest } from './keyed-search.js';

const LEAST_TURN_NODES = 100;
/** Deepening gets as many nodes as a dive that has gone twice as deep as its rounds, and this many times more if that dive looks endless. */
const [SPARE_DEPTH, ENDLESS_DEPTH_RATIO, ENDLESS_SHARE] = [20, 8, 30];
/** Where moves can be undone, the dive searches a state again for each better way to it, and a round seldom does. */
const CYCLIC_SHARE = 10;

/** A search of a whole task for solutions that score less than a limit. If it goes by what nodes have spent, its table has the limit. */
interface Round<Solution> {
  readonly job: KeyedBest<Solution>;
  readonly limit: number;
  rest: Task;
  nodes: number;
}

class Progress<Solution> {
  /** What the rounds are on. No solution in it scores less than the floor, unless one that was delivered does. */
  task: Task = { from: [], to: null };
  floor: number = -Infinity;
  /** Whether the problem has given a bound. */
  isBounded = false;
  /** The least that the last round left out. It is the floor, if the rounds go by bounds. */
  reach: number = -Infinity;
  round: Round<Solution> | undefined;
  lastJob: KeyedBest<Solution> | undefined;
  /** How far above the reach the next limit lies, and the nodes of the last round. */
  step = 0;
  lastNodes = 0;
  /** The nodes that the rounds are owed, and how deep they have been. */
  credit = 0;
  roundDepth = 0;
}

const justAbove = (score: number): number =>
  score === -Infinity
    ? -Number.MAX_VALUE
    : score + Math.max(Number.MIN_VALUE, Math.abs(score) * Number.EPSILON);

/**
 * Branch and bound on a tree that may have no bottom. Its dive takes turns with iterative deepening on the bound (Korf, 1985),
 * which gets nodes only while the dive goes much deeper than it does. With keys that come round again and no bound, the rounds
 * deepen on what has been spent, and the first that leaves nothing out is the proof. Points are the dive's.
 */
export class Deepening<Solution> implements Job<Solution> {
  readonly scheme: string;
  private readonly tree: Tree<Solution>;
  private readonly question: Question;
  private readonly dive: KeyedBest<Solution>;
  private progress = new Progress<Solution>();
  private diveNodes = 0;
  private diveDepth = 0;
  /** The dive's nodes at the end of its turn. */
  private turnEnd = LEAST_TURN_NODES;
  private turnStart = 0;

  constructor(tree: Tree<Solution>, question: Question) {
    this.tree = tree;
    this.question = { ...question, memoMegabytes: question.memoMegabytes / 2 };
    this.dive = new KeyedBest(tree, this.question);
    this.scheme = this.dive.scheme;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const covered = this.progress.task;
    if (comparePoints(task.from, covered.from) < 0 || comparePoints(task.to, covered.to) > 0)
      this.progress = new Progress();
    const { progress } = this;
    const outcome = progress.credit > 0 ? this.deepen(task, budget) : this.goOnDiving(task, budget);
    const known = outcome.best?.score ?? budget.scoreToBeat ?? Infinity;
    if (progress.floor === -Infinity) return outcome;
    return {
      ...outcome,
      bound: Math.max(outcome.bound ?? -Infinity, progress.floor),
      ...(known <= progress.floor && { reached: null, cut: null, isDetour: false }),
    };
  }

  succeed(earlier: Job<unknown>): void {
    if (!(earlier instanceof Deepening)) return;
    this.dive.succeed(earlier.dive);
    [this.progress, earlier.progress] = [earlier.progress, new Progress()];
    this.diveNodes = earlier.diveNodes;
    this.diveDepth = earlier.diveDepth;
    this.turnStart = earlier.turnStart;
    this.turnEnd = earlier.turnEnd;
  }

  divide(pieces: number): Steps<Point[]> {
    return this.dive.divide(pieces);
  }

  recall(point: Point): Steps<Outcome<Solution>> {
    return this.dive.recall(point);
  }

  private goOnDiving(task: Task, budget: Budget): Outcome<Solution> {
    const { dive, progress } = this;
    const outcome = dive.run(task, {
      ...budget,
      nodes: Math.min(budget.nodes, this.turnEnd - this.diveNodes),
    });
    this.diveNodes += outcome.nodes;
    if (this.diveNodes < this.turnEnd) return outcome;
    this.diveDepth = Math.max(this.diveDepth, dive.depth());
    const ratio = this.diveDepth / (progress.roundDepth + SPARE_DEPTH);
    const isEndless = ratio > ENDLESS_DEPTH_RATIO && budget.scoreToBeat === undefined && !outcome.best;
    progress.isBounded ||= dive.isBounded();
    const byDepth = ratio > 2 && progress.isBounded ? (isEndless ? ENDLESS_SHARE : 1) : 0;
    const share = Math.max(byDepth, dive.table.hasPricedCycle ? CYCLIC_SHARE * Math.max(1, ratio) : 0);
    progress.credit += (this.turnEnd - this.turnStart) * share;
    // The dive would soon fail, so the rounds must finish alone.
    if (progress.credit > 0 && dive.depth() > depthLimit(this.tree, this.question).levels / 2)
      progress.credit = Infinity;
    this.turnStart = this.diveNodes;
    this.turnEnd += Math.max(LEAST_TURN_NODES, this.diveNodes >>> 2);
    return outcome;
  }

  private deepen(task: Task, budget: Budget): Outcome<Solution> {
    const { progress } = this;
    progress.round ??= this.startRound(task);
    const { round } = progress;
    const { job, limit, rest } = round;
    const scoreToBeat = Math.min(limit, budget.scoreToBeat ?? Infinity);
    const { reached, nodes, best, solutions, count } = job.run(rest, {
      ...budget,
      scoreToBeat,
      nodes: Math.min(budget.nodes, Math.ceil(progress.credit)),
    });
    // Opening a space is work too.
    progress.credit -= nodes + 1;
    progress.roundDepth = Math.max(progress.roundDepth, job.depth());
    round.nodes += nodes;
    if (reached) round.rest = { from: reached, to: rest.to };
    else this.endRound(round);
    return { ...detour(task), nodes, best, solutions, count };
  }

  private startRound(task: Task): Round<Solution> {
    const { progress } = this;
    const job = new KeyedBest(this.tree, this.question);
    const limit = justAbove(progress.reach + progress.step);
    const { isBounded } = progress;
    if (progress.lastJob) job.follow(progress.lastJob);
    job.table.mostSpent = isBounded ? Infinity : limit;
    progress.task = task;
    return { job, limit: isBounded ? limit : Infinity, rest: task, nodes: 0 };
  }

  /** Costs that are all different would add one node a round, so the step doubles until the rounds do. */
  private endRound({ job, limit, nodes }: Round<Solution>): void {
    const { progress } = this;
    const reach = limit < Infinity ? job.leastCut() : job.table.leastOver;
    const rise = reach - progress.reach;
    if (nodes < 2 * progress.lastNodes && Number.isFinite(rise))
      progress.step = Math.max(rise, 2 * progress.step);
    else progress.step /= 2;
    if (limit < Infinity || reach === Infinity) progress.floor = reach;
    progress.reach = reach;
    progress.lastJob = job;
    progress.lastNodes = nodes;
    progress.round = undefined;
  }
}
