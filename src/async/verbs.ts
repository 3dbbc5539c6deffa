import { mergeParts, serveQueue } from '#node';
import type { BestResult, FindResult, Result } from '../core/result.js';
import type { BestOptions, CountOptions, Options } from '../verbs/options.js';
import { Search } from '../verbs/search.js';
import type { Problem } from '../verbs/verbs.js';
import { AsyncListing } from './listing.js';
import type { Merged } from './node/merge.js';
import type { ServeOptions } from './node/queue/serve.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { SavedListing } from './saved-listing.js';
import { Session } from './session.js';
import { type AsyncStream, streamOf } from './stream.js';

/** A problem, or the promise of one that `fromModule` returns. */
export type Pending<Solution> = Problem<Solution> | Promise<Problem<Solution>>;

/** Counts the solutions. */
export async function count(
  problem: Pending<unknown>,
  options: CountOptions & AsyncOptions = {},
): Promise<Result<bigint>> {
  const session = await Session.open('count', await problem, options);
  return session.finish((stoppedBy) => session.search.countResult(stoppedBy));
}

/** Finds any one solution. On several threads, which one may differ from run to run. */
export async function find<Solution>(
  problem: Pending<Solution>,
  options: Options & AsyncOptions = {},
): Promise<FindResult<Solution>> {
  const session = await Session.open('find', await problem, options);
  return session.finish((stoppedBy) => session.search.findResult(stoppedBy));
}

/** Finds a solution of the most favorable cost. Threads share the bound, and may return any tie. */
export async function best<Solution>(
  problem: Pending<Solution>,
  options: BestOptions<Solution> & AsyncOptions = {},
): Promise<BestResult<Solution>> {
  const session = await Session.open('best', await problem, options);
  return session.finish((stoppedBy) => session.search.bestResult(stoppedBy));
}

/** Lists the solutions in the problem's order, on any number of threads, never far ahead of the reader. */
export function solutions<Solution>(
  problem: Pending<Solution>,
  options: Options & AsyncOptions = {},
): AsyncStream<Solution> {
  const isPlain = options?.checkpoint === undefined && options?.shard === undefined;
  if (isPlain && !(problem instanceof Promise))
    return new AsyncListing(
      new Search(problem, readAsyncQuestion('list', problem, options), options),
      options,
    );
  // A failure to load comes out of the first `next`, however late that is called.
  Promise.resolve(problem).catch(() => {});
  return streamOf(async () =>
    isPlain
      ? solutions(await problem, options)
      : new SavedListing(await Session.open('list', await problem, options), options),
  );
}

/** Puts together the checkpoints of all a search's shards. Refuses parts that are missing, repeated, unfinished or another search's. */
export async function merge(files: readonly string[]): Promise<Merged> {
  return mergeParts(files);
}

/** Does the tasks of any search on a queue, until the signal aborts. */
export async function serve(options: ServeOptions): Promise<void> {
  return serveQueue(options);
}
