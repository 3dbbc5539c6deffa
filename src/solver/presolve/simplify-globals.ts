// Tables and other constraints on many variables.
import { type Constraint, type ConstraintOf, scopeOf } from '../program/program.js';
import { comparison, isExact } from './relations.js';
import { NONE, type Replacement, type Workspace } from './workspace.js';

type Table = ConstraintOf<'allowed' | 'forbidden'>;

const LISTS = ['variables', 'others', 'durations', 'demands', 'ys', 'widths', 'heights'];
const SINGLES = ['result', 'index', 'capacity'];
/** The most values that an all-different removes from its open items at once. */
const MOST_REMOVALS = 100_000;

/** It gets its counter when the reduced program is written. */
export const tableOf = (variables: readonly number[], rows: Table['rows']): Table => ({
  kind: 'allowed',
  variables,
  rows,
  counter: NONE,
});

/** With each variable that equals another replaced by that one. Returns the very same object if there is none. */
export function renamed(constraint: Constraint, { substitutions }: Workspace): Constraint {
  const rename = (variable: number): number => substitutions.representative(variable);
  const { kind } = constraint;
  // A user's function may count on its items being different variables. The other three hold a constraint of their own.
  if (['predicate', 'custom', 'conditional', 'reified', 'truth'].includes(kind)) return constraint;
  if (scopeOf(constraint).every((variable) => rename(variable) === variable)) return constraint;
  const fields = Object.entries(constraint).map(([name, value]) => [
    name,
    LISTS.includes(name)
      ? (value as number[]).map(rename)
      : SINGLES.includes(name)
        ? rename(value as number)
        : value,
  ]);
  return Object.fromEntries(fields) as Constraint;
}

/** The table on the variables that its columns are views of, without the columns that are fixed or come twice. */
function withPlainColumns(table: Table, space: Workspace): Table {
  const { domains, substitutions } = space;
  const views = table.variables.map((variable) => substitutions.viewOf(variable));
  const variables = table.variables.map((variable, column) => views[column]?.variable ?? variable);
  const firsts = variables.map((variable) => variables.indexOf(variable));
  const columns = firsts.filter((first, column) => first === column && !domains.isFixed(variables[column]));
  let { rows } = table;
  if (views.some(Boolean))
    rows = rows.map((row) =>
      row.map((value, column) =>
        views[column] ? (value - views[column].offset) / views[column].factor + 0 : value,
      ),
    );
  const isPossible = (row: readonly number[]): boolean =>
    row.every(
      (value, column) =>
        Number.isInteger(value) && domains.has(variables[column], value) && row[firsts[column]] === value,
    );
  if (!rows.every(isPossible)) rows = rows.filter(isPossible);
  if (columns.length === variables.length) return rows === table.rows ? table : { ...table, variables, rows };
  return {
    ...table,
    variables: columns.map((column) => variables[column]),
    rows: rows.map((row) => columns.map((column) => row[column])),
  };
}

const valuesIn = ({ rows }: Table, column: number): number[] => [
  ...Float64Array.from(new Set(rows.map((row) => row[column]))).sort(),
];

/** The equation of the line through a table's rows, if it has two columns and they all lie on one. */
function lineThrough({ variables, rows }: Table, { domains }: Workspace): Constraint | undefined {
  if (variables.length !== 2) return undefined;
  const [[x, y], [across, up]] = [rows[0], [rows[1][0] - rows[0][0], rows[1][1] - rows[0][1]]];
  const line = comparison('equal', variables, [up, -across], across * y - up * x);
  const isLine = isExact(line, domains) && rows.every(([a, b]) => up * a - across * b + line.constant === 0);
  return isLine && (up % across === 0 || across % up === 0) ? line : undefined;
}

export function simplifyTable(given: Table, space: Workspace): Replacement {
  const { domains } = space;
  const table = withPlainColumns(given, space);
  const { kind, variables, rows } = table;
  const isAllowed = kind === 'allowed';
  if (rows.length === 0 || variables.length === 0) return rows.length > 0 === isAllowed ? [] : space.refute();
  if (variables.length === 1)
    return [{ kind: isAllowed ? 'in' : 'notIn', variable: variables[0], values: valuesIn(table, 0) }];
  if (table !== given) return [table];
  if (!isAllowed) return undefined;
  for (const [column, variable] of variables.entries()) domains.keep(variable, valuesIn(table, column));
  if (variables.some((variable) => domains.isFixed(variable))) return [{ ...table }];
  const line = lineThrough(table, space);
  if (line) return [line];
  return asFlag(table, space);
}

/** A function that has two results is a flag, or a multiple of one. */
function asFlag(table: Table, space: Workspace): Replacement {
  const { domains } = space;
  const [source, result] = table.variables;
  if (table.variables.length > 2 || domains.size(result) > 2 || table.rows.length > domains.size(source))
    return undefined;
  const [min, max] = [domains.mins[result], domains.maxs[result]];
  const values = valuesIn({ ...table, rows: table.rows.filter((row) => row[1] === max) }, 0);
  const isAtMax = (flag: number): Constraint => ({
    kind: 'reified',
    flag,
    relation: { kind: 'in', variable: source, values },
  });
  if (domains.isBoolean(result)) return [isAtMax(result)];
  return [comparison('equal', [space.derive(0, 1, isAtMax), result], [max - min, -1], min)];
}

export function simplifyAllDifferent(given: ConstraintOf<'allDifferent'>, space: Workspace): Replacement {
  const { domains, substitutions } = space;
  const { except } = given;
  let items = given.variables.map((variable, item) => {
    const view = substitutions.viewOf(variable);
    return view?.factor === 1
      ? { variable: view.variable, offset: given.offsets[item] + view.offset }
      : { variable, offset: given.offsets[item] };
  });
  const fixed = items.filter(({ variable }) => domains.isFixed(variable));
  if (fixed.length * items.length <= MOST_REMOVALS) {
    const taken = fixed
      .map(({ variable, offset }) => domains.mins[variable] + offset)
      .filter((value) => value !== except);
    if (new Set(taken).size < taken.length) return space.refute();
    items = items.filter(({ variable }) => !domains.isFixed(variable));
    for (const { variable, offset } of taken.length > 0 ? items : [])
      domains.remove(
        variable,
        taken.map((value) => value - offset),
      );
  }
  if (items.length < 2) return [];
  const [variables, offsets] = [items.map(({ variable }) => variable), items.map(({ offset }) => offset)];
  const isSame = given.variables.every((variable, item) => variable === variables[item]);
  return isSame ? undefined : [{ ...given, variables, offsets }];
}

/** A resource that has room for any one of its tasks, and for no two, is a machine. */
export function simplifyCumulative(given: ConstraintOf<'cumulative'>, { domains }: Workspace): Replacement {
  const { mins, maxs } = domains;
  const { capacity } = given;
  const tasks = [...given.variables.keys()].filter(
    (task) => maxs[given.durations[task]] > 0 && maxs[given.demands[task]] > 0,
  );
  const [variables, durations, demands] = [given.variables, given.durations, given.demands].map((list) =>
    tasks.map((task) => list[task]),
  );
  domains.narrow(capacity, 0, Infinity);
  if (demands.reduce((sum, demand) => sum + maxs[demand], 0) <= mins[capacity]) return [];
  const [least, next = 0] = demands.map((demand) => mins[demand]).sort((a, b) => a - b);
  if (least > 0 && least + next > maxs[capacity] && demands.every((demand) => maxs[demand] <= mins[capacity]))
    return [{ kind: 'noOverlap', variables, durations }];
  return tasks.length < given.variables.length ? [{ ...given, variables, durations, demands }] : undefined;
}
