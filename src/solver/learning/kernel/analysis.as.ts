// Turns a failure into a clause, by resolution back to the first unique implication point (Marques-Silva and Sakallah, 1999).
import { noteUse } from './clauses.as';
import { ASSUMPTION_LEVEL, DECISION } from './codes';
import { noteConflict } from './decisions.as';
import { Fact, pushFact, swapFacts } from './facts.as';
import { List } from './lists.as';
import { mostMinimizingDepth } from './parameters.as';
import { costOfReason, explain, reason } from './propagation.as';
import { forgetSumReasons, MOST_REREAD_TERMS } from './sums.as';
import { entries, entryOf, level, lows, pauseAt, spend, views, work } from './trail.as';

// The states of an entry.
const UNSEEN = 0;
const IN_CONFLICT = 1;
const REDUNDANT = 2;
const NEEDED = 3;
/** A reason that reads more terms than this costs more than a shorter clause saves. */
const MOST_MINIMIZING_COST = MOST_REREAD_TERMS;

/** The learned clause. Its first fact is the one to assert, and its second was the last to become false. */
export const learned = new List<Fact>();
export let backjumpLevel: i32 = 0;
export let glue: i32 = 0;
/** The details of the decisions that a failure among the assumptions rests on. */
export const core = new List<i32>();
/** Each analysis has a number of its own. */
export let analyses: f64 = 0;
/** By view, the place just past its latest entry in `earlier`, or 0. */
export const keptEnds = new List<i32>();
const seen = new List<i32>();
/** The conflict's entries from earlier levels. */
const earlier = new List<i32>();
/** By level, twice the number of the last analysis that had a fact there, and 1 more once the level has counted as glue. */
const levelStamps = new List<f64>();
/** The latest level among the facts that cannot all hold. */
let failedLevel: i32 = 0;
/** The entry that resolution has come back to, and how many marked ones of the failure's level lie before it. */
let reached: i32 = 0;
let open: i32 = 0;

/** Marks the entries of the facts just gathered, and counts those that are new at the failure's level. */
function markReason(): void {
  const facts = reason.items;
  spend(reason.length);
  for (let fact = 0, count = reason.length; fact < count; fact++) {
    const view = facts[fact].view;
    const bound = facts[fact].bound;
    if (bound <= views[view].rootLow) continue;
    const place = entryOf(view, bound);
    const entry = entries[place];
    if (entry.state === IN_CONFLICT) {
      if (bound > entry.needed) entry.needed = bound;
      continue;
    }
    entry.state = IN_CONFLICT;
    entry.needed = bound;
    seen.push(place);
    noteConflict(view, bound);
    if (entry.level === failedLevel) open++;
    else earlier.push(place);
  }
}

/** Starts on the trail's failure, and returns its level. Above the assumptions `learn` goes on, and otherwise `findCore`. */
export function beginAnalysis(): i32 {
  const failure = entries[entries.length];
  const opposite = lows[failure.view ^ 1];
  for (let place = 0; place < seen.length; place++) entries[seen[place]].state = UNSEEN;
  seen.length = earlier.length = reason.length = core.length = open = failedLevel = 0;
  reached = entries.length;
  analyses++;
  forgetSumReasons();
  pushFact(reason, failure.view ^ 1, opposite);
  explain(reached, 1 - opposite);
  if (failure.cause >= 0) noteUse(failure.cause);
  if (failure.cause === DECISION) core.push(failure.detail);
  for (let place = 0; place < reason.length; place++) {
    const fact = reason[place];
    if (fact.bound > views[fact.view].rootLow)
      failedLevel = max(failedLevel, entries[entryOf(fact.view, fact.bound)].level);
  }
  failedLevel = max(failedLevel, ASSUMPTION_LEVEL);
  markReason();
  return failedLevel;
}

function takeLatest(): void {
  const all = entries.items;
  let place = reached - 1;
  while (all[place].state !== IN_CONFLICT) place--;
  reached = place;
  open--;
}

/** Puts an entry's reason in its place. */
function resolve(place: i32): void {
  const entry = entries[place];
  entry.state = UNSEEN;
  reason.length = 0;
  explain(place, entry.needed);
  if (entry.cause >= 0) noteUse(entry.cause);
  markReason();
}

/** Goes on until `core` is complete, or returns false when it is time to pause. */
export function findCore(): bool {
  while (open > 0 && work < pauseAt) {
    takeLatest();
    if (entries[reached].cause === DECISION) core.push(entries[reached].detail);
    resolve(reached);
  }
  return open === 0;
}

/** Goes on until the clause is learned, or returns false when it is time to pause. */
export function learn(): bool {
  while (work < pauseAt) {
    takeLatest();
    if (open === 0) {
      writeClause();
      return true;
    }
    resolve(reached);
  }
  return false;
}

/** Whether the clause's other facts imply this one, by way of reasons (Sörensson and Biere, 2009). */
function isImplied(place: i32, needed: f64, depth: i32): bool {
  if (depth === mostMinimizingDepth || costOfReason(place) > MOST_MINIMIZING_COST) return false;
  const first = reason.length;
  explain(place, needed);
  const end = reason.length;
  let fact = first;
  for (; fact < end; fact++) {
    const view = reason[fact].view;
    const bound = reason[fact].bound;
    if (bound <= views[view].rootLow) continue;
    // Only an earlier fact may be relied on, or two facts could each be dropped for the other.
    const kept = keptEnds[view] - 1;
    if (kept >= 0 && kept < place && entries[kept].needed >= bound) continue;
    const sourcePlace = entryOf(view, bound);
    const source = entries[sourcePlace];
    if (source.state === REDUNDANT && source.needed >= bound) continue;
    if (source.state !== UNSEEN || levelStamps[source.level] < 2 * analyses) break;
    source.state = isImplied(sourcePlace, bound, depth + 1) ? REDUNDANT : NEEDED;
    source.needed = bound;
    seen.push(sourcePlace);
    if (source.state === NEEDED) break;
  }
  spend((fact - first) >> 1);
  reason.length = first;
  return fact === end;
}

function writeClause(): void {
  const point = entries[reached];
  if (levelStamps.length <= level) levelStamps.resize(level + 1);
  for (let place = 0; place < earlier.length; place++) {
    const entry = entries[earlier[place]];
    keptEnds[entry.view] = max(keptEnds[entry.view], earlier[place] + 1);
    levelStamps[entry.level] = 2 * analyses;
  }
  learned.length = backjumpLevel = 0;
  glue = 1;
  pushFact(learned, point.view ^ 1, 1 - point.needed);
  for (let place = 0; place < earlier.length; place++) {
    const entry = entries[earlier[place]];
    // A later bound on the same view implies an earlier one.
    if (keptEnds[entry.view] !== earlier[place] + 1 || entry.view === point.view) continue;
    if (isImplied(earlier[place], entry.needed, 0)) continue;
    pushFact(learned, entry.view ^ 1, 1 - entry.needed);
    if (levelStamps[entry.level] === 2 * analyses) glue++;
    levelStamps[entry.level] = 2 * analyses + 1;
    if (entry.level <= backjumpLevel) continue;
    backjumpLevel = entry.level;
    swapFacts(learned[1], learned[learned.length - 1]);
  }
  for (let place = 0; place < earlier.length; place++) keptEnds[entries[earlier[place]].view] = 0;
}
