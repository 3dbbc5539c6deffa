import {
  type Budget,
  comparePoints,
  EVERYTHING,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { mixText } from '../core/random.js';
import { Walk } from '../core/walk.js';

export interface Scouting<Solution> {
  /** A fresh search of the whole problem, in an order unlike the last one's. */
  attempt(index: number, budget: Budget): Job<Solution>;
  /** The nodes that the main search gets before the first attempt. */
  readonly headStart: number;
  /** The nodes that the shortest attempts get. */
  readonly nodes: number;
  /** The nodes that the main search gets for each one spent on an attempt. */
  readonly mainShare: number;
}

/** 1, 1, 2, 1, 1, 2, 4, ...: within a logarithmic factor of the best cutoffs (Luby, Sinclair and Zuckerman, 1993). */
function luby(index: number): number {
  const highest = 2 ** (31 - Math.clz32(index + 2));
  return highest === index + 2 ? highest / 2 : luby(index + 1 - highest);
}

/**
 * Restarts, for a search that one early mistake can trap for hours. The main job takes turns with short
 * attempts. Only the main job's progress is recorded, so tasks can be split and saved as ever. Turns are
 * counted in nodes, so the answer does not depend on the clock.
 */
export class Scouted<Solution> implements Job<Solution> {
  readonly scheme: string;
  readonly recall: Job<Solution>['recall'];
  private readonly main: Job<Solution>;
  private readonly scouting: Scouting<Solution>;
  /** The main job goes first, so that a search advances however often it is resumed. */
  private mainNodes: number;
  private mainOutcome: Outcome<Solution> | undefined;
  private attempts = 0;
  private current: { job: Job<Solution>; from: Point; spent: number; allowed: number } | undefined;

  constructor(main: Job<Solution>, scouting: Scouting<Solution>) {
    this.scheme = main.scheme;
    this.recall = main.recall?.bind(main);
    this.main = main;
    this.scouting = scouting;
    this.mainNodes = Math.max(1, scouting.headStart);
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    if (this.mainNodes <= 0) return this.scout(task, budget);
    const outcome = this.main.run(task, { ...budget, nodes: Math.min(budget.nodes, this.mainNodes) });
    this.mainNodes -= outcome.nodes;
    this.mainOutcome = outcome;
    return outcome;
  }

  divide(pieces: number): Point[] {
    return this.main.divide?.(pieces) ?? [];
  }

  private scout(task: Task, budget: Budget): Outcome<Solution> {
    const { scouting } = this;
    this.current ??= {
      job: scouting.attempt(this.attempts, budget),
      from: EVERYTHING.from,
      spent: 0,
      allowed: scouting.nodes * luby(this.attempts++),
    };
    const { current } = this;
    const nodes = Math.min(budget.nodes, current.allowed - current.spent);
    const outcome = current.job.run({ from: current.from, to: null }, { ...budget, nodes });
    current.spent += outcome.nodes;
    // An attempt that ends has shown that there is nothing more to find, here or anywhere.
    if (outcome.reached === null || (outcome.solutions.length > 0 && !outcome.best)) {
      this.current = undefined;
      return { ...outcome, reached: null, cut: null, share: 0 };
    }
    current.from = outcome.reached;
    // An improvement ends the attempt: its delivery may be lost, and no later proof may rest on it.
    if (current.spent >= current.allowed || outcome.isDetour || outcome.best) {
      this.mainNodes = Math.max(1, Math.ceil(current.spent * scouting.mainShare));
      this.current = undefined;
    }
    // Another delivery of the same slice may have branched otherwise, and then this cut is no place in its tree.
    const { reached = null, cut = null } = this.mainOutcome ?? {};
    const isCutValid = comparePoints(reached, task.from) === 0 && comparePoints(cut, task.to) < 0;
    return { ...outcome, reached: task.from, cut: isCutValid ? cut : null, share: 0, isDetour: true };
  }
}

export const attemptSeed = (question: Question, index: number): number =>
  mixText(index, String(question.seed));

/** Attempts in shuffled orders, for a tree whose solutions lie about `depth` levels down. They get a sixth of the nodes. */
export function shuffledAttempts<Solution>(
  tree: Tree<Solution>,
  question: Question,
  depth: number,
): Scouting<Solution> {
  const nodes = 4 * depth + 1000;
  return {
    headStart: nodes,
    nodes,
    mainShare: 5,
    attempt: (index) => new Walk(tree, { ...question, seed: attemptSeed(question, index) }),
  };
}

export function findWithRestarts<Solution>(
  tree: Tree<Solution>,
  question: Question,
  depth: number,
): Job<Solution> | undefined {
  if (question.verb !== 'find') return undefined;
  return new Scouted(new Walk(tree, question), shuffledAttempts(tree, question, depth));
}
