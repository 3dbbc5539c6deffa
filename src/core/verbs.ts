import { Listing, type Solutions } from './listing.js';
import { type Options, readQuestion } from './options.js';
import type { Tree } from './protocol.js';
import type { FindResult, Result, StopReason } from './result.js';
import { Search } from './search.js';

/** An immutable description of a search. Iterating over it lists its solutions. */
export interface Problem<Solution> extends Tree<Solution>, Iterable<Solution> {}

export function problemFrom<Solution>(tree: Tree<Solution>): Problem<Solution> {
  const problem: Problem<Solution> = {
    ...tree,
    [Symbol.iterator]: (): Solutions<Solution> => solutions(problem),
  };
  return Object.freeze(problem);
}

function runToEnding(search: Search<unknown>): StopReason | null {
  for (;;) {
    const ending = search.ending();
    if (ending !== undefined) return ending;
    const [entry] = search.ledger.open;
    search.ledger.retire(entry, search.job.run(entry.task, search.budget()));
  }
}

/** Counts the solutions. */
export function count(problem: Problem<unknown>, options: Options = {}): Result<bigint> {
  const search = new Search(problem, readQuestion('count', options), options.resume);
  return search.countResult(runToEnding(search));
}

/** Finds any one solution, by the quickest way, and the same one each time. */
export function find<Solution>(problem: Problem<Solution>, options: Options = {}): FindResult<Solution> {
  const search = new Search(problem, readQuestion('find', options), options.resume);
  return search.findResult(runToEnding(search));
}

/** Lists the solutions lazily, in the problem's order. Each is a fresh value that the caller owns. */
export function solutions<Solution>(problem: Problem<Solution>, options: Options = {}): Solutions<Solution> {
  return new Listing(new Search(problem, readQuestion('list', options), options.resume));
}
