import type { Problem } from '../../verbs/problem.js';
import type { Figure } from '../answers/answer.js';
import type { Recordable } from '../recorder.js';

/** The form's fields, by name. */
export type Setup = Readonly<Record<string, string>>;

export interface Subject extends Recordable<unknown> {
  readonly problem: Problem<unknown>;
  readonly title: string;
  /** In place of the usual way to draw a solution. */
  draw?(solution: unknown): Figure[];
  /** For paths: the vertices to offer, and the ends that were taken. */
  readonly ends?: Ends;
}

export interface Ends {
  readonly vertices: readonly string[];
  readonly from: string;
  readonly to: string;
}

export interface Fault {
  readonly message: string;
  /** The field that it is about, or the line of the visitor's code. */
  readonly field?: string;
  readonly line?: number;
  /** Whether its message names a control that settles it. */
  readonly isDoubt?: boolean;
}

/** How a change was made. One that was typed joins the last in the history. */
export type Edit = 'chosen' | 'typed' | 'pasted';
