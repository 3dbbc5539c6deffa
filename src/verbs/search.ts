import type { Costs } from '../core/costs.js';
import { InputError } from '../core/errors.js';
import { type Budget, comparePoints, EVERYTHING, type Job, type Outcome, type Task } from '../core/job.js';
import { type Entry, Ledger } from '../core/ledger.js';
import { POSITION_FORMAT, type Position, type Shard } from '../core/position.js';
import type { Assumption, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import { runSteps, type Steps } from '../core/steps.js';
import { addTallies, type Tallies } from '../core/tallies.js';
import { fingerprintOf, hasIdentityOf, identityError, isIdentified } from './fingerprint.js';
import { continuedFingerprint, withSampledPart } from './stored-work.js';

// A result's position owns the job that stopped there, so that a search which resumes it can take over what is half done. A copy
// of the position finds that job through the problem, for as long as it lives.
const stoppedJobs = new WeakMap<Position, Job<unknown>>();
const lastStops = new WeakMap<object, WeakRef<Position>>();

export const foreignPositionError = (): Error =>
  new InputError(
    "the position belongs to another search: its verb, problem, input, identity, params, seed or module's text differs, or a file that its module uses",
  );

/** What a checkpoint keeps beside the position. */
export interface Findings<Solution> {
  /** In decimal digits, and in the job's units. */
  readonly count: string;
  readonly held?: { readonly solution: Solution } & Partial<Costs>;
}

/**
 * One question in progress: its job, its ledger and its limits. Each verb's subclass says what is totaled, when
 * the answer is final and what is saved. Drivers decide where slices run.
 */
export abstract class Search<Solution, Answer = Result<unknown>> {
  readonly tree: Tree<Solution>;
  readonly question: Question;
  readonly job: Job<Solution>;
  ledger: Ledger = new Ledger([EVERYTHING], 0);
  /** Set if this is only a part of a search. */
  shard: Shard | undefined;
  division: string | undefined;
  /** The GPU in use. */
  adapter: string | undefined;
  signal: AbortSignal | undefined;
  onNote: ((note: string) => void) | undefined;
  /** The timeout counts from here. */
  startedAt: number = performance.now();
  /** Whether results have a position. */
  protected readonly canResume: boolean = true;
  private runNotes: Set<string> | undefined;
  private tallies: Tallies | undefined;
  private fingerprint: string | undefined;
  /** The time allowed for reaching a first node, if an earlier run's timeout was too short for that. */
  private setUpMs = 0;

  constructor(tree: Tree<Solution>, question: Question, job: Job<Solution>) {
    this.tree = tree;
    this.question = question;
    this.job = job;
  }

  /** The solutions so far, as `limit` counts them. */
  abstract counted(): bigint;

  abstract answer(stoppedBy: StopReason | null): Answer;

  /** Adds what a slice of this task found to the totals. */
  protected abstract record(outcome: Outcome<Solution>, task: Task): void;

  findings(position: Position): Findings<Solution> {
    return { count: position.count };
  }

  /** What this verb adds to a report of progress. */
  progress(): { cost?: number | null; bound?: number | null } {
    return {};
  }

  /** Takes what a checkpoint holds beyond its position. */
  restore(_earlier: Findings<Solution>, _file: string): void {}

  /** Whether a runner should be given the open task at this place now. */
  wantsWorkAt(_index: number, _runners: number): boolean {
    return true;
  }

  /** Goes on from a position, which must be one of this very search. */
  *resume(position: Position): Steps<void> {
    const tree = this.subject();
    const { fingerprint } = position;
    if (position.scheme !== this.job.scheme) throw foreignPositionError();
    this.fingerprint = yield* continuedFingerprint(fingerprint, tree, this.question.verb);
    if (this.fingerprint === undefined) throw foreignPositionError();
    if (!hasIdentityOf(tree, fingerprint))
      throw isIdentified(tree)
        ? foreignPositionError()
        : identityError(tree, 'resume a position that another object made');
    this.ledger = new Ledger(position.tasks, position.share);
    this.shard = position.shard && { index: position.shard.index, count: position.shard.count };
    this.division = position.division;
    this.setUpMs = 2 * (position.stalledMs ?? 0);
  }

  /** Takes over from the job that stopped at a position, if it is still there. */
  succeed(position: Position): void {
    const last = lastStops.get(this.tree.owner ?? this.tree)?.deref();
    const isCopy = last?.fingerprint === position.fingerprint && last.scheme === position.scheme;
    const earlier = stoppedJobs.get(position) ?? (isCopy ? stoppedJobs.get(last) : undefined);
    if (earlier) this.job.succeed?.(earlier);
  }

  /** Works out the fingerprint ahead of the first position, which would otherwise do so without a pause. */
  *identify(): Steps<string> {
    this.fingerprint ??= yield* (this.shard ? withSampledPart : fingerprintOf)(
      this.subject(),
      this.question.verb,
    );
    return this.fingerprint;
  }

  retire(entry: Entry, outcome: Outcome<Solution>): void {
    const { ledger, job } = this;
    // Another runner of a portfolio may have come back first. What this one found holds all the same.
    const current = job.isPortfolio
      ? ledger.open.find(({ task }) => comparePoints(task.from, entry.task.from) === 0)
      : entry;
    if (outcome.note) this.note(outcome.note, true);
    if (outcome.tallies) {
      this.tallies ??= {};
      addTallies(this.tallies, outcome.tallies);
    }
    if (!current) ledger.nodes += outcome.nodes;
    if (!current || ledger.retire(current, outcome)) this.record(outcome, entry.task);
  }

  /** Runs slices on this thread until the search has its answer or must stop. */
  finish(): Answer {
    for (;;) {
      const ending = this.ending();
      if (ending !== undefined) return this.answer(ending);
      const [entry] = this.ledger.open;
      this.retire(entry, this.job.run(entry.task, this.budget()));
    }
  }

  /** Why to stop now: null because the answer is final, undefined to go on. Every driver asks here. */
  ending(): StopReason | null | undefined {
    if (this.hasReachedLimit()) return 'limit';
    if (this.isDone()) return null;
    if (this.isOutOfNodes()) return 'maxNodes';
    if (this.msLeft() <= 0) return 'timeout';
    return this.signal?.aborted ? 'signal' : undefined;
  }

  /** What the limits still allow. */
  budget(): Budget {
    const { limit, maxNodes } = this.question;
    return {
      ms: this.msLeft(),
      nodes: maxNodes - this.ledger.nodes,
      solutions: limit === Infinity ? Infinity : Number(BigInt(limit) - this.counted()),
    };
  }

  msLeft(): number {
    const { timeout } = this.question;
    if (timeout === Infinity) return Infinity;
    return Math.max(timeout, this.ledger.nodes === 0 && timeout > 0 ? this.setUpMs : 0) - this.elapsedMs();
  }

  elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  /** Adds a note to the result, and passes it on. */
  note(note: string, isToldOnce = false): void {
    this.runNotes ??= new Set();
    if (!isToldOnce || !this.runNotes.has(note)) this.onNote?.(note);
    this.runNotes.add(note);
  }

  /** The work that is not yet in the answer. */
  remaining(): Task[] {
    return this.ledger.remaining();
  }

  /** Whether nothing is left to do, in this shard if it is one. */
  isFinishedAt(position: Position): boolean {
    return position.tasks.length === 0;
  }

  position(): Position {
    const { ledger, shard, question } = this;
    const hasStalled = ledger.nodes === 0 && question.timeout > 0 && this.msLeft() <= 0;
    return {
      format: POSITION_FORMAT,
      scheme: this.job.scheme,
      fingerprint: runSteps(this.identify()),
      tasks: this.remaining().map(({ from, to }) => ({ from: from.slice(), to: to?.slice() ?? null })),
      count: '0',
      share: Number.isFinite(ledger.share) ? ledger.share : 0,
      ...(shard && { shard: { ...shard }, division: this.division }),
      ...(hasStalled && { stalledMs: Math.ceil(Math.max(question.timeout, this.setUpMs)) }),
    };
  }

  /** Why the answer of the finished search is not proved, if it is not. */
  doubt(): string | undefined {
    const { assumption } = this.tree;
    return assumption && !this.isCoveredBy(assumption) ? assumption.note : undefined;
  }

  private subject(): Tree<unknown> {
    return (this.job.subject as Tree<unknown> | undefined) ?? this.tree;
  }

  protected isCoveredBy(assumption: Assumption): boolean {
    return assumption.coversAllBelow(Infinity);
  }

  protected hasReachedLimit(): boolean {
    return this.counted() >= this.question.limit;
  }

  protected isDone(): boolean {
    return this.ledger.open.length === 0;
  }

  protected isOutOfNodes(): boolean {
    return this.ledger.nodes >= this.question.maxNodes;
  }

  /** Whether other shards could add to the answer. */
  protected isPart(): boolean {
    return this.shard !== undefined && this.shard.count > 1;
  }

  result<Value>(
    value: Value,
    ending: StopReason | null,
    solutions: number,
    isOver: boolean = ending === null,
  ): Result<Value> {
    const { shard, adapter, ledger } = this;
    const doubt = isOver ? this.doubt() : undefined;
    const [stoppedBy, complete] = doubt ? (['range', false] as const) : [ending, isOver];
    const stats = {
      nodes: ledger.nodes,
      solutions,
      elapsedMs: this.elapsedMs(),
      ...(adapter && { adapter }),
    };
    if (this.tallies) Object.defineProperty(stats, 'tallies', { value: this.tallies });
    const notes = [...(this.tree.notes ?? [])];
    for (const note of this.runNotes ?? []) if (!notes.includes(note)) notes.push(note);
    if (doubt) notes.push(doubt);
    if (this.isPart())
      notes.push(`this is shard ${shard?.index}/${shard?.count}, and so only a part of the answer`);
    const result = {
      value,
      complete: complete && !this.isPart(),
      stoppedBy,
      stats,
      notes,
      position: null,
      ...(shard && { shard }),
    };
    if (result.complete || doubt || !this.canResume) return result;
    // A fingerprint takes time, and may run the user's callbacks: only those who ask for a position pay.
    let position: Position | undefined;
    const get = (): Position => {
      position ??= this.position();
      if (!this.job.succeed) return position;
      stoppedJobs.set(position, this.job);
      lastStops.set(this.tree.owner ?? this.tree, new WeakRef(position));
      return position;
    };
    return Object.defineProperty(result, 'position', { get });
  }
}
