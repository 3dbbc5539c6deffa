import type { Problem } from '../../verbs/problem.js';
import type { Recordable } from '../recorder.js';

/** The form's fields, by name. */
export type Setup = Readonly<Record<string, string>>;

export interface Subject extends Recordable<unknown> {
  readonly problem: Problem<unknown>;
  readonly title: string;
  /** For paths: the vertices to offer, and the ends that were taken. */
  readonly ends?: Ends;
}

export interface Ends {
  readonly vertices: readonly string[];
  readonly from: string;
  readonly to: string;
}
