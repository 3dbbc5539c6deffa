import { InputError } from '../core/errors.js';
import type { Search } from '../verbs/search.js';
import type { Checkpoint } from './node/checkpoint.js';
import { type AsyncOptions, COMMAND } from './options.js';

const DEFAULT_EVERY_MS = 30_000;
/** A timer's delay must fit 31 bits. */
const MOST_EVERY_MS = 2 ** 31 - 1;

/** Saves a search to its checkpoint, one save after another, and reports those that fail. */
export class Saver {
  /** Whether the latest save succeeded. */
  isSaved = true;
  readonly everyMs: number;
  private readonly checkpoint: Checkpoint;
  private readonly search: Search<unknown>;
  private readonly options: AsyncOptions;
  private latest: Promise<void> = Promise.resolve();

  /** A new file is written at once, so that a place that cannot hold one shows before any work is done. */
  constructor(checkpoint: Checkpoint, search: Search<unknown>, options: AsyncOptions) {
    this.checkpoint = checkpoint;
    this.search = search;
    this.options = options;
    this.everyMs = Math.min(options.checkpointEvery ?? DEFAULT_EVERY_MS, MOST_EVERY_MS);
    try {
      if (!checkpoint.earlier) checkpoint.write(checkpoint.stateOf(search));
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(`${checkpoint.file}: cannot write it: ${(error as Error).message}`);
    }
  }

  /** Saves the state that the search has now. Rejects only if another run has taken the file, or `beforeSave` throws. */
  save(): Promise<void> {
    const { checkpoint, search, options } = this;
    if (checkpoint.earlier?.finished) return this.latest;
    const state = checkpoint.stateOf(search, options[COMMAND]?.render);
    this.latest = this.latest.then(options.beforeSave).then(() => {
      try {
        checkpoint.write(state);
        this.isSaved = true;
      } catch (error) {
        if (error instanceof InputError) throw error;
        if (this.isSaved)
          search.note(
            `could not save ${checkpoint.file}, which keeps its last good state: ${(error as Error).message}`,
          );
        this.isSaved = false;
      }
    });
    return this.latest;
  }
}
