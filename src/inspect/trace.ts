import { requireArity } from '../core/arguments.js';
import type { Cursor } from '../core/cursor.js';
import { EVERYTHING, type Outcome } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Result, StopReason } from '../core/result.js';
import { narrowed } from '../verbs/narrowing.js';
import { readQuestion, type Verb } from '../verbs/options.js';
import { type Problem, requireTree } from '../verbs/problem.js';
import { Search } from '../verbs/search.js';
import { type Observer, TracedSpace, type TraceEvent } from './traced-space.js';
import { WATCH_OPTION_NAMES, WatchedWalk, type WatchOptions } from './watch.js';

export type { TraceEvent };

/** The key of the page's own option. */
export const OBSERVER: unique symbol = Symbol('observer');

export interface TraceOptions extends WatchOptions {
  /** @internal */
  readonly [OBSERVER]?: Observer;
}

export const TRACE: Verb = { name: 'trace', optionNames: WATCH_OPTION_NAMES, wants: 'solutions' };

/** A lazy iterator of events that shows the fields of a result. `value` is the number of solutions. */
export interface Trace<Solution> extends IterableIterator<TraceEvent<Solution>, undefined>, Result<bigint> {}

/** A search that takes one step at a time, and gathers its events. */
export class TraceSearch<Solution> extends Search<Solution, Result<bigint>> {
  private readonly events: TraceEvent<Solution>[];
  protected override readonly canResume = false;
  private cursor: Cursor<Solution> | undefined;
  private solved = 0n;

  constructor(problem: Tree<Solution>, question: Question, options: TraceOptions) {
    requireTree(problem);
    const tree = problem.traced?.(Boolean(options.optimize)) ?? problem;
    const sink = {
      events: [],
      hasCost: tree.goal !== undefined,
      observer: options[OBSERVER],
      onDeadRoot: (reason: string): void => {
        if (options[OBSERVER]) options[OBSERVER].onDeadRoot(reason);
        else this.note(`there is nothing to try, because ${reason}`);
      },
    };
    super(
      tree,
      question,
      new WatchedWalk(tree, question, options, (space, plain) => new TracedSpace(space, plain, sink)),
    );
    this.events = sink.events;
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

/**
 * Streams every step of the search, lazily: each child entered or pruned, each solution, each step back.
 *
 * @example
 * const [first] = trace(queens(4));
 * first; // { type: 'enter', depth: 1, label: 'row 0, column 0' }
 */
export function trace<Solution>(problem: Problem<Solution>, options: TraceOptions = {}): Trace<Solution> {
  requireArity('trace', 2, arguments);
  const search = new TraceSearch(narrowed(problem, options), readQuestion(TRACE, options), options);
  function* events(): Generator<TraceEvent<Solution>, undefined> {
    for (const event of search.stream((result) => Object.assign(traced, result))) if (event) yield event;
  }
  const traced: Trace<Solution> = Object.assign(events(), search.answer(undefined));
  return traced;
}
