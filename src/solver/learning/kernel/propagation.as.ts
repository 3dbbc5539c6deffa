// All the constraints propagate through one trail, and explain its entries on demand.
import { explainClause, propagateClauses } from './clauses.as';
import {
  DECISION,
  DIFFERENCE,
  FAILED,
  FIRST_PROPAGATOR,
  GIVEN,
  PAUSED,
  SETTLED,
  SHARED,
  SUM,
  VALUE_LITERAL,
} from './codes';
import { savePhase } from './decisions.as';
import { explainDifference, propagateDifferences } from './differences.as';
import { Fact, pushFact } from './facts.as';
import { explainEntry, hasImpossibleCycle } from './host.as';
import { List } from './lists.as';
import {
  clearWaitingPropagators,
  hasWaitingPropagator,
  propagators,
  runNextPropagator,
  touch,
  wake,
} from './propagators.as';
import {
  clearWaitingSums,
  countRise,
  explainSum,
  hasWaitingSum,
  propagateNextSum,
  termsBehind,
  uncountRise,
} from './sums.as';
import {
  entries,
  fail,
  forgetRootEntries,
  given,
  HAS_VALUE_LITERALS,
  hasFailed,
  IN_DIFFERENCES,
  IN_PROPAGATORS,
  IN_SUMS,
  IS_VALUE_LITERAL,
  level,
  levelStarts,
  lows,
  pauseAt,
  resumeLevel,
  span,
  spend,
  views,
  work,
} from './trail.as';
import { explainValue, followBound, followLiteral } from './value-literals.as';

/** A view that spans so much is wide: it has no value literals. */
const LEAST_WIDE_SPAN: f64 = 4096;

/** `explain` adds to these. */
export const reason = new List<Fact>();
export let backtracks: f64 = 0;
/** The first entry that has not been propagated. */
let head: i32 = 0;
/** Past this entry, propagation is most likely moving wide bounds a step at a time. It is 0 between runs. */
let creepsAt: i32 = 0;
let skipsWideBounds: bool = false;
let hasEverSkipped: bool = false;

function revisit(view: i32): bool {
  countRise(view, 0, false);
  return propagateDifferences(view);
}

function propagateEntry(entry: i32): bool {
  const view = entries[entry].view;
  const before = entries[entry].before;
  const after = entries[entry].after;
  const roles = views[view].roles;
  const isQuiet = skipsWideBounds && span(view) >= LEAST_WIDE_SPAN;
  spend(1);
  if ((roles & IN_SUMS) !== 0) countRise(view, after - before, isQuiet);
  if ((roles & HAS_VALUE_LITERALS) !== 0 && !followBound(view, before, after)) return false;
  // The other bound may have changed while wide bounds were being skipped.
  if (hasEverSkipped && span(view) === 0 && !revisit(view ^ 1)) return false;
  // A later entry for the same view will do the rest.
  if (views[view].latest !== entry) return true;
  if ((roles & IS_VALUE_LITERAL) !== 0 && !followLiteral(view)) return false;
  if (!propagateClauses(view)) return false;
  if ((roles & (IN_PROPAGATORS | IS_VALUE_LITERAL)) !== 0) {
    touch(view);
    if (!isQuiet) wake(view, roles);
  }
  return (roles & IN_DIFFERENCES) === 0 || isQuiet || propagateDifferences(view);
}

/** The reason for a cycle is every decision so far. */
function stopCreeping(): bool {
  skipsWideBounds = hasEverSkipped = true;
  if (!hasImpossibleCycle()) return true;
  given.length = 0;
  for (let entry = 0; entry < entries.length; entry++)
    if (entries[entry].cause === DECISION) pushFact(given, entries[entry].view, entries[entry].after);
  return fail(GIVEN, 0);
}

function end(propagation: i32): i32 {
  creepsAt = 0;
  skipsWideBounds = false;
  if (propagation === FAILED) {
    clearWaitingSums();
    clearWaitingPropagators();
  } else if (level === 0) {
    forgetRootEntries();
    head = 0;
  }
  return propagation;
}

/** Runs to a fixed point, cheapest constraints first. It stops short of a distant one, and leaves the rest to the search. */
export function propagate(): i32 {
  if (creepsAt === 0) creepsAt = entries.length + 20_000 + 15 * views.length;
  for (let holds = !hasFailed; holds; ) {
    if (work >= pauseAt) return PAUSED;
    if (entries.length > creepsAt && !skipsWideBounds) holds = stopCreeping();
    else if (head < entries.length) holds = propagateEntry(head++);
    else if (hasWaitingSum()) holds = propagateNextSum();
    else if (hasWaitingPropagator()) holds = runNextPropagator();
    else return end(SETTLED);
  }
  return end(FAILED);
}

/** Takes back the entries of all later levels. A mere trial takes no variable off the heap, and must leave the phases as they are. */
export function backtrack(earlier: i32, savesPhases: bool): void {
  if (earlier < level) {
    backtracks++;
    const first = levelStarts[earlier + 1];
    for (let place = entries.length - 1; place >= first; place--) {
      const entry = entries[place];
      const view = views[entry.view];
      if (savesPhases) savePhase(entry.view);
      if (place < head && (view.roles & IN_SUMS) !== 0) uncountRise(entry.view, entry.after - entry.before);
      if ((view.roles & (IN_PROPAGATORS | IS_VALUE_LITERAL)) !== 0) touch(entry.view);
      lows[entry.view] = entry.before;
      view.latest = entry.previous;
    }
    entries.length = head = first;
    end(FAILED);
  }
  resumeLevel(min(earlier, level));
}

/** Adds to `reason` some facts that were true before an entry, and that imply its view is at least `needed`. */
export function explain(place: i32, needed: f64): void {
  const entry = entries[place];
  const cause = entry.cause;
  if (cause >= 0) explainClause(cause, entry.view, reason);
  else if (cause === DIFFERENCE) explainDifference(place, needed, reason);
  else if (cause === SUM) explainSum(place, needed, reason);
  else if (cause === VALUE_LITERAL) explainValue(place, needed, reason);
  else if (cause === GIVEN)
    for (let fact = 0; fact < given.length; fact++) pushFact(reason, given[fact].view, given[fact].bound);
  else if (cause !== DECISION) explainEntry(place, needed, entry.view, entry.after, cause, entry.detail);
}

/** How many terms or variables it takes to explain an entry. A clause is ready as it is, and a decision has no reason. */
export function costOfReason(place: i32): i32 {
  const cause = entries[place].cause;
  if (cause === SUM) return termsBehind(entries[place].detail);
  if (cause <= FIRST_PROPAGATOR) return propagators[FIRST_PROPAGATOR - cause].variables;
  return cause === DECISION || cause === SHARED ? i32.MAX_VALUE : 0;
}
