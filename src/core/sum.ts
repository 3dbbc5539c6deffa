import { InputError } from './errors.js';
import {
  type Budget,
  comparePoints,
  type Guess,
  type Job,
  type Outcome,
  type Point,
  type Steps,
  type Task,
} from './job.js';

import type { Random } from './random.js';

export interface Term {
  readonly job: Job<unknown>;
  readonly weight: bigint;
  /** Roughly what part of the work it is. */
  readonly share: number;
}

/** Counts a weighted sum of other jobs' counts. A point is a term's number, then that job's point. */
export class Sum implements Job<never> {
  readonly scheme: string;
  readonly unitsPerSolution: bigint;
  private readonly terms: readonly Term[];

  constructor(terms: readonly Term[], divisor: bigint) {
    this.scheme = `(${terms.map(({ job, weight }: Term): string => `${weight} ${job.scheme}`).join(' + ')}) / ${divisor}`;
    this.unitsPerSolution = divisor;
    this.terms = terms;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    const [index = 0, ...from] = task.from;
    const term = this.terms[index];
    if (!term) throw new InputError('the position is not a place in this problem');
    const to = task.to?.[0] === index ? task.to.slice(1) : null;
    const outcome = term.job.run({ from, to }, budget);
    const outer = (point: Point | null): Point | null => point && [index, ...point];
    const nextTerm =
      index + 1 < this.terms.length && comparePoints([index + 1], task.to) < 0 ? [index + 1] : null;
    return {
      reached: outer(outcome.reached) ?? nextTerm,
      cut: outer(outcome.cut),
      count: outcome.count * term.weight,
      solutions: [],
      nodes: outcome.nodes,
      share: outcome.share * term.share,
    };
  }

  *sample(random: Random): Steps<Guess> {
    const sum: Guess = { nodes: 0, solutions: 0 };
    for (const { job, weight } of this.terms) {
      const guess = job.sample ? yield* job.sample(random) : { nodes: 0, solutions: 0 };
      sum.nodes += guess.nodes;
      sum.solutions += (guess.solutions * Number(weight)) / Number(this.unitsPerSolution);
    }
    return sum;
  }
}
