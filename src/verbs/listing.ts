// The iterator that `solutions` returns.

import { requireArity } from '../core/arguments.js';
import type { Cursor } from '../core/cursor.js';
import type { Task } from '../core/job.js';
import { Pacer, UNTIMED_STEPS } from '../core/pacer.js';
import type { Position, Shard } from '../core/position.js';
import type { Tree } from '../core/protocol.js';
import type { Result, Stats, StopReason } from '../core/result.js';
import type { Walk } from '../core/walk.js';
import { LIST, ListSearch } from './list.js';
import type { Options } from './options.js';
import type { Problem } from './problem.js';
import { openNow, type SearchVerb } from './search-verb.js';

/** The fields of a result, on an iterator. `value` is the number of solutions handed out. */
export abstract class ListingReport<Kind extends ListSearch<unknown>> implements Result<bigint> {
  protected readonly search: Kind;
  protected ended: Result<bigint> | undefined;

  constructor(search: Kind) {
    this.search = search;
  }

  get value(): bigint {
    return this.search.counted();
  }

  get complete(): boolean {
    return this.ended?.complete ?? false;
  }

  get stoppedBy(): StopReason | null {
    return this.ended?.stoppedBy ?? null;
  }

  get stats(): Stats {
    return this.report().stats;
  }

  get notes(): readonly string[] {
    return this.report().notes;
  }

  get shard(): Shard | undefined {
    return this.search.shard;
  }

  /** Just after the last solution handed out, even in the middle of the loop or after a `break`. */
  get position(): Position | null {
    return this.report().position;
  }

  /** Ends the listing because its reader has left, or has met an error. */
  protected abandon(): void {
    this.ended ??= this.search.answer(this.search.ending() === 'limit' ? 'limit' : null, false);
  }

  private report(): Result<bigint> {
    return this.ended ?? this.search.answer(null, false);
  }
}

/** A lazy iterator of solutions that shows the fields of a result. */
export interface Solutions<Solution> extends IterableIterator<Solution, undefined>, Result<bigint> {}

/** A listing that has no batches: its cursor stands on the solution that was last handed out. */
class CursorSearch extends ListSearch<unknown> {
  /** Walks the first open task. */
  cursor: Cursor<unknown> | undefined;
  private nodesBeforeCursor = 0;

  /** Moves the cursor to the next solution. Returns undefined once it is there, or else why the search must end. */
  seek(): StopReason | null | undefined {
    for (let pacer: Pacer | undefined; ; ) {
      const ending = this.ending();
      if (ending !== undefined) return ending;
      this.cursor ??= (this.job as Walk<unknown>).cursorFor(this.ledger.open[0].task, this.msLeft());
      if (!this.cursor) continue;
      pacer ??= new Pacer(this.msLeft());
      const halt = this.cursor.advance(
        Math.min(pacer.allowance(this.cursor.steps), this.question.maxNodes - this.ledger.nodes),
      );
      if (halt === 'solution') return undefined;
      if (halt !== 'done') continue;
      this.cursor.onMilestone?.(this.cursor.steps);
      this.ledger.open.shift();
      pacer = undefined;
      this.dropCursor();
    }
  }

  /** The position then falls back to the start of the first open task. */
  dropCursor(): void {
    this.nodesBeforeCursor += this.cursor?.nodes ?? 0;
    this.cursor = undefined;
  }

  override ending(): StopReason | null | undefined {
    this.countNodes();
    return super.ending();
  }

  override answer(stoppedBy: StopReason | null, complete?: boolean): Result<bigint> {
    this.countNodes();
    return super.answer(stoppedBy, complete);
  }

  override remaining(): Task[] {
    const tasks = this.ledger.open.map(({ task }) => task);
    if (this.cursor === undefined) return tasks;
    const from = this.cursor.point();
    return from ? [{ from, to: tasks[0].to }, ...tasks.slice(1)] : tasks.slice(1);
  }

  private countNodes(): void {
    this.ledger.nodes = this.nodesBeforeCursor + (this.cursor?.nodes ?? 0);
  }
}

const LIST_BY_CURSOR: SearchVerb<CursorSearch> = {
  ...LIST,
  open: (tree, question, job) => new CursorSearch(tree, question, job),
};

/** Finds one solution at a time, and does no work before it is asked to. */
class Listing<Solution> extends ListingReport<CursorSearch> implements Solutions<Solution> {
  /** How many solutions can be handed out with no limit to check. */
  private readonly unchecked =
    this.search.question.timeout === Infinity && this.search.question.maxNodes === Infinity
      ? Number(this.search.question.limit)
      : 0;

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<Solution, undefined> {
    const value = this.ended ? undefined : this.take();
    // One object literal for both cases lets V8 do without allocating it.
    return { done: this.ended !== undefined, value } as IteratorResult<Solution, undefined>;
  }

  return(): IteratorReturnResult<undefined> {
    this.abandon();
    return { done: true, value: undefined };
  }

  private take(): unknown {
    const { search } = this;
    try {
      // Where solutions are dense, the next is a step or two away, and all else would be overhead.
      if (search.delivered >= this.unchecked || search.cursor?.advance(UNTIMED_STEPS) !== 'solution') {
        const ending = search.seek();
        if (ending !== undefined) {
          this.ended = search.answer(ending);
          return undefined;
        }
      }
      const solution = (search.cursor as Cursor<unknown>).space.solution();
      search.delivered++;
      return solution;
    } catch (error) {
      // The space is in no known state.
      search.dropCursor();
      this.abandon();
      throw error;
    }
  }
}

/**
 * Lists the solutions lazily, in the problem's order. Each is a fresh value that the caller owns.
 *
 * @example
 * const page = solutions(subsets('ab'), { limit: 2 });
 * [...page]; // [[], ['a']]
 * [...solutions(subsets('ab'), { resume: page.position })]; // [['a', 'b'], ['b']]
 */
export function solutions<Solution>(problem: Problem<Solution>, options: Options = {}): Solutions<Solution> {
  requireArity('solutions', 2, arguments);
  return new Listing(openNow(LIST_BY_CURSOR, problem, options));
}

/** Makes a tree into a problem, over which `for...of` works. It takes the object over, since a copy costs more than a small search. */
export function problemFrom<Solution>(tree: Tree<Solution>): Problem<Solution> {
  const problem = tree as Problem<Solution>;
  problem[Symbol.iterator] = () => solutions(problem);
  return Object.freeze(problem);
}
