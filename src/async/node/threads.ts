import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Budget, Outcome, Task } from '../../core/job.js';
import type { Search } from '../../verbs/search.js';
import type { Employer } from '../runner.js';
import { type Briefing, briefingFor, type Reply, type Request, revived, unpackError } from './messages.js';

/** Long enough to hide the round trip, short enough that an idle thread soon gets its part. */
const SLICE_MS = 25;

export function coreCount(): number {
  return availableParallelism();
}

/** A worker thread that has built one job, and does one slice of it at a time. */
export class Thread {
  readonly ready: Promise<unknown>;
  private readonly worker: Worker;
  private waiting: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;

  constructor(briefing: Briefing) {
    // Evaluated, because a worker started from a file rejects the --input-type flag of a `node -e` parent.
    const entry = `import(${JSON.stringify(import.meta.resolve('#worker'))})`;
    this.worker = new Worker(entry, { eval: true, workerData: briefing })
      .on('message', (reply: Reply) =>
        reply.kind === 'failure' ? this.fail(unpackError(reply.error)) : this.waiting?.resolve(reply),
      )
      .on('error', (error) => this.fail(error))
      .on('exit', (code) => this.fail(new Error(`a worker thread exited with status ${code}`)));
    // Whoever waits for an outcome keeps the process alive. An abandoned listing must not.
    this.worker.unref();
    this.ready = this.nextReply();
  }

  async run(task: Task, budget: Budget): Promise<Outcome<unknown>> {
    this.worker.postMessage({ task, budget } satisfies Request);
    return ((await this.nextReply()) as Extract<Reply, { kind: 'outcome' }>).outcome;
  }

  stop(): void {
    void this.worker.terminate();
  }

  private nextReply(): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      if (this.failure) reject(this.failure);
    });
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.waiting?.reject(this.failure);
  }
}

/** Starts worker threads, each of which reports for work once it is ready. Returns how to end them. */
export function startThreads<Solution>(
  count: number,
  search: Search<Solution>,
  employer: Employer<Solution>,
): () => void {
  const { recipe, briefing } = briefingFor(search.tree, search.question, search.job.scheme);
  const threads = Array.from({ length: count }, () => new Thread(briefing));
  for (const thread of threads) {
    const run = async (task: Task, budget: Budget): Promise<Outcome<Solution>> =>
      revived(recipe, await thread.run(task, budget));
    thread.ready.then(
      () => employer.hire({ sliceMs: SLICE_MS, run }),
      (error: Error) => employer.fail(error),
    );
  }
  return () => {
    for (const thread of threads) thread.stop();
  };
}
