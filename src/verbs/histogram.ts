import { requireArity } from '../core/arguments.js';
import { histogramByWalk } from '../jobs/distributions.js';
import { requireCost } from '../jobs/score.js';
import type { Problem } from './problem.js';
import {
  answerWhole,
  DISTRIBUTION_OPTION_NAMES,
  type DistributionOptions,
  type WholeResult,
  type WholeVerb,
} from './whole-answer.js';

/** What `histogram` returns. */
export type HistogramResult = WholeResult<
  { readonly value: Map<number, bigint>; readonly total: bigint },
  { readonly total: undefined }
>;

export const HISTOGRAM: WholeVerb = {
  name: 'histogram',
  optionNames: DISTRIBUTION_OPTION_NAMES,
  wants: 'totals',
  missing: { total: undefined },
  *answer(tree, effort) {
    requireCost(tree);
    const counts = yield* tree.offers?.histogram?.(effort) ?? histogramByWalk(tree, effort);
    if (counts === 'memory') return counts;
    const entries = [...counts].sort(([a], [b]) => a - b);
    return { value: new Map(entries), total: entries.reduce((total, [, count]) => total + count, 0n) };
  },
};

/**
 * How many solutions have each cost, in ascending order of cost.
 *
 * @example
 * const routes = paths({ a: { b: 1, c: 2, d: 5 }, b: { d: 2 }, c: { d: 1 } }, { from: 'a', to: 'd' });
 * [...histogram(routes).value]; // [[3, 2n], [5, 1n]]
 */
export function histogram(problem: Problem<unknown>, options: DistributionOptions = {}): HistogramResult {
  requireArity('histogram', 2, arguments);
  return answerWhole(HISTOGRAM, problem, options) as HistogramResult;
}
