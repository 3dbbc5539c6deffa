import type { StopReason } from '../core/result.js';
import type { ListSearch } from '../verbs/list.js';
import { ListingReport } from '../verbs/listing.js';
import type { AsyncOptions } from './options.js';
import { Scheduler } from './scheduler.js';
import type { AsyncStream } from './stream.js';

type Next<Solution> = IteratorResult<Solution, undefined>;

/** Has runners work ahead of the reader, and hands out their solutions in order. */
export class AsyncListing<Solution>
  extends ListingReport<ListSearch<unknown>>
  implements AsyncStream<Solution>
{
  private readonly scheduler: Scheduler<unknown>;
  /** Calls of `next` that have to wait are served in the order that they came. */
  private waiting = 0;
  private lastWait: Promise<unknown> = Promise.resolve();

  constructor(search: ListSearch<unknown>, options: AsyncOptions) {
    super(search);
    this.scheduler = new Scheduler(search, options);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<Next<Solution>> {
    const ready = this.waiting === 0 && !this.search.isAtBatchStart() ? this.take() : undefined;
    if (ready) return Promise.resolve(ready);
    this.waiting++;
    const wait = (): Promise<Next<Solution>> => this.waitForNext();
    const next = this.lastWait.then(wait, wait);
    this.lastWait = next;
    return next;
  }

  async return(): Promise<Next<Solution>> {
    if (!this.ended) this.end(undefined);
    return { done: true, value: undefined };
  }

  /** The next result, if it can be had without waiting. */
  private take(): Next<Solution> | undefined {
    const ending = this.ended ? undefined : this.search.ending();
    if (ending !== undefined) this.end(ending);
    if (this.ended) return { done: true, value: undefined };
    return this.search.hasSolutionDue() ? { done: false, value: this.search.take() as Solution } : undefined;
  }

  private async waitForNext(): Promise<Next<Solution>> {
    const { scheduler, search } = this;
    try {
      for (;;) {
        const next = this.take();
        if (next?.done) return next;
        scheduler.dispatch(search.budget());
        scheduler.reportProgressIfDue();
        if (next) return next;
        await scheduler.change();
      }
    } catch (error) {
      scheduler.close();
      this.abandon();
      throw error;
    } finally {
      this.waiting--;
    }
  }

  /** Undefined if it is the reader who leaves. */
  private end(ending: StopReason | null | undefined): void {
    this.scheduler.close();
    if (ending === undefined) this.abandon();
    else this.ended = this.search.answer(ending);
    this.scheduler.reportProgress();
  }
}
