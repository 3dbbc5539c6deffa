import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.js';
import { MARK_EXTERNAL } from '../../platform/unbundled.js';

/**
 * Undefined inside a bundle, which has no file of ours for a thread to start from. Given the name as a literal, webpack
 * would copy that one file, without those that it imports.
 */
function resolved(name: string): string | undefined {
  try {
    return import.meta.resolve(name);
  } catch {
    return undefined;
  }
}

export const canSpawn = (): boolean => resolved('#worker') !== undefined;

/** Starts worker.ts on a thread. */
export function spawnWorker(workerData: unknown): Worker {
  const url = resolved('#worker');
  if (url === undefined) throw new InputError(`threads cannot start from inside a bundle: ${MARK_EXTERNAL}`);
  // Evaluated, because a worker started from a file rejects the --input-type flag of a `node -e` parent.
  return new Worker(`import(${JSON.stringify(url)})`, { eval: true, workerData });
}
