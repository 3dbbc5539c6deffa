import { requireRunningClock } from '../core/clock.js';
import { InputError, requireFunction, requireInteger, show } from '../core/errors.js';
import type { Shard } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { GpuTuning } from '../problems/gpu.js';
import {
  ASYNC_OPTION_NAMES,
  type BaseOptions,
  type Options,
  readQuestion,
  type Verb,
} from '../verbs/options.js';
import { requireTree } from '../verbs/problem.js';
import type { SearchVerb } from '../verbs/search-verb.js';
import type { CheckpointState } from './node/checkpoint-file.js';

export const MAX_THREADS = 1024;

/** The key of the command's own option. */
export const COMMAND: unique symbol = Symbol('command');

export interface CommandHooks {
  /** So that a checkpoint holds its solution as the command prints it. */
  render(solution: unknown): string;
  onResume(earlier: CheckpointState): void;
}

/** How far a search has come. */
export interface Progress {
  /** Roughly what part is done, from 0 to 1. */
  readonly share: number;
  readonly nodes: number;
  readonly solutions: bigint;
  readonly elapsedMs: number;
  /** The time left at the pace so far, or null while that pace is too unsteady to go by. */
  readonly remainingMs: number | null;
  /** For `best`: the cost of the best solution so far, and one that no solution improves on. Each is null while there is none. */
  readonly cost?: number | null;
  readonly bound?: number | null;
  /** With a queue, how many serve this search. */
  readonly workers?: number;
}

/** What `tremaux/async` adds to every verb's options. */
export interface AsyncOptions extends BaseOptions {
  /** Aborting resolves with what was found so far. */
  readonly signal?: AbortSignal;
  /** Called about ten times a second, and at the end. */
  readonly onProgress?: (progress: Progress) => void;
  /**
   * How many threads to search on. The default, 1, searches on the calling thread. `'auto'` starts
   * there too, and moves to every core if the search proves long.
   */
  readonly threads?: number | 'auto';
  /**
   * Search on a worker thread even with one thread, so that the calling thread stays free. Pass `fromModule(…)` without
   * awaiting it, and the problem is built there too.
   */
  readonly background?: boolean;
  /** Called with each note that comes up during the run, which the result has too. */
  readonly onNote?: (note: string) => void;
  /** Count queens on the GPU. */
  readonly gpu?: boolean | Partial<GpuTuning>;
  /** A file to save the search in, and to resume it from. */
  readonly checkpoint?: string;
  /** Milliseconds between saves. The default is 30,000. */
  readonly checkpointEvery?: number;
  /** Awaited before each save, so that a reader of solutions can first write out those that it holds. */
  readonly beforeSave?: () => void | Promise<void>;
  /** Do only this part of the search: `{ index: 3, count: 16 }` or `'3/16'`, with the index from 1. */
  readonly shard?: Shard | string;
  /** The URL of a Redis server whose workers are to do the search. */
  readonly queue?: string;
  /** @internal */
  readonly [COMMAND]?: CommandHooks;
}

function requireLongRunOptions(verb: Verb, options: AsyncOptions & Options): void {
  const { checkpoint, checkpointEvery, queue, gpu, resume } = options;
  requireFunction('onNote', options.onNote, true);
  requireFunction('beforeSave', options.beforeSave, true);
  if (checkpoint !== undefined && (typeof checkpoint !== 'string' || checkpoint === ''))
    throw new InputError(`checkpoint must be a file's path, not ${show(checkpoint)}`);
  if (checkpointEvery !== undefined && !(typeof checkpointEvery === 'number' && checkpointEvery > 0))
    throw new InputError(
      `checkpointEvery must be a number of milliseconds above 0, not ${show(checkpointEvery)}`,
    );
  if (checkpointEvery !== undefined && checkpoint === undefined)
    throw new InputError('saving at intervals needs a checkpoint', {
      doubt: { purpose: 'to name its file', settings: [{ option: 'checkpoint' }] },
    });
  if (checkpoint !== undefined && resume)
    throw new InputError('a checkpoint holds its own position: give checkpoint or resume, not both');
  if (queue !== undefined && !(verb as SearchVerb).isQueued)
    throw new InputError('a queue serves count, find and best: to spread a listing, use shards');
  if (verb.wants !== 'totals' && gpu) throw new InputError('the GPU only counts');
}

export function requireSignal(signal: AbortSignal | undefined): void {
  if (signal !== undefined && typeof signal?.addEventListener !== 'function')
    throw new InputError(`signal must be an AbortSignal, not ${show(signal)}`);
  // A search pauses for its signal by the clock.
  if (signal) requireRunningClock('a signal');
}

export function readAsyncQuestion(
  verb: Verb,
  tree: Tree<unknown>,
  options: AsyncOptions,
  names: readonly string[] = ASYNC_OPTION_NAMES,
): Question {
  requireTree(tree);
  const question = readQuestion(verb, options, names);
  const { onProgress, threads = 1, background = false } = options;
  requireSignal(options.signal);
  if (typeof background !== 'boolean')
    throw new InputError(`background must be true or false, not ${show(background)}`);
  requireFunction('onProgress', onProgress, true);
  if (threads !== 'auto') requireInteger('threads', threads, 1, MAX_THREADS);

  requireLongRunOptions(verb, options);

  if ((threads !== 1 || background || options.queue !== undefined) && !tree.recipe) {
    throw new InputError(
      'this problem holds functions, which cannot cross to threads or workers: export it from a module, and load that with fromModule',
    );
  }
  return question;
}
