import { type Budget, comparePoints, type Outcome, type Task } from '../core/job.js';
import type { Result, StopReason } from '../core/result.js';
import { Walk } from '../core/walk.js';
import { SEARCH_OPTION_NAMES } from './options.js';
import { type Findings, Search } from './search.js';
import type { SearchVerb } from './search-verb.js';

const MOST_PER_BATCH = 2048;
/** Back-pressure: runners stop getting ahead of the reader at this many waiting batches each. */
const BATCHES_PER_RUNNER = 8;

/** A stretch that was searched, and whose solutions wait for their turn. */
interface SolutionBatch<Solution> {
  readonly task: Task;
  readonly solutions: Solution[];
}

/** Hands out solutions in order, however many runners find them, and in whatever order. */
export class ListSearch<Solution> extends Search<Solution, Result<bigint>> {
  /** How many solutions this run has handed out. */
  delivered = 0;
  mostPerBatch: number = MOST_PER_BATCH;
  /** In order. The first is being handed out, if it is due. */
  private readonly batches: SolutionBatch<Solution>[] = [];
  private taken = 0;
  private deliveredEarlier = 0n;

  counted(): bigint {
    return BigInt(this.delivered);
  }

  answer(stoppedBy: StopReason | null, complete?: boolean): Result<bigint> {
    return this.result(this.counted(), stoppedBy, this.delivered, complete);
  }

  /** Whether the next solution in order has been found. */
  hasSolutionDue(): boolean {
    if (this.taken > 0) return true;
    const [first] = this.batches;
    return first !== undefined && comparePoints(first.task.from, this.ledger.open[0]?.task.from ?? null) < 0;
  }

  /** Whether the solution that is due starts a batch. */
  isAtBatchStart(): boolean {
    return this.taken === 0;
  }

  /** Hands out the solution that is due. */
  take(): Solution {
    const { solutions } = this.batches[0];
    const solution = solutions[this.taken++];
    this.delivered++;
    if (this.taken === solutions.length) {
      this.batches.shift();
      this.taken = 0;
    }
    return solution;
  }

  protected record({ solutions, reached }: Outcome<Solution>, { from, to }: Task): void {
    if (solutions.length === 0) return;
    const before = this.batches.findLastIndex(({ task }) => comparePoints(task.from, from) < 0);
    this.batches.splice(before + 1, 0, { task: { from, to: reached ?? to }, solutions });
  }

  /** The reader may be waiting for the first task, so only batches ahead of it can hold that one back. */
  override wantsWorkAt(index: number, runners: number): boolean {
    return (index === 0 && !this.hasSolutionDue()) || this.batches.length < BATCHES_PER_RUNNER * runners;
  }

  override budget(): Budget {
    const budget = super.budget();
    const wanted =
      budget.solutions - (this.hasSolutionDue() ? this.batches[0].solutions.length - this.taken : 0);
    return {
      ...budget,
      nodes: wanted > 0 ? budget.nodes : 0,
      solutions: Math.min(wanted, this.mostPerBatch),
    };
  }

  override remaining(): Task[] {
    const tasks = this.ledger.remaining(this.batches.map(({ task }) => task));
    if (this.taken === 0) return tasks;
    // A batch does not record where each of its solutions was, so search its start again.
    const [first, ...others] = tasks;
    const { reached } = this.job.run(first, { ms: Infinity, nodes: Infinity, solutions: this.taken });
    return reached ? [{ from: reached, to: first.to }, ...others] : others;
  }

  override findings(): Findings<Solution> {
    return { count: String(this.deliveredEarlier + this.counted()) };
  }

  override restore({ count }: Findings<Solution>, file: string): void {
    this.deliveredEarlier = BigInt(count);
    if (this.isDone()) this.note(`${file}: this listing is already finished`);
  }

  protected override hasReachedLimit(): boolean {
    return this.delivered >= this.question.limit;
  }

  protected override isDone(): boolean {
    return this.batches.length === 0 && super.isDone();
  }

  protected override isOutOfNodes(): boolean {
    return super.isOutOfNodes() && !this.hasSolutionDue();
  }
}

/** The key of an option for a reader who asks for the position after every solution, which is slow in the middle of a batch. */
export const UNBATCHED: unique symbol = Symbol('unbatched');

export const LIST: SearchVerb<ListSearch<unknown>> = {
  name: 'list',
  functionName: 'solutions',
  optionNames: SEARCH_OPTION_NAMES,
  wants: 'sequence',
  isQueued: false,
  walk: (tree, question) => new Walk(tree, question),
  open: (tree, question, job, options: object) =>
    Object.assign(new ListSearch(tree, question, job), UNBATCHED in options && { mostPerBatch: 1 }),
};
