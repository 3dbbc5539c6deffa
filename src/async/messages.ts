import { InputError } from '../core/errors.js';
import type { Budget, Outcome, Task } from '../core/job.js';
import type { Question } from '../core/options.js';

/** All that a worker needs to build the same job as its parent. */
export interface Briefing {
  readonly factory: string;
  readonly args: readonly unknown[];
  readonly question: Question;
  readonly scheme: string;
  readonly shape: string;
}

export interface Request {
  readonly task: Task;
  readonly budget: Budget;
}

export type Reply =
  { kind: 'ready' } | { kind: 'outcome'; outcome: Outcome<unknown> } | { kind: 'failure'; error: SentError };

/** Cloning keeps an error's message, stack and cause, but not its class. */
export interface SentError {
  readonly isInputError: boolean;
  readonly error: unknown;
}

export function packError(error: unknown): SentError {
  return { isInputError: error instanceof InputError, error };
}

export function unpackError({ isInputError, error }: SentError): unknown {
  return isInputError ? new InputError((error as Error).message) : error;
}
