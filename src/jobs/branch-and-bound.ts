import { InputError, SearchError, show } from '../core/errors.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import type { Budget, Outcome, Point, Task } from '../core/job.js';
import { childCount, type Dive, type Goal, type Space, type Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';

const RECALL_SLICE_MS = 4;
/** Open work lies near the root, so deeper bounds would seldom tighten what is reported. */
const BOUNDED_LEVELS = 64;

/** Scores are costs with the sign that makes lower better. */
export const scoreOf = (cost: number, goal: Goal | undefined): number => (goal === 'maximize' ? -cost : cost);

/** The best score known. NaN while there is none, since nothing compares as worse than that. */
export interface Incumbent {
  score: number;
  /** Whether the space sees it too, and so allows for what it cuts off when learning from a subtree. */
  readonly isShared?: boolean;
}

export function requireGoal(goal: unknown): void {
  if (goal !== undefined && goal !== 'minimize' && goal !== 'maximize') {
    throw new InputError(`goal must be 'minimize' or 'maximize', not ${show(goal)}`);
  }
}

export function requireCost(tree: Tree<unknown>): void {
  if (!tree.goal) throw new InputError('this problem has no cost, so no solution is better than another');
}

/** Shows only solutions that improve on the incumbent. It refuses children, and so renumbers none. */
export class BoundedSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly goal: Goal | undefined;
  private readonly incumbent: Incumbent;
  /** By level, near the root: the highest bound that is known for the node there, as a score. */
  private readonly floors = new Array<number>(BOUNDED_LEVELS).fill(-Infinity);
  private depth = 0;
  private isLastCut = false;
  readonly dive: Space<Solution>['dive'];

  constructor(inner: Space<Solution>, goal: Goal | undefined, incumbent: Incumbent) {
    super(inner);
    this.goal = goal;
    // What lies below a node now depends on the incumbent too.
    this.key = undefined;
    this.incumbent = incumbent;
    inner.heed?.({ sign: scoreOf(1, goal), incumbent, floors: this.floors });
    this.dive = inner.heed && inner.dive && this.diveWithinBounds;
  }

  override expand(exhaustive: boolean): number {
    const expanded = this.inner.expand(exhaustive && this.incumbent.isShared === true);
    if (expanded >= 0) return expanded;
    const score = scoreOf(this.inner.cost?.() as number, this.goal);
    if (score >= this.incumbent.score) return childCount(expanded);
    this.incumbent.score = score;
    return expanded;
  }

  override enter(index: number): boolean {
    const { inner } = this;
    const { score } = this.incumbent;
    this.isLastCut = false;
    if (!inner.enter(index)) return false;
    const floor = Number.isNaN(score) || !inner.bound ? -Infinity : scoreOf(inner.bound(), this.goal);
    if (floor >= score && inner.bound) {
      inner.leave();
      this.isLastCut = true;
      return false;
    }
    if (++this.depth < BOUNDED_LEVELS) this.floors[this.depth] = Math.max(floor, this.floors[this.depth - 1]);
    return true;
  }

  override leave(): void {
    this.depth--;
    this.inner.leave();
  }

  override reason(): string | undefined {
    return this.isLastCut ? undefined : super.reason();
  }

  private diveWithinBounds(dive: Dive, level: number): number {
    const { inner, floors } = this;
    this.depth = (inner as Required<Space<Solution>>).dive(dive, level);
    for (let below = 1; below <= this.depth && below < floors.length; below++)
      floors[below] = Math.max(floors[below], floors[below - 1]);
    if (dive.isOnSolution) this.incumbent.score = scoreOf(inner.cost?.() as number, this.goal);
    return this.depth;
  }

  /** A score that nothing is below, at or under the node of the path at this level. */
  floorAt(level: number): number {
    return this.floors[Math.min(level, BOUNDED_LEVELS - 1)];
  }

  /** Must come before the first `expand`. The search itself never asks for the root's bound, so a user's function need not have one. */
  boundRoot(): this {
    try {
      this.floors[0] = scoreOf(this.inner.bound?.() ?? scoreOf(-Infinity, this.goal), this.goal);
    } catch (error) {
      if (!(error instanceof SearchError)) throw error;
    }
    return this;
  }
}

/** Ends each slice at the first improvement, so that the ledger, and through it every thread, learns of it. */
export class BranchAndBound<Solution> extends Walk<Solution> {
  private readonly incumbent: Incumbent;
  private bounded: BoundedSpace<Solution> | undefined;

  constructor(tree: Tree<Solution>, question: Question, incumbent: Incumbent = { score: Number.NaN }) {
    super(tree, question);
    this.incumbent = incumbent;
    requireCost(tree);
  }

  override run(task: Task, budget: Budget): Outcome<Solution> {
    return this.improve(task, budget);
  }

  private improve(task: Task, budget: Budget): Outcome<Solution> {
    this.incumbent.score = budget.scoreToBeat ?? Number.NaN;
    const outcome = super.run(task, { ...budget, solutions: 1 });
    if (!this.last || !this.bounded) return outcome;
    const { cursor } = this.last;
    const best =
      outcome.solutions.length > 0 ? { score: this.incumbent.score, point: cursor.path() } : undefined;
    return {
      ...outcome,
      best,
      bound: this.bounded.floorAt(cursor.shallowestOpenLevel()),
      wholeBound: this.bounded.floorAt(0),
    };
  }

  *recall(point: Point): Steps<Outcome<Solution>> {
    for (const task = { from: point, to: [...point, 0] }; ; yield) {
      const outcome = this.improve(task, { ms: RECALL_SLICE_MS, nodes: Infinity, solutions: 1 });
      if (!outcome.isDetour) return outcome;
    }
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    this.bounded = new BoundedSpace(space, this.tree.goal, this.incumbent).boundRoot();
    return this.bounded;
  }
}
