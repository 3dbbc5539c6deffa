import type { Effort } from '../core/effort.js';
import { InputError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import type { Verb } from './options.js';

const OPTIONS_OF_LONG_SEARCHES = ['resume', 'checkpoint', 'checkpointEvery', 'shard', 'queue'];

/** Must come before the options are read, which would only say that these are unknown. */
export function refuseLongSearch({ name }: Verb, options: object): void {
  const refused = OPTIONS_OF_LONG_SEARCHES.find((option) => Object(options)[option] !== undefined);
  if (refused)
    throw new InputError(`${name} takes no ${refused}: it runs in one piece, and cannot be saved or divided`);
}

/** The limits and the result of a verb that has no tasks. */
export class SingleRun implements Effort {
  readonly tree: Tree<unknown>;
  readonly question: Question;
  nodes = 0;
  solutions = 0;
  private readonly signal: AbortSignal | undefined;
  private readonly startedAt = performance.now();

  constructor(tree: Tree<unknown>, question: Question, signal?: AbortSignal) {
    this.tree = tree;
    this.question = question;
    this.signal = signal;
  }

  elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  /** Why it must stop, if it must. */
  ending(): StopReason | undefined {
    if (this.nodes >= this.question.maxNodes) return 'maxNodes';
    if (this.question.timeout < Infinity && this.elapsedMs() >= this.question.timeout) return 'timeout';
    return this.signal?.aborted ? 'signal' : undefined;
  }

  /** With an ending of undefined, it has not ended, or its reader has left. */
  result<Value>(
    value: Value,
    ending: StopReason | null | undefined,
    notes: readonly string[] = [],
  ): Result<Value> {
    const { nodes, solutions } = this;
    const { assumption } = this.tree;
    return {
      value,
      complete: ending === null,
      stoppedBy: ending ?? null,
      stats: { nodes, solutions, elapsedMs: this.elapsedMs() },
      notes: [
        ...(this.tree.notes ?? []),
        ...(ending === 'range' && assumption ? [assumption.note] : []),
        ...notes,
      ],
      position: null,
    };
  }
}
