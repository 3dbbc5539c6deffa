import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import type { Budget, Outcome, Task } from '../../core/job.js';
import { type Steps, until } from '../../core/steps.js';
import type { Search } from '../../verbs/search.js';
import type { RunnerHost } from '../runner.js';
import { runStepsInTurns } from '../turns.js';
import {
  type JobSpec,
  jobSpecFor,
  revived,
  type SliceRequest,
  type ThreadReply,
  unpackError,
} from './messages.js';
import { withSharedArrays } from './shared-arrays.js';
import { canSpawn, spawnWorker } from './spawn.js';

/** Long enough to hide the round trip, short enough that an idle thread soon gets its part. */
const SLICE_MS = 25;

/** The cores that a search can use. */
export function coreCount(): number {
  return canSpawn() ? availableParallelism() : 1;
}

/** A worker thread that has built one job, and does one slice of it at a time. */
export class Thread {
  readonly ready: Promise<unknown>;
  private readonly worker: Worker;
  private waiting: { resolve(reply: ThreadReply): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;

  constructor(spec: JobSpec, helpers = 0) {
    this.worker = spawnWorker({ ...spec, helpers })
      .on('message', (reply: ThreadReply) =>
        reply.kind === 'failure' ? this.fail(unpackError(reply.error)) : this.waiting?.resolve(reply),
      )
      .on('error', (error) => this.fail(error))
      .on('exit', (code) => this.fail(new Error(`a worker thread exited with status ${code}`)));
    // Whoever waits for an outcome keeps the process alive. An abandoned listing must not.
    this.worker.unref();
    this.ready = this.nextReply();
  }

  async run(task: Task, budget: Budget): Promise<Outcome<unknown>> {
    this.worker.postMessage({ task, budget } satisfies SliceRequest);
    return ((await this.nextReply()) as Extract<ThreadReply, { kind: 'outcome' }>).outcome;
  }

  stop(): void {
    void this.worker.terminate();
  }

  private nextReply(): Promise<ThreadReply> {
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

/** Starts worker threads, each of which is added to the host once it is ready. Returns how to end them. */
export function startThreads<Solution>(
  count: number,
  helpersEach: number,
  search: Search<Solution, unknown>,
  host: RunnerHost<Solution>,
): () => void {
  const threads: Thread[] = [];
  let isEnded = false;
  const fail = (error: unknown): void => host.fail(error);

  function* start(): Steps<void> {
    const described = yield* until(() => isEnded, jobSpecFor(search));
    const args: unknown[] = [];
    for (const arg of described?.spec.args ?? []) args.push(yield* withSharedArrays(arg));
    while (described && threads.length < count && !isEnded) {
      const thread = new Thread({ ...described.spec, args }, helpersEach);
      const run = async (task: Task, budget: Budget): Promise<Outcome<Solution>> =>
        revived(described.recipe, await thread.run(task, budget));
      thread.ready.then(() => host.addRunner({ sliceMs: SLICE_MS, run }), fail);
      threads.push(thread);
      yield;
    }
  }
  runStepsInTurns(start()).catch(fail);
  return () => {
    isEnded = true;
    for (const thread of threads) thread.stop();
  };
}
