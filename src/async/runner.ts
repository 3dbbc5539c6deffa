import type { Budget, Job, Outcome, Task } from '../core/job.js';

/** Somewhere to run slices of a job, one at a time. */
export interface Runner<Solution> {
  /** How long a slice should last here. */
  readonly sliceMs: number;
  run(task: Task, budget: Budget): Promise<Outcome<Solution>>;
}

/** Whom a source of runners reports to. */
export interface Employer<Solution> {
  hire(runner: Runner<Solution>): void;
  fail(error: unknown): void;
}

/** Lets timers, signals and input have their turn. Browsers have no setImmediate, and slow down timers. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** How long this thread searches before it lets others have a turn. */
export const LOCAL_SLICE_MS = 8;

/** Runs a job on this thread, in slices short enough not to be felt. */
export function localRunner<Solution>(job: Job<Solution>): Runner<Solution> {
  return {
    sliceMs: LOCAL_SLICE_MS,
    async run(task: Task, budget: Budget): Promise<Outcome<Solution>> {
      await nextTurn();
      return job.run(task, budget);
    },
  };
}
