// Disjunctions of facts, given and learned, with two watches each, as in MiniSat (Eén and Sörensson, 2003).
import { ORIGINAL } from './codes';
import { Fact, FactList, pushFact } from './facts.as';
import { List, Slice } from './lists.as';
import {
  firstLearnedLimit,
  glueBonus,
  learnedLimitStep,
  mostLearned,
  mostLearnedFacts,
} from './parameters.as';
import { lows, raise, spend } from './trail.as';

/** A clause's header takes the place of so many facts. */
const HEADER = 2;

/** Its facts follow it. No view comes twice among them, and the first two are watched. */
@unmanaged
export class Clause {
  size: i32 = 0;
  /** How many levels a learned clause spanned (Audemard and Simon, 2009). */
  glue: i32 = 0;
  /** The number of conflicts when it last took part in one. */
  lastUse: f32 = 0;
  /** Where the last search for a new watch ended. Going on from there keeps long clauses cheap (Gent, 2013). */
  scan: i32 = 0;

  @inline
  get facts(): Slice<Fact> {
    return changetype<Slice<Fact>>(changetype<Slice<Fact>>(this)[HEADER]);
  }

  get worth(): f64 {
    return f64(this.lastUse) + glueBonus / (f64(this.glue) * f64(this.glue));
  }
}

@unmanaged
class Watch {
  /** The bound at which the watched fact is false. */
  trigger: f64 = 0;
  /** While this other fact of the clause is true, the clause need not be read. */
  blockerBound: f64 = 0;
  blockerView: i32 = 0;
  /** Complemented if it is binary. */
  clause: i32 = 0;

  @inline
  set(trigger: f64, blockerView: i32, blockerBound: f64, clause: i32): void {
    this.trigger = trigger;
    this.blockerView = blockerView;
    this.blockerBound = blockerBound;
    this.clause = clause;
  }
}

/** A clause goes by its place here. */
export const arena = new List<Fact>();
export const watchesByView = new List<List<Watch>>();
/** The clock by which clauses age. */
export let conflicts: f64 = 0;
/** The clauses from here on came after the last reduction. */
export let firstNew: i32 = 0;
let learned: i32 = 0;
let learnedFacts: i32 = 0;
let learnedLimit: i32 = firstLearnedLimit;

export function clauseAt(place: i32): Clause {
  return changetype<Clause>(arena[place]);
}

export function clauseAfter(place: i32): i32 {
  return place + HEADER + clauseAt(place).size;
}

export function countConflict(): void {
  conflicts++;
}

function watch(fact: Fact, blocker: Fact, clause: i32): void {
  watchesByView[fact.view ^ 1].append().set(1 - fact.bound, blocker.view, blocker.bound, clause);
}

function attach(place: i32): void {
  const clause = clauseAt(place);
  const tagged = clause.size === 2 ? ~place : place;
  clause.scan = 2;
  watch(clause.facts[0], clause.facts[1], tagged);
  watch(clause.facts[1], clause.facts[0], tagged);
  if (clause.glue === ORIGINAL) return;
  learned++;
  learnedFacts += clause.size;
}

/** Stores a clause of two facts or more, and watches the first two. */
export function addClause(facts: FactList, glue: i32): i32 {
  const place = arena.length;
  arena.resize(place + HEADER + facts.length);
  const clause = clauseAt(place);
  clause.size = facts.length;
  clause.glue = glue;
  clause.lastUse = f32(conflicts);
  for (let fact = 0; fact < facts.length; fact++) clause.facts[fact].set(facts[fact].view, facts[fact].bound);
  attach(place);
  return place;
}

/** Visits the clauses that a view's bound has left with a false watch. */
export function propagateClauses(view: i32): bool {
  const low = lows.items;
  const list = watchesByView[view];
  const watches = list.items;
  const bound = low[view];
  let end = list.length;
  let place = 0;
  let work = 2 * end;
  while (place < end) {
    const own = watches[place];
    if (own.trigger > bound || low[own.blockerView] >= own.blockerBound) {
      place++;
      continue;
    }
    if (own.clause < 0) {
      if (!raise(own.blockerView, own.blockerBound, ~own.clause, 0)) break;
      place++;
      continue;
    }
    const clause = clauseAt(own.clause);
    const facts = clause.facts;
    const side = i32(facts[0].view !== (view ^ 1));
    const other = facts[1 - side];
    own.blockerView = other.view;
    own.blockerBound = other.bound;
    if (low[other.view] >= other.bound) {
      place++;
      continue;
    }
    const size = clause.size;
    const scan = clause.scan;
    let next = scan;
    while (next < size && low[facts[next].view ^ 1] + facts[next].bound > 0) next++;
    work += 4 + next - scan;
    if (next === size) {
      next = 2;
      while (next < scan && low[facts[next].view ^ 1] + facts[next].bound > 0) next++;
      work += next;
      if (next === scan) {
        if (!raise(other.view, other.bound, own.clause, 0)) break;
        place++;
        continue;
      }
    }
    clause.scan = next;
    const falseBound = facts[side].bound;
    facts[side].set(facts[next].view, facts[next].bound);
    facts[next].set(view ^ 1, falseBound);
    watch(facts[side], other, own.clause);
    const last = watches[--end];
    own.set(last.trigger, last.blockerView, last.blockerBound, last.clause);
  }
  list.length = end;
  spend(work >> 2);
  return place >= end;
}

/** A clause raises a view because all its other facts are false. */
export function explainClause(place: i32, view: i32, reason: FactList): void {
  const clause = clauseAt(place);
  const facts = clause.facts;
  let end = reason.length;
  reason.resize(end + clause.size);
  const items = reason.items;
  for (let fact = 0, size = clause.size; fact < size; fact++)
    if (facts[fact].view !== view) items[end++].set(facts[fact].view ^ 1, 1 - facts[fact].bound);
  reason.length = end;
}

export function noteUse(place: i32): void {
  clauseAt(place).lastUse = f32(conflicts);
}

/** Has the next reduction delete a learned clause. */
export function retire(place: i32): void {
  clauseAt(place).lastUse = -(2 ** 30);
}

export function isFull(): bool {
  return learned > learnedLimit || learnedFacts > mostLearnedFacts;
}

const worths = new List<f64>();
/** A reduction keeps the learned clauses that are worth more than this. It reads on from one place, and writes to the other. */
let leastWorth: f64 = 0;
let unread: i32 = 0;
let written: i32 = 0;

/** The number that has `rank` others below it (Hoare, 1961). */
function select(numbers: List<f64>, rank: i32): f64 {
  for (let first = 0, last = numbers.length - 1; first < last; ) {
    const pivot = numbers[rank];
    let left = first;
    let right = last;
    while (left <= right) {
      while (numbers[left] < pivot) left++;
      while (numbers[right] > pivot) right--;
      if (left > right) break;
      const number = numbers[left];
      numbers[left++] = numbers[right];
      numbers[right--] = number;
    }
    if (right < rank) first = left;
    if (rank < left) last = right;
  }
  return numbers[rank];
}

/** Starts to delete the less useful half of the learned clauses, and what the root has settled. The trail must be empty, and at a fixed point. */
export function beginReduction(): void {
  worths.length = 0;
  for (let place = 0; place < arena.length; place = clauseAfter(place))
    if (clauseAt(place).glue !== ORIGINAL) worths.push(clauseAt(place).worth);
  leastWorth = select(worths, worths.length >> 1);
  learnedLimit = min(mostLearned, learnedLimit + learnedLimitStep);
  for (let view = 0; view < watchesByView.length; view++) watchesByView[view].length = 0;
  unread = written = learned = learnedFacts = 0;
}

/** Goes on for so many clauses, and returns whether it is done. */
export function reduce(count: i32): bool {
  for (let left = count; left > 0 && unread < arena.length; left--) {
    const clause = clauseAt(unread);
    const facts = clause.facts;
    const size = clause.size;
    unread = clauseAfter(unread);
    let isKept = clause.glue === ORIGINAL || clause.worth > leastWorth;
    for (let fact = 0; fact < size && isKept; fact++) isKept = lows[facts[fact].view] < facts[fact].bound;
    if (!isKept) continue;
    const moved = clauseAt(written);
    moved.glue = clause.glue;
    moved.lastUse = clause.lastUse;
    moved.size = 0;
    for (let fact = 0; fact < size; fact++)
      if (lows[facts[fact].view ^ 1] + facts[fact].bound <= 0)
        moved.facts[moved.size++].set(facts[fact].view, facts[fact].bound);
    attach(written);
    written = clauseAfter(written);
  }
  if (unread < arena.length) return false;
  arena.length = firstNew = written;
  return true;
}

export function copyClause(place: i32, facts: FactList): void {
  const clause = clauseAt(place);
  for (let fact = 0; fact < clause.size; fact++)
    pushFact(facts, clause.facts[fact].view, clause.facts[fact].bound);
}
