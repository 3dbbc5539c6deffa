import type { Objective, Program } from './program.js';

/** The view whose value is the score, lower being better. */
export const goalOf = ({ variable, goal }: Objective): number => 2 * variable + Number(goal === 'maximize');

/** The score is the constant plus each view times its weight, which is above 0. */
export interface ScoreTerms {
  readonly weights: ReadonlyMap<number, number>;
  readonly constant: number;
}

/** Looks through the sums that define the objective, latest first, down to what is no sum. */
export function scoreTermsOf({ definitions }: Program, goal: number): ScoreTerms {
  const factors = new Map([[goal >> 1, 1 - 2 * (goal & 1)]]);
  let constant = 0;
  for (const definition of definitions.toReversed()) {
    if (definition.kind !== 'equal') continue;
    const factor = factors.get(definition.variables[definition.variables.length - 1]);
    if (!factor) continue;
    constant += factor * definition.constant;
    for (const [term, variable] of definition.variables.entries())
      factors.set(variable, (factors.get(variable) ?? 0) + factor * definition.coefficients[term]);
  }
  const terms = [...factors].filter(([, factor]) => factor !== 0);
  return {
    weights: new Map(
      terms.map(([variable, factor]) => [2 * variable + Number(factor < 0), Math.abs(factor)]),
    ),
    constant,
  };
}
