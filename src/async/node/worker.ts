// What a worker thread runs: it rebuilds the job, then answers each request with an outcome.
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

await answer(async () => {
  const job = await rebuildJob(workerData);
  port.on('message', ({ task, budget }: SliceRequest) =>
    answer(() => ({ kind: 'outcome', outcome: job.run(task, budget) })),
  );
  return { kind: 'ready' };
});
