import type { Budget, Guess, Job, Outcome, Task } from '../core/job.js';
import type { Steps } from '../core/steps.js';

/**
 * Counts by calculation, in slices. The work cannot be divided, and a point only numbers the slices:
 * a fresh job starts the calculation again, and the whole count arrives with the last slice.
 */
export class Formula implements Job<never> {
  readonly scheme = 'formula/1';
  private readonly calculate: () => Steps<bigint>;
  private steps: Steps<bigint> | undefined;

  constructor(calculate: () => Steps<bigint>) {
    this.calculate = calculate;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    const deadline = performance.now() + budget.ms;
    const nothing = { cut: null, solutions: [], nodes: 0 };
    this.steps ??= this.calculate();
    do {
      const step = this.steps.next();
      if (!step.done) continue;
      this.steps = undefined;
      return { ...nothing, reached: null, count: step.value, share: 1 };
    } while (performance.now() < deadline);
    return { ...nothing, reached: [(task.from[0] ?? 0) + 1], count: 0n, share: 0 };
  }

  *guess(): Steps<Guess> {
    return { nodes: 0, solutions: Number(yield* this.calculate()) };
  }
}
