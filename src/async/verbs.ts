import { mergeParts, serveQueue } from '#node';
import { requireArity } from '../core/arguments.js';
import type { BestResult, FindResult, Result } from '../core/result.js';
import { runSteps } from '../core/steps.js';
import { BEST, type BestOptions } from '../verbs/best.js';
import { COUNT, type CountOptions } from '../verbs/count.js';
import { FIND } from '../verbs/find.js';
import type { FindOptions } from '../verbs/hint.js';
import { LIST } from '../verbs/list.js';
import type { Options } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';
import type { SearchVerb } from '../verbs/search-verb.js';
import { answerRemotely, streamRemotely, unbuiltRecipe } from './background.js';
import { AsyncListing } from './listing.js';
import type { Merged } from './node/merge.js';
import type { ServeOptions } from './node/queue/serve.js';
import type { AsyncOptions } from './options.js';
import { SavedListing } from './saved-listing.js';
import { Session } from './session.js';
import { Start } from './start.js';
import { type AsyncStream, streamOf } from './stream.js';

/** A problem, or the promise of one that `fromModule` returns. */
export type Pending<Solution> = Problem<Solution> | Promise<Problem<Solution>>;

async function answer(
  verb: SearchVerb,
  problem: Pending<unknown>,
  options: Options & AsyncOptions,
): Promise<Result<unknown>> {
  const recipe = unbuiltRecipe(problem, options);
  if (recipe) return answerRemotely(verb.name, recipe, options);
  return (await Session.open(verb, await problem, options)).finish();
}

/**
 * Counts the solutions.
 *
 * @example
 * (await count(queens(14), { threads: 'auto', signal: AbortSignal.timeout(60_000) })).value; // 365596n
 */
export async function count(
  problem: Pending<unknown>,
  options: CountOptions & AsyncOptions = {},
): Promise<Result<bigint>> {
  requireArity('count', 2, arguments);
  return answer(COUNT, problem, options) as Promise<Result<bigint>>;
}

/**
 * Finds any one solution. On several threads, which one may differ from run to run.
 *
 * @example
 * (await find(queens(30), { background: true })).found; // true
 */
export async function find<Solution>(
  problem: Pending<Solution>,
  options: FindOptions<Solution> & AsyncOptions = {},
): Promise<FindResult<Solution>> {
  requireArity('find', 2, arguments);
  return answer(FIND, problem, options) as Promise<FindResult<Solution>>;
}

/**
 * Finds a solution of the most favorable cost. Threads share the bound, and may return any tie.
 *
 * @example
 * const { cost, bound } = await best(fromModule('examples/job-shop.ts'), { threads: 2, timeout: 60_000 });
 * [cost, bound]; // [55, 55]
 */
export async function best<Solution>(
  problem: Pending<Solution>,
  options: BestOptions<Solution> & AsyncOptions = {},
): Promise<BestResult<Solution>> {
  requireArity('best', 2, arguments);
  return answer(BEST, problem, options) as Promise<BestResult<Solution>>;
}

/**
 * Lists the solutions in the problem's order, on any number of threads, never far ahead of the reader.
 *
 * @example
 * for await (const board of solutions(queens(6), { threads: 2 })) console.log(board);
 */
export function solutions<Solution>(
  problem: Pending<Solution>,
  options: Options & AsyncOptions = {},
): AsyncStream<Solution> {
  requireArity('solutions', 2, arguments);
  const recipe = unbuiltRecipe(problem, options);
  if (recipe) return streamRemotely('solutions', recipe, options);
  const isPlain = options?.checkpoint === undefined && options?.shard === undefined;
  if (isPlain && !(problem instanceof Promise)) {
    const start = new Start(LIST, problem, options);
    return new AsyncListing(runSteps(options.resume ? start.from(options.resume) : start.afresh()), options);
  }
  // A failure to load comes out of the first `next`, however late that is called.
  Promise.resolve(problem).catch(() => {});
  return streamOf(async () =>
    isPlain
      ? solutions(await problem, options)
      : new SavedListing<Solution>(await Session.open(LIST, await problem, options), options),
  );
}

/**
 * Puts together the checkpoints of all a search's shards. Refuses parts that are missing, repeated, unfinished or another search's.
 *
 * @example
 * const parts = ['part-1.json', 'part-2.json'];
 * for (const [place, checkpoint] of parts.entries()) await count(queens(12), { shard: `${place + 1}/2`, checkpoint });
 * (await merge(parts)).value; // 14200n
 */
export async function merge(files: readonly string[]): Promise<Merged> {
  requireArity('merge', 1, arguments);
  return mergeParts(files);
}

/**
 * Does the tasks of any search on a queue, until the signal aborts.
 *
 * @example
 * const stopping = new AbortController();
 * const startWorker = () => serve({ queue: 'redis://localhost', modules: ['./rota.ts'], signal: stopping.signal });
 */
export async function serve(options: ServeOptions): Promise<void> {
  requireArity('serve', 1, arguments);
  return serveQueue(options);
}
