import type { Budget, Task } from '../core/job.js';
import type { StopReason } from '../core/result.js';
import { ListingReport } from '../verbs/listing.js';
import type { Search } from '../verbs/search.js';
import type { AsyncOptions } from './options.js';
import { Scheduler } from './scheduler.js';
import type { AsyncStream } from './stream.js';

const MOST_PER_BATCH = 2048;

type Step<Solution> = IteratorResult<Solution, undefined>;

/** Hands out the ledger's batches in order, however many runners fill them, and in whatever order. */
export class AsyncListing<Solution> extends ListingReport<Solution> implements AsyncStream<Solution> {
  private readonly scheduler: Scheduler<Solution>;
  private readonly signal: AbortSignal | undefined;
  /** The solutions of the ledger's first batch, once it is due, and how many of them are handed out. */
  private current: Solution[] = [];
  private taken = 0;
  /** Calls of `next` that have to wait are served in the order that they came. */
  private waiting = 0;
  private lastWait: Promise<unknown> = Promise.resolve();

  constructor(search: Search<Solution>, options: AsyncOptions) {
    super(search);
    this.scheduler = new Scheduler(search, options);
    this.signal = options.signal;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Step<Solution>> {
    const ready = this.waiting === 0 ? this.take() : undefined;
    if (ready) return Promise.resolve(ready);
    this.waiting++;
    const wait = (): Promise<Step<Solution>> => this.waitForStep();
    const step = this.lastWait.then(wait, wait);
    this.lastWait = step;
    return step;
  }

  async return(): Promise<Step<Solution>> {
    if (!this.ended) this.end(this.delivered >= this.search.question.limit ? 'limit' : null);
    return { done: true, value: undefined };
  }

  /** The next step, if it can be had without waiting. */
  private take(): Step<Solution> | undefined {
    const { limit, timeout } = this.search.question;
    if (this.ended) return { done: true, value: undefined };
    if (this.delivered >= limit) this.end('limit');
    else if (this.signal?.aborted) this.end('signal');
    else if (timeout !== Infinity && this.search.elapsedMs() >= timeout) this.end('timeout');
    if (this.ended) return { done: true, value: undefined };
    if (this.taken === this.current.length) return undefined;
    this.delivered++;
    return { done: false, value: this.current[this.taken++] };
  }

  private async waitForStep(): Promise<Step<Solution>> {
    try {
      for (;;) {
        const step = this.take();
        if (step) return step;
        await this.nextBatch();
      }
    } catch (error) {
      this.scheduler.close();
      this.ended ??= this.report(null, false);
      throw error;
    } finally {
      this.waiting--;
    }
  }

  /** Moves on to the next batch if it is due, and otherwise waits for something to change. */
  private async nextBatch(): Promise<void> {
    const { search, scheduler } = this;
    const { ledger } = search;
    if (this.taken > 0) ledger.batches.shift();
    this.taken = 0;
    this.current = ledger.hasBatchDue() ? ledger.batches[0].solutions : [];
    if (this.current.length > 0) {
      scheduler.dispatch(this.budget());
      scheduler.reportProgressIfDue();
    } else if (ledger.open.length === 0) this.end(null, true);
    else if (ledger.nodes >= search.question.maxNodes) this.end('maxNodes');
    else {
      scheduler.dispatch(this.budget());
      await scheduler.change();
    }
  }

  private budget(): Budget {
    const wanted = Number(this.search.question.limit) - this.delivered - this.current.length;
    const budget = this.search.budget();
    return { ...budget, nodes: wanted > 0 ? budget.nodes : 0, solutions: Math.min(wanted, MOST_PER_BATCH) };
  }

  private end(stoppedBy: StopReason | null, complete = false): void {
    this.scheduler.close();
    this.ended = this.report(stoppedBy, complete);
    this.scheduler.reportProgress();
  }

  protected remaining(): Task[] {
    const tasks = this.search.ledger.remaining();
    if (this.taken === 0) return tasks;
    // A batch does not record where each of its solutions was, so search its start again.
    const [first, ...others] = tasks;
    const { reached } = this.search.job.run(first, { ms: Infinity, nodes: Infinity, solutions: this.taken });
    return reached ? [{ from: reached, to: first.to }, ...others] : others;
  }
}
