import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.js';
import { MARK_EXTERNAL } from '../../platform/unbundled.js';

/** Undefined inside a bundle, which has no file of ours for a thread to start from. */
function workerUrl(): string | undefined {
  try {
    return import.meta.resolve('#worker');
  } catch {
    return undefined;
  }
}

export const canSpawn = (): boolean => workerUrl() !== undefined;

/** Starts worker.ts on a thread. */
export function spawnWorker(workerData: unknown): Worker {
  const url = workerUrl();
  if (url === undefined) throw new InputError(`threads cannot start from inside a bundle: ${MARK_EXTERNAL}`);
  // Evaluated, because a worker started from a file rejects the --input-type flag of a `node -e` parent.
  return new Worker(`import(${JSON.stringify(url)})`, { eval: true, workerData });
}
