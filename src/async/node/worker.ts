// What a worker thread runs. It rebuilds a job and answers each request with an outcome, or else it hosts a whole verb or
// helps inside another thread's job. Each role loads only its own code.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { lendHelpers } from './helpers.js';
import { packError, type SliceRequest, type ThreadReply } from './messages.js';

const port = parentPort as MessagePort;

const failure = (error: unknown): ThreadReply => ({ kind: 'failure', error: packError(error) });

async function answer(makeReply: () => ThreadReply | Promise<ThreadReply>): Promise<void> {
  try {
    port.postMessage(await makeReply());
  } catch (error) {
    port.postMessage(failure(error));
  }
}

async function serveJob(): Promise<ThreadReply> {
  const job = await (await import('./rebuild-job.js')).rebuildJob(workerData);
  if (workerData.helpers > 0)
    lendHelpers(job, workerData.helpers, (error) => port.postMessage(failure(error)));
  port.on('message', ({ task, budget }: SliceRequest) =>
    answer(() => ({ kind: 'outcome', outcome: job.run(task, budget) })),
  );
  return { kind: 'ready' };
}

if ('verb' in workerData) (await import('./remote-host.js')).hostVerb(port, workerData);
else if ('plan' in workerData) (await import('./helper-thread.js')).help(port, workerData);
else await answer(serveJob);
