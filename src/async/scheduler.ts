import { coreCount, lendHelpers, startThreads } from '#node';
import type { Budget } from '../core/job.js';
import type { Entry } from '../core/ledger.js';
import type { StopReason } from '../core/result.js';
import type { Search } from '../verbs/search.js';
import type { AsyncOptions } from './options.js';
import { localRunner, type Runner, type RunnerHost } from './runner.js';
import { TimeLeft } from './time-left.js';

/** A search that lasts this long repays starting threads. */
const AUTO_THREADS_AFTER_MS = 60;
/** For this long, V8's compiler makes better use of a core than another thread of a portfolio would. */
const COMPILING_MS = 600;
/** While this thread searches beside others, its slices are short, since they wait for it to give them their next. */
const SHARING_SLICE_MS = 2;
/** While a runner is idle, the others come back this many times sooner to share out what they have. */
const IDLE_SPEEDUP = 10;
const PROGRESS_EVERY_MS = 100;

/** A runner's place in one search. */
interface Seat<Solution> {
  readonly runner: Runner<Solution>;
  readonly number: number;
  /** What the other threads of a portfolio have sent since this one's last slice. */
  lemmas: readonly number[] | undefined;
}

/**
 * Hands a ledger's open tasks to runners, a slice at a time, and splits them when a runner is idle.
 * It knows nothing of the job. Work is only handed out from `dispatch`, so when nobody is asking for
 * answers, the search stands still.
 */
export class Scheduler<Solution> implements RunnerHost<Solution> {
  private readonly search: Search<Solution, unknown>;
  private readonly options: AsyncOptions;
  private readonly cluster: { readonly workers: number } | undefined;
  private readonly local: Seat<Solution>;
  /** A stack: the runner that has just returned gets its own remainder, and so keeps its place. */
  private idle: Seat<Solution>[] = [];
  /** The runners at work, each with its entry and the nodes that it may use. */
  private readonly leases = new Map<Seat<Solution>, { entry: Entry; nodes: number }>();
  /** The threads to start as runners, and those that are to help the one runner instead. */
  private readonly threadsWanted: number;
  private readonly helpersWanted: number;
  /** In a portfolio this thread goes on beside the others, or all that it has learned would be lost. */
  private readonly staysHere: boolean;
  private readonly startsThreadsAfterMs: number;
  private added = 0;
  private endThreads: (() => void) | undefined;
  private wake: (() => void) | undefined;
  private failure: { error: unknown } | undefined;
  private isClosed = false;
  private readonly timeLeft: TimeLeft;
  private lastProgressMs = 0;

  /** With a GPU or a queue, whose runners come from outside, this machine's cores join only on request. */
  constructor(
    search: Search<Solution, unknown>,
    options: AsyncOptions,
    cluster?: { readonly workers: number },
  ) {
    const hasOthers = Boolean(options.gpu) || options.queue !== undefined;
    const { threads = hasOthers ? 0 : 1 } = options;
    const count = threads === 'auto' ? coreCount() : threads;
    this.helpersWanted = search.job.takeHelpers && !hasOthers ? count - 1 : 0;
    const runners = count - this.helpersWanted;
    const mayStartHere = !hasOthers && !options.background;
    this.staysHere = mayStartHere && Boolean(search.job.isPortfolio) && runners > 1;
    const startsHere = mayStartHere && (threads === 'auto' || runners === 1 || this.staysHere);
    const takesAllCores = this.staysHere && runners >= coreCount();
    this.startsThreadsAfterMs = takesAllCores ? COMPILING_MS : startsHere ? AUTO_THREADS_AFTER_MS : 0;
    this.search = search;
    this.options = options;
    this.cluster = cluster;
    this.timeLeft = new TimeLeft(this.share());
    this.local = {
      runner: localRunner(search.job, () => !this.isClosed),
      number: 0,
      lemmas: this.staysHere ? [] : undefined,
    };
    this.threadsWanted = this.staysHere || (startsHere && runners === 1) ? runners - 1 : runners;
    if (startsHere) this.idle.push(this.local);
  }

  /** Runs until the search has its answer or must stop. */
  async finish(): Promise<StopReason | null> {
    try {
      for (;;) {
        const ending = this.search.ending();
        if (ending !== undefined) {
          this.reportProgress();
          return ending;
        }
        this.dispatch(this.search.budget());
        await this.change();
      }
    } finally {
      this.close();
    }
  }

  /** Gives work to every idle runner that there is work for, earliest tasks first. */
  dispatch(budget: Budget): void {
    const { ledger } = this.search;
    this.startThreadsIfDue();
    let nodes = budget.nodes;
    if (nodes !== Infinity) for (const lease of this.leases.values()) nodes -= lease.nodes;
    const runners = this.idle.length + this.leases.size;
    const { isPortfolio } = this.search.job;
    const leased = new Set(Array.from(this.leases.values(), ({ entry }) => entry));

    for (
      let index = 0;
      index < ledger.open.length && this.idle.length > 0 && nodes > 0;
      index += Number(!isPortfolio)
    ) {
      const seat = this.idle[this.idle.length - 1];
      let entry = ledger.open[isPortfolio ? seat.number % ledger.open.length : index];
      if (leased.has(entry) && !isPortfolio) continue;
      if (!this.search.wantsWorkAt(index, runners)) return;
      const lacksWork = ledger.open.length < runners && !isPortfolio;
      if (lacksWork) entry = ledger.split(entry);
      const allowed = Math.ceil(
        nodes / Math.min(this.idle.length, isPortfolio ? Infinity : ledger.open.length - index),
      );
      const sliceMs = seat === this.local && this.added > 0 ? SHARING_SLICE_MS : seat.runner.sliceMs;
      // Half the time left, so that the outcome is back, and can be read, before the deadline.
      const ms = Math.min(budget.ms / 2, sliceMs / (lacksWork ? IDLE_SPEEDUP : 1));
      this.idle.pop();
      this.lease(entry, seat, { ...budget, ms, nodes: allowed, seat: seat.number, lemmas: seat.lemmas });
      if (nodes !== Infinity) nodes -= allowed;
    }
  }

  /** Waits for an outcome, an abort, the deadline or the next time to report. Throws what went wrong. */
  async change(): Promise<void> {
    const { signal } = this.options;
    if (!this.failure) {
      const ms = Math.min(PROGRESS_EVERY_MS, this.search.msLeft());
      await new Promise((resolve: (value?: undefined) => void): void => {
        const wake = (): void => {
          clearTimeout(timer);
          signal?.removeEventListener('abort', wake);
          resolve();
        };
        const timer = setTimeout(wake, Math.max(1, ms));
        signal?.addEventListener('abort', wake);
        this.wake = wake;
      });
    }
    if (this.failure) throw this.failure.error;
    this.reportProgressIfDue();
  }

  addRunner(runner: Runner<Solution>): void {
    // Workers on a queue are too far apart to exchange lemmas.
    const seat = {
      runner,
      number: this.added++ + Number(this.staysHere),
      lemmas: this.cluster ? undefined : [],
    };
    this.idle = [seat, ...this.idle.filter((other) => other !== this.local || this.staysHere)];
    this.wake?.();
  }

  fail(error: unknown): void {
    if (!this.isClosed) this.failure ??= { error };
    this.wake?.();
  }

  /** Slices still running are dropped. Their tasks stay open in the ledger, so nothing is lost. */
  close(): void {
    this.isClosed = true;
    this.endThreads?.();
    this.wake?.();
  }

  reportProgressIfDue(): void {
    if (this.search.elapsedMs() - this.lastProgressMs >= PROGRESS_EVERY_MS) this.reportProgress();
  }

  reportProgress(): void {
    const { search } = this;
    const elapsedMs = search.elapsedMs();
    const share = this.share();
    const remainingMs = this.timeLeft.at(elapsedMs, share);
    this.lastProgressMs = elapsedMs;
    this.options.onProgress?.({
      share,
      nodes: search.ledger.nodes,
      solutions: search.counted(),
      elapsedMs,
      remainingMs,
      ...search.progress(),
      ...(this.cluster && { workers: this.cluster.workers }),
    });
  }

  private share(): number {
    const { ledger, shard } = this.search;
    return ledger.open.length === 0 ? 1 : Math.min(1, ledger.share * (shard?.count ?? 1));
  }

  private lease(entry: Entry, seat: Seat<Solution>, budget: Budget): void {
    this.leases.set(seat, { entry, nodes: budget.nodes });
    seat.lemmas &&= [];
    seat.runner
      .run(entry.task, budget)
      .then((outcome) => {
        if (this.isClosed) return;
        this.leases.delete(seat);
        for (const other of outcome.lemmas ? [...this.idle, ...this.leases.keys()] : [])
          other.lemmas &&= other.lemmas.concat(outcome.lemmas ?? []);
        this.search.retire(entry, outcome);
        // Outside a portfolio, once there are others, this thread only hands out work, so that none of them waits on its slice.
        if (seat !== this.local || this.added === 0 || this.staysHere) this.idle.push(seat);
        this.wake?.();
      })
      .catch((error: unknown) => this.fail(error));
  }

  private startThreadsIfDue(): void {
    const { search } = this;
    if (this.endThreads || !search.tree.recipe) return;
    if (this.threadsWanted === 0) {
      if (this.helpersWanted > 0)
        this.endThreads = lendHelpers(search.job, this.helpersWanted, (error) => this.fail(error));
      return;
    }
    const { open } = search.ledger;
    const canShare = search.job.isPortfolio || open.length > 1 || Boolean(open[0]?.cut);
    if (this.startsThreadsAfterMs > 0 && (search.elapsedMs() < this.startsThreadsAfterMs || !canShare))
      return;
    this.endThreads = startThreads(this.threadsWanted, this.helpersWanted, search, this);
  }
}
