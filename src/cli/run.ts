import { constants } from 'node:os';
import type { AsyncOptions, Progress } from '../async/index.js';
import type { Result } from '../core/result.js';
import { Output, Status, tell, toJson } from './output.js';
import type { Subject } from './problem-command.js';
import { ProgressLine } from './progress.js';

/** The options that every verb takes. */
export interface SharedFlags {
  limit?: bigint;
  timeout?: number;
  maxNodes?: number;
  seed?: number;
  threads?: number | 'auto';
  stats?: boolean;
  json?: boolean;
}

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** After a signal, how long a slow reader may hold up the exit. */
const SIGNAL_GRACE_MS = 100;

/** One run of the command: its signals, its two output streams and its exit status. */
export class Run {
  readonly subject: Subject;
  readonly flags: SharedFlags;
  private readonly interruption = new AbortController();
  private readonly progress = new ProgressLine();
  private readonly output: Output;
  private hasPrintedSolution = false;

  constructor(subject: Subject, flags: SharedFlags) {
    this.subject = subject;
    this.flags = flags;
    this.output = new Output(this.interruption.signal, (): void => {
      if (process.stdout.isTTY) this.progress.clear();
    });
    for (const signal of SIGNALS) process.once(signal, (): void => this.interrupt(signal));
  }

  get options(): AsyncOptions {
    const { limit, timeout, maxNodes, seed, threads } = this.flags;
    const onProgress = (progress: Progress): void => this.progress.show(progress);
    return { limit, timeout, maxNodes, seed, threads, signal: this.interruption.signal, onProgress };
  }

  print(text: string): void {
    this.output.write(text);
  }

  /** Returns a promise only when the reader is behind, so that a long listing need not wait on each solution. */
  printSolution(solution: unknown): Promise<void> | undefined {
    const { render, separator = '' } = this.subject;
    const text = this.flags.json ? `${toJson(solution)}\n` : render(solution);
    if (this.hasPrintedSolution && !this.flags.json) this.output.write(separator);
    this.hasPrintedSolution = true;
    if (typeof text !== 'string') return this.printPieces(text);
    return this.output.write(text) ? undefined : this.output.drain();
  }

  /** Says what there is to say on standard error, and sets the exit status. `partial` describes a partial answer. */
  conclude(result: Result<unknown>, partial: string, status: number = Status.answered): void {
    this.progress.clear();
    this.output.flush();
    for (const note of result.notes) tell(note);
    const { stoppedBy, stats } = result;
    if (stoppedBy !== null && stoppedBy !== 'limit') {
      const cause = {
        timeout: '--timeout',
        maxNodes: '--max-nodes',
        signal: this.interruption.signal.reason,
      }[stoppedBy];
      tell(`stopped by ${cause}, so the answer is partial: ${partial}`);
    }
    if (this.flags.stats) {
      const [nodes, solutions] = [stats.nodes, stats.solutions].map((amount: number): string =>
        amount.toLocaleString('en-US'),
      );
      tell(`${nodes} nodes, ${solutions} solutions, ${stats.elapsedMs.toFixed(1)} ms`);
    }
    process.exitCode ??= stoppedBy === 'timeout' || stoppedBy === 'maxNodes' ? Status.partial : status;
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

  private interrupt(signal: (typeof SIGNALS)[number]): void {
    process.exitCode = 128 + constants.signals[signal];
    this.interruption.abort(signal);
    setTimeout((): never => process.exit(), SIGNAL_GRACE_MS).unref();
  }
}
