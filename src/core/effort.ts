// What the verbs that run on one thread, and have no positions, give to the methods that answer them, and get back.
import type { FairRandom } from './fair-random.js';
import type { Question } from './question.js';

/** A method adds up its nodes here. It yields every few milliseconds, and before any node past the question's limit. */
export interface Effort {
  readonly question: Question;
  nodes: number;
}

export interface Drawing extends Effort {
  readonly draws: number;
  readonly random: FairRandom;
}

/** The draws, of which there are none if there is no solution, or else that the memory will not do. */
export type Draws<Solution> = Solution[] | 'memory';

/** What `ranked` yields. */
export interface Ranked<Solution> {
  readonly solution: Solution;
  readonly cost: number;
  /** For a model with several objectives, all their costs. */
  readonly costs?: readonly number[];
}

/** Yields solutions, the most favorable first, and undefined for a pause. */
// biome-ignore lint/suspicious/noConfusingVoidType: a ranking delegates to `Steps`, which yield void.
export type Ranking<Solution> = Generator<Ranked<Solution> | void, void, void>;

export const nodesLeft = ({ question, nodes }: Effort): number => question.maxNodes - nodes;

export type Histogram = Map<number, bigint>;

export interface Marginals {
  readonly total: bigint;
  readonly value: unknown;
}

export interface Possible {
  readonly found: boolean;
  readonly value: unknown;
}
