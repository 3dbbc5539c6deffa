// What a worker thread runs: it rebuilds the job, then answers each request with an outcome.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { packError, type Reply, type Request } from './messages.js';
import { rebuildJob } from './rebuild-job.js';

const port = parentPort as MessagePort;

async function answer(makeReply: () => Reply | Promise<Reply>): Promise<void> {
  try {
    port.postMessage(await makeReply());
  } catch (error) {
    port.postMessage({ kind: 'failure', error: packError(error) } satisfies Reply);
  }
}

await answer(async () => {
  const job = await rebuildJob(workerData);
  port.on('message', ({ task, budget }: Request) =>
    answer(() => ({ kind: 'outcome', outcome: job.run(task, budget) })),
  );
  return { kind: 'ready' };
});
