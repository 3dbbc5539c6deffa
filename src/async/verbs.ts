import type { BestOptions, CountOptions, Options, Verb } from '../core/options.js';
import type { BestResult, FindResult, Result } from '../core/result.js';
import { Search } from '../core/search.js';
import type { Problem } from '../core/verbs.js';
import { AsyncListing } from './listing.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { Scheduler } from './scheduler.js';
import { type AsyncStream, streamOf } from './stream.js';

/** A problem, or the promise of one that `fromModule` returns. */
export type Pending<Solution> = Problem<Solution> | Promise<Problem<Solution>>;

function open<Solution>(
  verb: Verb,
  problem: Problem<Solution>,
  options: BestOptions<Solution> & AsyncOptions,
): Search<Solution> {
  return new Search(problem, readAsyncQuestion(verb, problem, options), options);
}

/** Counts the solutions. */
export async function count(
  problem: Pending<unknown>,
  options: CountOptions & AsyncOptions = {},
): Promise<Result<bigint>> {
  const search = open('count', await problem, options);
  return search.countResult(await new Scheduler(search, options).finish());
}

/** Finds any one solution. On several threads, which one may differ from run to run. */
export async function find<Solution>(
  problem: Pending<Solution>,
  options: Options & AsyncOptions = {},
): Promise<FindResult<Solution>> {
  const search = open('find', await problem, options);
  return search.findResult(await new Scheduler(search, options).finish());
}

/** Finds a solution of the most favorable cost. Threads share the bound, and may return any tie. */
export async function best<Solution>(
  problem: Pending<Solution>,
  options: BestOptions<Solution> & AsyncOptions = {},
): Promise<BestResult<Solution>> {
  const search = open('best', await problem, options);
  return search.bestResult(await new Scheduler(search, options).finish());
}

/** Lists the solutions in the problem's order, on any number of threads, never far ahead of the reader. */
export function solutions<Solution>(
  problem: Pending<Solution>,
  options: Options & AsyncOptions = {},
): AsyncStream<Solution> {
  if (problem instanceof Promise) {
    // A failure to load comes out of the first `next`, however late that is called.
    problem.catch((): void => {});
    return streamOf(async (): Promise<AsyncStream<Solution>> => solutions(await problem, options));
  }
  return new AsyncListing(open('list', problem, options), options);
}
