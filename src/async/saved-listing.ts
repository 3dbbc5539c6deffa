import type { ListSearch } from '../verbs/list.js';
import { AsyncListing } from './listing.js';
import type { AsyncOptions } from './options.js';
import type { Session } from './session.js';

/**
 * A listing with a checkpoint or a shard. It is saved only while the reader waits for the next solution, and
 * so has dealt with all before it: a resumed listing may repeat solutions, but never skips one.
 */
export class SavedListing<Solution> extends AsyncListing<Solution> {
  private readonly session: Session<ListSearch<unknown>>;
  private readonly timer: ReturnType<typeof setInterval> | undefined;
  private isReaderWaiting = false;
  private isDue = false;
  private isClosed = false;

  constructor(session: Session<ListSearch<unknown>>, options: AsyncOptions) {
    super(session.search, options);
    this.session = session;
    const tick = (): void => {
      this.isDue = true;
      // A failure stays with the saver, and comes out of the next save.
      if (this.isReaderWaiting) this.save().catch(() => {});
    };
    this.timer = session.saver && setInterval(tick, session.saver.everyMs);
    (this.timer as Partial<NodeJS.Timeout> | undefined)?.unref?.();
  }

  get saved(): boolean | undefined {
    return this.session.saver?.isSaved;
  }

  override async next(): Promise<IteratorResult<Solution, undefined>> {
    let step: IteratorResult<Solution, undefined> | undefined;
    try {
      if (this.isDue && !this.isClosed) await this.save();
      this.isReaderWaiting = true;
      step = await super.next();
      return step;
    } finally {
      this.isReaderWaiting = false;
      if (step?.done !== false && !this.isClosed) await this.save().finally(() => this.return());
    }
  }

  override async return(): Promise<IteratorResult<Solution, undefined>> {
    clearInterval(this.timer);
    if (!this.isClosed) void this.session.close();
    this.isClosed = true;
    return super.return();
  }

  private async save(): Promise<void> {
    await this.session.saver?.save();
    this.isDue = false;
  }
}
