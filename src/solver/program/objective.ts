import type { Constraint, Objective, Program } from './program.js';

/** The view whose value is the score, lower being better. */
export const goalOf = ({ variable, goal }: Objective): number => 2 * variable + Number(goal === 'maximize');

/** In their order of rank. */
export const objectivesOf = ({ objective, laterObjectives = [] }: Program): Objective[] =>
  objective ? [objective, ...laterObjectives] : [];

/** In whole units. */
export const scoreIn = ({ variable, goal }: Objective, values: Float64Array): number =>
  (goal === 'maximize' ? -1 : 1) * values[variable] + 0;

/** In the user's units. */
export const costIn = ({ variable, scale = 1 }: Objective, values: Float64Array): number =>
  values[variable] / scale + 0;

/** With the sign 1, the score is at most the bound. With -1 it is at least that. */
export const boundOnScore = ({ variable, goal }: Objective, sign: 1 | -1, bound: number): Constraint => ({
  kind: 'atMost',
  variables: [variable],
  coefficients: [goal === 'maximize' ? -sign : sign],
  constant: 0 - sign * bound,
});

/** The score is at least the constant plus each view times its weight, which is above 0. Nearly always, it is just that. */
export interface ScoreTerms {
  readonly weights: ReadonlyMap<number, number>;
  readonly constant: number;
}
