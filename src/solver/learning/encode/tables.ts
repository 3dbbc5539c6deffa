// Allowed and forbidden rows, as clauses on value literals while they are few enough.
import { isTimeToYield, type Steps } from '../../../core/steps.js';
import { Predicate } from '../../enumerate/propagators/predicate.js';
import { indexTable } from '../../enumerate/propagators/table-index.js';
import { MOST_WITH_HOLES } from '../../enumerate/undoable-domains.js';
import { atLeast, atMost, factOf } from '../facts.js';
import { LargeTable } from '../propagators/large-table.js';
import type { Encoder } from './encoder.js';

type Rows = readonly (readonly number[])[];

const ROWS_BETWEEN_PAUSES = 256;

function* encodeNarrowValues(encoder: Encoder, variables: readonly number[]): Steps<void> {
  for (const variable of variables) {
    if (encoder.width(variable) <= MOST_WITH_HOLES) encoder.encodeValues(variable);
    yield;
  }
}

export function* encodeForbidden(
  encoder: Encoder,
  variables: readonly number[],
  rows: Rows,
  condition: number,
): Steps<void> {
  if (rows.length * variables.length > encoder.parameters.mostEncodedCells) {
    const keys = new Set<string>();
    for (const row of rows) if (isTimeToYield(keys.add(String(row)).size)) yield;
    yield* encodeNarrowValues(encoder, variables);
    encoder.store.addPropagator(new Predicate(variables, (values) => !keys.has(String(values))), condition);
    return;
  }
  for (const [place, row] of rows.entries()) {
    encoder.anyOf(
      variables.map((variable, column) => encoder.equals(variable, row[column]) ^ 1),
      condition,
    );
    if (place % ROWS_BETWEEN_PAUSES === 0) yield;
  }
}

/** Whether a table of two columns gives its second one value for each value of the first. */
export const isFunction = (rows: Rows): boolean => new Set(rows.map(([key]) => key)).size === rows.length;

/**
 * A function whose result is only added and compared needs no literals for the result's values. Its bounds climb them
 * like rungs, past each that has lost all its keys.
 */
export function* encodeLadder(
  encoder: Encoder,
  [source, result]: readonly number[],
  given: Rows,
): Steps<void> {
  const { truth } = encoder;
  const rows = given.toSorted((a, b) => a[1] - b[1]);
  encoder.restrict(
    source,
    rows.map(([key]) => key).sort((a, b) => a - b),
    truth,
  );
  const [literals, values] = [
    rows.map(([key]) => encoder.equals(source, key)),
    rows.map(([, value]) => value),
  ];
  encoder.ladders.push({ variable: result, literals, values });
  for (let first = 0, end = 0; first < rows.length; first = end) {
    while (values[end] === values[first]) end++;
    const [value, keys] = [values[first], literals.slice(first, end)];
    const [below, above] = [
      atMost(result, values[first - 1] ?? -Infinity),
      atLeast(result, values[end] ?? Infinity),
    ];
    for (const key of keys)
      for (const bound of [atLeast, atMost]) encoder.clause([bound(result, value)], key);
    encoder.clause([below, above, ...keys.map(factOf)], truth);
    if (first % ROWS_BETWEEN_PAUSES === 0) yield;
  }
}

/** Each value needs a supporting row (Bacchus, 2007). With two columns, the other column's value stands for the row. */
export function* encodeAllowed(
  encoder: Encoder,
  variables: readonly number[],
  given: Rows,
  condition: number,
): Steps<void> {
  const { store } = encoder;
  const rows = given.filter((row) =>
    row.every((value, column) => store.domains.has(variables[column], value)),
  );
  const table = yield* indexTable(rows, variables.length);
  const isLarge = table.slots.length > encoder.parameters.mostEncodedCells;
  for (const [column, variable] of variables.entries()) {
    if (!isLarge || encoder.width(variable) <= MOST_WITH_HOLES)
      encoder.restrict(variable, [...table.columns[column]], condition);
    yield;
  }
  if (isLarge) {
    yield* encodeNarrowValues(encoder, variables);
    store.addPropagator(new LargeTable(variables, table), condition);
    return;
  }
  if (variables.length === 1) return;
  const supports = variables.map(() => new Map<number, number[]>());
  const selectors: number[] = [];
  for (const [place, row] of rows.entries()) {
    const literals = row.map((value, column) => encoder.equals(variables[column], value));
    const selector = row.length === 2 ? undefined : encoder.newLiteral();
    if (selector !== undefined) selectors.push(selector);
    for (const [column, literal] of literals.entries()) {
      if (selector !== undefined) encoder.anyOf([literal], selector);
      if (!supports[column].has(literal)) supports[column].set(literal, []);
      supports[column].get(literal)?.push(selector ?? literals[1 - column]);
    }
    if (place % ROWS_BETWEEN_PAUSES === 0) yield;
  }
  if (selectors.length > 1) encoder.alternatives.push(selectors);
  for (const column of supports) {
    for (const [literal, support] of column) encoder.anyOf([literal ^ 1, ...support], condition);
    yield;
  }
}
