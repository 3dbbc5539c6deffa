// `possible`, `marginals` and `histogram`, in turns with the event loop.
import { requireArity } from '../core/arguments.js';
import { HISTOGRAM, type HistogramResult } from '../verbs/histogram.js';
import { MARGINALS, type MarginalsOf, type MarginalsResult } from '../verbs/marginals.js';
import { POSSIBLE, type PossibleResult } from '../verbs/possible.js';
import type { Problem } from '../verbs/problem.js';
import { refuseLongSearch, SingleRun } from '../verbs/single-run.js';
import {
  answering,
  type DistributionOptions,
  type PossibleOptions,
  type WholeVerb,
} from '../verbs/whole-answer.js';
import { type InOnePiece, inOnePiece } from './one-piece.js';
import type { Pending } from './verbs.js';

function answer(
  verb: WholeVerb,
  problem: Pending<unknown>,
  options: DistributionOptions & InOnePiece,
): Promise<unknown> {
  refuseLongSearch(verb, options);
  return inOnePiece(verb, problem, options, (tree, question) =>
    answering(verb, new SingleRun(tree, question, options.signal)),
  );
}

/**
 * The values that each of a model's variables has in some solution.
 *
 * @example
 * (await possible(fromModule('examples/send-more-money.ts'), { background: true })).found; // true
 */
export async function possible<Solution>(
  model: Pending<Solution>,
  options: PossibleOptions & InOnePiece = {},
): Promise<PossibleResult<Solution>> {
  requireArity('possible', 2, arguments);
  return answer(POSSIBLE, model, options) as Promise<PossibleResult<Solution>>;
}

/**
 * In how many solutions each variable has each value, each edge is used, or each option is chosen.
 *
 * @example
 * (await marginals(queens(8), { signal: AbortSignal.timeout(60_000) })).total; // 92n
 */
export async function marginals<Kind extends Problem<unknown>>(
  problem: Kind | Promise<Kind>,
  options: DistributionOptions & InOnePiece = {},
): Promise<MarginalsResult<MarginalsOf<Kind>>> {
  requireArity('marginals', 2, arguments);
  return answer(MARGINALS, problem, options) as Promise<MarginalsResult<MarginalsOf<Kind>>>;
}

/**
 * How many solutions have each cost, in ascending order of cost.
 *
 * @example
 * const routes = paths({ a: { b: 1, c: 4 }, b: { c: 1 } }, { from: 'a', to: 'c' });
 * [...(await histogram(routes)).value.keys()]; // [2, 4]
 */
export async function histogram(
  problem: Pending<unknown>,
  options: DistributionOptions & InOnePiece = {},
): Promise<HistogramResult> {
  requireArity('histogram', 2, arguments);
  return answer(HISTOGRAM, problem, options) as Promise<HistogramResult>;
}
