import { Cursor } from './cursor.js';
import { type Budget, comparePoints, type Job, type Outcome, type Point, type Task } from './job.js';
import type { Question } from './options.js';
import { Pacer } from './pacer.js';
import type { Tree } from './protocol.js';
import { openSeeded } from './shuffle.js';

/** A listing is cut about this many solutions ahead, so that the far side need not wait long for its turn. */
const LISTING_REACH = 4096;

/** The default job: a cursor walks the tree. */
export class Walk<Solution> implements Job<Solution> {
  readonly scheme: string;
  private readonly tree: Tree<Solution>;
  private readonly question: Question;
  /** Where the last slice stopped. A task that goes on from there needs no replay. */
  private paused: { cursor: Cursor<Solution>; rest: Task } | undefined;

  constructor(tree: Tree<Solution>, question: Question) {
    this.scheme = question.seed === undefined ? tree.scheme : `${tree.scheme} seed ${question.seed}`;
    this.tree = tree;
    this.question = question;
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    const cursor = this.cursorFor(task);
    const nodesBefore = cursor.nodes;
    const shareBefore = cursor.share();
    const pacer = new Pacer(budget.ms, cursor.steps);
    const keepsSolutions = this.question.verb !== 'count';
    const solutions: Solution[] = [];
    let count = 0;

    while (count < budget.solutions) {
      // A step enters one node at most, so this keeps to the node budget exactly.
      const steps = Math.min(pacer.allowance(cursor.steps), nodesBefore + budget.nodes - cursor.nodes);
      const halt = cursor.advance(steps);
      if (halt === 'solution') {
        count++;
        if (keepsSolutions) solutions.push(cursor.space.solution());
      } else if (halt === 'done' || steps === 0) break;
    }

    const reached = cursor.point();
    const share = Math.max(0, cursor.share() - shareBefore);
    const cut = reached && this.cut(cursor, share / count);
    this.paused = reached ? { cursor, rest: { from: reached, to: task.to } } : undefined;
    return { reached, cut, count: BigInt(count), solutions, nodes: cursor.nodes - nodesBefore, share };
  }

  cursorFor(task: Task): Cursor<Solution> {
    const { paused } = this;
    this.paused = undefined;
    if (
      paused &&
      comparePoints(task.from, paused.rest.from) === 0 &&
      comparePoints(task.to, paused.rest.to) <= 0
    ) {
      paused.cursor.stopAt(task.to);
      return paused.cursor;
    }
    return new Cursor(openSeeded(this.tree, this.question.seed), task);
  }

  private cut(cursor: Cursor<Solution>, sharePerSolution: number): Point | null {
    const staysNear = this.question.verb === 'list' && sharePerSolution > 0;
    return cursor.cut(staysNear ? sharePerSolution * LISTING_REACH : Infinity);
  }
}

/** Picks the job for a question. Given a scheme, picks the job that a saved or shared search is using. */
export function jobFor<Solution>(tree: Tree<Solution>, question: Question, scheme?: string): Job<Solution> {
  const walk = new Walk(tree, question);
  if (scheme === walk.scheme) return walk;
  const asked = scheme === undefined ? question : { ...question, limit: Infinity, maxNodes: Infinity };
  return tree.shortcut?.(asked) ?? walk;
}
