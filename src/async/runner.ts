import type { Budget, Job, Outcome, Task } from '../core/job.js';
import { detour } from '../core/job.js';
import { inTurn, LOCAL_SLICE_MS } from './turns.js';

/** Somewhere to run slices of a job, one at a time. */
export interface Runner<Solution> {
  /** How long a slice should last here. */
  readonly sliceMs: number;
  run(task: Task, budget: Budget): Promise<Outcome<Solution>>;
}

/** Takes the runners that threads, a GPU or a queue provide, and their failures. */
export interface RunnerHost<Solution> {
  addRunner(runner: Runner<Solution>): void;
  fail(error: unknown): void;
}

/** Runs a job on this thread, in slices short enough not to be felt. A slice that is no longer wanted is skipped. */
export function localRunner<Solution>(job: Job<Solution>, isWanted: () => boolean): Runner<Solution> {
  return {
    sliceMs: LOCAL_SLICE_MS,
    run: (task, budget) =>
      inTurn((ms) => (isWanted() ? job.run(task, { ...budget, ms: Math.min(budget.ms, ms) }) : detour(task))),
  };
}
