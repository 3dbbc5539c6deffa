// What a program says of one assignment. It shares no code with propagation, so it can check the solver's solutions.
import { isTimeToYield, runSteps, type Steps } from '../../core/steps.js';
import { DisjointSets } from '../../support/disjoint-sets.js';
import {
  type Automaton,
  type Constraint,
  type ConstraintOf,
  type Domain,
  type Program,
  type Relation,
  type Subgraph,
  type Sum,
  withoutConditions,
} from './program.js';

/** By variable. */
type Values = Record<number, number>;

export const totalOf = ({ variables, coefficients, constant }: Sum, values: Values): number =>
  variables.reduce((total, variable, term) => total + coefficients[term] * values[variable], constant);

function relationHolds(relation: Relation, values: Values): boolean {
  if ('values' in relation)
    return relation.values.includes(values[relation.variable]) === (relation.kind === 'in');
  const total = totalOf(relation, values);
  return relation.kind === 'atMost' ? total <= 0 : (total === 0) === (relation.kind === 'equal');
}

/** NaN where there is none, as for an index that is out of range. */
function resultOf(constraint: Extract<Constraint, { result: number }>, values: Values): number {
  if (constraint.kind === 'truth') return Number(holds(constraint.constraint, values));
  const items = constraint.variables.map((variable) => values[variable]);
  switch (constraint.kind) {
    case 'absolute':
      return Math.abs(items[0]);
    case 'product':
      return items[0] * items[1];
    case 'quotient':
      return items[1] === 0 ? Number.NaN : Math.trunc(items[0] / items[1]);
    case 'count':
      return items.filter((item) => item === constraint.value).length;
    case 'element':
      return items[values[constraint.index]] ?? Number.NaN;
    default:
      return items.reduce((a, b) => (constraint.kind === 'maximum' ? Math.max(a, b) : Math.min(a, b)));
  }
}

function areApart(
  starts: readonly number[],
  durations: readonly number[],
  gaps: ConstraintOf<'noOverlap'>['gaps'],
): boolean {
  const tasks = [...starts.keys()]
    .filter((task) => durations[task] > 0)
    .sort((a, b) => starts[a] - starts[b]);
  return tasks.every((task, rank) =>
    tasks
      .slice(gaps ? 0 : Math.max(0, rank - 1), rank)
      .every(
        (earlier) => starts[earlier] + durations[earlier] + (gaps?.[earlier][task] ?? 0) <= starts[task],
      ),
  );
}

function fitsCapacity(
  { variables, durations, demands, capacity }: ConstraintOf<'cumulative'>,
  values: Values,
): boolean {
  const events = variables.flatMap((start, task) => [
    [values[start], values[demands[task]]],
    [values[start] + values[durations[task]], -values[demands[task]]],
  ]);
  let load = 0;
  for (const [, change] of events.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    load += change;
    if (load > values[capacity]) return false;
  }
  return values[capacity] >= 0;
}

/** Sweeps from left to right, so each rectangle meets only those that start within its width. */
function doNotOverlap(
  { variables, ys, widths, heights }: ConstraintOf<'noOverlap2d'>,
  values: Values,
): boolean {
  const boxes = variables
    .map((x, box) => [x, ys[box], widths[box], heights[box]].map((variable) => values[variable]))
    .filter(([, , width, height]) => width > 0 && height > 0)
    .sort((a, b) => a[0] - b[0]);
  return boxes.every(([x, y, width, height], place) => {
    for (let other = place + 1; other < boxes.length && boxes[other][0] < x + width; other++)
      if (boxes[other][1] < y + height && y < boxes[other][1] + boxes[other][3]) return false;
    return true;
  });
}

function isOneTour(next: readonly number[]): boolean {
  const toured = [...next.keys()].filter((node) => next[node] !== node);
  let [node, steps] = [toured[0], 0];
  while (steps < toured.length && (steps === 0 || node !== toured[0]))
    [node, steps] = [next[node], steps + 1];
  return steps === toured.length && node === toured[0];
}

function isConnected({ ends, isAcyclic }: Subgraph, flags: readonly number[]): boolean {
  const size = flags.length - ends.length / 2;
  const [pieces, trees] = [new DisjointSets(size), new DisjointSets(size)];
  let count = flags.slice(0, size).reduce((sum, flag) => sum + flag, 0);
  for (const [edge, flag] of flags.slice(size).entries()) {
    const [from, to] = [ends[2 * edge], ends[2 * edge + 1]];
    if (flag === 0) continue;
    if (isAcyclic && !trees.join(from, to)) return false;
    if (flags[from] === 1 && flags[to] === 1 && pieces.join(from, to)) count--;
  }
  return count <= 1;
}

function accepts({ accepting, transitions }: Automaton, word: readonly number[]): boolean {
  let states = new Set([0]);
  for (const letter of word)
    states = new Set(
      transitions.filter(([from, value]) => value === letter && states.has(from)).map(([, , to]) => to),
    );
  return accepting.some((state) => states.has(state));
}

/** Runs a user's propagator on domains of one value each. */
function survives(narrow: (domains: readonly Domain[]) => boolean, items: readonly number[]): boolean {
  let isIntact = true;
  const keeps = (holds: boolean): boolean => {
    isIntact &&= holds;
    return holds;
  };
  const domains = items.map(
    (item): Domain => ({
      min: item,
      max: item,
      size: 1,
      has: (value) => value === item,
      setMin: (value) => keeps(value <= item),
      setMax: (value) => keeps(value >= item),
      fix: (value) => keeps(value === item),
      remove: (value) => keeps(value !== item),
    }),
  );
  return narrow(domains) && isIntact;
}

export function holds(constraint: Constraint, values: Values): boolean {
  if (constraint.kind === 'reified')
    return values[constraint.flag] === Number(relationHolds(constraint.relation, values));
  if (constraint.kind === 'conditional')
    return values[constraint.flag] === 0 || holds(constraint.constraint, values);
  if ('values' in constraint || 'coefficients' in constraint) return relationHolds(constraint, values);
  if ('result' in constraint) return values[constraint.result] === resultOf(constraint, values);
  const valuesOf = (variables: readonly number[]): number[] =>
    variables.map((variable) => values[variable] + 0);
  const items = valuesOf(constraint.variables);
  switch (constraint.kind) {
    case 'allDifferent': {
      const shifted = items
        .map((item, place) => item + constraint.offsets[place])
        .filter((item) => item !== constraint.except);
      return new Set(shifted).size === shifted.length;
    }
    case 'cumulative':
      return fitsCapacity(constraint, values);
    case 'noOverlap2d':
      return doNotOverlap(constraint, values);
    case 'circuit':
      return isOneTour(items);
    case 'connected':
      return isConnected(constraint, items);
    case 'automaton':
      return accepts(constraint, items);
    case 'inverse':
      return items.every((item, place) => values[constraint.others[item]] === place);
    case 'noOverlap':
      return areApart(items, valuesOf(constraint.durations), constraint.gaps);
    case 'lexicographic': {
      const place = constraint.others.findIndex((other, index) => values[other] !== items[index]);
      return place < 0 ? !constraint.strict : items[place] < values[constraint.others[place]];
    }
    case 'predicate':
      return constraint.test(items);
    case 'custom':
      return survives(constraint.narrow, items);
    default:
      return (
        constraint.rows.some((row) => row.every((value, column) => value === items[column])) ===
        (constraint.kind === 'allowed')
      );
  }
}

/** Gives a definition's variable its value. */
export function define(definition: Constraint, values: Values): void {
  if (definition.kind === 'reified')
    values[definition.flag] = Number(relationHolds(definition.relation, values));
  else if ('result' in definition) values[definition.result] = resultOf(definition, values);
  else if (definition.kind === 'equal')
    values[definition.variables[definition.variables.length - 1]] += totalOf(definition, values);
  else if (definition.kind === 'allowed') {
    const keys = definition.variables.slice(0, -1);
    const row = definition.rows.find((each) => keys.every((key, column) => each[column] === values[key]));
    values[definition.variables[keys.length]] = row?.[keys.length] ?? Number.NaN;
  }
}

/** The values of all variables, from those of the decisions, or else what they break. */
export function* completing(
  { mins, maxs, decisions, definitions, rules }: Program,
  decided: ArrayLike<number>,
): Steps<Float64Array | Constraint['kind'] | 'range'> {
  const values = Float64Array.from(mins);
  let turn = 0;
  for (const [place, variable] of decisions.entries()) values[variable] = decided[place];
  for (const definition of definitions) {
    define(definition, values);
    if (!holds(definition, values)) return definition.kind;
    if (isTimeToYield(turn++)) yield;
  }
  if (!values.every((value, variable) => value >= mins[variable] && value <= maxs[variable])) return 'range';
  for (const rule of rules) {
    if (!holds(rule, values)) return withoutConditions(rule).kind;
    if (isTimeToYield(turn++)) yield;
  }
  return values;
}

/** Undefined if the decisions' values are no solution. */
export function solutionFrom(program: Program, decided: ArrayLike<number>): Float64Array | undefined {
  const values = runSteps(completing(program, decided));
  return typeof values === 'string' ? undefined : values;
}
