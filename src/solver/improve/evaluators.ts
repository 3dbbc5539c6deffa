// A program as local search sees it. Each evaluator has a reading, which may give a variable its value, and must lie in a range.
import type { Steps } from '../../core/steps.js';
import { MOST_WITH_HOLES } from '../enumerate/undoable-domains.js';
import { type Lookup, Lookups } from '../presolve/lookups.js';
import type { Presolved } from '../presolve/presolve.js';
import { inputsOf } from '../program/definitions.js';
import { type Comparison, type Constraint, definedBy, type Sum, variablesIn } from '../program/program.js';
import { type Read, readerFor } from './readers.js';

export const NO_RESULT = -1;
/** A table of forbidden rows, or an all-different, becomes sums if it takes no more terms than this. */
const [MOST_FORBIDDEN_CELLS, MOST_DIFFERENT_VALUES] = [200, 100_000];

/** The variable times the coefficient, or with `table`, the table's entry for its value times that. */
export interface Term {
  readonly variable: number;
  readonly coefficient: number;
  readonly table: Pick<Lookup, 'keys' | 'results' | 'otherwise'> | undefined;
}

export class Evaluator {
  readonly terms: readonly Term[];
  /** A constant plus the terms, kept up to date without rereading them. */
  total = 0;
  /** The reading is the total, or whether that is so related to 0, or what the reader says. */
  test: Comparison['kind'] | undefined = undefined;
  reader: Read | undefined = undefined;
  effort = 1;
  result: number = NO_RESULT;
  least: number = -Infinity;
  most = 0;
  /** Flags that must all be 1 for a violation to count. */
  guards: readonly number[] = [];
  /** How far the reading is out of its range, in units of the largest coefficient. */
  violation = 0;
  perUnit = 1;
  /** What a unit of violation costs. It grows by the increment where the search is stuck, and decays toward the least. */
  weight = 1;
  increment = 1;
  leastWeight = 1;
  /** The rest is the assignment's. A plain one is a sum that defines nothing, and has no guard. */
  isPlain = false;
  isStale = false;
  place = -1;

  constructor(terms: readonly Term[], details: Partial<Evaluator>) {
    this.terms = terms;
    Object.assign(this, details);
  }

  read(values: Float64Array): number {
    const { total, test } = this;
    if (this.reader) return this.reader(values);
    if (!test) return total;
    return Number(test === 'atMost' ? total <= 0 : (total === 0) === (test === 'equal'));
  }

  violationAt(reading: number): number {
    return (
      (reading > this.most ? reading - this.most : reading < this.least ? this.least - reading : 0) *
      this.perUnit
    );
  }
}

const plainTerm = (variable: number, coefficient = 0): Term => ({ variable, coefficient, table: undefined });
const valueTerm = (variable: number, value: number): Term => ({
  variable,
  coefficient: 1,
  table: { keys: [value], results: [1], otherwise: 0 },
});

class Translator {
  private readonly presolved: Presolved;
  readonly lookups: Lookups;

  constructor(presolved: Presolved) {
    this.presolved = presolved;
    this.lookups = new Lookups(presolved.domains, 0);
  }

  isNarrow(variable: number): boolean {
    return this.presolved.domains.span(variable) < MOST_WITH_HOLES;
  }

  /** A function of a narrow variable is read straight off that variable, so most flags need no evaluator. */
  sum({ variables, coefficients, constant }: Sum, details: Partial<Evaluator>): Evaluator {
    const terms = variables.map((variable, place): Term => {
      const table = this.lookups.get(variable);
      return { variable: table?.source ?? variable, coefficient: coefficients[place], table };
    });
    const unit = variables.reduce((most, _, place) => Math.max(most, Math.abs(coefficients[place])), 1);
    return new Evaluator(terms, { total: constant, perUnit: details.test ? 1 : 1 / unit, ...details });
  }

  /** With no result, a reading that differs from the constraint's own result is a violation. Undefined if there is no way to read it. */
  translate(constraint: Constraint, result: number): Evaluator[] | undefined {
    const { mins, maxs } = this.presolved.program;
    const range = result === NO_RESULT ? {} : { result, least: mins[result], most: maxs[result] };
    if (constraint.kind === 'conditional')
      return this.translate(constraint.constraint, result)?.map((each) =>
        Object.assign(each, { guards: [...each.guards, constraint.flag] }),
      );
    if (result === NO_RESULT && (constraint.kind === 'reified' || 'result' in constraint)) {
      const own = definedBy(constraint) as number;
      const [{ terms, total, test, reader, effort }] = this.translate(constraint, own) as Evaluator[];
      const inner = new Evaluator(terms, { test, reader });
      const outer: Evaluator = new Evaluator([...terms, plainTerm(own)], {
        total,
        effort,
        reader: (values) => Math.abs(Object.assign(inner, { total: outer.total }).read(values) - values[own]),
      });
      return [outer];
    }
    if (constraint.kind === 'reified') {
      const { relation } = constraint;
      if (!('values' in relation)) return [this.sum(relation, { ...range, test: relation.kind })];
      const misses = readerFor(relation, false) as Read;
      return [
        new Evaluator([plainTerm(relation.variable)], { ...range, reader: (values) => 1 - misses(values) }),
      ];
    }
    if (constraint.kind === 'count') {
      if (constraint.variables.some((variable) => !this.isNarrow(variable)))
        return this.wideCount(constraint, range);
      return [
        new Evaluator(
          constraint.variables.map((variable) => valueTerm(variable, constraint.value)),
          range,
        ),
      ];
    }
    if ('coefficients' in constraint) {
      if (result !== NO_RESULT) return [this.sum({ ...constraint, variables: inputsOf(constraint) }, range)];
      const { kind } = constraint;
      return [
        this.sum(constraint, kind === 'unequal' ? { test: 'equal' } : kind === 'equal' ? { least: 0 } : {}),
      ];
    }
    return (result === NO_RESULT && this.asSums(constraint)) || this.byReader(constraint, range);
  }

  private wideCount(
    { variables, value }: Constraint & { kind: 'count' },
    range: Partial<Evaluator>,
  ): Evaluator[] {
    const reader: Read = (values) =>
      variables.reduce((count, variable) => count + Number(values[variable] === value), 0);
    return [
      new Evaluator(
        variables.map((variable) => plainTerm(variable)),
        { ...range, reader, effort: variables.length },
      ),
    ];
  }

  private asSums(constraint: Constraint): Evaluator[] | undefined {
    const { domains } = this.presolved;
    if (!('variables' in constraint) || !constraint.variables.every((variable) => this.isNarrow(variable)))
      return undefined;
    const { variables } = constraint;
    if (constraint.kind === 'forbidden' && constraint.rows.length * variables.length <= MOST_FORBIDDEN_CELLS)
      return constraint.rows.map(
        (row) =>
          new Evaluator(
            row.map((value, column) => valueTerm(variables[column], value)),
            { most: row.length - 1 },
          ),
      );
    if (
      constraint.kind !== 'allDifferent' ||
      variables.reduce((sum, each) => sum + domains.size(each), 0) > MOST_DIFFERENT_VALUES
    )
      return undefined;
    const takers = new Map<number, Term[]>();
    for (const [item, variable] of variables.entries()) {
      for (const value of domains.valuesOf(variable)) {
        const [shifted, term] = [value + constraint.offsets[item], valueTerm(variable, value)];
        if (shifted !== constraint.except && !takers.get(shifted)?.push(term)) takers.set(shifted, [term]);
      }
    }
    return [...takers.values()].map((terms) => new Evaluator(terms, { most: 1 }));
  }

  private byReader(constraint: Constraint, range: Partial<Evaluator>): Evaluator[] | undefined {
    const isDefinition = range.result !== undefined;
    const reader = readerFor(constraint, isDefinition);
    const inputs = isDefinition ? inputsOf(constraint) : variablesIn(constraint);
    const effort =
      constraint.kind === 'element'
        ? 2
        : 2 + (inputs.length * ('transitions' in constraint ? constraint.transitions.length : 1)) / 3;
    // An extreme rises with each of its items.
    const slope = Number(constraint.kind === 'maximum' || constraint.kind === 'minimum');
    return (
      reader && [
        new Evaluator(
          inputs.map((variable) => plainTerm(variable, slope)),
          { ...range, reader, effort },
        ),
      ]
    );
  }
}

/** The evaluators, each definition after those of its inputs, and last one whose total is the view `goal`. Undefined if some rule has none. */
export function* evaluatorsFor(
  presolved: Presolved,
  goal: number | undefined,
): Steps<Evaluator[] | undefined> {
  const { definitions, rules, mins } = presolved.program;
  const translator = new Translator(presolved);
  for (const definition of definitions) {
    const inputs = inputsOf(definition);
    if (inputs.length === 1 && translator.isNarrow(inputs[0])) translator.lookups.note(definition);
  }
  const scoreSum = {
    variables: goal === undefined ? [] : [goal >> 1],
    coefficients: [1 - 2 * ((goal ?? 0) & 1)],
    constant: 0,
  };
  const evaluators: Evaluator[] = [];
  const isNeeded = new Uint8Array(mins.length);
  function add(made: readonly Evaluator[]): void {
    for (const evaluator of made) {
      evaluators.push(evaluator);
      for (const { variable } of evaluator.terms) isNeeded[variable] = 1;
      for (const guard of evaluator.guards) isNeeded[guard] = 1;
    }
  }
  add([translator.sum(scoreSum, { most: Infinity })]);
  for (const rule of rules) {
    const made = translator.translate(rule, NO_RESULT);
    if (!made) return undefined;
    add(made);
    if (evaluators.length % 64 === 0) yield;
  }
  for (const definition of definitions.toReversed()) {
    const result = definedBy(definition) as number;
    if (!isNeeded[result] && translator.lookups.get(result)) continue;
    const [evaluator] = translator.translate(definition, result) as Evaluator[];
    if (!isNeeded[result]) evaluator.result = NO_RESULT;
    add([evaluator]);
    if (evaluators.length % 64 === 0) yield;
  }
  return evaluators.reverse();
}
