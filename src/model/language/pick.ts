// The variable of a list's item at an index that is a variable.
import { decimalsOf } from './decimals.js';
import type { Draft } from './draft.js';
import { inCommonUnits } from './numbers.js';

export const isPlace = (draft: Draft, index: number, list: readonly unknown[]): boolean =>
  draft.mins[index] >= 0 && draft.maxs[index] < list.length;

export const pickVariable = (draft: Draft, variables: readonly number[], index: number): number =>
  draft.derive(...draft.hull(variables), [index, ...variables], (result) => ({
    kind: 'element',
    variables,
    index,
    result,
  }));

/** The variable is the item times the scale. */
export function pickNumber(
  draft: Draft,
  list: readonly unknown[],
  index: number,
): [variable: number, scale: number] {
  if (list.every((item) => typeof item === 'number')) {
    const [units, scale] = decimalsOf(list, () => 'an item');
    return [draft.lookUp([index], [...units.entries()]), scale];
  }
  const [wholes, scale] = inCommonUnits(draft, list);
  return [
    pickVariable(
      draft,
      wholes.map((each) => each.variable()),
      index,
    ),
    scale,
  ];
}
