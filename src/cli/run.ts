import { constants } from 'node:os';
import type { AsyncOptions } from '../async/index.js';
import { COMMAND } from '../async/options.js';
import { InputError } from '../core/errors.js';
import type { Result } from '../core/result.js';
import { describeTallies } from '../core/tallies.js';
import type { Options } from '../verbs/options.js';
import { Output, Status, tell, toJson } from './output.js';
import { ProgressLine } from './progress.js';
import { queueUrl } from './queue-url.js';
import { onSignal, type Signal } from './signals.js';
import type { Subject } from './subject.js';

/** The verbs' options. Each verb accepts only those that mean something to it. */
export interface SharedFlags {
  limit?: bigint;
  timeout?: number;
  maxNodes?: number;
  seed?: number;
  maxDepth?: number;
  threads?: number | 'auto';
  memoMegabytes?: number;
  probes?: number;
  draws?: number;
  target?: number;
  gap?: number;
  hint?: string;
  given?: unknown;
  without?: string[];
  optimize?: boolean;
  gpu?: boolean;
  checkpoint?: string;
  checkpointEvery?: number;
  shard?: string;
  queue?: string | boolean;
  output?: string;
  params?: string;
  stats?: boolean;
  json?: boolean;
}

/** After a signal, how long a slow reader may hold up the exit. */
const SIGNAL_GRACE_MS = 100;
/** Longer, where there is something to save or to close. */
const SAVING_GRACE_MS = 3000;

/** One run of the command: its signals, its two output streams and its exit status. */
export class Run {
  readonly subject: Subject;
  readonly flags: SharedFlags;
  /** The problem and its input, as they were typed. Only `view` asks. */
  readonly title: () => string;
  private readonly interruption = new AbortController();
  readonly progress: ProgressLine = new ProgressLine();
  private readonly output: Output;
  private readonly toldNotes = new Set<string>();
  private hasPrintedSolution = false;

  constructor(subject: Subject, flags: SharedFlags, title: () => string) {
    this.title = title;
    this.subject = subject;
    this.flags = flags;
    this.output = new Output(
      this.interruption.signal,
      Boolean(subject.mayColor && process.stdout.isTTY),
      () => {
        if (process.stdout.isTTY) this.progress.clear();
      },
    );
    onSignal((signal) => this.interrupt(signal), Boolean(subject.problem.mayBeEndless));
  }

  /** The library's options for these flags, but for progress. */
  get quietOptions(): Options & Omit<AsyncOptions, 'onProgress'> {
    const { limit, timeout, maxNodes, maxDepth, seed, threads, given, without } = this.flags;
    return {
      limit,
      timeout,
      maxNodes,
      maxDepth,
      seed,
      threads,
      given,
      without,
      signal: this.interruption.signal,
    };
  }

  get options(): Options & AsyncOptions {
    return { ...this.quietOptions, onProgress: (progress) => this.progress.show(progress) };
  }

  /** The same for the verbs whose work can be saved and spread. */
  get longOptions(): Options & AsyncOptions {
    const { gpu, checkpoint, checkpointEvery, shard, queue, memoMegabytes } = this.flags;
    if (checkpoint !== undefined && this.subject.finish)
      throw new InputError('--format dot draws all answers at the end, and so cannot be resumed');
    return {
      ...this.options,
      ...(memoMegabytes !== undefined && { memoMegabytes }),
      gpu,
      checkpoint,
      checkpointEvery,
      shard,
      queue: queue ? queueUrl(queue) : undefined,
      beforeSave: () => this.output.written(),
      onNote: (note) => {
        this.progress.clear();
        this.toldNotes.add(note);
        tell(note);
      },
      [COMMAND]: {
        render: (solution) => this.textOf(solution),
        onResume: ({ verb, finished, count }) => {
          this.hasPrintedSolution = verb === 'list' && count !== '0';
          if (!finished) tell(`resuming ${checkpoint}`);
        },
      },
    };
  }

  textOf(solution: unknown): string {
    return Array.from(this.subject.render(solution)).join('');
  }

  /** Returns a promise only when the reader is behind, so that a long listing need not wait on each line. */
  print(text: string): Promise<void> | undefined {
    return this.output.write(text) ? undefined : this.output.drain();
  }

  printSolution(solution: unknown): Promise<void> | undefined {
    const { render, separator = '' } = this.subject;
    const text = this.flags.json ? `${toJson(solution)}\n` : render(solution);
    if (this.hasPrintedSolution && !this.flags.json) this.output.write(separator);
    this.hasPrintedSolution = true;
    return typeof text === 'string' ? this.print(text) : this.printPieces(text);
  }

  async finishSolutions(): Promise<void> {
    for (const piece of this.subject.finish?.() ?? []) await this.print(piece);
  }

  /** Says what there is to say on standard error, and sets the exit status. `partial` describes a partial answer. */
  conclude(
    result: Pick<Result<unknown>, 'notes' | 'stoppedBy' | 'stats' | 'saved'>,
    partial: string,
    status: number = Status.answered,
  ): void {
    this.progress.clear();
    this.output.flush();
    for (const note of result.notes) if (!this.toldNotes.has(note)) tell(note);
    const { stoppedBy, stats } = result;
    if (stoppedBy !== null && stoppedBy !== 'limit' && stoppedBy !== 'target' && stoppedBy !== 'gap') {
      const cause = {
        timeout: '--timeout',
        maxNodes: '--max-nodes',
        memory: '--memo-megabytes',
        range: 'the range that can be searched',
        signal: this.interruption.signal.reason,
      }[stoppedBy];
      tell(`stopped by ${cause}, so the answer is partial: ${partial}`);
    }
    if (this.flags.stats) {
      const [nodes, solutions] = [stats.nodes, stats.solutions].map((amount) =>
        amount.toLocaleString('en-US'),
      );
      tell(
        `${nodes} nodes, ${solutions} solutions, ${stats.elapsedMs.toFixed(1)} ms${stats.adapter ? `, on ${stats.adapter}` : ''}`,
      );
      for (const line of describeTallies(stats.tallies)) tell(line);
    }
    if (result.saved === false) process.exitCode ??= Status.failed;
    const isCutShort = ['timeout', 'maxNodes', 'memory', 'range'].includes(String(stoppedBy));
    process.exitCode ??= isCutShort ? Status.partial : status;
  }

  private async printPieces(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      if (this.interruption.signal.aborted) return;
      this.output.write(piece);
      await this.output.drain();
      // A file takes writes without waiting, and a signal needs a turn of the event loop.
      await new Promise(setImmediate);
    }
  }

  private interrupt(signal: Signal): void {
    process.exitCode = 128 + constants.signals[signal];
    this.interruption.abort(signal);
    setTimeout(
      (): never => process.exit(),
      this.flags.checkpoint || this.flags.queue || this.flags.gpu ? SAVING_GRACE_MS : SIGNAL_GRACE_MS,
    ).unref();
  }
}
