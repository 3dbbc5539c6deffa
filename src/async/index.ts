import type { FindResult, Result } from '../core/result.js';
import type { Problem } from '../core/verbs.js';
import { AsyncListing, type AsyncSolutions } from './listing.js';
import { type AsyncOptions, openSearch, type Progress } from './options.js';
import { Scheduler } from './scheduler.js';

export type { AsyncOptions, AsyncSolutions, Progress };

/** Counts the solutions. */
export async function count(problem: Problem<unknown>, options: AsyncOptions = {}): Promise<Result<bigint>> {
  const search = openSearch('count', problem, options);
  return search.countResult(await new Scheduler(search, options).finish());
}

/** Finds any one solution. On several threads, which one may differ from run to run. */
export async function find<Solution>(
  problem: Problem<Solution>,
  options: AsyncOptions = {},
): Promise<FindResult<Solution>> {
  const search = openSearch('find', problem, options);
  return search.findResult(await new Scheduler(search, options).finish());
}

/** Lists the solutions in the problem's order, on any number of threads, never far ahead of the reader. */
export function solutions<Solution>(
  problem: Problem<Solution>,
  options: AsyncOptions = {},
): AsyncSolutions<Solution> {
  return new AsyncListing(openSearch('list', problem, options), options);
}
