// What a worker thread runs: it rebuilds the job, then answers each request with an outcome.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { jobFor } from '../core/choose.js';
import { InputError } from '../core/errors.js';
import { sampleShape } from '../core/fingerprint.js';
import type { Job } from '../core/job.js';
import { rebuild } from '../problems/rebuild.js';
import { type Briefing, packError, type Reply, type Request } from './messages.js';
import { type Batch, quickAnswers } from './quick-answers.js';

const port = parentPort as MessagePort;

async function jobFrom({ factory, args, question, scheme, shape }: Briefing): Promise<Job<unknown>> {
  const tree = factory === 'quickAnswers' ? quickAnswers(args[0] as Batch) : await rebuild({ factory, args });
  const job = jobFor(tree, question, scheme);
  if (job.scheme !== scheme || sampleShape(tree, question.verb) !== shape) {
    throw new InputError(
      'a worker built a different search tree: the problem must not depend on chance, the time or changing files',
    );
  }
  return job;
}

async function answer(makeReply: () => Reply | Promise<Reply>): Promise<void> {
  try {
    port.postMessage(await makeReply());
  } catch (error) {
    port.postMessage({ kind: 'failure', error: packError(error) } satisfies Reply);
  }
}

await answer(async (): Promise<Reply> => {
  const job = await jobFrom(workerData);
  port.on('message', ({ task, budget }: Request) =>
    answer((): Reply => ({ kind: 'outcome', outcome: job.run(task, budget) })),
  );
  return { kind: 'ready' };
});
