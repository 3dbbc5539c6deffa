import { Cursor } from './cursor.js';
import { divide } from './divide.js';
import {
  type Budget,
  comparePoints,
  detour,
  EVERYTHING,
  type Guess,
  type Job,
  type Outcome,
  type Point,
  type Task,
} from './job.js';
import { Pacer } from './pacer.js';
import { probe } from './probe.js';
import { depthLimit, opening, type Space, type Tree } from './protocol.js';
import type { Question } from './question.js';
import type { Random } from './random.js';
import { shuffled } from './shuffle.js';
import { compiledCopiesOf } from './specialize.js';
import { runStepsFor, type Steps } from './steps.js';

/** Set-up gets this long however small the budget, so that a small problem always advances in its first slice. */
export const LEAST_SET_UP_MS = 4;

/** A listing is cut about this many solutions ahead, so that the far side need not wait long for its turn. */
const LISTING_REACH = 4096;

/** Copying a solution from this deep takes far longer than the steps by which the pacer goes. */
const DEEP = 1000;

/** The cursor counts in small integers. */
const MOST_PASSES = 2 ** 29;

const walkScheme = (treeScheme: string, { seed }: Question): string =>
  seed === undefined ? treeScheme : `${treeScheme} seed ${seed}`;

/** The default job: a cursor walks the tree. Verbs that need more override the protected methods. */
export class Walk<Solution> implements Job<Solution> {
  readonly scheme: string;
  /** Whether its cursors keep out of the shared loop, so that a brief search does not spoil what V8 has learned of a longer one. */
  isIsolated = false;
  protected readonly tree: Tree<Solution>;
  protected readonly question: Question;
  /** The last slice's cursor, and its space before any wrapping. */
  protected last: { cursor: Cursor<Solution>; space: Space<Solution> } | undefined;
  /** What the last slice left undone. A task that goes on from there needs no replay. */
  private rest: Task | undefined;
  /** A set-up that an earlier slice left unfinished. */
  private starting: { task: Task; steps: Steps<Cursor<Solution>> } | undefined;
  /** An error that is due when the search goes on from this point. */
  private failure: { error: unknown; at: Point | null } | undefined;
  /** Later notes must travel with an outcome, since this may be a worker's copy of the problem. */
  private readonly notesAtStart: number;
  private probed: { space: Space<Solution>; root: number } | undefined;

  constructor(tree: Tree<Solution>, question: Question) {
    this.scheme = walkScheme(tree.scheme, question);
    this.tree = tree;
    this.question = question;
    this.notesAtStart = tree.mayBeEndless ? 0 : (tree.notes?.length ?? 0);
  }

  run(task: Task, budget: Budget): Outcome<Solution> {
    if (this.failure && comparePoints(task.from, this.failure.at) >= 0) throw this.failure.error;
    const solutions: Solution[] = [];
    try {
      return this.walk(task, budget, solutions);
    } catch (error) {
      this.last = undefined;
      if (solutions.length === 0) throw error;
      // The solutions before a failure still hold, so walk up to the last of them again, and fail next time.
      const outcome = this.walk(task, { ...budget, ms: Infinity, solutions: solutions.length }, []);
      this.failure = { error, at: outcome.reached ?? task.to };
      return outcome;
    }
  }

  private walk(task: Task, budget: Budget, solutions: Solution[]): Outcome<Solution> {
    const pacer = new Pacer(budget.ms);
    const cursor = this.cursorFor(task, budget.ms);
    if (!cursor) return detour(task);
    const nodesBefore = cursor.nodes;
    const shareBefore = cursor.share();
    const keepsSolutions = this.question.wants !== 'totals';
    const onlyTallies = !keepsSolutions && !this.countsInBulk();
    let [singly, inBulk, wanted] = [0, 0n, budget.solutions];

    while (singly < wanted) {
      // A step enters one node at most, so this keeps to the node budget exactly.
      const steps = Math.min(pacer.allowance(cursor.steps), nodesBefore + budget.nodes - cursor.nodes);
      // The cursor counts this many solutions without halting at them. It must halt at the last one wanted.
      const passes = onlyTallies ? Math.min(wanted - singly - 1, MOST_PASSES) | 0 : 0;
      cursor.passesLeft = passes;
      const halt = cursor.advance(steps | 0);
      singly += passes - cursor.passesLeft;
      if (halt === 'done' || (halt === 'paused' && steps === 0) || (halt === 'busy' && pacer.isOverdue()))
        break;
      if (halt !== 'solution') continue;
      const bulk = this.bulk();
      if (bulk === undefined) singly++;
      else inBulk += bulk;
      if (bulk !== undefined && wanted !== Infinity) wanted -= Number(bulk);
      if (keepsSolutions) solutions.push(cursor.space.solution());
      if (cursor.depth > DEEP && pacer.isOverdue()) break;
    }

    cursor.onMilestone?.(cursor.steps);
    const reached = cursor.point();
    const share = Math.max(0, cursor.share() - shareBefore);
    const cut = reached && this.cut(cursor, share / singly);
    this.rest = reached ? { from: reached, to: task.to } : undefined;
    return {
      reached,
      isDetour: comparePoints(reached, task.from) === 0,
      cut,
      count: BigInt(singly) + inBulk,
      solutions,
      nodes: cursor.nodes - nodesBefore,
      share,
      note: this.tree.notes?.[this.notesAtStart],
    };
  }

  *guess(random: Random): Steps<Guess> {
    if (!this.probed) {
      this.abandon();
      const space = yield* opening(this.tree);
      this.probed = { space, root: space.expand(false) };
    }
    const { space, root } = this.probed;
    return yield* probe(space, root, random, depthLimit(this.tree, this.question), () =>
      this.weightOf(space),
    );
  }

  *divide(pieces: number): Steps<Point[]> {
    return yield* divide(shuffled(yield* opening(this.tree), this.question.seed), pieces);
  }

  /** A cursor at the start of the task, or undefined if getting there takes longer than `ms`. Ask again to go on. */
  cursorFor(task: Task, ms: number): Cursor<Solution> | undefined {
    const { last, rest, starting } = this;
    const continues = (earlier: Task): boolean =>
      comparePoints(task.from, earlier.from) === 0 && comparePoints(task.to, earlier.to) <= 0;
    this.rest = this.starting = undefined;
    let cursor = rest && continues(rest) ? last?.cursor : undefined;
    if (!cursor) {
      const steps = starting && continues(starting.task) ? starting.steps : this.start(task);
      const step = runStepsFor(steps, Math.max(ms, LEAST_SET_UP_MS));
      if (step.done) cursor = step.value;
      else this.starting = { task, steps };
    }
    cursor?.stopAt(task.to);
    return cursor;
  }

  private *start(task: Task): Steps<Cursor<Solution>> {
    this.abandon();
    // A tiny search is mostly set-up, so this starts no generator that it can do without.
    const space = this.tree.openInSteps ? yield* this.tree.openInSteps() : this.tree.open();
    const cursor = new Cursor(
      shuffled(this.wrap(space), this.question.seed),
      depthLimit(this.tree, this.question),
    );
    if (task !== EVERYTHING) yield* cursor.startAt(task);
    if (this.isIsolated) compiledCopiesOf(this.tree).giveCopies(cursor);
    else cursor.onMilestone = compiledCopiesOf(this.tree).follow(cursor, space);
    this.last = { cursor, space };
    return cursor;
  }

  /** Undoes the last cursor's path, in case a user's states share something that they should not. */
  abandon(): void {
    const { last } = this;
    this.last = this.rest = undefined;
    for (let depth = last?.cursor.depth ?? 0; depth > 0; depth--) last?.space.leave();
  }

  protected wrap(space: Space<Solution>): Space<Solution> {
    return space;
  }

  /** Whether `bulk` must be asked at each solution. */
  protected countsInBulk(): boolean {
    return false;
  }

  /** How many solutions the node just reported stands for, if not itself alone. */
  protected bulk(): bigint | undefined {
    return undefined;
  }

  /** The same for a probe, which walks the space unwrapped. */
  protected weightOf(_space: Space<Solution>): number {
    return 1;
  }

  private cut(cursor: Cursor<Solution>, sharePerSolution: number): Point | null {
    const staysNear = this.question.wants === 'sequence' && sharePerSolution > 0;
    return cursor.cut(staysNear ? sharePerSolution * LISTING_REACH : Infinity);
  }
}
