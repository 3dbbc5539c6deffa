// What a worker thread runs. It rebuilds a job and answers each request with an outcome, or else it hosts a whole verb.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { packError, type SliceRequest, type ThreadReply } from './messages.js';
import { rebuildJob } from './rebuild-job.js';

const port = parentPort as MessagePort;

async function answer(makeReply: () => ThreadReply | Promise<ThreadReply>): Promise<void> {
  try {
    port.postMessage(await makeReply());
  } catch (error) {
    port.postMessage({ kind: 'failure', error: packError(error) } satisfies ThreadReply);
  }
}

async function serveJob(): Promise<ThreadReply> {
  const job = await rebuildJob(workerData);
  port.on('message', ({ task, budget }: SliceRequest) =>
    answer(() => ({ kind: 'outcome', outcome: job.run(task, budget) })),
  );
  return { kind: 'ready' };
}

if ('verb' in workerData) (await import('./remote-host.js')).hostVerb(port, workerData);
else await answer(serveJob);
