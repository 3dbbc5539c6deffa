import { boundOf, type Fact, grown } from './facts.js';

// The causes of a change. One that is 0 or more is a clause, and the rest say who can explain the `detail`.
export const DECISION = -1;
export const DIFFERENCE = -2;
export const SUM = -3;
export const VALUE_LITERAL = -4;
/** A failure whose reason was given with it. */
export const GIVEN = -5;
export const SHARED = -6;
/** Propagator k is the cause `FIRST_PROPAGATOR - k`. */
export const FIRST_PROPAGATOR = -7;

export const NO_ENTRY = -1;
/** All assumptions are made at this one level, so that a restart or a backjump seldom has to make them again. */
export const ASSUMPTION_LEVEL = 1;

// What must hear of a change to a view.
export const IN_DIFFERENCES = 1;
export const IN_SUMS = 2;
export const HAS_VALUE_LITERALS = 4;
export const IS_VALUE_LITERAL = 8;
export const IN_PROPAGATORS = 16;

/** Every view's lower bound, and each change to one since the root, in order, with its cause. */
export class Trail {
  variables = 0;
  /** By view. */
  lows: Float64Array = new Float64Array(0);
  rootLows: Float64Array = new Float64Array(0);
  latest: Int32Array = new Int32Array(0);
  roles: Uint8Array = new Uint8Array(0);
  /** By entry. A change that failed is left just past the end, so that it can be explained like any other. */
  views: Int32Array = new Int32Array(256);
  befores: Float64Array = new Float64Array(256);
  afters: Float64Array = new Float64Array(256);
  /** The same view's entry before this one. */
  previous: Int32Array = new Int32Array(256);
  causes: Int32Array = new Int32Array(256);
  details: Int32Array = new Int32Array(256);
  levels: Int32Array = new Int32Array(256);
  size = 0;
  level = 0;
  /** The first entry of each level. */
  readonly levelStarts: number[] = [0];
  hasFailed = false;
  /** A literal that is always true. To fail outright is to raise its negation. */
  truth = 0;
  /** A measure of time that is the same on every machine. */
  work = 0;

  addVariable(min: number, max: number): number {
    const view = 2 * this.variables;
    if (view === this.lows.length) {
      this.lows = grown(this.lows, 64);
      this.rootLows = grown(this.rootLows, 64);
      this.latest = grown(this.latest, 64, NO_ENTRY);
      this.roles = grown(this.roles, 64);
    }
    this.lows[view] = this.rootLows[view] = min;
    this.lows[view + 1] = this.rootLows[view + 1] = 0 - max;
    return this.variables++;
  }

  isTrue(literal: number): boolean {
    return this.lows[literal] >= boundOf(literal);
  }

  holds([view, bound]: Fact): boolean {
    return this.lows[view] >= bound;
  }

  /** The greatest value of a view less its least. */
  span(view: number): number {
    return -this.lows[view ^ 1] - this.lows[view];
  }

  /** Each variable's least value. */
  values(): Float64Array {
    const values = new Float64Array(this.variables);
    for (let variable = 0; variable < values.length; variable++)
      values[variable] = this.lows[2 * variable] + 0;
    return values;
  }

  /** Makes a fact true, or fails and returns false. */
  raise(view: number, bound: number, cause: number, detail: number): boolean {
    const { lows } = this;
    if (bound <= lows[view]) return true;
    const entry = this.size;
    if (entry === this.views.length) this.grow();
    this.views[entry] = view;
    this.befores[entry] = lows[view];
    this.afters[entry] = bound;
    this.previous[entry] = this.latest[view];
    this.causes[entry] = cause;
    this.details[entry] = detail;
    this.levels[entry] = this.level;
    if (bound + lows[view ^ 1] > 0) {
      this.hasFailed = true;
      return false;
    }
    lows[view] = bound;
    this.latest[view] = entry;
    this.size = entry + 1;
    return true;
  }

  raiseLiteral(literal: number, cause: number, detail: number): boolean {
    return this.raise(literal, boundOf(literal), cause, detail);
  }

  fail(cause: number, detail: number): boolean {
    return this.raiseLiteral(this.truth ^ 1, cause, detail);
  }

  /** A view's bound just before an entry. */
  lowBefore(view: number, entry: number): number {
    let low = this.lows[view];
    for (let later = this.latest[view]; later >= entry; later = this.previous[later])
      low = this.befores[later];
    return low;
  }

  /** The entry that made a fact true. It must be true, and not at the root. */
  entryOf(view: number, bound: number): number {
    let entry = this.latest[view];
    while (this.befores[entry] >= bound) entry = this.previous[entry];
    return entry;
  }

  openLevel(): void {
    this.levelStarts[++this.level] = this.size;
  }

  /** What holds at the root holds for good, and needs no reasons. */
  forgetRootEntries(): void {
    for (let entry = 0; entry < this.size; entry++) {
      const view = this.views[entry];
      this.rootLows[view] = this.lows[view];
      this.latest[view] = NO_ENTRY;
    }
    this.size = 0;
  }

  private grow(): void {
    this.views = grown(this.views, 0);
    this.befores = grown(this.befores, 0);
    this.afters = grown(this.afters, 0);
    this.previous = grown(this.previous, 0);
    this.causes = grown(this.causes, 0);
    this.details = grown(this.details, 0);
    this.levels = grown(this.levels, 0);
  }
}
