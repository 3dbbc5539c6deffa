import { misplacedError } from '../core/errors.js';
import {
  type Budget,
  comparePoints,
  type Guess,
  type Job,
  type Outcome,
  type Point,
  type RunLater,
  type Task,
} from '../core/job.js';
import type { Random } from '../core/random.js';
import type { Steps } from '../core/steps.js';

export interface Term {
  readonly job: Job<unknown>;
  readonly weight: bigint;
  /** Roughly what part of the work it is. */
  readonly share: number;
}

/** Counts a weighted sum of other jobs' counts. A point is a term's number, then that job's point. */
export class WeightedSum implements Job<never> {
  readonly scheme: string;
  readonly unitsPerSolution: bigint;
  private readonly terms: readonly Term[];

  constructor(terms: readonly Term[], divisor: bigint) {
    this.scheme = `(${terms.map(({ job, weight }) => `${weight} ${job.scheme}`).join(' + ')}) / ${divisor}`;
    this.unitsPerSolution = divisor;
    this.terms = terms;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    const [index, inner] = this.locate(task);
    return this.lift(index, task, this.terms[index].job.run(inner, budget));
  }

  /** The terms that have no way to use it run here, in short slices. */
  async onGpu(gpu: unknown): Promise<RunLater<never>> {
    const runs = await Promise.all(this.terms.map(({ job }) => job.onGpu?.(gpu)));
    return async (task: Task, budget: Budget): Promise<Outcome<never>> => {
      const [index, inner] = this.locate(task);
      const run = runs[index];
      if (run) return this.lift(index, task, await run(inner, budget));
      await new Promise((resume) => setTimeout(resume));
      return this.run(task, { ...budget, ms: Math.min(budget.ms, 10) });
    };
  }

  *divide(pieces: number): Steps<Point[]> {
    const cuts: Point[] = [];
    for (const [index, { job }] of this.terms.entries()) {
      if (index > 0) cuts.push([index]);
      for (const point of job.divide ? yield* job.divide(pieces) : []) cuts.push([index, ...point]);
    }
    return cuts;
  }

  private locate({ from: [index = 0, ...from], to }: Task): [index: number, inner: Task] {
    if (index >= this.terms.length) throw misplacedError();
    return [index, { from, to: to?.[0] === index ? to.slice(1) : null }];
  }

  private lift(index: number, task: Task, outcome: Outcome<unknown>): Outcome<never> {
    const term = this.terms[index];
    const outer = (point: Point | null): Point | null => point && [index, ...point];
    const nextTerm =
      index + 1 < this.terms.length && comparePoints([index + 1], task.to) < 0 ? [index + 1] : null;
    return {
      reached: outcome.isDetour ? task.from : (outer(outcome.reached) ?? nextTerm),
      isDetour: outcome.isDetour,
      cut: outer(outcome.cut),
      count: outcome.count * term.weight,
      solutions: [],
      nodes: outcome.nodes,
      share: outcome.share * term.share,
    };
  }

  *guess(random: Random): Steps<Guess> {
    const sum: Guess = { nodes: 0, solutions: 0 };
    for (const { job, weight } of this.terms) {
      const guess = job.guess ? yield* job.guess(random) : { nodes: 0, solutions: 0 };
      sum.nodes += guess.nodes;
      sum.solutions += (guess.solutions * Number(weight)) / Number(this.unitsPerSolution);
    }
    return sum;
  }
}
