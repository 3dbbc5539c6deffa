import type { Command } from 'commander';
import type { Problem } from '../verbs/verbs.js';
import type { Run } from './run.js';

/** A problem that is ready to search, and how to print its solutions. */
export interface Subject<Solution = unknown> {
  readonly problem: Problem<Solution>;
  /** A solution as text that ends in a newline, in pieces if it may be very long. */
  render(solution: Solution): string | Iterable<string>;
  /** Whether `render` is the user's own code, whose colors a terminal may show. */
  readonly mayColor?: boolean;
  /** What goes between two solutions. */
  readonly separator?: string;
  /** For a format that draws all solutions in one: what to print after the last. */
  finish?(): Iterable<string>;
  /** What starts a line that is no part of that format. */
  readonly comment?: string;
  /** For an input of many problems: answers in the verb's stead. */
  answer?(run: Run): Promise<void>;
}

/** How a problem appears in the command. Keep its module light: every run loads it. */
export interface ProblemCommand<Flags = never> {
  readonly name: string;
  readonly summary: string;
  /** Adds the problem's own arguments and options. */
  declare(command: Command): void;
  load(operands: string[], flags: Flags, verb: string): Promise<Subject>;
}
