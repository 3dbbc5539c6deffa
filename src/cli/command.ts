import { fileURLToPath } from 'node:url';
import { CommanderError } from 'commander';
import { InputError, SearchError } from '../core/errors.js';
import { Status, tell } from './output.js';
import { createProgram } from './program.js';

/** The file and line where a user's own code went wrong, in place of a stack trace. */
function originOf(error: Error): string {
  const { stack = '' } = error.name === 'SearchError' && error.cause instanceof Error ? error.cause : error;
  const own = new URL('..', import.meta.url);
  const isUsers = (frame: string): boolean =>
    ![own.href, fileURLToPath(own), 'node:', 'node_modules'].some((part) => frame.includes(part));
  const frames = stack.split('\n').filter(isUsers).join('\n');
  const [, place] = /^ +at (?:async )?(?:.*\()?(?:file:\/\/)?(.+:\d+):\d+\)?$/m.exec(frames) ?? [];
  return place ? ` (${place})` : '';
}

function statusOf(error: unknown): number {
  // Commander has already written its message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? Status.answered : Status.badInput;
  tell(error instanceof Error ? error.message + originOf(error) : String(error));
  const partial = error instanceof SearchError ? error.partial : undefined;
  if (partial?.stats.adapter) tell(`the work that was finished has ${partial.value} solutions`);
  return error instanceof InputError ? Status.badInput : Status.failed;
}

export async function main(): Promise<never> {
  // Node's own status for a crash is 1, which here means "there is no solution".
  process.on('uncaughtException', (error): never => process.exit(statusOf(error)));

  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw new Error(`cannot write the output: ${error.message}`);
    process.exit(Status.answered);
  });

  process.on('beforeExit', (): never =>
    process.exit(statusOf(new Error('the module waits for a promise that nothing will settle'))),
  );

  try {
    await createProgram(process.argv.slice(2)).parseAsync();
  } catch (error) {
    process.exitCode = statusOf(error);
  }
  // A user's module may have left a timer or a connection open, so leave as soon as all is written.
  await new Promise(setImmediate);
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
  }
  process.exit();
}
