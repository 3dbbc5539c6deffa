import type { Worker } from 'node:worker_threads';
import type { Helpers, Job } from '../../core/job.js';
import { spawnWorker } from './spawn.js';

/** What a helper thread starts with. */
export interface HelperSpec {
  readonly role: string;
  readonly plan: unknown;
  /** Its one number is set when the helpers are to claim no more work. */
  readonly dismissal: Int32Array;
}

/**
 * Lends a job some helpers, each of which starts only when there is work for it. Returns how to end them. A helper
 * finishes what it has claimed before it ends, since a resumed search may go on with the same work.
 */
export function lendHelpers(job: Job<unknown>, count: number, fail: (error: unknown) => void): () => void {
  const workers: Worker[] = [];
  const dismissal = new Int32Array(new SharedArrayBuffer(4));
  const helpers: Helpers = {
    count,
    *share(role, plan, work, most) {
      for (let place = 0; place < Math.min(count, most) && dismissal[0] === 0; place++) {
        if (place === workers.length) {
          workers.push(spawnWorker({ role, plan, dismissal } satisfies HelperSpec).on('error', fail));
          workers[place].unref();
        }
        workers[place].postMessage(work);
        yield;
      }
    },
  };
  job.takeHelpers?.(helpers);
  return () => {
    Atomics.store(dismissal, 0, 1);
    for (const worker of workers) worker.postMessage(null);
  };
}
