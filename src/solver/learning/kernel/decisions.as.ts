// Turns to the variables of recent conflicts, and gives them the values that they last had, or those of a guiding solution.
import { ABSENT, addActivity, bump, dropMostActive, insert, mostActive } from './activity.as';
import { DECISION, IMPLIED, NO_LITERAL, ORDINARY } from './codes';
import { List } from './lists.as';
import { integerBump } from './parameters.as';
import { isTrue, lows, openLevel, raise, raiseLiteral, span, views } from './trail.as';
import { literalFor } from './value-literals.as';

@unmanaged
export class Preference {
  /** The value that it last had, or is first to be given. */
  phase: f64 = 0;
  /** The v of the last `x >= v`, or its negation, that took part in a conflict. */
  split: f64 = 0;
  /** 1 or -1 if the objective wants it high or low. That goes before any guide. */
  pull: i16 = 0;
  kind: i16 = 0;
}

/** By variable. */
export const preferences = new List<Preference>();
/** Values that take precedence over the phases. NaN where there is none. */
export const guide = new List<f64>();

/** For the next variable in turn. */
export function addPreference(kind: i32, score: f64): void {
  const low = lows[2 * preferences.length];
  const preference = preferences.append();
  preference.phase = low;
  preference.split = views[2 * preferences.length - 2].rootLow;
  preference.kind = i16(kind);
  addActivity(score);
}

/** Those of an objective's terms that have two values are decided first, and always tried at their least (Nadel, 2019). */
export function pull(view: i32): void {
  if (span(view) !== 1) return;
  preferences[view >> 1].pull = i16(2 * (view & 1) - 1);
  bump(view >> 1, 1);
}

export function noteConflict(view: i32, bound: f64): void {
  const preference = preferences[view >> 1];
  if (preference.kind === IMPLIED) return;
  bump(view >> 1, views[view].rootLow + views[view ^ 1].rootLow === -1 ? 1 : integerBump);
  preference.split = (view & 1) === 0 ? bound : 1 - bound;
}

/** Just before a view's bound goes back. */
export function savePhase(view: i32): void {
  if (span(view) !== 0) return;
  preferences[view >> 1].phase = lows[view & ~1];
  insert(view >> 1);
}

function wantedOf(variable: i32): f64 {
  const preference = preferences[variable];
  if (preference.pull !== 0) return f64(preference.pull) * Infinity;
  const isGuided = variable < guide.length && guide[variable] < Infinity;
  return isGuided ? guide[variable] : preference.phase;
}

const atLeast = (variable: i32, value: f64): bool => raise(2 * variable, value, DECISION, 0);
const atMost = (variable: i32, value: f64): bool => raise(2 * variable + 1, 0 - value, DECISION, 0);

/** Opens a level with the next decision. Returns false if every variable is fixed. */
export function decide(): bool {
  while (mostActive() !== ABSENT && span(2 * mostActive()) === 0) dropMostActive();
  const variable = mostActive();
  if (variable === ABSENT) return false;
  const least = lows[2 * variable];
  const most = 0 - lows[2 * variable + 1];
  const split = preferences[variable].split;
  const wanted = wantedOf(variable);
  openLevel();
  if (split > least && split <= most)
    return wanted >= split ? atLeast(variable, split) : atMost(variable, split - 1);
  if (wanted <= least || preferences[variable].kind !== ORDINARY) return atMost(variable, least);
  if (wanted >= most) return atLeast(variable, most);
  const literal = literalFor(variable, wanted);
  return literal !== NO_LITERAL && !isTrue(literal ^ 1)
    ? raiseLiteral(literal, DECISION, 0)
    : atLeast(variable, wanted);
}
