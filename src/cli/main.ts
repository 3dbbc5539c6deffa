#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../core/errors.js';
import { Status, tell } from './output.js';
import { createProgram } from './program.js';

function statusOf(error: unknown): number {
  // Commander has already written its message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? Status.answered : Status.badInput;
  tell(error instanceof Error ? error.message : String(error));
  return error instanceof InputError ? Status.badInput : Status.failed;
}

// Node's own status for a crash is 1, which here means "there is no solution".
process.on('uncaughtException', (error: unknown): never => process.exit(statusOf(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = statusOf(error);
}
