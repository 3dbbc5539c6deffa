import type { Scene } from '../problems/scene.js';
import type { Growth } from './growth.js';

export const STEP_TYPES = ['enter', 'prune', 'solution', 'leave'] as const;

export type StepType = (typeof STEP_TYPES)[number];

/** A trace, as the plain data that a page is made from. */
export interface Recording {
  readonly title: string;
  readonly scene?: Scene;
  readonly growth?: readonly Growth[];
  /** Whether this is the search that `best` makes. */
  readonly optimize: boolean;
  /** Each is its label's place times the number of types, plus its type's place. */
  readonly steps: readonly number[];
  readonly labels: readonly string[];
  /** As text. The later ones of very many are left out. */
  readonly solutions: readonly string[];
  readonly notes: readonly string[];
  /** Why the steps end before the search does, if they do. */
  readonly cut?: string;
}
