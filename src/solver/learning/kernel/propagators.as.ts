// The driver holds the propagators. This is their queue, and the domains as they and the branchers see them.
import { ASSUMPTION_LEVEL, FIRST_PROPAGATOR, NO_LITERAL } from './codes';
import { runPropagator } from './host.as';
import { List } from './lists.as';
import { mostBackoff } from './parameters.as';
import {
  addRole,
  entries,
  fail,
  hasFailed,
  IN_PROPAGATORS,
  IS_VALUE_LITERAL,
  isTrue,
  level,
  lows,
  raise,
  raiseLiteral,
  span,
  views,
} from './trail.as';
import { isRemoved, literalFor, meanings, skipHoles, tables } from './value-literals.as';

// What happened to a domain, numbered as in the queue of enumeration.
const HOLES = 0;
const BOUNDS = 1;
const FIXED = 2;

@unmanaged
export class Propagator {
  /** A redundant one sits out more turns each time that it finds nothing. */
  backoff: f64 = 0;
  skipped: f64 = 0;
  /** It binds only while this literal is true. */
  condition: i32 = 0;
  variables: i32 = 0;
  isRedundant: bool = false;
  isCostly: bool = false;
  isWaiting: bool = false;
}

@unmanaged
class Subscription {
  propagator: i32 = 0;
  change: i32 = 0;
}

@unmanaged
class Queue {
  readonly waiting: List<i32> = new List<i32>();
  taken: i32 = 0;

  get isEmpty(): bool {
    return this.taken === this.waiting.length;
  }

  take(): i32 {
    const index = this.waiting[this.taken++];
    propagators[index].isWaiting = false;
    if (this.isEmpty) this.taken = this.waiting.length = 0;
    return index;
  }
}

export const propagators = new List<Propagator>();
/** By variable. Those that wait for the slightest change come first. */
export const subscriptions = new List<List<Subscription>>();
/** By variable, its group, and by group, a flag that is raised when one of its variables changes, either way. */
export const groups = new List<i32>();
export const touched = new List<u8>();
const cheap = new Queue();
const costly = new Queue();
/** The cause of the changes that the driver makes. */
let cause: i32 = 0;

function enqueue(index: i32): void {
  const propagator = propagators[index];
  propagator.isWaiting = true;
  (propagator.isCostly ? costly : cheap).waiting.push(index);
}

export function addPropagator(condition: i32, variables: i32, isCostly: bool, isRedundant: bool): void {
  const propagator = propagators.append();
  propagator.condition = condition;
  propagator.variables = variables;
  propagator.isCostly = isCostly;
  propagator.isRedundant = isRedundant;
  enqueue(propagators.length - 1);
}

export function subscribe(propagator: i32, variable: i32, change: i32): void {
  const subscription = subscriptions[variable].append();
  subscription.propagator = propagator;
  subscription.change = change;
  addRole(variable, IN_PROPAGATORS);
}

export function setGroup(variable: i32, group: i32): void {
  groups[variable] = group;
  addRole(variable, IN_PROPAGATORS);
}

function notify(variable: i32, change: i32): void {
  const own = subscriptions[variable];
  for (let place = 0; place < own.length && own[place].change <= change; place++)
    if (!propagators[own[place].propagator].isWaiting) enqueue(own[place].propagator);
}

export function wake(view: i32, roles: i32): void {
  if ((roles & IN_PROPAGATORS) !== 0) notify(view >> 1, span(view) === 0 ? FIXED : BOUNDS);
  if ((roles & IS_VALUE_LITERAL) !== 0) notify(meanings[view >> 1].owner, HOLES);
}

export function touch(view: i32): void {
  touched[groups[view >> 1]] = 1;
  if ((views[view].roles & IS_VALUE_LITERAL) !== 0) touched[groups[meanings[view >> 1].owner]] = 1;
}

export function hasWaitingPropagator(): bool {
  return !cheap.isEmpty || !costly.isEmpty;
}

export function clearWaitingPropagators(): void {
  while (!cheap.isEmpty) cheap.take();
  while (!costly.isEmpty) costly.take();
}

export function runNextPropagator(): bool {
  const index = (cheap.isEmpty ? costly : cheap).take();
  const propagator = propagators[index];
  const size = entries.length;
  if (!isTrue(propagator.condition)) return true;
  if (level > ASSUMPTION_LEVEL && ++propagator.skipped <= propagator.backoff) return true;
  cause = FIRST_PROPAGATOR - index;
  const holds = runPropagator(index) && !hasFailed;
  propagator.skipped = 0;
  if (!holds) propagator.backoff = 0;
  else if (entries.length > size) propagator.backoff /= 2;
  else if (propagator.isRedundant) propagator.backoff = min(mostBackoff, propagator.backoff + 1);
  return holds;
}

/** A propagator may go on after a failure, which must stay as it was recorded. */
export function narrow(view: i32, bound: f64, detail: i32): bool {
  return !hasFailed && raise(view, bound, cause, detail) && skipHoles(view);
}

/** For a value between the bounds. */
export function remove(variable: i32, value: f64, detail: i32): bool {
  const literal = literalFor(variable, value);
  return (
    literal === NO_LITERAL || isTrue(literal ^ 1) || (!hasFailed && raiseLiteral(literal ^ 1, cause, detail))
  );
}

export function reject(detail: i32): void {
  if (!hasFailed) fail(cause, detail);
}

export function sizeOf(variable: i32): f64 {
  const most = 0 - lows[2 * variable + 1];
  let size = span(2 * variable) + 1;
  if (tables[variable].size > 0)
    for (let value = lows[2 * variable] + 1; value < most; value++) if (isRemoved(variable, value)) size--;
  return size;
}

/** The least value above this one, or Infinity. */
export function valueAfter(variable: i32, value: f64): f64 {
  const most = 0 - lows[2 * variable + 1];
  let next = max(value + 1, lows[2 * variable]);
  while (next < most && isRemoved(variable, next)) next++;
  return next > most ? Infinity : next;
}
