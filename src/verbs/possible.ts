import { requireArity } from '../core/arguments.js';
import { InputError } from '../core/errors.js';
import type { Problem } from './problem.js';
import {
  answerWhole,
  POSSIBLE_OPTION_NAMES,
  type PossibleOptions,
  type WholeResult,
  type WholeVerb,
} from './whole-answer.js';

/** The shape of a solution, with a list in place of each value. */
export type Listed<Solution> = [Solution] extends [ReadonlyMap<infer Key, infer Item>]
  ? Map<Key, Listed<Item>>
  : [Solution] extends [object]
    ? { [Key in keyof Solution]: Listed<Solution[Key]> }
    : Solution[];

/** What `possible` returns. */
export type PossibleResult<Solution> = WholeResult<
  { readonly value: Listed<Solution>; readonly found: boolean },
  { readonly found: false }
>;

export const POSSIBLE: WholeVerb = {
  name: 'possible',
  optionNames: POSSIBLE_OPTION_NAMES,
  wants: 'solutions',
  missing: { found: false },
  answer({ offers }, effort) {
    if (!offers?.possible)
      throw new InputError('possible is for a Model, and this problem is not one: try marginals');
    return offers.possible(effort);
  },
};

/**
 * The values that each of a model's variables has in some solution.
 *
 * @example
 * const pair = new Model((m) => {
 *   const [low, high] = m.array(2, () => m.int(1, 3));
 *   m.require(low.lt(high));
 *   return { low, high };
 * });
 * possible(pair).value; // { low: [1, 2], high: [2, 3] }
 * possible(pair, { given: { low: 2 } }).value; // { low: [2], high: [3] }
 */
export function possible<Solution>(
  model: Problem<Solution>,
  options: PossibleOptions = {},
): PossibleResult<Solution> {
  requireArity('possible', 2, arguments);
  return answerWhole(POSSIBLE, model, options) as PossibleResult<Solution>;
}
