import { InputError, requireInteger, show } from '../core/errors.js';
import { ASYNC_OPTION_NAMES, type Options, readQuestion, type Verb } from '../core/options.js';
import type { Tree } from '../core/protocol.js';
import { Search } from '../core/search.js';

const MAX_THREADS = 1024;

/** How far a search has come. */
export interface Progress {
  /** Roughly what part is done, from 0 to 1. */
  readonly share: number;
  readonly nodes: number;
  readonly solutions: bigint;
  readonly elapsedMs: number;
  /** The time left at the pace so far, or null while there is nothing to go by. */
  readonly remainingMs: number | null;
}

/** Options of every verb in `tremaux/async`. */
export interface AsyncOptions extends Options {
  /** Aborting resolves with what was found so far. */
  readonly signal?: AbortSignal;
  /** Called about ten times a second, and at the end. */
  readonly onProgress?: (progress: Progress) => void;
  /**
   * How many worker threads to use. The default, 1, searches on the calling thread. `'auto'` starts
   * there too, and moves to every core if the search proves long.
   */
  readonly threads?: number | 'auto';
}

export function openSearch<Solution>(
  verb: Verb,
  tree: Tree<Solution>,
  options: AsyncOptions,
): Search<Solution> {
  const search = new Search(tree, readQuestion(verb, options, ASYNC_OPTION_NAMES), options.resume);
  const { signal, onProgress, threads = 1 } = options;
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw new InputError(`signal must be an AbortSignal, not ${show(signal)}`);
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new InputError(`onProgress must be a function, not ${show(onProgress)}`);
  }
  if (threads !== 'auto') requireInteger('threads', threads, 1, MAX_THREADS);
  if (threads !== 1 && !tree.recipe) {
    throw new InputError('this problem holds functions, which cannot cross to threads');
  }
  return search;
}
