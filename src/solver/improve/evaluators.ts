// What each constraint comes to when every variable has a value: a derived value, or how far it is from holding.
import { mix } from '../../core/random.js';
import type { Automaton, Constraint, Relation } from '../program/program.js';

export const NO_RESULT = -1;

const NO_GUARDS: readonly number[] = [];

type Read = (values: Float64Array) => number;

// How a reading comes from the total.
const TOTAL = 0;
const EXCESS = 1;
const DISTANCE = 2;
const IS_ZERO = 3;
const IS_AT_MOST_ZERO = 4;
const IS_NONZERO = 5;

export class Evaluator {
  readonly inputs: readonly number[];
  /** The variable that takes the reading. Without one, the reading is a violation. */
  result: number = NO_RESULT;
  /** Kept up to date without rereading the inputs: a constant, plus their weighted sum or how many have the counted value. */
  total = 0;
  coefficients: readonly number[] | undefined = undefined;
  counted: number = Number.NaN;
  /** Flags that must all be 1 for a violation to count. */
  guards: readonly number[] = NO_GUARDS;
  /** What a total is divided by, to make a violation. */
  unit = 1;
  violation = 0;
  /** What a unit of violation costs. It grows by the increment where the search is stuck, and decays toward the least. */
  weight = 1;
  increment = 1;
  leastWeight = 1;
  readonly effort: number;
  /** The rest is the assignment's. */
  keptTotal = 0;
  keptViolation = 0;
  isStale = false;
  place = -1;
  private readonly form: number;
  private readonly reader: Read | undefined;

  constructor(inputs: readonly number[], form: number | Read, details?: Partial<Evaluator>) {
    this.inputs = inputs;
    this.form = typeof form === 'number' ? form : -1;
    this.reader = typeof form === 'number' ? undefined : form;
    this.effort = this.reader ? inputs.length : 1;
    Object.assign(this, details);
  }

  read(values: Float64Array): number {
    const { total, guards } = this;
    for (let place = 0; place < guards.length; place++) if (values[guards[place]] === 0) return 0;
    switch (this.form) {
      case TOTAL:
        return total;
      case EXCESS:
        return total > 0 ? total / this.unit : 0;
      case DISTANCE:
        return Math.abs(total) / this.unit;
      case IS_ZERO:
        return total === 0 ? 1 : 0;
      case IS_NONZERO:
        return total === 0 ? 0 : 1;
      case IS_AT_MOST_ZERO:
        return total <= 0 ? 1 : 0;
      default:
        return (this.reader as Read)(values);
    }
  }

  /** 1 if the reading rises with the total from here, -1 if it falls, and 0 if there is no telling. */
  slope(): number {
    const { form, total } = this;
    if (form === DISTANCE || form === IS_NONZERO) return Math.sign(total);
    if (form === IS_ZERO) return Math.sign(-total);
    return form === IS_AT_MOST_ZERO ? -1 : Number(this.reader === undefined);
  }
}

/** With a flag, it defines that. Without one, it reads how far the relation is from holding. */
export function relationEvaluator(relation: Relation, flag: number = NO_RESULT): Evaluator {
  const isRule = flag === NO_RESULT;
  if ('values' in relation) {
    const { variable, kind, values } = relation;
    const readsOneIfListed = (kind === 'in') !== isRule;
    if (values.length === 1)
      return new Evaluator([variable], readsOneIfListed ? TOTAL : IS_AT_MOST_ZERO, {
        counted: values[0],
        result: flag,
      });
    const listed = new Set(values);
    return new Evaluator([variable], (all) => Number(listed.has(all[variable]) === readsOneIfListed), {
      result: flag,
    });
  }
  const { kind, variables, coefficients, constant } = relation;
  const unit = coefficients.reduce((most, each) => Math.max(most, Math.abs(each)), 1);
  const forms = isRule ? [EXCESS, DISTANCE, IS_ZERO] : [IS_AT_MOST_ZERO, IS_ZERO, IS_NONZERO];
  const form = forms[['atMost', 'equal', 'unequal'].indexOf(kind)];
  return new Evaluator(variables, form, { coefficients, total: constant, unit, result: flag });
}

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

export function definitionEvaluator(definition: Constraint): Evaluator | undefined {
  if (definition.kind === 'reified') return relationEvaluator(definition.relation, definition.flag);
  if (!('variables' in definition)) return undefined;
  const { variables } = definition;
  const [x, y] = variables;
  const result = 'result' in definition ? definition.result : variables[variables.length - 1];
  switch (definition.kind) {
    case 'equal':
      return new Evaluator(variables.slice(0, -1), TOTAL, {
        result,
        coefficients: definition.coefficients,
        total: definition.constant,
      });
    case 'count':
      return new Evaluator(variables, TOTAL, { result, counted: definition.value });
    case 'absolute':
      return new Evaluator(variables, (values) => Math.abs(values[x]), { result });
    case 'product':
      return new Evaluator(variables, (values) => values[x] * values[y], { result });
    case 'quotient':
      return new Evaluator(variables, (values) => Math.trunc(values[x] / (values[y] || 1)), { result });
    case 'maximum':
    case 'minimum':
      return new Evaluator(variables, extreme(variables, definition.kind === 'maximum' ? 1 : -1), { result });
    case 'element': {
      const { index } = definition;
      return new Evaluator([...variables, index], (values) => values[variables[values[index]] ?? x], {
        result,
      });
    }
    case 'allowed': {
      const keys = variables.slice(0, -1);
      const table = new Map(
        definition.rows.map((row) => [row.slice(0, -1).reduce(mix, 0) >> 2, row[keys.length]]),
      );
      return new Evaluator(
        keys,
        (values) => table.get(hashOf(keys, values)) ?? definition.rows[0][keys.length],
        { result },
      );
    }
    default:
      return undefined;
  }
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

/** Changing one value at a time is no way to meet the other kinds of rule. */
export const REPAIRED_KINDS: ReadonlySet<Constraint['kind']> = new Set([
  'atMost',
  'equal',
  'unequal',
  'in',
  'notIn',
  'automaton',
  'allDifferent',
  'allowed',
  'forbidden',
  'lexicographic',
  'predicate',
]);

export function ruleEvaluator(rule: Constraint): Evaluator | undefined {
  switch (rule.kind) {
    case 'atMost':
    case 'equal':
    case 'unequal':
    case 'in':
    case 'notIn':
      return relationEvaluator(rule);
    case 'conditional': {
      const evaluator = ruleEvaluator(rule.constraint);
      return evaluator && Object.assign(evaluator, { guards: [...evaluator.guards, rule.flag] });
    }
    case 'automaton':
      return new Evaluator(rule.variables, distanceToWord(rule.variables, rule), {
        effort: rule.variables.length * rule.transitions.length,
      });
    case 'allDifferent':
      return new Evaluator(rule.variables, repeats(rule.variables, rule.offsets, rule.except));
    case 'allowed':
    case 'forbidden':
      return new Evaluator(rule.variables, mismatch(rule.variables, rule.rows, rule.kind === 'allowed'));
    case 'lexicographic':
      return new Evaluator(
        [...rule.variables, ...rule.others],
        disorder(rule.variables, rule.others, rule.strict),
      );
    case 'predicate':
      return new Evaluator(rule.variables, (values) =>
        Number(!rule.test(rule.variables.map((variable) => values[variable] + 0))),
      );
    default:
      return undefined;
  }
}
