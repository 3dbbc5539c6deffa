import { InputError } from '../../core/errors.js';
import type { Goal } from '../../core/protocol.js';
import { MOST_ORIGINS } from '../../solver/program/definitions.js';
import type { ModelFleet } from '../../solver/program/fleet.js';
import {
  type Constraint,
  MAX_MAGNITUDE,
  negate,
  type Objective,
  type Phase,
  type Relation,
  type Sum,
  scale,
} from '../../solver/program/program.js';
import { commonDivisor } from '../../support/common-divisor.js';
import { distinctRows } from '../../support/distinct-rows.js';
import {
  type Definedness,
  type Fallback,
  opposite,
  type PartialOperation,
  Requirements,
} from './definedness.js';
import { SharedSums } from './shared-sums.js';

export const MAX_VARIABLES = 2_000_000;

/** A constraint of the user's, which may take several of the program's. */
export interface Rule {
  constraints: Constraint[];
  name?: string;
  /** The flags that `onlyIf` has made it depend on. */
  readonly conditions: number[];
  /** It is broken while this is not met. */
  readonly operands?: Definedness;
  /** By constraint: it counts as kept while this is not met, as the negation of a comparison does. */
  readonly excuses?: readonly Definedness[];
  /** From `orPay`: an `Int`. */
  price?: object;
}

/** What a variable is to the user. */
export interface Named {
  readonly path: string;
  readonly scale?: number;
  decode(value: number): unknown;
}

export function requireMagnitude(magnitude: number): void {
  if (magnitude <= MAX_MAGNITUDE) return;
  throw new InputError(
    `this could reach ${magnitude.toPrecision(3)} and overflow: values and sums must stay within ±10^15, so narrow the ranges or use larger units`,
  );
}

export const sumOf = (variable: number, coefficient = 1, constant = 0): Sum => ({
  variables: [variable],
  coefficients: [coefficient],
  constant,
});

export const equation = ({ variables, coefficients, constant }: Sum, result: number): Constraint => ({
  kind: 'equal',
  variables: [...variables, result],
  coefficients: [...coefficients, -1],
  constant,
});

export const constantSum = (constant: number): Sum => ({ variables: [], coefficients: [], constant });

/** Dividing through spots 2x = 2y + 1, which bounds would take a step at a time to refute. */
export function equality({ variables, coefficients: given, constant }: Sum): Relation {
  const common = given.reduce(commonDivisor, 0) || 1;
  if (constant % common !== 0) return { kind: 'equal', ...constantSum(1) };
  if (variables.length === 1)
    return { kind: 'in', variable: variables[0], values: [0 - constant / given[0]] };
  const coefficients = given.map((coefficient) => coefficient / common);
  return { kind: 'equal', variables, coefficients, constant: constant / common };
}

/** A program while it is being written. */
export class Draft {
  readonly mins: number[] = [];
  readonly maxs: number[] = [];
  readonly decisions: number[] = [];
  readonly origins: number[][] = [];
  /** What gives derived variables their values. */
  readonly definitions: Constraint[] = [];
  readonly rules: Rule[] = [];
  readonly phases: Phase[] = [];
  readonly fleets: ModelFleet[] = [];
  /** The variables of all the phases. */
  readonly branched: Set<number> = new Set();
  readonly sharedSums: SharedSums = new SharedSums();
  readonly requirements: Requirements = new Requirements();
  /** More rectangles than this are kept apart by one constraint, and not pair by pair. */
  mostPairedRectangles = 150;
  /** In their order of rank. */
  readonly objectives: Objective[] = [];
  /** The values of all choices, numbered in the order that they were first met. */
  readonly values: unknown[] = [];
  readonly valueNumbers: Map<unknown, number> = new Map();
  /** Comparisons that nothing has used yet. */
  readonly unused: Set<{ readonly relation: Relation }> = new Set();
  /** The divisors that could be 0, but must not be. */
  readonly riskyDivisors: Set<number> = new Set();
  /** Values that were mentioned, but that no choice has listed yet: most likely typing errors. */
  readonly unlisted: Map<unknown, InputError> = new Map();
  /** The decisions that are items of a `record`. Its key names one that the model does not return. */
  readonly keyed: Map<number, Named> = new Map();
  /** For messages: the paths of the expressions that are items of a `record`, or that the model returns. */
  readonly paths: WeakMap<object, string> = new WeakMap();
  private isFinished = false;
  /** Equal subexpressions share a variable. */
  private readonly known = new Map<string, number>();

  decide(min: number, max: number): number {
    const variable = this.variable(min, max, []);
    this.decisions.push(variable);
    this.origins[variable] = [variable];
    return variable;
  }

  /** A variable that is no choice of the search. */
  variable(min: number, max: number, sources: readonly number[]): number {
    this.requireOpen();
    requireMagnitude(Math.max(-min, max));
    if (this.mins.length === MAX_VARIABLES)
      throw new InputError(
        `a model may have ${MAX_VARIABLES.toLocaleString('en-US')} variables at most, derived ones included`,
      );
    const origins = new Set<number>();
    for (const source of sources)
      for (const origin of this.origins[source]) if (origins.size < MOST_ORIGINS) origins.add(origin);
    this.origins.push([...origins]);
    this.maxs.push(max);
    return this.mins.push(min) - 1;
  }

  /** The result of a definition. Equal definitions share one, unless their variants differ. */
  derive(
    min: number,
    max: number,
    sources: readonly number[],
    define: (result: number) => Constraint,
    variant = '',
  ): number {
    const key = JSON.stringify(define(-1)) + variant;
    const known = this.known.get(key);
    if (known !== undefined) return known;
    const result = this.variable(min, max, sources);
    this.definitions.push(define(result));
    this.known.set(key, result);
    return result;
  }

  constant(value: number): number {
    const variable = this.known.get(String(value)) ?? this.variable(value, value, []);
    this.known.set(String(value), variable);
    return variable;
  }

  variableFor(sum: Sum): number {
    const { variables, coefficients, constant } = sum;
    if (variables.length === 0) return this.constant(constant);
    if (variables.length === 1 && coefficients[0] === 1 && constant === 0) return variables[0];
    let [min, max] = [constant, constant];
    for (const [term, variable] of variables.entries()) {
      const ends = [this.mins[variable] * coefficients[term], this.maxs[variable] * coefficients[term]];
      min += Math.min(...ends);
      max += Math.max(...ends);
    }
    return this.derive(min, max, variables, (result) => equation(sum, result));
  }

  /** The objective whose cost, in whole units, is this sum. */
  objectiveFor(goal: Goal, sum: Sum, unitsPerOne: number): Objective {
    const rising = sum.variables.filter((_, term) => sum.coefficients[term] > 0 === (goal === 'maximize'));
    return { variable: this.variableFor(sum), goal, rising, ...(unitsPerOne > 1 && { scale: unitsPerOne }) };
  }

  /** An open draft with the same content, to which more can be added without changing this one. */
  copy(): Draft {
    const { mins, maxs, origins, definitions, rules, objectives, known } = this;
    return Object.assign(new Draft(), this, {
      mins: [...mins],
      maxs: [...maxs],
      origins: [...origins],
      definitions: [...definitions],
      rules: rules.map((rule) => ({ ...rule, constraints: [...rule.constraints] })),
      objectives: [...objectives],
      known: new Map(known),
      riskyDivisors: new Set(),
      isFinished: false,
    });
  }

  finish(): void {
    for (const error of this.unlisted.values()) throw error;
    this.isFinished = true;
  }

  /**
   * Writes out the shared sums, and restates each bound on a sum as one on the variable that stands for it, so that its
   * other uses see the bound. A long sum that is bounded twice gets such a variable.
   */
  normalize(): void {
    this.isFinished = false;
    for (const { constraints } of this.rules)
      for (const [place, constraint] of constraints.entries())
        if (constraint.kind === 'atMost')
          constraints[place] = { kind: 'atMost', ...this.sharedSums.writeOut(constraint) };
    const bounded = new Set<string>();
    const keyOf = (sum: Sum, sign: number): string =>
      JSON.stringify(equation({ ...scale(sum, sign), constant: 0 }, -1));
    const isBound = (constraint: Constraint): constraint is Relation & Sum =>
      constraint.kind === 'atMost' || constraint.kind === 'equal';
    for (const bound of this.rules.flatMap((rule) => rule.constraints).filter(isBound)) {
      if (bound.variables.length < 3) continue;
      const sign = Math.sign(bound.coefficients[0]);
      if (bounded.has(keyOf(bound, sign)) && !this.known.has(keyOf(bound, -sign)))
        this.variableFor({ ...scale(bound, sign), constant: 0 });
      bounded.add(keyOf(bound, sign));
    }
    for (const { constraints } of this.rules) {
      for (const [place, bound] of constraints.entries()) {
        if (!isBound(bound)) continue;
        for (const sign of [1, -1]) {
          const variable = this.known.get(keyOf(bound, sign));
          if (variable !== undefined)
            constraints[place] = { ...bound, ...sumOf(variable, sign, bound.constant) };
        }
      }
    }
    this.isFinished = true;
  }

  numberOf(value: unknown): number {
    if (!this.valueNumbers.has(value)) this.valueNumbers.set(value, this.values.push(value) - 1);
    return this.valueNumbers.get(value) as number;
  }

  /** 1 where the relation holds, and else 0. */
  reify(relation: Relation, fallback?: Fallback): Sum {
    if (relation.kind === 'notIn' || relation.kind === 'unequal')
      return sumOf(this.flagFor(negate(relation), opposite(fallback)), -1, 1);
    return sumOf(this.flagFor(relation, fallback));
  }

  /** The highest and lowest that any of these variables can be. */
  hull(variables: readonly number[]): [min: number, max: number] {
    let [min, max] = [Infinity, -Infinity];
    for (const variable of variables)
      [min, max] = [Math.min(min, this.mins[variable]), Math.max(max, this.maxs[variable])];
    return [min, max];
  }

  table(kind: 'allowed' | 'forbidden', variables: readonly number[], given: readonly number[][]): Constraint {
    const rows = distinctRows(given, variables.length);
    return { kind, variables, rows, counter: this.variable(0, rows.length, []) };
  }

  /** The result that a table gives, whose rows are the keys' values and then the result. The keys must be in the table. */
  lookUp(keys: readonly number[], rows: readonly number[][]): number {
    let [min, max] = [Infinity, -Infinity];
    for (const row of rows) [min, max] = [Math.min(min, row[keys.length]), Math.max(max, row[keys.length])];
    const result = this.variable(min, max, keys);
    this.definitions.push(this.table('allowed', [...keys, result], rows));
    return result;
  }

  /** Notes that a result which has just been asked for is not defined for all inputs. Returns what it requires. */
  markPartial(result: number, operands: Definedness): Definedness {
    const { requirements } = this;
    if (!requirements.operations.has(result))
      requirements.addOperation(result, this.definitions.at(-1) as PartialOperation, operands);
    return requirements.all([requirements.operations.get(result)?.own, operands]);
  }

  requireOpen(): void {
    if (this.isFinished)
      throw new InputError('this model is finished: add variables and constraints inside its function');
  }

  private flagFor(relation: Relation, fallback: Fallback | undefined): number {
    const sources = 'values' in relation ? [relation.variable] : relation.variables;
    const isFlag =
      'values' in relation &&
      relation.values.length === 1 &&
      relation.values[0] === 1 &&
      this.mins[relation.variable] === 0 &&
      this.maxs[relation.variable] === 1;
    if (isFlag && !fallback) return sources[0];
    const variant = fallback && `${fallback.value} unless ${fallback.operands.number}`;
    const made = this.derive(0, 1, sources, (flag) => ({ kind: 'reified', flag, relation }), variant);
    if (fallback) this.requirements.fallbacks.set(made, fallback);
    return made;
  }
}
