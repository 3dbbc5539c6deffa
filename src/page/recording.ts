import type { Scene } from '../problems/scene.js';
import type { Answer } from './answers/answer.js';
import type { Growth } from './growth.js';

export const STEP_TYPES = ['enter', 'prune', 'solution', 'leave'] as const;

export type StepType = (typeof STEP_TYPES)[number];

/** What is known of one step. Most steps of a search have the same as some other. */
export interface Detail {
  /** These two are places in `texts`. */
  readonly label: number;
  readonly reason?: number;
  readonly cost?: number;
  /** Where in the scene the child is, and what made it a dead end. */
  readonly mark?: readonly number[];
  readonly deadEndMark?: readonly number[];
  readonly bound?: number;
  /** For a node that is entered: whether its parent has other children, and what its picture changes. */
  readonly isGuess?: true;
  readonly changes?: Changes;
  /** In the playground's editor, from 1. */
  readonly line?: number;
}

/** A cell of a picture. */
export interface Cell {
  readonly name?: string;
  readonly text: string;
  /** Groups are numbered as they are met. */
  readonly group?: number | 'failed';
}

/**
 * Turns the picture of a node's parent into its own: its number of columns, or 0 for a list, and its number of cells, and
 * then pairs of a cell's place in the picture and in `cells`.
 */
export type Changes = readonly number[];

/** A trace, as the plain data that a page is made from. */
export interface Recording {
  readonly title: string;
  readonly scene?: Scene;
  readonly growth?: Growth;
  /** Whether this is the search that `best` makes. */
  readonly optimize: boolean;
  /** What a solution's cost is called. */
  readonly costName: 'cost' | 'value' | 'weight' | 'length';
  /** The answer of `best` itself, if the steps end before that. */
  readonly best?: Answer;
  /** Each is its detail's place times the number of types, plus its type's place. */
  readonly steps: readonly number[];
  readonly details: readonly Detail[];
  readonly texts: readonly string[];
  readonly cells: readonly Cell[];
  /** What is known of the root, which has no step. */
  readonly root: Pick<Detail, 'changes' | 'deadEndMark'>;
  /** Why the root has no children, where the problem says. */
  readonly rootReason?: string;
  /** As text. The later ones of very many are left out. */
  readonly solutions: readonly string[];
  readonly notes: readonly string[];
  /** Why the steps end before the search does, if they do. */
  readonly cut?: string;
}
