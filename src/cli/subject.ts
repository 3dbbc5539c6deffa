import type { Picture } from '../core/picture.js';
import type { Problem } from '../verbs/problem.js';

/** A problem that is ready to search, and how to print its solutions. */
export interface Subject<Solution = unknown> {
  readonly problem: Problem<Solution>;
  /** A solution as text that ends in a newline, in pieces if it may be very long. */
  render(solution: Solution): string | Iterable<string>;
  /** A module's own, for the page. */
  picture?(state: unknown): Picture;
  /** Whether `render` is the user's own code, whose colors a terminal may show. */
  readonly mayColor?: boolean;
  /** Whether `render` only writes the solution as JSON. */
  readonly isPlainData?: boolean;
  /** Ends the sentence "there is no solution", where a default may be the cause. */
  readonly proviso?: string;
  /** What goes between two solutions. */
  readonly separator?: string;
  /** For a format that draws all solutions in one: what to print after the last. */
  finish?(): Iterable<string>;
  /** What starts a line that is no part of that format. */
  readonly comment?: string;
}
