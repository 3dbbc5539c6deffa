// Linear inequalities. Each keeps its slack up to date, and its terms are read only when the slack is less than one of them can span.
import { SUM } from './codes';
import { FactList, pushFact, pushLiteral } from './facts.as';
import { List } from './lists.as';
import {
  entries,
  entryOf,
  IN_SUMS,
  isTrue,
  lowBefore,
  lows,
  raise,
  raiseLiteral,
  span,
  spend,
  truth,
  views,
} from './trail.as';

/** A longer sum is not read again for each of its entries in one conflict. Minimizing must not ask for its reasons. */
export const MOST_REREAD_TERMS = 16;

/** Its terms add up to at most the limit, while the condition is true. */
@unmanaged
export class Sum {
  /** The limit less the least that the terms can add up to, by the entries that have been counted. */
  slack: f64 = 0;
  widest: f64 = 0;
  limit: f64 = 0;
  condition: i32 = 0;
  isWaiting: i32 = 0;
  /** Its terms lie between these, in descending order of what they could span at the start. */
  first: i32 = 0;
  end: i32 = 0;
}

@unmanaged
export class Term {
  /** Above 0. */
  weight: f64 = 0;
  span: f64 = 0;
  view: i32 = 0;
  sum: i32 = 0;
}

@unmanaged
class Use {
  /** A condition has the weight 0. */
  weight: f64 = 0;
  sum: i32 = 0;
}

export const sums = new List<Sum>();
export const terms = new List<Term>();
export const usesByView = new List<List<Use>>();
const waiting = new List<i32>();
let taken: i32 = 0;
/** Of the last reason that was given for a term of a long sum: the slack that its facts leave, and the entry that they all precede. */
let lastSum: i32 = -1;
let lastSlack: f64 = 0;
let lastEnd: i32 = 0;

function enqueue(sum: i32): void {
  waiting.push(sum);
  sums[sum].isWaiting = 1;
}

function addUse(view: i32, sum: i32, weight: f64): void {
  const use = usesByView[view].append();
  use.sum = sum;
  use.weight = weight;
  views[view].roles |= IN_SUMS;
}

/** At the root, with no entry counted yet. Its terms come next, the widest first, and no variable may come twice. */
export function addSum(limit: f64, condition: i32): void {
  const sum = sums.append();
  sum.slack = sum.limit = limit;
  sum.condition = condition;
  sum.first = sum.end = terms.length;
  if (condition !== truth) addUse(condition, sums.length - 1, 0);
  enqueue(sums.length - 1);
}

export function addTerm(view: i32, weight: f64): void {
  const sum = sums[sums.length - 1];
  const term = terms.append();
  term.view = view;
  term.weight = weight;
  term.span = weight * span(view);
  term.sum = sums.length - 1;
  sum.widest = terms[sum.first].span;
  sum.slack -= weight * views[view].rootLow;
  sum.end++;
  addUse(view, term.sum, weight);
}

/** Counts a view's rise, and unless `isQuiet`, queues the sums that may now have something to say. */
export function countRise(view: i32, rise: f64, isQuiet: bool): void {
  const all = sums.items;
  const uses = usesByView[view].items;
  const count = usesByView[view].length;
  spend(count >> 1);
  for (let place = 0; place < count; place++) {
    const sum = all[uses[place].sum];
    const slack = sum.slack - uses[place].weight * rise;
    sum.slack = slack;
    if (slack >= sum.widest || sum.isWaiting !== 0 || isQuiet) continue;
    if (slack < 0 ? !isTrue(sum.condition ^ 1) : isTrue(sum.condition)) enqueue(uses[place].sum);
  }
}

export function uncountRise(view: i32, rise: f64): void {
  const all = sums.items;
  const uses = usesByView[view].items;
  for (let place = 0, count = usesByView[view].length; place < count; place++)
    all[uses[place].sum].slack += uses[place].weight * rise;
}

export function hasWaitingSum(): bool {
  return taken < waiting.length;
}

export function clearWaitingSums(): void {
  while (taken < waiting.length) sums[waiting[taken++]].isWaiting = 0;
  taken = waiting.length = 0;
}

/** No term of the next waiting sum may rise above its least by more than the slack. */
export function propagateNextSum(): bool {
  const index = waiting[taken++];
  const sum = sums[index];
  const slack = sum.slack;
  sum.isWaiting = 0;
  if (taken === waiting.length) taken = waiting.length = 0;
  if (slack < 0) return raiseLiteral(sum.condition ^ 1, SUM, ~index);
  if (!isTrue(sum.condition)) return true;
  const low = lows.items;
  const all = terms.items;
  let place = sum.first;
  for (const end = sum.end; place < end && all[place].span > slack; place++) {
    const view = all[place].view;
    const weight = all[place].weight;
    if (weight * (0 - low[view ^ 1] - low[view]) > slack)
      raise(view ^ 1, 0 - low[view] - floor(slack / weight), SUM, place);
  }
  spend((place - sum.first) >> 2);
  return true;
}

/** An entry's detail is the term that was capped, or the complement of a sum that made its condition false. */
const sumOf = (detail: i32): i32 => (detail < 0 ? ~detail : terms[detail].sum);

export function termsBehind(detail: i32): i32 {
  const sum = sums[sumOf(detail)];
  return sum.end - sum.first;
}

/** Must come before each analysis. */
export function forgetSumReasons(): void {
  lastSum = -1;
}

/**
 * One pass over a long sum may cap thousands of terms, and an analysis meets them one after another. The facts that it was
 * given for the last are still part of its conflict, and usually cap this one too.
 */
function isExplainedAlready(term: Term, entry: i32, needed: f64): bool {
  const rootLow = views[term.view].rootLow;
  return (
    term.sum === lastSum &&
    entry >= lastEnd &&
    lowBefore(term.view, entry) === rootLow &&
    term.weight * (1 - needed - rootLow) > lastSlack
  );
}

function noteReason(sum: i32, slack: f64, reason: FactList, first: i32): void {
  lastSum = sum;
  lastSlack = slack;
  lastEnd = 0;
  for (let place = first; place < reason.length; place++) {
    const fact = reason[place];
    if (fact.bound > views[fact.view].rootLow) lastEnd = max(lastEnd, entryOf(fact.view, fact.bound) + 1);
  }
}

export function explainSum(entry: i32, needed: f64, reason: FactList): void {
  const all = terms.items;
  const own = entries[entry].detail;
  const sum = sums[sumOf(own)];
  const first = reason.length;
  if (own >= 0 && isExplainedAlready(all[own], entry, needed)) return;
  // By how much the sum would be more than just over its limit, if the fact were false.
  let excess = (own < 0 ? 0 : all[own].weight * (1 - needed)) - sum.limit - 1;
  // Until the last pass, each fact has its term in place of its view.
  for (let term = sum.end - 1; term >= sum.first; term--) {
    if (term === own) continue;
    const low = lowBefore(all[term].view, entry);
    excess += all[term].weight * low;
    if (low > views[all[term].view].rootLow) pushFact(reason, term, low);
  }
  spend((sum.end - sum.first) >> 2);
  // The excess is spent on leaving facts out, and then on weakening the rest.
  const facts = reason.items;
  let end = first;
  for (let place = first; place < reason.length; place++) {
    const term = all[facts[place].view];
    const gain = term.weight * (facts[place].bound - views[term.view].rootLow);
    if (gain <= excess) excess -= gain;
    else facts[end++].set(facts[place].view, facts[place].bound);
  }
  reason.length = end;
  for (let place = first; place < end; place++) {
    const term = all[facts[place].view];
    facts[place].view = term.view;
    if (excess < term.weight) continue;
    const steps = floor(excess / term.weight);
    facts[place].bound -= steps;
    excess -= steps * term.weight;
  }
  if (own < 0) return;
  pushLiteral(reason, sum.condition);
  if (sum.end - sum.first <= MOST_REREAD_TERMS) return;
  const term = all[own];
  noteReason(term.sum, term.weight * (1 - needed - views[term.view].rootLow) - excess - 1, reason, first);
}
