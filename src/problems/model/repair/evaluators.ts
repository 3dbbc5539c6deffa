// What each constraint comes to when every variable has a value: a derived value, or how far it is from holding.
import { mix } from '../../../core/random.js';
import type { Constraint, Relation } from '../program.js';

export const NO_RESULT = -1;

type Read = (values: Float64Array, total: number) => number;

export class Evaluator {
  readonly inputs: readonly number[];
  readonly read: Read;
  /** The variable that takes the reading. Without one, the reading is a violation. */
  result: number = NO_RESULT;
  /** Kept up to date without rereading the inputs: their weighted sum, or how many have the counted value. */
  total = 0;
  coefficients: readonly number[] | undefined = undefined;
  counted: number = Number.NaN;
  readonly isTotaled: boolean;
  violation = 0;
  weight = 1;
  isStale = false;
  /** Among the violated. */
  place = -1;

  constructor(inputs: readonly number[], read: Read, details?: Partial<Evaluator>) {
    this.inputs = inputs;
    this.read = read;
    Object.assign(this, details);
    this.isTotaled = this.coefficients !== undefined || !Number.isNaN(this.counted);
  }
}

function relationEvaluator(relation: Relation): Evaluator {
  if ('values' in relation) {
    const { variable, kind } = relation;
    const listed = new Set(relation.values);
    return new Evaluator([variable], (values) => Number(listed.has(values[variable]) !== (kind === 'in')));
  }
  const { kind, variables, coefficients, constant } = relation;
  const unit = coefficients.reduce((most, each) => Math.max(most, Math.abs(each)), 1);
  const read = (_: Float64Array, total: number): number => {
    if (kind === 'unequal') return Number(total === 0);
    return (kind === 'equal' ? Math.abs(total) : Math.max(0, total)) / unit;
  };
  return new Evaluator(variables, read, { coefficients, total: constant });
}

function extreme(variables: readonly number[], sign: number): Read {
  return (values) => {
    let most = -Infinity;
    for (const variable of variables) most = Math.max(most, sign * values[variable]);
    return sign * most;
  };
}

const asTotal = (_: Float64Array, total: number): number => total;

export function definitionEvaluator(definition: Constraint): Evaluator | undefined {
  if (definition.kind === 'reified') {
    const { inputs, read, coefficients, total } = relationEvaluator(definition.relation);
    const holds = (values: Float64Array, sum: number): number => Number(read(values, sum) === 0);
    return new Evaluator(inputs, holds, { coefficients, total, result: definition.flag });
  }
  if (!('variables' in definition)) return undefined;
  const { variables } = definition;
  const [x, y] = variables;
  const result = 'result' in definition ? definition.result : variables[variables.length - 1];
  switch (definition.kind) {
    case 'equal':
      return new Evaluator(variables.slice(0, -1), asTotal, {
        result,
        coefficients: definition.coefficients,
        total: definition.constant,
      });
    case 'count':
      return new Evaluator(variables, asTotal, { result, counted: definition.value });
    case 'absolute':
      return new Evaluator(variables, (values) => Math.abs(values[x]), { result });
    case 'product':
      return new Evaluator(variables, (values) => values[x] * values[y], { result });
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
      const table = new Map(definition.rows as [number, number][]);
      return new Evaluator([x], (values) => table.get(values[x]) ?? definition.rows[0][1], {
        result,
      });
    }
    default:
      return undefined;
  }
}

function repeats(variables: readonly number[], offsets: readonly number[]): Read {
  const sorted = new Float64Array(variables.length);
  return (values) => {
    for (let item = 0; item < sorted.length; item++) sorted[item] = values[variables[item]] + offsets[item];
    sorted.sort();
    let repeated = 0;
    for (let item = 1; item < sorted.length; item++) if (sorted[item] === sorted[item - 1]) repeated++;
    return repeated;
  };
}

/** Rows are told apart by a hash. A collision can only mislead the repair, whose result is checked. */
function mismatch(
  variables: readonly number[],
  rows: readonly (readonly number[])[],
  isAllowed: boolean,
): Read {
  const hashes = new Set(rows.map((row) => row.reduce(mix, 0) >> 2));
  return (values) => {
    let hash = 0;
    for (const variable of variables) hash = mix(hash, values[variable]);
    return Number(hashes.has(hash >> 2) !== isAllowed);
  };
}

function disorder(first: readonly number[], second: readonly number[], isStrict: boolean): Read {
  return (values) => {
    let place = 0;
    while (place < first.length && values[first[place]] === values[second[place]]) place++;
    return Number(place === first.length ? isStrict : values[first[place]] > values[second[place]]);
  };
}

/** Undefined for the constraints that changing one value at a time is no way to meet. */
export function ruleEvaluator(rule: Constraint): Evaluator | undefined {
  switch (rule.kind) {
    case 'atMost':
    case 'equal':
    case 'unequal':
    case 'in':
    case 'notIn':
      return relationEvaluator(rule);
    case 'allDifferent':
      return new Evaluator(rule.variables, repeats(rule.variables, rule.offsets));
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
