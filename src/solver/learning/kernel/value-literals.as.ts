// Literals that say `x = v`, kept in step with the bounds of x. A variable that has any has a table with a slot for
// each of its values. A slot may be empty, and holds the false literal for a value that the variable never had.
import { NO_LITERAL, VALUE_LITERAL } from './codes';
import { FactList, pushFact, pushLiteral } from './facts.as';
import { List } from './lists.as';
import {
  addRole,
  entries,
  HAS_VALUE_LITERALS,
  IS_VALUE_LITERAL,
  isTrue,
  lowBefore,
  lows,
  raise,
  raiseLiteral,
  span,
  spend,
  truth,
} from './trail.as';

// Why a value literal, or its variable's bound, changed. A detail that is 0 or more is a literal that implied it.
const OUT_OF_BOUNDS = -1;
const ONLY_VALUE = -2;
const SKIPPED_HOLE = -3;

@unmanaged
export class Table {
  /** The value of the first slot. */
  base: f64 = 0;
  first: i32 = 0;
  /** 0 if the variable has no table. */
  size: i32 = 0;
}

/** The x and the v of a literal. */
@unmanaged
export class Meaning {
  value: f64 = 0;
  owner: i32 = 0;
}

/** By variable. */
export const tables = new List<Table>();
export const meanings = new List<Meaning>();
const slots = new List<i32>();

/** At the root. */
export function addTable(variable: i32): void {
  const table = tables[variable];
  table.first = slots.length;
  table.size = i32(span(2 * variable)) + 1;
  table.base = lows[2 * variable];
  for (let slot = 0; slot < table.size; slot++) slots.push(NO_LITERAL);
  addRole(variable, HAS_VALUE_LITERALS);
}

export function literalFor(variable: i32, value: f64): i32 {
  const table = tables[variable];
  const place = value - table.base;
  return place >= 0 && place < f64(table.size) ? slots[table.first + i32(place)] : NO_LITERAL;
}

/** The literal must be the false one, or the positive view of a variable that stands for nothing else. */
export function setLiteral(variable: i32, value: f64, literal: i32): void {
  slots[tables[variable].first + i32(value - tables[variable].base)] = literal;
  if (literal === (truth ^ 1)) return;
  meanings[literal >> 1].owner = variable;
  meanings[literal >> 1].value = value;
  addRole(literal >> 1, IS_VALUE_LITERAL);
}

/** Whether a value has a literal, and it is false. */
export function isRemoved(variable: i32, value: f64): bool {
  const literal = literalFor(variable, value);
  return literal !== NO_LITERAL && isTrue(literal ^ 1);
}

/** The variable's value when a view of it has this one. */
const valueAt = (view: i32, low: f64): f64 => ((view & 1) === 0 ? low : 0 - low);

/** Moves a bound past the values that are removed. */
export function skipHoles(view: i32): bool {
  let low = lows[view];
  while (isRemoved(view >> 1, valueAt(view, low)) && low + lows[view ^ 1] <= 0) low++;
  return low === lows[view] || raise(view, low, VALUE_LITERAL, SKIPPED_HOLE);
}

/** Follows the change of a bound from one value to another. */
export function followBound(view: i32, before: f64, after: f64): bool {
  const variable = view >> 1;
  // Entries from before the table was made may lie outside it.
  const from = max(before, after - f64(tables[variable].size));
  spend(i32(after - from) >> 2);
  for (let low = from; low < after; low++) {
    const literal = literalFor(variable, valueAt(view, low));
    if (literal !== NO_LITERAL && !raiseLiteral(literal ^ 1, VALUE_LITERAL, OUT_OF_BOUNDS)) return false;
  }
  if (!skipHoles(view)) return false;
  const literal = span(view) === 0 ? literalFor(variable, lows[2 * variable]) : NO_LITERAL;
  return literal === NO_LITERAL || raiseLiteral(literal, VALUE_LITERAL, ONLY_VALUE);
}

/** Follows a value literal, or its negation, that has become true. */
export function followLiteral(literal: i32): bool {
  const variable = meanings[literal >> 1].owner;
  const value = meanings[literal >> 1].value;
  const least = lows[2 * variable];
  const most = 0 - lows[2 * variable + 1];
  if ((literal & 1) === 1)
    return (value !== least || skipHoles(2 * variable)) && (value !== most || skipHoles(2 * variable + 1));
  if (
    !raise(2 * variable, value, VALUE_LITERAL, literal) ||
    !raise(2 * variable + 1, 0 - value, VALUE_LITERAL, literal)
  )
    return false;
  // The other values go because of this one, which is a shorter way round than by the bounds.
  for (let other = least; other <= most; other++) {
    const rival = literalFor(variable, other);
    if (rival !== NO_LITERAL && rival !== literal && !raiseLiteral(rival ^ 1, VALUE_LITERAL, literal))
      return false;
  }
  return true;
}

export function explainValue(entry: i32, needed: f64, reason: FactList): void {
  const view = entries[entry].view;
  const detail = entries[entry].detail;
  if (detail >= 0) pushLiteral(reason, detail);
  else if (detail === SKIPPED_HOLE) {
    const before = entries[entry].before;
    for (let low = before; low < needed; low++)
      pushLiteral(reason, literalFor(view >> 1, valueAt(view, low)) ^ 1);
    pushFact(reason, view, before);
  } else {
    const upward = 2 * meanings[view >> 1].owner;
    const value = meanings[view >> 1].value;
    const margin: f64 = detail === OUT_OF_BOUNDS ? 1 : 0;
    const isAbove = lowBefore(upward, entry) > value;
    if (isAbove || margin === 0) pushFact(reason, upward, value + margin);
    if (!isAbove) pushFact(reason, upward + 1, margin - value);
  }
}
