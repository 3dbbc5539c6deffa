// `find` and `best` on a tree whose nodes have keys.
import { type Budget, comparePoints, type Job, type Outcome, type Point, type Task } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { BranchAndBound } from './branch-and-bound.js';
import { TranspositionSpace, Transpositions } from './transposition-space.js';

/** A `best` is slow from here on. */
const SLOW_NODES = 200_000;

/** One table, for as long as the tasks come in the order of the tree. */
class Memory {
  table: Transpositions;
  private readonly megabytes: number;
  private reached: Point | null = [];

  constructor({ memoMegabytes }: Question) {
    this.megabytes = memoMegabytes;
    this.table = new Transpositions(memoMegabytes);
  }

  run<Solution>(task: Task, run: () => Outcome<Solution>): Outcome<Solution> {
    if (comparePoints(task.from, this.reached) < 0) this.table = new Transpositions(this.megabytes);
    const outcome = run();
    this.reached = outcome.reached ?? task.to;
    return outcome;
  }
}

export class KeyedFind<Solution> extends Walk<Solution> {
  private memory = new Memory(this.question);

  override run(task: Task, budget: Budget): Outcome<Solution> {
    return this.memory.run(task, () => super.run(task, budget));
  }

  succeed(earlier: Job<unknown>): void {
    if (earlier instanceof KeyedFind) [this.memory, earlier.memory] = [earlier.memory, this.memory];
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    return space.key ? new TranspositionSpace(space, this.memory.table, 'any') : space;
  }
}

export class KeyedBest<Solution> extends BranchAndBound<Solution> {
  private memory = new Memory(this.question);
  private nodes = 0;

  constructor(tree: Tree<Solution>, question: Question) {
    super(tree, question, { score: Number.NaN, isShared: true });
  }

  override run(task: Task, budget: Budget): Outcome<Solution> {
    const outcome = this.memory.run(task, () => super.run(task, budget));
    const { hasCutBlindly, lacksSpent } = this.table;
    this.nodes += outcome.nodes;
    if (lacksSpent && this.nodes > SLOW_NODES)
      return {
        ...outcome,
        note:
          outcome.note ??
          'equal keys were searched again: say what a state has cost so far with spent, and best can skip them',
      };
    return hasCutBlindly && this.tree.goal === 'maximize'
      ? {
          ...outcome,
          note:
            outcome.note ??
            'this is the best of the solutions that never come back to a key: with spent, best can tell whether a cycle gains',
        }
      : outcome;
  }

  succeed(earlier: Job<unknown>): void {
    if (earlier instanceof KeyedBest) [this.memory, earlier.memory] = [earlier.memory, this.memory];
  }

  get table(): Transpositions {
    return this.memory.table;
  }

  /** Makes this the next round after another, over the same tasks or fewer. */
  follow(earlier: KeyedBest<Solution>): void {
    this.memory.table = earlier.table;
    this.table.round++;
    this.table.leastOver = Infinity;
  }

  /** The table may know of a better way to the solution's key. */
  override recall(point: Point): Steps<Outcome<Solution>> {
    return new BranchAndBound(this.tree, this.question).recall(point);
  }

  protected override wrap(space: Space<Solution>): Space<Solution> {
    return super.wrap(space.key ? new TranspositionSpace(space, this.memory.table, 'best') : space);
  }
}
