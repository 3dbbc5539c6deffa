import {
  type Budget,
  comparePoints,
  detour,
  EVERYTHING,
  type Job,
  type JobOffer,
  type Outcome,
  offer,
  type Point,
  type Task,
} from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { mix, mixText } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { Turns } from './turns.js';

/** What one slice of an attempt came to. */
export interface AttemptOutcome<Solution>
  extends Pick<Outcome<Solution>, 'solutions' | 'nodes' | 'best' | 'wholeBound'> {
  /** `'exhausted'` proves that there is nothing more to find, and `'failed'` proves nothing. */
  readonly state: 'running' | 'failed' | 'exhausted';
}

/** A short try at the whole problem. It has no points, since its progress is never recorded. */
export type Attempt<Solution> = (budget: Budget) => AttemptOutcome<Solution>;

export interface RestartPolicy<Solution> {
  /** `index` counts the attempts, and `seed` differs for each. */
  attempt(index: number, seed: number, budget: Budget): Attempt<Solution>;
  /** The nodes that the main search gets before the first attempt. */
  readonly headStart: number;
  /** The nodes that the shortest attempts get. */
  readonly nodes: number;
  /** The nodes that the main search gets for each one spent on an attempt. */
  readonly mainShare: number;
}

/** 1, 1, 2, 1, 1, 2, 4, ...: within a logarithmic factor of the best cutoffs (Luby, Sinclair and Zuckerman, 1993). */
export function luby(index: number): number {
  const highest = 2 ** (31 - Math.clz32(index + 2));
  return highest === index + 2 ? highest / 2 : luby(index + 1 - highest);
}

/**
 * Restarts, for a search that one early mistake can trap for hours. The main job takes turns with short
 * attempts. Only the main job's progress is recorded, so tasks can be split and saved as ever. Turns are
 * counted in nodes, so the answer does not depend on the clock.
 */
export class WithRestarts<Solution> implements Job<Solution> {
  readonly scheme: string;
  readonly recall: Job<Solution>['recall'];
  private readonly main: Job<Solution>;
  private readonly policy: RestartPolicy<Solution>;
  private seed: number;
  private turns: Turns<'attempts' | 'main'> | undefined;
  private mainOutcome: Outcome<Solution> | undefined;
  private attempts = 0;
  private current: { attempt: Attempt<Solution>; spent: number; allowed: number } | undefined;

  constructor(main: Job<Solution>, policy: RestartPolicy<Solution>, { seed }: Question) {
    this.scheme = main.scheme;
    this.recall = main.recall?.bind(main);
    this.main = main;
    this.policy = policy;
    this.seed = mixText(0, String(seed));
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    this.turns ??= this.begin(task, budget);
    const { turns } = this;
    if (turns.next() === 'attempts') return this.runAttempt(task, budget, turns);
    const outcome = this.main.run(task, {
      ...budget,
      nodes: Math.min(budget.nodes, Math.ceil(turns.lead('main', 1))),
    });
    turns.charge('main', outcome.nodes, 1);
    this.mainOutcome = outcome;
    return outcome;
  }

  *divide(pieces: number): Steps<Point[]> {
    return this.main.divide ? yield* this.main.divide(pieces) : [];
  }

  /**
   * The main job goes first, so that a search advances however often it is resumed. A resumed search must not repeat its
   * earlier attempts, and must get to make some however small its budget.
   */
  private begin({ from }: Task, budget: Budget): Turns<'attempts' | 'main'> {
    const turns = new Turns<'attempts' | 'main'>();
    const headStart = Math.min(
      this.policy.headStart,
      from.length > 0 ? Math.ceil(budget.nodes / 2) : Infinity,
    );
    this.seed = from.reduce(mix, this.seed);
    turns.add('attempts', Math.max(1, headStart));
    turns.add('main');
    return turns;
  }

  private runAttempt(task: Task, budget: Budget, turns: Turns<'attempts' | 'main'>): Outcome<Solution> {
    const { policy } = this;
    this.current ??= {
      attempt: policy.attempt(this.attempts, mix(this.seed, this.attempts), budget),
      spent: 0,
      allowed: policy.nodes * luby(this.attempts++),
    };
    const { current } = this;
    const { state, solutions, nodes, best, wholeBound } = current.attempt({
      ...budget,
      nodes: Math.min(budget.nodes, current.allowed - current.spent),
    });
    const outcome = { ...detour(task), count: BigInt(solutions.length), solutions, nodes, best, wholeBound };
    current.spent += nodes;
    // An improvement ends the attempt: its delivery may be lost, and no later proof may rest on it.
    if (current.spent >= current.allowed || state !== 'running' || solutions.length > 0) {
      turns.charge('attempts', Math.max(1, current.spent), 1 / policy.mainShare);
      this.current = undefined;
    }
    if ((state === 'exhausted' && !best) || (solutions.length > 0 && !best))
      return { ...outcome, reached: null, isDetour: false };
    // Another delivery of the same slice may have branched otherwise, and then this cut is no place in its tree.
    const { reached = null, cut = null } = this.mainOutcome ?? {};
    const isCutValid = comparePoints(reached, task.from) === 0 && comparePoints(cut, task.to) < 0;
    return { ...outcome, cut: isCutValid ? cut : null };
  }
}

/** An attempt that runs a job from its start, and so proves that there is no solution if it comes to the end. */
export function completeAttempt<Solution>(job: Job<Solution>): Attempt<Solution> {
  let { from } = EVERYTHING;
  return (budget) => {
    const outcome = job.run({ from, to: null }, budget);
    from = outcome.reached ?? from;
    return { ...outcome, state: outcome.reached ? 'running' : 'exhausted' };
  };
}

/** Attempts in shuffled orders, for a tree whose solutions lie about `depth` levels down. They get a sixth of the nodes. */
export function shuffledAttempts<Solution>(
  tree: Tree<Solution>,
  question: Question,
  depth: number,
): RestartPolicy<Solution> {
  const nodes = 4 * depth + 1000;
  return {
    headStart: nodes,
    nodes,
    mainShare: 5,
    attempt: (_index, seed) => completeAttempt(new Walk(tree, { ...question, seed })),
  };
}

export function findWithRestarts<Solution>(
  tree: Tree<Solution>,
  question: Question,
  depth: number,
): JobOffer<Solution> {
  return offer(new WithRestarts(new Walk(tree, question), shuffledAttempts(tree, question, depth), question));
}
