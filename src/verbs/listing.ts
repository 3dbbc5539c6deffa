import type { Cursor } from '../core/cursor.js';
import type { Task } from '../core/job.js';
import { Pacer, UNTIMED_STEPS } from '../core/pacer.js';
import type { Position, Shard } from '../core/position.js';
import type { Result, Stats, StopReason } from '../core/result.js';
import { Walk } from '../core/walk.js';
import type { Search } from './search.js';

/** The fields of a result, on an iterator. `value` is the number of solutions handed out. */
export abstract class ListingReport<Solution> implements Result<bigint> {
  protected readonly search: Search<Solution>;
  protected delivered = 0;
  protected ended: Result<bigint> | undefined;

  constructor(search: Search<Solution>) {
    this.search = search;
  }

  get value(): bigint {
    return BigInt(this.delivered);
  }

  get complete(): boolean {
    return this.ended?.complete ?? false;
  }

  get stoppedBy(): StopReason | null {
    return this.ended?.stoppedBy ?? null;
  }

  get stats(): Stats {
    return (this.ended ?? this.report(null, false)).stats;
  }

  get notes(): readonly string[] {
    return (this.ended ?? this.report(null, false)).notes;
  }

  get shard(): Shard | undefined {
    return this.search.shard;
  }

  /** Just after the last solution handed out, even in the middle of the loop or after a `break`. */
  get position(): Position | null {
    return (this.ended ?? this.report(null, false)).position;
  }

  protected report(stoppedBy: StopReason | null, complete: boolean): Result<bigint> {
    return this.search.result(this.value, stoppedBy, this.delivered, complete, () => this.remaining());
  }

  /** The work that holds every solution not yet handed out. */
  protected abstract remaining(): Task[];
}

/** A lazy iterator of solutions that shows the fields of a result. */
export interface Solutions<Solution> extends IterableIterator<Solution, undefined>, Result<bigint> {}

/** Drives the cursor directly, one solution at a time, and does no work before it is asked to. */
export class Listing<Solution> extends ListingReport<Solution> implements Solutions<Solution> {
  private cursor: Cursor<Solution> | undefined;
  private nodesBeforeCursor = 0;
  private readonly limit = Number(this.search.question.limit);
  private readonly isMetered =
    this.search.question.timeout !== Infinity || this.search.question.maxNodes !== Infinity;

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<Solution, undefined> {
    const delivered = this.delivered;
    const value = this.ended ? undefined : this.take();
    // One object literal for both cases lets V8 do without allocating it.
    return { done: this.delivered === delivered, value } as IteratorResult<Solution, undefined>;
  }

  private take(): Solution | undefined {
    try {
      let { cursor } = this;
      // Where solutions are dense, the next is a step or two away, and all else would be overhead.
      const isUnhindered = !this.isMetered && this.delivered < this.limit;
      if (!isUnhindered || cursor?.advance(UNTIMED_STEPS) !== 'solution') cursor = this.findNext();
      if (cursor === undefined) return this.return().value;
      const solution = cursor.space.solution();
      this.delivered++;
      return solution;
    } catch (error) {
      // The space is in no known state, so the position falls back to the start of the task.
      this.nodesBeforeCursor += this.cursor?.nodes ?? 0;
      this.cursor = undefined;
      this.return();
      throw error;
    }
  }

  return(): IteratorReturnResult<undefined> {
    this.ended ??= this.report(this.delivered >= this.search.question.limit ? 'limit' : null, false);
    return { done: true, value: undefined };
  }

  /** Returns the cursor standing on the next solution, or ends the listing. */
  private findNext(): Cursor<Solution> | undefined {
    const { search } = this;
    const { ledger, question } = search;
    if (this.delivered >= question.limit) return undefined;
    let pacer: Pacer | undefined;
    while (ledger.open.length > 0) {
      this.countNodes();
      const exhausted = this.isMetered ? search.exhausted() : undefined;
      if (exhausted) {
        this.ended = this.report(exhausted, false);
        return undefined;
      }
      this.cursor ??= new Walk(search.tree, question).cursorFor(ledger.open[0].task);
      const { cursor } = this;
      let steps = UNTIMED_STEPS;
      if (this.isMetered) {
        const budget = search.budget();
        pacer ??= new Pacer(budget.ms, cursor.steps);
        steps = Math.min(pacer.allowance(cursor.steps), budget.nodes);
      }
      const halt = cursor.advance(steps);

      if (halt === 'solution') return cursor;
      if (halt === 'done') {
        ledger.open.shift();
        this.nodesBeforeCursor += cursor.nodes;
        this.cursor = pacer = undefined;
      }
    }
    this.ended = this.report(null, true);
    return undefined;
  }

  private countNodes(): void {
    this.search.ledger.nodes = this.nodesBeforeCursor + (this.cursor?.nodes ?? 0);
  }

  protected override report(stoppedBy: StopReason | null, complete: boolean): Result<bigint> {
    this.countNodes();
    return super.report(stoppedBy, complete);
  }

  protected remaining(): Task[] {
    const tasks = this.search.ledger.open.map(({ task }) => task);
    if (this.cursor === undefined) return tasks;
    const from = this.cursor.point();
    return from ? [{ from, to: tasks[0].to }, ...tasks.slice(1)] : tasks.slice(1);
  }
}
