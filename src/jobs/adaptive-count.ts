import type { Budget, Guess, Job, Outcome, Point, Task } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Random } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { KeyedCount } from './keyed-count.js';

/** No key is made before this many nodes, and no trial is shorter. */
const LEAST_TRIAL = 2000;
/** A trial takes this part of the nodes so far. After one that fails, the next waits until they have grown so many times. */
const [TRIAL_SHARE, WAIT_FACTOR, LEAST_WAIT] = [1 / 400, 7, 2_000_000];
/** Keys pay if they save so many nodes for each that is searched. */
const LEAST_SAVING = 0.5;

/**
 * Counts a tree with keys while they pay, and without them otherwise. The two forms of the tree have the same nodes, so
 * either can go on from where the other stopped.
 */
export class AdaptiveCount<Solution> implements Job<Solution> {
  readonly scheme: string;
  private readonly plain: Walk<Solution>;
  private readonly keyed: KeyedCount<Solution>;
  private current: Walk<Solution>;
  private nodes = 0;
  /** The nodes at the start of the present turn and at its end, and what the keys had saved by its start. */
  private turn = { start: 0, end: LEAST_TRIAL, saved: 0 };

  constructor(tree: Tree<Solution>, keyedTree: Tree<Solution>, question: Question) {
    this.current = this.plain = new Walk(tree, question);
    this.keyed = new KeyedCount(keyedTree, question);
    this.keyed.isIsolated = true;
    this.scheme = this.plain.scheme;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const outcome = this.current.run(task, {
      ...budget,
      nodes: Math.min(budget.nodes, this.turn.end - this.nodes),
    });
    this.nodes += outcome.nodes;
    if (this.nodes >= this.turn.end) this.startTurn();
    return outcome;
  }

  divide(pieces: number): Steps<Point[]> {
    return this.plain.divide(pieces);
  }

  guess(random: Random): Steps<Guess> {
    return this.plain.guess(random);
  }

  doubt(): string | undefined {
    return this.current === this.keyed ? this.keyed.doubt() : undefined;
  }

  private startTurn(): void {
    const { keyed, plain, nodes, turn } = this;
    const pays = keyed.saved - turn.saved >= LEAST_SAVING * (nodes - turn.start);
    const trial = Math.ceil(Math.max(LEAST_TRIAL, nodes * TRIAL_SHARE));
    const next = this.current === plain || pays ? keyed : plain;
    const length =
      next === plain
        ? Math.max(WAIT_FACTOR * nodes, LEAST_WAIT)
        : pays
          ? Math.max(trial, Math.ceil(nodes / 4))
          : trial;
    this.current = next;
    this.turn = { start: nodes, end: nodes + length, saved: keyed.saved };
  }
}
