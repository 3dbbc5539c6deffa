// The learning solver's core. An instance holds one compiled model. `../kernel.ts` lists these exports for the driver,
// and the functions here only read and write the fields that it needs.
import { scores } from './activity.as';
import { analyses, core } from './analysis.as';
import { arena, clauseAt, conflicts, copyClause, firstNew } from './clauses.as';
import { guide, preferences } from './decisions.as';
import { edges } from './differences.as';
import { FactList, pushFact } from './facts.as';
import { backtracks, explain, reason } from './propagation.as';
import { touched } from './propagators.as';
import { nodes } from './search.as';
import { sums, terms } from './sums.as';
import { entries, hasFailed, IS_VALUE_LITERAL, level, levelStarts, lows, views, work } from './trail.as';
import { meanings, tables } from './value-literals.as';

export { shareOf } from './activity.as';
export { beginAnalysis, findCore } from './analysis.as';
export { beginReduction, clauseAfter, isFull, reduce, retire } from './clauses.as';
export { addPreference, decide, pull } from './decisions.as';
export { addDifference, followAllEdges, tailOf } from './differences.as';
export { backtrack, propagate } from './propagation.as';
export {
  addPropagator,
  narrow,
  reject,
  remove,
  setGroup,
  sizeOf,
  subscribe,
  valueAfter,
} from './propagators.as';
export { addDraft, addToDraft, addVariable } from './root.as';
export { reportUpTo, search, setBudget } from './search.as';
export { addSum, addTerm } from './sums.as';
export { lowBefore, openLevel, raise, setPause, setTruth, setWork } from './trail.as';
export { addTable, literalFor, setLiteral } from './value-literals.as';

export function boundsAddress(): usize {
  return changetype<usize>(lows.items);
}
export function boundsCapacity(): i32 {
  return lows.capacity;
}
export function makeTouched(groups: i32): usize {
  touched.resize(groups);
  return changetype<usize>(touched.items);
}
export function makeGuide(variables: i32): usize {
  guide.resize(variables);
  return changetype<usize>(guide.items);
}

export function workDone(): f64 {
  return work;
}
export function nodeCount(): f64 {
  return nodes;
}
export function conflictCount(): f64 {
  return conflicts;
}
export function backtrackCount(): f64 {
  return backtracks;
}
export function analysisCount(): f64 {
  return analyses;
}

export function isFailed(): bool {
  return hasFailed;
}
export function levelCount(): i32 {
  return level;
}
export function levelStart(own: i32): i32 {
  return levelStarts[own];
}
export function rootLow(view: i32): f64 {
  return views[view].rootLow;
}
export function entryCount(): i32 {
  return entries.length;
}
export function entryView(entry: i32): i32 {
  return entries[entry].view;
}
export function entryBound(entry: i32): f64 {
  return entries[entry].after;
}
export function entryCause(entry: i32): i32 {
  return entries[entry].cause;
}

export function reasonFor(entry: i32, needed: f64): FactList {
  reason.length = 0;
  explain(entry, needed);
  return reason;
}
export function addReason(view: i32, bound: f64): void {
  pushFact(reason, view, bound);
}
export function reasonSize(): i32 {
  return reason.length;
}
export function cutReason(size: i32): void {
  reason.length = size;
}
export function factCount(facts: FactList): i32 {
  return facts.length;
}
export function factView(facts: FactList, place: i32): i32 {
  return facts[place].view;
}
export function factBound(facts: FactList, place: i32): f64 {
  return facts[place].bound;
}
export function coreSize(): i32 {
  return core.length;
}
export function coreMember(place: i32): i32 {
  return core[place];
}

export function firstNewClause(): i32 {
  return firstNew;
}
export function clausesEnd(): i32 {
  return arena.length;
}
export function clauseFacts(clause: i32): FactList {
  reason.length = 0;
  copyClause(clause, reason);
  return reason;
}
export function clauseSize(clause: i32): i32 {
  return clauseAt(clause).size;
}
export function clauseGlue(clause: i32): i32 {
  return clauseAt(clause).glue;
}
export function clauseWorth(clause: i32): f64 {
  return clauseAt(clause).worth;
}

export function sumCount(): i32 {
  return sums.length;
}
export function sumLimit(sum: i32): f64 {
  return sums[sum].limit;
}
export function sumCondition(sum: i32): i32 {
  return sums[sum].condition;
}
export function sumSize(sum: i32): i32 {
  return sums[sum].end - sums[sum].first;
}
export function termView(sum: i32, place: i32): i32 {
  return terms[sums[sum].first + place].view;
}
export function termWeight(sum: i32, place: i32): f64 {
  return terms[sums[sum].first + place].weight;
}

export function edgeCount(): i32 {
  return edges.length;
}
export function edgeGap(edge: i32): f64 {
  return edges[edge].gap;
}
export function edgeCondition(edge: i32): i32 {
  return edges[edge].condition;
}

export function hasTable(variable: i32): bool {
  return tables[variable].size > 0;
}
export function literalOwner(variable: i32): i32 {
  return (views[2 * variable].roles & IS_VALUE_LITERAL) === 0 ? -1 : meanings[variable].owner;
}
export function literalValue(variable: i32): f64 {
  return meanings[variable].value;
}

export function activityOf(variable: i32): f64 {
  return scores[variable];
}
export function phaseOf(variable: i32): f64 {
  return preferences[variable].phase;
}
export function setPhase(variable: i32, value: f64): void {
  preferences[variable].phase = value;
}
