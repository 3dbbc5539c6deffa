// Turns a flat model into a program.
import { InputError } from '../../core/errors.js';
import type { Assumption } from '../../core/protocol.js';
import { Draft, sumOf } from '../../model/language/draft.js';
import { asDefinitionOf, inOrder, originsOf } from '../../solver/program/definitions.js';
import {
  type Constraint,
  definedBy,
  negate,
  type Program,
  type Relation,
} from '../../solver/program/program.js';
import { ParseError } from '../parse-error.js';
import { Arguments, variableOf } from './arguments.js';
import { boundVariables } from './assumed-ranges.js';
import { GLOBALS } from './globals.js';
import { RELATIONS } from './relations.js';
import { readSearch } from './search.js';
import { type Call, type FlatModel, Variable } from './syntax.js';

const FALSE: Relation = { kind: 'atMost', variables: [], coefficients: [], constant: 1 };
const EQUALITIES = new Set(['bool2int', 'int_eq', 'bool_eq']);

export interface Lowered {
  readonly program: Program;
  readonly assumption: Assumption | undefined;
}

function constraintsOf(draft: Draft, call: Call): Constraint[] {
  const { name, args: given } = call;
  const isHalf = name.endsWith('_imp');
  const hasSuffix = isHalf || name.endsWith('_reif');
  const base = hasSuffix ? name.slice(0, name.lastIndexOf('_')) : name;
  const args = new Arguments(draft, call);
  const builtin = RELATIONS.get(base) ?? GLOBALS.get(name);
  if (!builtin)
    throw new InputError(
      name.includes('float')
        ? 'Tremaux has only integers and booleans'
        : 'this constraint is not known: flatten the model with tremaux.msc',
    );
  const [arity, read] = builtin;
  // The logical operators take a flag with no suffix.
  const hasFlag = hasSuffix || (given.length > arity && /bool_(and|or|xor)$/.test(name));
  if (given.length !== arity + Number(hasFlag))
    throw new InputError(`it takes ${arity + Number(hasFlag)} arguments, not ${given.length}`);
  const meaning = read(args);
  if (Array.isArray(meaning)) return meaning;
  if (!hasFlag) return [meaning];
  const flag = args.flag(arity);
  if (draft.mins[flag] === 1) return [meaning];
  if (draft.maxs[flag] === 0) return isHalf ? [] : [negate(meaning)];
  return [
    isHalf
      ? { kind: 'conditional', flag, constraint: meaning }
      : { kind: 'reified', flag, relation: meaning },
  ];
}

/** Makes one variable of two that a constraint says are equal, and says whether it did. */
function unifies({ name, args }: Call): boolean {
  const [x, y] = args;
  if (args.length !== 2 || !EQUALITIES.has(name) || !(x instanceof Variable) || !(y instanceof Variable))
    return false;
  y.unify(x);
  return true;
}

/** A definition gives a value whatever its variable's range, so a range that says more is a rule too. */
function rangeRules(definition: Constraint, { mins, maxs }: Draft): Constraint[] {
  if (definition.kind !== 'equal') return [];
  const { variables, coefficients, constant } = definition;
  const own = variables[variables.length - 1];
  const end = (highs: number[], lows: number[]): number =>
    variables.reduce(
      (sum, variable, term) =>
        variable === own ? sum : sum + coefficients[term] * (coefficients[term] > 0 ? highs : lows)[variable],
      constant,
    );
  const bounds = [
    end(mins, maxs) < mins[own] && sumOf(own, -1, mins[own]),
    end(maxs, mins) > maxs[own] && sumOf(own, 1, -maxs[own]),
  ];
  return bounds.flatMap((sum): Constraint[] => (sum ? [{ kind: 'atMost', ...sum }] : []));
}

export function lower(model: FlatModel): Lowered {
  const calls = model.constraints.filter((call) => !unifies(call));
  const assumption = boundVariables({ ...model, constraints: calls });
  const draft = new Draft();
  const rules: Constraint[] = [];
  for (const variable of model.variables) {
    if (variable.root() !== variable) continue;
    const { min, max } = variable;
    if (min > max) rules.push(FALSE);
    variable.number = min >= max ? draft.constant(min > max ? 0 : min) : draft.decide(min, max);
  }
  const { goal, objective: cost, annotations } = model.solve;
  const objective = goal && { variable: variableOf(draft, cost), goal, rising: [] };
  for (const call of calls) {
    try {
      const defined = call.defines?.root().number ?? objective?.variable;
      for (const constraint of constraintsOf(draft, call)) {
        const definition =
          defined !== undefined &&
          draft.mins[defined] < draft.maxs[defined] &&
          asDefinitionOf(defined, constraint);
        if (definition) draft.definitions.push(definition);
        else rules.push(constraint);
      }
    } catch (error) {
      throw error instanceof InputError ? new ParseError(call.line, `${call.name}: ${error.message}`) : error;
    }
  }
  const outputs = model.outputs.flatMap(({ terms }) => terms.map((term) => variableOf(draft, term)));
  const { mins, maxs } = draft;
  const definitions = inOrder(draft.definitions, mins.length);
  const [kept, derived] = [new Set(definitions), new Set(definitions.map(definedBy))];
  const demoted = draft.definitions.filter((definition) => !kept.has(definition));
  const decisions = [
    ...new Set([...draft.decisions, ...demoted.map((each) => definedBy(each) as number)]),
  ].filter((variable) => !derived.has(variable));
  const { phases, warmStart } = readSearch(annotations);
  const program: Program = {
    mins,
    maxs,
    decisions,
    origins: originsOf(definitions, decisions, mins.length),
    definitions,
    rules: [...rules, ...demoted, ...definitions.flatMap((definition) => rangeRules(definition, draft))],
    phases,
    objective,
    outputs,
    isDistinct: true,
    ...(warmStart.length > 0 && { warmStart }),
  };
  return { program, assumption };
}
