import type { Objective } from './program.js';

/** The view whose value is the score, lower being better. */
export const goalOf = ({ variable, goal }: Objective): number => 2 * variable + Number(goal === 'maximize');

/** The score is at least the constant plus each view times its weight, which is above 0. Nearly always, it is just that. */
export interface ScoreTerms {
  readonly weights: ReadonlyMap<number, number>;
  readonly constant: number;
}
