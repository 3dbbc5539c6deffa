// Sorts a flat model's constraints into definitions and rules. Searches that vary or keep the decisions alone need to know which is which.

import { MOST_ORIGINS } from '../../model/language/draft.js';
import { inputsOf } from '../../solver/program/definition-order.js';
import { type Constraint, definedBy, scale } from '../../solver/program/program.js';

/** The same constraint in the form that defines this variable, if it has one. */
export function asDefinitionOf(variable: number, constraint: Constraint): Constraint | undefined {
  if (constraint.kind === 'equal') {
    const own = constraint.variables.indexOf(variable);
    if (Math.abs(constraint.coefficients[own]) !== 1) return undefined;
    const { variables, coefficients, constant } = scale(constraint, -constraint.coefficients[own]);
    return {
      kind: 'equal',
      variables: [...variables.toSpliced(own, 1), variable],
      coefficients: [...coefficients.toSpliced(own, 1), -1],
      constant,
    };
  }
  const isFunction =
    constraint.kind === 'reified' ||
    'result' in constraint ||
    (constraint.kind === 'allowed' && isLookUp(constraint.rows));
  return isFunction && definedBy(constraint) === variable ? constraint : undefined;
}

const isLookUp = (rows: readonly (readonly number[])[]): boolean =>
  rows.length > 0 && new Set(rows.map((row) => String(row.slice(0, -1)))).size === rows.length;

/** For each variable, some of the decisions that it derives from. */
export function originsOf(
  definitions: readonly Constraint[],
  decisions: readonly number[],
  variables: number,
): (readonly number[])[] {
  const origins = new Array<readonly number[]>(variables).fill([]);
  for (const variable of decisions) origins[variable] = [variable];
  for (const definition of definitions) {
    const inputs = inputsOf(definition);
    const found = new Set<number>();
    for (const input of inputs.length > 1 ? inputs : [])
      for (const origin of found.size < MOST_ORIGINS ? origins[input] : []) found.add(origin);
    origins[definedBy(definition) as number] = inputs.length === 1 ? origins[inputs[0]] : [...found];
  }
  return origins;
}
