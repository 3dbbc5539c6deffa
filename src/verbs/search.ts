import { InputError, requireFunction, show } from '../core/errors.js';
import { type Budget, EVERYTHING, type Job, type Outcome, type Task } from '../core/job.js';
import { type Entry, Ledger } from '../core/ledger.js';
import { once } from '../core/once.js';
import { POSITION_FORMAT, type Position, readPosition, type Shard } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { BestResult, FindResult, Result, StopReason } from '../core/result.js';
import { scoreOf } from '../jobs/branch-and-bound.js';
import { jobFor } from '../jobs/choose.js';
import { fingerprint } from './fingerprint.js';
import { type BestOptions, isDivisible } from './options.js';

const FOREIGN_POSITION =
  "the position belongs to another search: its verb, problem, input, params, seed or module's text differs";

export function requireTree(tree: Tree<unknown>): void {
  if (tree instanceof Promise) throw new InputError('this problem is still loading: await it first');
  if (typeof tree?.open !== 'function') {
    throw new InputError(`expected a problem, such as queens(8) or problem({ ... }), not ${show(tree)}`);
  }
}

/** One question in progress: its job, its ledger and its limits. Drivers decide where slices run. */
export class Search<Solution> {
  readonly tree: Tree<Solution>;
  readonly question: Question;
  readonly job: Job<Solution>;
  readonly ledger: Ledger<Solution>;
  /** Set if this is only a part of a search. */
  readonly shard: Shard | undefined;
  /** The GPU in use. */
  adapter: string | undefined;
  onNote: ((note: string) => void) | undefined;
  private readonly division: string | undefined;
  private readonly runNotes = new Set<string>();
  private readonly fingerprint = once(() => fingerprint(this.tree, this.question.verb));
  private readonly startedAt = performance.now();
  private readonly countAtStart: bigint;

  private readonly onImprove: BestOptions<unknown>['onImprove'];

  constructor(
    tree: Tree<Solution>,
    question: Question,
    { resume, onImprove }: BestOptions<Solution>,
    job?: Job<Solution>,
  ) {
    requireTree(tree);
    requireFunction('onImprove', onImprove, true);
    this.onImprove = onImprove as BestOptions<unknown>['onImprove'];
    const position = resume === undefined || resume === null ? undefined : readPosition(resume);
    this.tree = tree;
    this.question = question;
    this.job = job ?? jobFor(tree, question, position?.scheme);
    if (position && (position.scheme !== this.job.scheme || position.fingerprint !== this.fingerprint())) {
      throw new InputError(FOREIGN_POSITION);
    }
    this.ledger = new Ledger(
      position?.tasks ?? [EVERYTHING],
      BigInt(position?.count ?? 0),
      position?.share ?? 0,
    );
    this.shard = position?.shard && { index: position.shard.index, count: position.shard.count };
    this.division = position?.division;
    this.countAtStart = this.counted();
    if (position?.best) this.recall(position.best);
  }

  /** Enters an outcome in the ledger, and passes on the news of an improvement. */
  retire(entry: Entry, outcome: Outcome<Solution>): void {
    const before = this.ledger.incumbent;
    this.ledger.retire(entry, outcome);
    const { incumbent } = this.ledger;
    if (incumbent && incumbent !== before) this.onImprove?.(incumbent.solution, this.costOf(incumbent.score));
  }

  /** Runs slices on this thread until the search has its answer or must stop. */
  finish(): StopReason | null {
    for (;;) {
      const ending = this.ending();
      if (ending !== undefined) return ending;
      const [entry] = this.ledger.open;
      this.retire(entry, this.job.run(entry.task, this.budget()));
    }
  }

  /** Adds a note to the result, and passes it on. */
  note(note: string, isToldOnce = false): void {
    if (!isToldOnce || !this.runNotes.has(note)) this.onNote?.(note);
    this.runNotes.add(note);
  }

  /** Ends `find` with a solution from an earlier run. */
  adopt(solution: Solution): void {
    this.ledger.batches.push({ task: EVERYTHING, solutions: [solution] });
    this.ledger.count = 1n;
  }

  costOf(score: number): number {
    return scoreOf(score, this.tree.goal);
  }

  elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  /** The solutions in the ledger's totals. */
  counted(): bigint {
    return this.ledger.count / (this.job.unitsPerSolution ?? 1n);
  }

  /** What the limits still allow. */
  budget(): Budget {
    const { verb, limit, timeout, maxNodes } = this.question;
    const wanted = limit === Infinity ? Infinity : Number(BigInt(limit) - this.counted());
    return {
      ms: timeout - this.elapsedMs(),
      nodes: maxNodes - this.ledger.nodes,
      solutions: verb === 'find' ? Math.min(wanted, 1) : wanted,
      scoreToBeat: this.ledger.incumbent?.score,
      pointToBeat: this.ledger.incumbent?.point,
    };
  }

  /** Why to stop now: null because the answer is final, undefined to go on. */
  ending(): StopReason | null | undefined {
    const { verb, limit } = this.question;
    const counted = this.counted();
    if (verb === 'find' && counted > 0n) return null;
    if (counted >= limit) return 'limit';
    if (this.ledger.open.length === 0) return null;
    return this.exhausted();
  }

  /** Which allowance of work has run out, if any. */
  exhausted(): 'timeout' | 'maxNodes' | undefined {
    if (this.ledger.nodes >= this.question.maxNodes) return 'maxNodes';
    return this.elapsedMs() >= this.question.timeout ? 'timeout' : undefined;
  }

  countResult(stoppedBy: StopReason | null): Result<bigint> {
    const counted = this.counted();
    const value = counted > this.question.limit ? BigInt(this.question.limit) : counted;
    return this.result(value, stoppedBy, Math.max(0, Number(value - this.countAtStart)));
  }

  findResult(stoppedBy: StopReason | null): FindResult<Solution> {
    const [batch] = this.ledger.batches;
    if (batch) return Object.assign(this.result(batch.solutions[0], null, 1), { found: true as const });
    return Object.assign(this.result(undefined, stoppedBy, 0), { found: false as const });
  }

  bestResult(stoppedBy: StopReason | null): BestResult<Solution> {
    const { incumbent, count } = this.ledger;
    if (!incumbent)
      return Object.assign(this.result(undefined, stoppedBy, 0), { found: false as const, cost: undefined });
    const cost = this.costOf(incumbent.score);
    return Object.assign(this.result(incumbent.solution, stoppedBy, Number(count)), {
      found: true as const,
      cost,
    });
  }

  result<Value>(
    value: Value,
    stoppedBy: StopReason | null,
    solutions: number,
    complete: boolean = stoppedBy === null,
    remaining: () => Task[] = () => this.ledger.remaining(),
  ): Result<Value> {
    const { shard, adapter, question, ledger } = this;
    const stats = {
      nodes: ledger.nodes,
      solutions,
      elapsedMs: this.elapsedMs(),
      ...(adapter && { adapter }),
    };
    const notes = [...(this.tree.notes ?? []), ...this.runNotes];
    const isPart = shard && shard.count > 1 && !(question.verb === 'find' && solutions > 0);
    if (isPart) notes.push(`this is shard ${shard.index}/${shard.count}, and so only a part of the answer`);
    const result = {
      value,
      complete: complete && !isPart,
      stoppedBy,
      stats,
      notes,
      position: null,
      ...(shard && { shard }),
    };
    if (result.complete || !isDivisible(question.verb)) return result;
    // A position samples the tree, and so runs the user's callbacks: only those who ask for one pay.
    let position: Position | undefined;
    return Object.defineProperty(result, 'position', {
      get: () => (position ??= this.position(remaining())),
    });
  }

  /** Finds a position's best solution again, so that it need not be taken on trust. */
  private recall({ point, score }: NonNullable<Position['best']>): void {
    const { best, solutions } = this.job.recall?.(point) ?? {};
    if (!best || !solutions || String(best.score) !== score) throw new InputError(FOREIGN_POSITION);
    this.ledger.incumbent = { score: best.score, point, solution: solutions[0] };
  }

  position(tasks: readonly Task[] = this.ledger.remaining()): Position {
    const { verb } = this.question;
    const { incumbent } = this.ledger;
    return {
      format: POSITION_FORMAT,
      scheme: this.job.scheme,
      fingerprint: this.fingerprint(),
      tasks: structuredClone(tasks),
      count: String(verb === 'count' ? this.ledger.count : 0),
      share: this.ledger.share,
      ...(incumbent && { best: { point: [...incumbent.point], score: String(incumbent.score) } }),
      ...(this.shard && { shard: { ...this.shard }, division: this.division }),
    };
  }
}
