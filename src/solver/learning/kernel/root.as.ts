// Adding variables and clauses, which happens at the root.
import { keptEnds } from './analysis.as';
import { addClause, watchesByView } from './clauses.as';
import { DECISION } from './codes';
import { edgesByCondition, edgesByTail } from './differences.as';
import { Fact, pushFact } from './facts.as';
import { List } from './lists.as';
import { groups, subscriptions } from './propagators.as';
import { usesByView } from './sums.as';
import { addView, lows, raise, views } from './trail.as';
import { meanings, tables } from './value-literals.as';

/** The clause that is being written, and by view, its place there, if it has one. */
const draft = new List<Fact>();
const draftPlaces = new List<i32>();
let isSatisfied: bool = false;

export function addVariable(least: f64, most: f64): void {
  addView(least);
  addView(0 - most);
  const count = views.length;
  watchesByView.resize(count);
  usesByView.resize(count);
  edgesByTail.resize(count);
  edgesByCondition.resize(count);
  keptEnds.resize(count);
  draftPlaces.resize(count);
  tables.resize(count >> 1);
  meanings.resize(count >> 1);
  subscriptions.resize(count >> 1);
  groups.resize(count >> 1);
}

export function addToDraft(view: i32, bound: f64): void {
  const earlier = draftPlaces[view];
  if (lows[view] >= bound) isSatisfied = true;
  // Of two facts on one view, the weaker says as much as both.
  else if (earlier < draft.length && draft[earlier].view === view)
    draft[earlier].bound = min(draft[earlier].bound, bound);
  else if (bound + lows[view ^ 1] <= 0) {
    draftPlaces[view] = draft.length;
    pushFact(draft, view, bound);
  }
}

/** Adds the draft as a clause, and empties it. Returns false if none of its facts can hold. */
export function addDraft(glue: i32): bool {
  const holds = isSatisfied || draft.length > 0;
  if (!isSatisfied && draft.length > 1) addClause(draft, glue);
  if (!isSatisfied && draft.length === 1) raise(draft[0].view, draft[0].bound, DECISION, 0);
  draft.length = 0;
  isSatisfied = false;
  return holds;
}
