import type { Budget, Outcome, Point, Task } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { BoundedSpace } from './bounded-space.js';
import { type Incumbent, requireCost } from './score.js';

const RECALL_SLICE_MS = 4;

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

  /** Where the last slice ended. */
  depth(): number {
    return this.last?.cursor.depth ?? 0;
  }

  /** Whether the problem gives a bound there. */
  isBounded(): boolean {
    return this.depth() > 0 && Number.isFinite(this.last?.space.bound?.());
  }

  /** For a search that has had one cursor: no solution that it skipped scores less. */
  leastCut(): number {
    return this.bounded?.cutoff.leastCut ?? -Infinity;
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    this.bounded = new BoundedSpace(space, this.tree.goal, this.incumbent).boundRoot();
    return this.bounded;
  }
}
