// Every view's lower bound, and each change to one since the root, in order, with its cause.
import { boundOf, Fact } from './facts.as';
import { List } from './lists.as';

export const NO_ENTRY = -1;

// What must hear of a change to a view.
export const IN_DIFFERENCES = 1;
export const IN_SUMS = 2;
export const HAS_VALUE_LITERALS = 4;
export const IS_VALUE_LITERAL = 8;
export const IN_PROPAGATORS = 16;

@unmanaged
export class Entry {
  before: f64 = 0;
  after: f64 = 0;
  /** The highest bound that the conflict under analysis needs of it. */
  needed: f64 = 0;
  view: i32 = 0;
  /** The same view's entry before this one. */
  previous: i32 = 0;
  cause: i32 = 0;
  detail: i32 = 0;
  level: i32 = 0;
  /** What that analysis knows of it. */
  state: i32 = 0;
}

@unmanaged
export class View {
  rootLow: f64 = 0;
  latest: i32 = 0;
  roles: i32 = 0;
}

/** The bounds lie apart from the rest of a view, since they are read far more often. */
export const lows = new List<f64>();
export const views = new List<View>();
/** A change that failed is left just past the end, so that it can be explained like any other. */
export const entries = new List<Entry>();
/** The first entry of each level. */
export const levelStarts = new List<i32>();
levelStarts.push(0);
/** The reason for a failure whose cause is `GIVEN`. */
export const given = new List<Fact>();
export let level: i32 = 0;
export let hasFailed: bool = false;
/** A literal that is always true. To fail outright is to raise its negation. */
export let truth: i32 = 0;
/** A measure of time that is the same on every machine. */
export let work: f64 = 0;
/** Propagation and analysis pause when the work reaches this. */
export let pauseAt: f64 = 0;

/** A step here takes about half the time of one in the driver. */
export function spend(steps: i32): void {
  work += 0.5 * f64(steps);
}

export function setWork(amount: f64): void {
  work = amount;
}

export function setPause(amount: f64): void {
  pauseAt = amount;
}

export function setTruth(literal: i32): void {
  truth = literal;
}

export function addView(low: f64): void {
  lows.push(low);
  const view = views.append();
  view.rootLow = low;
  view.latest = NO_ENTRY;
}

/** Gives a role to both views of a variable. */
export function addRole(variable: i32, role: i32): void {
  views[2 * variable].roles |= role;
  views[2 * variable + 1].roles |= role;
}

export function isTrue(literal: i32): bool {
  return lows[literal] >= boundOf(literal);
}

/** The greatest value of a view less its least. */
export function span(view: i32): f64 {
  return 0 - lows[view ^ 1] - lows[view];
}

/** Makes a fact true, or fails and returns false. */
export function raise(view: i32, bound: f64, cause: i32, detail: i32): bool {
  const low = lows.items;
  if (bound <= low[view]) return true;
  const place = entries.length;
  const entry = entries.append();
  const own = views[view];
  entry.view = view;
  entry.before = low[view];
  entry.after = bound;
  entry.previous = own.latest;
  entry.cause = cause;
  entry.detail = detail;
  entry.level = level;
  if (bound + low[view ^ 1] > 0) {
    entries.length = place;
    hasFailed = true;
    return false;
  }
  low[view] = bound;
  own.latest = place;
  return true;
}

export function raiseLiteral(literal: i32, cause: i32, detail: i32): bool {
  return isTrue(literal) || raise(literal, boundOf(literal), cause, detail);
}

export function fail(cause: i32, detail: i32): bool {
  return raiseLiteral(truth ^ 1, cause, detail);
}

/** A view's bound just before an entry. */
export function lowBefore(view: i32, entry: i32): f64 {
  let low = lows[view];
  for (let later = views[view].latest; later >= entry; later = entries[later].previous)
    low = entries[later].before;
  return low;
}

/** The entry that made a fact true. It must be true, and not at the root. */
export function entryOf(view: i32, bound: f64): i32 {
  const all = entries.items;
  let entry = views[view].latest;
  while (all[entry].before >= bound) entry = all[entry].previous;
  return entry;
}

export function openLevel(): void {
  levelStarts.resize(++level + 1);
  levelStarts[level] = entries.length;
}

/** The caller has taken back the entries of the later levels. */
export function resumeLevel(earlier: i32): void {
  level = earlier;
  hasFailed = false;
}

/** What holds at the root holds for good, and needs no reasons. */
export function forgetRootEntries(): void {
  for (let entry = 0; entry < entries.length; entry++) {
    const view = entries[entry].view;
    views[view].rootLow = lows[view];
    views[view].latest = NO_ENTRY;
  }
  entries.length = 0;
}
