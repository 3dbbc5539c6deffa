// Allowed and forbidden rows, as clauses on value literals while they are few enough.
import { isTimeToYield, type Steps } from '../../../core/steps.js';
import { Predicate } from '../../enumerate/propagators/predicate.js';
import { indexTable } from '../../enumerate/propagators/table-index.js';
import { MOST_WITH_HOLES } from '../../enumerate/undoable-domains.js';
import { LargeTable } from '../propagators/large-table.js';
import type { Encoder } from './encoder.js';

type Rows = readonly (readonly number[])[];

/** Each cell costs a clause, and each value of a wide variable three more. */
const MOST_ENCODED_CELLS = 150_000;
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
  if (rows.length * variables.length > MOST_ENCODED_CELLS) {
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
  const isLarge = table.slots.length > MOST_ENCODED_CELLS;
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
  for (const [place, row] of rows.entries()) {
    const literals = row.map((value, column) => encoder.equals(variables[column], value));
    const selector = row.length === 2 ? undefined : encoder.newLiteral();
    for (const [column, literal] of literals.entries()) {
      if (selector !== undefined) encoder.anyOf([literal], selector);
      if (!supports[column].has(literal)) supports[column].set(literal, []);
      supports[column].get(literal)?.push(selector ?? literals[1 - column]);
    }
    if (place % ROWS_BETWEEN_PAUSES === 0) yield;
  }
  for (const column of supports) {
    for (const [literal, support] of column) encoder.anyOf([literal ^ 1, ...support], condition);
    yield;
  }
}
