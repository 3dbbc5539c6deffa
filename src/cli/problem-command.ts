import type { Command } from 'commander';
import type { Run } from './run.js';
import type { Subject } from './subject.js';

/** What a problem's command makes of its arguments. */
export interface LoadedProblem<Solution = unknown> extends Subject<Solution> {
  /** For an input of many problems: answers in place of the verb. */
  answer?(run: Run): Promise<void>;
}

/** How a problem appears in the command. Keep its module light: every run loads it. */
export interface ProblemCommand<Flags = never> {
  readonly name: string;
  readonly summary: string;
  /** Adds the problem's own arguments and options. */
  declare(command: Command): void;
  load(operands: string[], flags: Flags, verb: string): Promise<LoadedProblem>;
}
