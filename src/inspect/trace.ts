import { EVERYTHING } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { Relay } from '../core/relay.js';
import type { Result, StopReason } from '../core/result.js';
import { readQuestion } from '../verbs/options.js';
import { Search } from '../verbs/search.js';
import type { Problem } from '../verbs/verbs.js';
import { WatchedWalk, type WatchOptions } from './watch.js';

interface Step {
  /** How many choices lead to the node. The root is at 0, and is neither entered nor left. */
  readonly depth: number;
  /** Names the choice that leads to the node. */
  readonly label: string;
}

/** One step of a search. */
export type TraceEvent<Solution> =
  | (Step & { readonly type: 'enter' | 'prune' | 'leave' })
  | (Step & { readonly type: 'solution'; readonly solution: Solution });

/** A lazy iterator of events that shows the fields of a result. `value` is the number of solutions. */
export interface Trace<Solution> extends IterableIterator<TraceEvent<Solution>, undefined>, Result<bigint> {}

class TracedSpace<Solution> extends Relay<Solution> {
  private readonly events: TraceEvent<Solution>[];
  private readonly labels: string[] = [];

  constructor(inner: Space<Solution>, events: TraceEvent<Solution>[]) {
    super(inner);
    this.events = events;
  }

  override expand(exhaustive: boolean): number {
    const expanded = this.inner.expand(exhaustive);
    if (expanded < 0) this.events.push({ type: 'solution', ...this.here(), solution: this.inner.solution() });
    return expanded;
  }

  override enter(index: number): boolean {
    const label = this.label(index);
    const isEntered = this.inner.enter(index);
    this.events.push({ type: isEntered ? 'enter' : 'prune', depth: this.labels.length + 1, label });
    if (isEntered) this.labels.push(label);
    return isEntered;
  }

  override leave(): void {
    this.events.push({ type: 'leave', ...this.here() });
    this.labels.pop();
    this.inner.leave();
  }

  private here(): Step {
    return { depth: this.labels.length, label: this.labels.at(-1) ?? 'start' };
  }
}

export function openTrace<Solution>(
  tree: Tree<Solution>,
  question: Question,
  options: WatchOptions,
  signal?: AbortSignal,
): Trace<Solution> {
  const events: TraceEvent<Solution>[] = [];
  const walk = new WatchedWalk(tree, question, options, (space) => new TracedSpace(space, events));
  const search = new Search(tree, question, {}, walk);
  const { ledger } = search;
  const report = (stoppedBy: StopReason | null, complete: boolean): Result<bigint> =>
    search.result(ledger.count, stoppedBy, Number(ledger.count), complete);

  function* stream(): Generator<TraceEvent<Solution>, undefined> {
    let ending: StopReason | null | undefined;
    try {
      const cursor = walk.cursorFor(EVERYTHING);
      for (;;) {
        ending = signal?.aborted ? 'signal' : search.ending();
        if (ending !== undefined) return;
        const halt = cursor.advance(1);
        if (halt === 'solution') ledger.count++;
        if (halt === 'done') ledger.open.pop();
        ledger.nodes = cursor.nodes;
        yield* events.splice(0);
      }
    } catch (error) {
      yield* events.splice(0);
      throw error;
    } finally {
      Object.assign(trace, report(ending ?? null, ending === null));
    }
  }
  const trace: Trace<Solution> = Object.assign(stream(), report(null, false));
  return trace;
}

/** Streams every step of the search, lazily: each child entered or pruned, each solution, each step back. */
export function trace<Solution>(problem: Problem<Solution>, options: WatchOptions = {}): Trace<Solution> {
  return openTrace(problem, readQuestion('trace', options), options);
}
