import { coreCount } from '#node';
import { requireArity } from '../core/arguments.js';
import type { FindResult, Result } from '../core/result.js';
import { ESTIMATE, type Estimate, type EstimateOptions, estimating } from '../inspect/estimate.js';
import { PROFILE, type Profile, ProfileSearch } from '../inspect/profile.js';
import { TRACE, type TraceEvent, type TraceOptions, TraceSearch } from '../inspect/trace.js';
import type { WatchOptions } from '../inspect/watch.js';
import { EXPLAIN, type ExplainOptions, explaining } from '../model/explain.js';
import { CHECK, type CheckOptions, type CheckResult, checking } from '../problems/custom/check.js';
import { narrowed } from '../verbs/narrowing.js';
import { type InOnePiece, inOnePiece } from './one-piece.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { Scheduler } from './scheduler.js';
import { type AsyncStream, streamOf } from './stream.js';
import { runStepsInTurns, turnIfDue } from './turns.js';
import type { Pending } from './verbs.js';

type Abortable = Pick<AsyncOptions, 'signal'>;

/**
 * Guesses what a whole `count` would come to. Its time is for `threads`, though it probes on this thread alone.
 *
 * @example
 * const { value } = await estimate(queens(19), { threads: 'auto' });
 * value.timeMs.mean > 0; // true
 */
export async function estimate(
  problem: Pending<unknown>,
  options: EstimateOptions & Pick<AsyncOptions, 'signal' | 'threads'> = {},
): Promise<Result<Estimate>> {
  requireArity('estimate', 2, arguments);
  const tree = narrowed(await problem, options);
  const question = readAsyncQuestion(ESTIMATE, tree, options, ['signal', 'threads']);
  const { threads = 1, signal } = options;
  const cores = threads === 1 ? 1 : Math.min(coreCount(), threads === 'auto' ? Infinity : threads);
  return runStepsInTurns(estimating(tree, question, options, cores, signal));
}

/**
 * Searches the whole tree, with no shortcuts, and says what was tried, pruned and solved at each depth.
 *
 * @example
 * (await profile(queens(8), { signal: AbortSignal.timeout(60_000) })).value.solved; // 92
 */
export async function profile(
  problem: Pending<unknown>,
  options: WatchOptions & Pick<AsyncOptions, 'signal' | 'onProgress'> = {},
): Promise<Result<Profile>> {
  requireArity('profile', 2, arguments);
  const tree = narrowed(await problem, options);
  const search = new ProfileSearch(
    tree,
    readAsyncQuestion(PROFILE, tree, options, ['signal', 'onProgress']),
    options,
  );
  search.signal = options.signal;
  return search.answer(await new Scheduler(search, options).finish());
}

/**
 * Streams every step of the search, lazily.
 *
 * @example
 * for await (const { type, label, reason } of trace(queens(4))) console.log(type, label, reason);
 */
export function trace<Solution>(
  problem: Pending<Solution>,
  options: TraceOptions & Abortable = {},
): AsyncStream<TraceEvent<Solution>> {
  requireArity('trace', 2, arguments);
  Promise.resolve(problem).catch(() => {});
  return streamOf(async () => {
    const tree = narrowed(await problem, options);
    const search = new TraceSearch(tree, readAsyncQuestion(TRACE, tree, options, ['signal']), options);
    search.signal = options.signal;
    async function* events(): AsyncGenerator<TraceEvent<Solution>, undefined> {
      for (const event of search.stream((result) => Object.assign(traced, result))) {
        if (event) yield event;
        else await turnIfDue();
      }
    }
    const traced: AsyncStream<TraceEvent<Solution>> = Object.assign(events(), search.answer(undefined));
    return traced;
  });
}

/**
 * Why a model has no solution: a minimal set of named constraints that cannot all hold.
 *
 * @example
 * const understaffed = fromModule('examples/rota.ts', { people: 12, days: 1 });
 * (await explain(understaffed, { background: true })).value; // ['day 1 is staffed']
 */
export async function explain(
  problem: Pending<unknown>,
  options: ExplainOptions & InOnePiece = {},
): Promise<FindResult<string[]>> {
  requireArity('explain', 2, arguments);
  return inOnePiece(EXPLAIN, problem, options, (model, question) =>
    explaining(model, question, options.signal),
  );
}

/**
 * Walks a problem of your own, looking for the classic mistakes.
 *
 * @example
 * (await checkProblem(fromModule('examples/subset-sum.ts'))).ok; // true
 */
export async function checkProblem(
  problem: Pending<unknown>,
  options: CheckOptions & Abortable = {},
): Promise<CheckResult> {
  requireArity('checkProblem', 2, arguments);
  const tree = narrowed(await problem, options);
  return runStepsInTurns(checking(tree, readAsyncQuestion(CHECK, tree, options, ['signal']), options.signal));
}
