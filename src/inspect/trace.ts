import type { Cursor } from '../core/cursor.js';
import { ForwardingSpace } from '../core/forwarding-space.js';
import { EVERYTHING, type Outcome } from '../core/job.js';
import type { Space, Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import { readQuestion, type Verb } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';
import { Search } from '../verbs/search.js';
import { WATCH_OPTION_NAMES, WatchedWalk, type WatchOptions } from './watch.js';

export const TRACE: Verb = { name: 'trace', optionNames: WATCH_OPTION_NAMES, wants: 'solutions' };

interface EventPlace {
  /** How many choices lead to the node. The root is at 0, and is neither entered nor left. */
  readonly depth: number;
  /** Names the choice that leads to the node. */
  readonly label: string;
}

/** One step of a search. */
export type TraceEvent<Solution> =
  | (EventPlace & {
      readonly type: 'enter' | 'prune' | 'leave';
      /** Why the child was pruned, where the problem says. */
      readonly reason?: string;
    })
  | (EventPlace & { readonly type: 'solution'; readonly solution: Solution });

/** A lazy iterator of events that shows the fields of a result. `value` is the number of solutions. */
export interface Trace<Solution> extends IterableIterator<TraceEvent<Solution>, undefined>, Result<bigint> {}

class TracedSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly events: TraceEvent<Solution>[];
  private readonly labels: string[] = [];
  /** Kept while the inner space is busy with a child, and so cannot name it. */
  private pendingLabel: string | undefined;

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
    this.pendingLabel ??= this.label(index);
    const label = this.pendingLabel;
    const isEntered = this.inner.enter(index);
    this.pendingLabel = undefined;
    const reason = isEntered ? undefined : this.reason();
    this.events.push({
      type: isEntered ? 'enter' : 'prune',
      depth: this.labels.length + 1,
      label,
      ...(reason && { reason }),
    });
    if (isEntered) this.labels.push(label);
    return isEntered;
  }

  override leave(): void {
    this.events.push({ type: 'leave', ...this.here() });
    this.labels.pop();
    this.inner.leave();
  }

  private here(): EventPlace {
    return { depth: this.labels.length, label: this.labels.at(-1) ?? 'start' };
  }
}

/** A search that takes one step at a time, and gathers its events. */
export class TraceSearch<Solution> extends Search<Solution, Result<bigint>> {
  private readonly events: TraceEvent<Solution>[];
  protected override readonly canResume = false;
  private cursor: Cursor<Solution> | undefined;
  private solved = 0n;

  constructor(tree: Tree<Solution>, question: Question, options: WatchOptions) {
    const events: TraceEvent<Solution>[] = [];
    super(
      tree,
      question,
      new WatchedWalk(tree, question, options, (space) => new TracedSpace(space, events)),
    );
    this.events = events;
  }

  counted(): bigint {
    return this.solved;
  }

  answer(ending: StopReason | null | undefined): Result<bigint> {
    return this.result(this.solved, ending ?? null, Number(this.solved), ending === null);
  }

  protected record({ count }: Pick<Outcome<Solution>, 'count'>): void {
    this.solved += count;
  }

  /** Yields each event, and undefined after work that gave none. Reports the result, however the stream ends. */
  *stream(onEnd: (result: Result<bigint>) => void): Generator<TraceEvent<Solution> | undefined, undefined> {
    let ending: StopReason | null | undefined;
    try {
      for (ending = this.ending(); ending === undefined; ending = this.ending()) {
        this.step();
        yield* this.events.length > 0 ? this.events.splice(0) : [undefined];
      }
    } catch (error) {
      yield* this.events.splice(0);
      throw error;
    } finally {
      onEnd(this.answer(ending));
    }
  }

  private step(): void {
    this.cursor ??= (this.job as WatchedWalk<Solution>).cursorFor(EVERYTHING, 0);
    const halt = this.cursor?.advance(1);
    if (halt === 'solution') this.record({ count: 1n });
    if (halt === 'done') this.ledger.open.pop();
    this.ledger.nodes = this.cursor?.nodes ?? 0;
  }
}

/** Streams every step of the search, lazily: each child entered or pruned, each solution, each step back. */
export function trace<Solution>(problem: Problem<Solution>, options: WatchOptions = {}): Trace<Solution> {
  const search = new TraceSearch(problem, readQuestion(TRACE, options), options);
  function* events(): Generator<TraceEvent<Solution>, undefined> {
    for (const event of search.stream((result) => Object.assign(traced, result))) if (event) yield event;
  }
  const traced: Trace<Solution> = Object.assign(events(), search.answer(undefined));
  return traced;
}
