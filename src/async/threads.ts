import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { sampleShape } from '../core/fingerprint.js';
import type { Budget, Outcome, Task } from '../core/job.js';
import type { Recipe } from '../core/protocol.js';
import type { Search } from '../core/search.js';
import { type Briefing, type Reply, type Request, unpackError } from './messages.js';
import type { Employer } from './runner.js';

/** Long enough to hide the round trip, short enough that an idle thread soon gets its part. */
const SLICE_MS = 25;

export function coreCount(): number {
  return availableParallelism();
}

function startThread<Solution>(
  briefing: Briefing,
  recipe: Recipe<Solution>,
  employer: Employer<Solution>,
): Worker {
  // Evaluated, because a worker started from a file rejects the --input-type flag of a `node -e` parent.
  const entry = `import(${JSON.stringify(new URL('./worker.js', import.meta.url))})`;
  const worker = new Worker(entry, { eval: true, workerData: briefing });
  let deliver: (outcome: Outcome<Solution>) => void;

  const run = (task: Task, budget: Budget): Promise<Outcome<Solution>> =>
    new Promise((resolve: typeof deliver): void => {
      deliver = resolve;
      worker.postMessage({ task, budget } satisfies Request);
    });

  worker.on('message', (reply: Reply): void => {
    if (reply.kind === 'ready') employer.hire({ sliceMs: SLICE_MS, run });
    else if (reply.kind === 'failure') employer.fail(unpackError(reply.error));
    else {
      const { solutions } = reply.outcome;
      deliver({
        ...reply.outcome,
        solutions: recipe.revive ? solutions.map(recipe.revive) : (solutions as Solution[]),
      });
    }
  });
  worker.on('error', (error: Error): void => employer.fail(error));
  worker.on('exit', (code: number): void =>
    employer.fail(new Error(`a worker thread exited with status ${code}`)),
  );
  // Whoever waits for an outcome keeps the process alive. An abandoned listing must not.
  worker.unref();
  return worker;
}

/** Starts worker threads, each of which reports for work once it is ready. Returns how to end them. */
export function startThreads<Solution>(
  count: number,
  search: Search<Solution>,
  recipe: Recipe<Solution>,
  employer: Employer<Solution>,
): () => void {
  const { factory, args } = recipe;
  const briefing = {
    factory,
    args,
    question: search.question,
    scheme: search.job.scheme,
    shape: sampleShape(search.tree, search.question.verb),
  };
  const workers = Array.from({ length: count }, (): Worker => startThread(briefing, recipe, employer));
  return (): void => {
    for (const worker of workers) void worker.terminate();
  };
}
