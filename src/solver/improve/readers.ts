// What a constraint that is no sum comes to when every variable has a value: a derived value, or how far it is from holding.
import { mix } from '../../core/random.js';
import { holds } from '../program/evaluate.js';
import type { Automaton, Constraint } from '../program/program.js';

export type Read = (values: Float64Array) => number;

function extreme(variables: readonly number[], sign: number): Read {
  return (values) => {
    let most = -Infinity;
    for (const variable of variables) most = Math.max(most, sign * values[variable]);
    return sign * most;
  };
}

/** Rows are told apart by a hash. A collision can only mislead the repair, whose result is checked. */
function hashOf(variables: readonly number[], values: Float64Array): number {
  let hash = 0;
  for (const variable of variables) hash = mix(hash, values[variable]);
  return hash >> 2;
}

function repeats(variables: readonly number[], offsets: readonly number[], except: number | undefined): Read {
  const sorted = new Float64Array(variables.length);
  return (values) => {
    for (let item = 0; item < sorted.length; item++) sorted[item] = values[variables[item]] + offsets[item];
    sorted.sort();
    let repeated = 0;
    for (let item = 1; item < sorted.length; item++)
      if (sorted[item] === sorted[item - 1] && sorted[item] !== except) repeated++;
    return repeated;
  };
}

function mismatch(
  variables: readonly number[],
  rows: readonly (readonly number[])[],
  isAllowed: boolean,
): Read {
  const hashes = new Set(rows.map((row) => row.reduce(mix, 0) >> 2));
  return (values) => Number(hashes.has(hashOf(variables, values)) !== isAllowed);
}

/** The fewest values that would have to change for the automaton to accept them. */
function distanceToWord(variables: readonly number[], { states, accepting, transitions }: Automaton): Read {
  let [changes, later] = [new Int32Array(states), new Int32Array(states)];
  return (values) => {
    changes.fill(variables.length)[0] = 0;
    for (const variable of variables) {
      later.fill(variables.length);
      for (const step of transitions)
        later[step[2]] = Math.min(later[step[2]], changes[step[0]] + Number(values[variable] !== step[1]));
      [changes, later] = [later, changes];
    }
    return accepting.reduce((least, state) => Math.min(least, changes[state]), variables.length);
  };
}

function disorder(first: readonly number[], second: readonly number[], isStrict: boolean): Read {
  return (values) => {
    let place = 0;
    while (place < first.length && values[first[place]] === values[second[place]]) place++;
    return Number(place === first.length ? isStrict : values[first[place]] > values[second[place]]);
  };
}

/** Undefined if changing a value or two at a time is no way to meet the constraint. */
export function readerFor(constraint: Constraint, isDefinition: boolean): Read | undefined {
  if ('values' in constraint) {
    const listed = new Set(constraint.values);
    return (values) => Number(listed.has(values[constraint.variable]) !== (constraint.kind === 'in'));
  }
  if (!('variables' in constraint)) return undefined;
  const { variables } = constraint;
  const [x, y] = variables;
  switch (constraint.kind) {
    case 'absolute':
      return (values) => Math.abs(values[x]);
    case 'product':
      return (values) => values[x] * values[y];
    case 'quotient':
      return (values) => Math.trunc(values[x] / (values[y] || 1));
    case 'maximum':
    case 'minimum':
      return extreme(variables, constraint.kind === 'maximum' ? 1 : -1);
    case 'element':
      return (values) => values[variables[values[constraint.index]] ?? x];
    case 'allowed':
    case 'forbidden': {
      const { rows, kind } = constraint;
      if (!isDefinition) return mismatch(variables, rows, kind === 'allowed');
      const keys = variables.slice(0, -1);
      const table = new Map(rows.map((row) => [row.slice(0, -1).reduce(mix, 0) >> 2, row[keys.length]]));
      // A result out of every range makes keys that the table lacks a violation.
      const missing = rows.reduce((most, row) => Math.max(most, row[keys.length]), -Infinity) + 1;
      return (values) => table.get(hashOf(keys, values)) ?? missing;
    }
    case 'automaton':
      return distanceToWord(variables, constraint);
    case 'allDifferent':
      return repeats(variables, constraint.offsets, constraint.except);
    case 'lexicographic':
      return disorder(variables, constraint.others, constraint.strict);
    case 'truth':
      return (values) => Number(holds(constraint.constraint, values));
    case 'predicate':
      return (values) => Number(!constraint.test(variables.map((variable) => values[variable] + 0)));
    default:
      return undefined;
  }
}
