import type { Tree } from '../core/protocol.js';
import type { BestResult, FindResult, Result } from '../core/result.js';
import { Listing, type Solutions } from './listing.js';
import { type BestOptions, type CountOptions, type Options, readQuestion } from './options.js';
import { Search } from './search.js';

/** An immutable description of a search. Iterating over it lists its solutions. */
export interface Problem<Solution> extends Tree<Solution>, Iterable<Solution> {}

export function problemFrom<Solution>(tree: Tree<Solution>): Problem<Solution> {
  const problem: Problem<Solution> = {
    ...tree,
    [Symbol.iterator]: () => solutions(problem),
  };
  return Object.freeze(problem);
}

/** Counts the solutions. */
export function count(problem: Problem<unknown>, options: CountOptions = {}): Result<bigint> {
  const search = new Search(problem, readQuestion('count', options), options);
  return search.countResult(search.finish());
}

/** Finds any one solution, by the quickest way, and the same one each time. */
export function find<Solution>(problem: Problem<Solution>, options: Options = {}): FindResult<Solution> {
  const search = new Search(problem, readQuestion('find', options), options);
  return search.findResult(search.finish());
}

/** Lists the solutions lazily, in the problem's order. Each is a fresh value that the caller owns. */
export function solutions<Solution>(problem: Problem<Solution>, options: Options = {}): Solutions<Solution> {
  return new Listing(new Search(problem, readQuestion('list', options), options));
}

/** Finds a solution of the most favorable cost, by branch and bound. */
export function best<Solution>(
  problem: Problem<Solution>,
  options: BestOptions<Solution> = {},
): BestResult<Solution> {
  const search = new Search(problem, readQuestion('best', options), options);
  return search.bestResult(search.finish());
}
