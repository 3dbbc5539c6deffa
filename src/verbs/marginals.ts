import { requireArity } from '../core/arguments.js';
import { marginalsByWalk } from '../jobs/marginals-by-walk.js';
import { dataOf } from './fingerprint.js';
import type { Problem } from './problem.js';
import {
  answerWhole,
  DISTRIBUTION_OPTION_NAMES,
  type DistributionOptions,
  type WholeResult,
  type WholeVerb,
} from './whole-answer.js';

/** The shape of a solution, with the number of solutions for each of its values in place of each value. */
export type Counts<Solution> = [Solution] extends [ReadonlyMap<infer Key, infer Item>]
  ? Map<Key, Counts<Item>>
  : [Solution] extends [object]
    ? { [Key in keyof Solution]: Counts<Solution[Key]> }
    : Map<Solution, bigint>;

/** A problem whose marginals do not have the shape of its solutions. */
export interface CountedAs<Value> {
  /** Only for its type. */
  readonly marginals?: Value;
}

/** What `marginals` returns. */
export type MarginalsResult<Value> = WholeResult<
  { readonly value: Value; readonly total: bigint },
  { readonly total: undefined }
>;

export type MarginalsOf<Kind> =
  Kind extends Problem<infer Solution>
    ? 'marginals' extends keyof Kind
      ? NonNullable<Kind['marginals']>
      : Counts<Solution>
    : never;

export const MARGINALS: WholeVerb = {
  name: 'marginals',
  optionNames: DISTRIBUTION_OPTION_NAMES,
  wants: 'totals',
  missing: { total: undefined },
  answer: (tree, effort) =>
    tree.offers?.marginals?.(effort) ?? marginalsByWalk(tree, new Set(dataOf(tree).names), effort),
};

/**
 * In how many solutions each variable has each value, each edge is used, or each option is chosen.
 *
 * @example
 * const { total, value } = marginals(queens(5));
 * [total, value[0].get(2)]; // [10n, 2n]
 */
export function marginals<Kind extends Problem<unknown>>(
  problem: Kind,
  options: DistributionOptions = {},
): MarginalsResult<MarginalsOf<Kind>> {
  requireArity('marginals', 2, arguments);
  return answerWhole(MARGINALS, problem, options) as MarginalsResult<MarginalsOf<Kind>>;
}
