import { InputError, requireFunction, requireInteger, show } from '../core/errors.js';
import {
  ASYNC_OPTION_NAMES,
  type BaseOptions,
  type Question,
  readQuestion,
  type Verb,
} from '../core/options.js';
import type { Tree } from '../core/protocol.js';
import { requireTree } from '../core/search.js';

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

/** What `tremaux/async` adds to every verb's options. */
export interface AsyncOptions extends BaseOptions {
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

export function readAsyncQuestion(
  verb: Verb,
  tree: Tree<unknown>,
  options: AsyncOptions,
  names: readonly string[] = ASYNC_OPTION_NAMES,
): Question {
  requireTree(tree);
  const question = readQuestion(verb, options, names);
  const { signal, onProgress, threads = 1 } = options;
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw new InputError(`signal must be an AbortSignal, not ${show(signal)}`);
  }
  requireFunction('onProgress', onProgress, true);
  if (threads !== 'auto') requireInteger('threads', threads, 1, MAX_THREADS);

  if (threads !== 1 && !tree.recipe) {
    throw new InputError(
      'this problem holds functions, which cannot cross to threads: export it from a module, and load that with fromModule',
    );
  }
  return question;
}
