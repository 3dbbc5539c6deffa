// Runs a function given to `backtrack`: along a path of choices that is known, and then on by the first choices, as far as a leaf.
import { requireArity } from '../../core/arguments.js';
import { callbackError, SearchError, show, showPath } from '../../core/errors.js';
import type { Cutoff, Goal, Key } from '../../core/protocol.js';
import { asList } from './returns.js';
import { Segment, type Sequel } from './segment.js';

/** What a function given to `backtrack` searches with. */
export interface Choosing {
  /**
   * Returns each of the options in turn, in one run of the function each. With no options, this is a dead end. A `filter`
   * rules options out at once, which is much quicker than a `check` afterward.
   */
  choose<Option>(options: Iterable<Option>, filter?: (option: Option) => unknown): Option;
  /** Unless the condition holds, this is a dead end. The reason appears in traces. */
  check(condition: unknown, reason?: string): void;
  /** Says that no solution from here on has a more favorable cost. Only `best` and `ranked` heed it. */
  bound(total: number): void;
  /**
   * Says that all runs that come here with this value have the same future, so that only one need go on. For `best`, `spent` is the
   * cost so far. Call it just before a `choose`.
   */
  key(value: Key, spent?: number): void;
}

export interface PlainSearch {
  readonly search: (choosing: Choosing) => unknown;
  readonly cost: ((solution: never) => number) | undefined;
  readonly goal: Goal | undefined;
  /** For the playground: the line of the user's source that is running. */
  readonly currentLine: (() => number | undefined) | undefined;
}

/** The function did not do the same on two runs. */
export class ReplayError extends SearchError {
  readonly how: string;

  constructor(how: string, path: unknown[]) {
    super(
      `the function did not offer the same choices on a second run: at ${showPath(path)}, ${how}. It must not use chance or the clock, nor change anything outside itself`,
      path,
    );
    this.how = how;
  }
}

/** An endless descent must come back to the clock. Stopping at twice the depth keeps the time for a long one linear. */
const LEAST_RUN_AHEAD = 256;
const MOST_COMPARED = 16;

export const isPrimitive = (value: unknown): boolean =>
  value === null || (typeof value !== 'object' && typeof value !== 'function');

/**
 * V8 may work out where an exception was thrown, which is four times as slow in optimized code. It never optimizes a
 * function that never returns.
 */
function raise(thrown: unknown): never {
  throw thrown;
}

export class Replay {
  /** By level. Those up to `reached` are from the last run. */
  readonly segments: Segment[] = [new Segment()];
  reached = -1;
  cutoff: Cutoff | undefined = undefined;
  private readonly search: PlainSearch['search'];
  private readonly currentLine: PlainSearch['currentLine'];
  private readonly sign: number;
  private readonly choosing: Choosing;
  /** Thrown through the function to end a run. It is no `Error`, since a stack trace takes far longer than a run. */
  private readonly signal = { message: 'This ends one run of a backtrack function. Throw it on.' };
  /** The choices of this run so far, and how many of them repeat an earlier run's. */
  private level = 0;
  private known = 0;
  /** The last of those levels, which gets a closer look. It is 0 while the function must not choose. */
  private lastRepeated = 0;
  private phase: 'idle' | 'running' | 'filtering' | 'unwinding' = 'idle';
  private mistake: Error | undefined = undefined;

  constructor({ search, goal, currentLine }: PlainSearch) {
    this.currentLine = currentLine;
    this.search = search;
    this.sign = goal === 'maximize' ? -1 : 1;
    this.choosing = {
      // Most calls only repeat a choice. A dead end is thrown from here, since each frame that it unwinds takes time.
      choose: (given, filter, extra?: unknown) => {
        const { level } = this;
        if (level < this.lastRepeated && Array.isArray(given)) {
          const { taken, option, width } = this.segments[level];
          if (given.length === width && given[taken] === option) {
            this.level = level + 1;
            return option as never;
          }
        }
        if (extra !== undefined) requireArity('choose', 2, [given, filter, extra]);
        const option = this.choose(given, filter as (option: unknown) => unknown);
        return option === this.signal ? raise(option) : (option as never);
      },
      check: (condition, reason, extra?: unknown) => {
        if (extra !== undefined) requireArity('check', 2, [condition, reason, extra]);
        if (typeof reason === 'boolean')
          throw new TypeError('check takes one condition and a reason: join conditions with &&');
        if ((condition !== true || this.phase !== 'running') && !this.holds(condition, reason))
          raise(this.signal);
      },
      bound: (total, ...extra: unknown[]) => {
        if (extra.length > 0) requireArity('bound', 1, [total, ...extra]);
        this.bound(total);
      },
      key: (value, spent, extra?: unknown) => {
        if (extra !== undefined) requireArity('key', 2, [value, spent, extra]);
        if (this.phase !== 'running') this.outOfTurn();
        if (this.level >= this.known) this.segments[this.level].setKey(value, spent);
      },
    };
  }

  /** Repeats the choices that are taken at the first `known` levels, and records all that comes after them. */
  run(known: number): void {
    const { search } = this;
    this.level = 0;
    this.known = known;
    this.lastRepeated = known - 1;
    this.begin(known);
    this.phase = 'running';
    let value: unknown;
    let sequel: Sequel = 'returns';
    try {
      value = search(this.choosing);
    } catch (thrown) {
      value = thrown;
      sequel = 'throws';
    }
    const wasStopped = (this.phase as string) === 'unwinding';
    this.phase = 'idle';
    this.lastRepeated = 0;
    if (!wasStopped) this.end(sequel, value);
    else if (this.mistake) throw this.takeMistake();
    else if (value !== this.signal || sequel === 'returns') throw this.swallowed();
  }

  /** The choices that lead to a level. */
  path(level: number): unknown[] {
    return this.segments.slice(0, level).map(({ option }) => option);
  }

  private begin(level: number): void {
    if (level === this.segments.length) this.segments.push(new Segment());
    const segment = this.segments[level];
    segment.sequel = 'unknown';
    segment.key = undefined;
    segment.floor = level === 0 ? -Infinity : this.segments[level - 1].floor;
    this.reached = level;
  }

  private end(sequel: Sequel, value: unknown): void {
    const { level } = this;
    if (level < this.known) {
      if (sequel === 'throws') throw callbackError('the function', this.path(level), value);
      throw this.differs('it returned where it chose before');
    }
    const segment = this.segments[level];
    segment.sequel = sequel;
    segment.value = sequel === 'throws' ? callbackError('the function', this.path(level), value) : value;
    if (!(value instanceof Promise) || sequel === 'throws') return;
    value.catch(() => {});
    throw new SearchError(
      'the function returned a promise: it cannot be async, since the search does not wait for it',
      this.path(level),
    );
  }

  /** Returns the option, or the signal if the run must end. */
  private choose(given: Iterable<unknown>, filter: ((option: unknown) => unknown) | undefined): unknown {
    if (this.phase !== 'running') this.outOfTurn();
    const options = Array.isArray(given) ? given : this.listOf(given);
    const segment = this.segments[this.level];
    if (this.level >= this.known) return this.chooseAfresh(segment, options, filter);
    const option = options[segment.taken];
    if (options.length !== segment.width || option !== segment.option)
      this.compare(segment, options, segment.taken);
    // A closer look at every level would multiply the time, and each level is the last one in some run.
    if (this.level === this.lastRepeated) {
      for (let index = Math.min(options.length, MOST_COMPARED) - 1; index >= 0; index--)
        if (options[index] !== segment.options[index]) this.compare(segment, options, index);
      if (filter !== undefined && !filter(option))
        this.stop(this.differs(`its filter now refuses ${show(option)}`));
    }
    this.level++;
    return option;
  }

  private chooseAfresh(
    segment: Segment,
    options: readonly unknown[],
    filter: ((option: unknown) => unknown) | undefined,
  ): unknown {
    const { level } = this;
    let first = -1;
    this.phase = 'filtering';
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      const verdict = filter === undefined || filter(option);
      const isAllowed = verdict === true || (verdict !== false && this.verdictOf(verdict, 'a filter'));
      segment.options[index] = option;
      segment.isAllowed[index] = isAllowed;
      if (isAllowed && first < 0) first = index;
    }
    this.phase = 'running';
    segment.sequel = 'chooses';
    segment.line = this.currentLine?.();
    segment.width = options.length;
    segment.taken = first;
    if (first < 0 || level >= 2 * this.known + LEAST_RUN_AHEAD) return this.unwind();
    segment.option = options[first];
    this.begin(++this.level);
    return options[first];
  }

  /** Options that are objects may be made afresh in each run, and changed by it, so only their order can be compared. */
  private compare(segment: Segment, options: readonly unknown[], index: number): void {
    const [now, before] = [options[index], segment.options[index]];
    const isAlike =
      options.length === segment.width &&
      (isPrimitive(now) || isPrimitive(before)
        ? Object.is(now, before)
        : index !== segment.taken || segment.options.lastIndexOf(now, segment.width - 1) < 0);
    if (isAlike) return;
    const earlier = show(segment.options.slice(0, segment.width));
    this.stop(this.differs(`it offered ${earlier} before, and ${show(options)} now`));
  }

  private holds(condition: unknown, reason: string | undefined): boolean {
    if (this.phase !== 'running') this.outOfTurn();
    if (condition && this.verdictOf(condition, "check's condition")) return true;
    if (this.level < this.known) this.stop(this.differs('a check failed that held before'));
    const segment = this.segments[this.level];
    segment.sequel = 'fails';
    segment.line = this.currentLine?.();
    segment.value = reason;
    this.unwind();
    return false;
  }

  private bound(total: number): void {
    if (this.phase !== 'running') this.outOfTurn();
    if (typeof total !== 'number' || Number.isNaN(total))
      throw new TypeError(`bound takes a number, not ${show(total)}`);
    if (this.level < this.known) return;
    const segment = this.segments[this.level];
    segment.floor = Math.max(segment.floor, this.sign * total);
    if (this.cutoff !== undefined && segment.floor >= this.cutoff.incumbent.score) this.stop();
  }

  /** Both of these would always count as true. */
  private verdictOf(value: unknown, owner: string): boolean {
    if (typeof value !== 'function' && !(value instanceof Promise)) return Boolean(value);
    throw new TypeError(
      `${owner} must give true or false, not a ${value instanceof Promise ? 'promise' : 'function'}`,
    );
  }

  private listOf(given: Iterable<unknown>): unknown[] {
    if (typeof given?.[Symbol.iterator] === 'function') return asList(given);
    throw new TypeError(`choose takes a list of options, not ${show(given)}`);
  }

  /** Returns the signal, which the caller must throw. */
  private unwind(): unknown {
    this.phase = 'unwinding';
    this.lastRepeated = 0;
    return this.signal;
  }

  /** Ends the run. A mistake is kept apart, so that the function cannot hide it by catching. */
  private stop(mistake?: Error): never {
    this.mistake ??= mistake;
    raise(this.unwind());
  }

  private outOfTurn(): never {
    if (this.phase === 'unwinding') this.stop(this.swallowed());
    if (this.phase === 'filtering')
      throw new TypeError('a filter cannot call choose, check or bound: let it return false');
    throw new SearchError(
      'choose, check and bound work only while the function runs: not after an await, nor in what it returns',
      [],
    );
  }

  private takeMistake(): Error | undefined {
    const { mistake } = this;
    this.mistake = undefined;
    return mistake;
  }

  private swallowed(): Error {
    const path = this.path(this.level);
    return new SearchError(
      `the function caught the signal that ends a dead end, at ${showPath(path)}: call choose, check and bound outside any try, or throw on what you catch`,
      path,
    );
  }

  private differs(how: string): Error {
    return new ReplayError(how, this.path(this.level));
  }
}
