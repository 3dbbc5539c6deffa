// Whatever depends on one variable alone is restated as a table on that variable's values, however it was written.
import type { Steps } from '../../core/steps.js';
import { commonDivisor } from '../../support/common-divisor.js';
import { MOST_WITH_HOLES } from '../enumerate/undoable-domains.js';
import { asDefinitionOf, inputsOf } from '../program/definitions.js';
import { define, holds } from '../program/evaluate.js';
import { type Comparison, type Constraint, callsUser, definedBy, isRelation } from '../program/program.js';
import { type Lookup, Lookups } from './lookups.js';
import { comparison, isClause, isExact, literalsOf } from './relations.js';
import { tableOf } from './simplify-globals.js';
import { NONE, type Row, type Workspace } from './workspace.js';

/** A table may have this many rows for each literal that the model has given its variable anyway. */
const ROWS_PER_LITERAL = 4;

class Tabulator {
  readonly lookups: Lookups;
  private readonly space: Workspace;
  private readonly scratch: Float64Array;
  /** By a source and its results, the variable that has them. */
  private readonly made = new Map<string, number>();

  constructor(space: Workspace) {
    this.space = space;
    this.lookups = new Lookups(space.domains, space.parameters.mostValuesInSet);
    this.scratch = new Float64Array(space.domains.mins.length);
  }

  visit(row: Row): void {
    const { space } = this;
    const { constraint, scope } = row;
    // A user's function is called only with values that the search comes to.
    if (callsUser(constraint) || scope.some((variable) => variable >= this.scratch.length)) return;
    const isLookup = this.lookups.get(definedBy(constraint) ?? NONE)?.constraint === constraint;
    const replacement =
      (!isLookup && this.asRestriction(row)) || this.asLookup(row, isLookup) || this.gathered(constraint);
    if (!replacement) return;
    space.replace(row, [replacement]);
    space.tally('constraints on functions of one variable');
    if (isLookup) this.lookups.forget(definedBy(constraint) as number);
    this.lookups.note(replacement);
  }

  /** The variable that all these are, or are functions of, if it has few enough values to go through them. */
  private commonSource(variables: readonly number[], { constraint }: Row): number | undefined {
    const { lookups, space } = this;
    const { domains, parameters } = space;
    const open = variables.filter((variable) => !domains.isFixed(variable));
    const source = [lookups.sourceOf(open[0]), open[0]].find((each) =>
      open.every((variable) => variable === each || lookups.sourceOf(variable) === each),
    );
    if (source === undefined || !this.isWorthTable(source, open)) return undefined;
    const work =
      domains.size(source) * (variables.length + ('rows' in constraint ? constraint.rows.length : 0));
    return work <= parameters.mostTabulatingWork ? source : undefined;
  }

  private isWorthTable(source: number, variables: readonly number[]): boolean {
    const { domains, parameters } = this.space;
    const literals = variables.reduce(
      (sum, variable) => sum + (variable === source ? 0 : (this.lookups.get(variable)?.literals ?? 0)),
      0,
    );
    return (
      domains.span(source) < MOST_WITH_HOLES &&
      domains.size(source) <= Math.max(parameters.fewValues, ROWS_PER_LITERAL * literals)
    );
  }

  /** Gives the variables, in `scratch`, the values that they have when their source has this one. */
  private assign(variables: readonly number[], source: number, value: number): Float64Array {
    const { domains } = this.space;
    this.space.work += variables.length;
    for (const variable of variables)
      this.scratch[variable] =
        variable !== source && domains.isFixed(variable)
          ? domains.mins[variable]
          : this.lookups.valueOf(variable, source, value);
    return this.scratch;
  }

  private asRestriction(row: Row): Constraint | undefined {
    const source = this.commonSource(row.scope, row);
    if (source === undefined) return undefined;
    const values = this.space.domains
      .valuesOf(source)
      .filter((value) => holds(row.constraint, this.assign(row.scope, source, value)));
    return { kind: 'in', variable: source, values };
  }

  private asLookup(row: Row, isLookup: boolean): Constraint | undefined {
    const { domains, parameters } = this.space;
    const { constraint, scope } = row;
    const result =
      constraint.kind === 'equal' && scope.length > 2
        ? (scope.find((variable) => variable === row.defines) ??
          scope.find((variable) => !this.lookups.get(variable)))
        : definedBy(constraint);
    if (result === undefined || (constraint.kind === 'equal' && scope.length === 2)) return undefined;
    if (constraint.kind === 'allowed' && !isLookup) return undefined;
    const definition = isLookup ? constraint : asDefinitionOf(result, constraint);
    const inputs = definition ? inputsOf(definition) : [];
    const source = definition && !inputs.includes(result) ? this.commonSource(inputs, row) : undefined;
    if (!definition || source === undefined || source === result) return undefined;
    const isPlain = inputs.length === 1 && inputs[0] === source && !('result' in definition);
    if (isPlain || (domains.isBoolean(result) && domains.size(source) > parameters.mostValuesInSet))
      return undefined;
    const rows = domains.valuesOf(source).map((value) => {
      const values = this.assign(inputs, source, value);
      values[result] = 0;
      define(definition, values);
      return [value, values[result] + 0];
    });
    return tableOf(
      [source, result],
      rows.filter(([, value]) => !Number.isNaN(value)),
    );
  }

  private gathered(constraint: Constraint): Constraint | undefined {
    if (constraint.kind === 'reified') {
      const relation = this.gathered(constraint.relation);
      return relation && { ...constraint, relation: relation as Comparison };
    }
    if (constraint.kind === 'conditional') {
      const inner = this.gathered(constraint.constraint);
      return inner && { ...constraint, constraint: inner };
    }
    if (!isRelation(constraint) || 'values' in constraint || constraint.variables.length < 3)
      return undefined;
    return isClause(constraint, this.space.domains) ? undefined : this.gatheredSum(constraint);
  }

  /** One term takes the place of all those that are functions of the same variable. Its least value is a far better bound than theirs. */
  private gatheredSum(sum: Comparison): Comparison | undefined {
    const { domains } = this.space;
    const termsBySource = new Map<number, number[]>();
    for (const [term, variable] of sum.variables.entries()) {
      const source = this.lookups.get(variable)?.source;
      if (source !== undefined && !termsBySource.get(source)?.push(term)) termsBySource.set(source, [term]);
    }
    const [variables, coefficients] = [[...sum.variables], [...sum.coefficients]];
    let { constant } = sum;
    for (const [source, terms] of termsBySource) {
      const parts = terms.map((term) => sum.variables[term]);
      if (terms.length < 2 || !this.isWorthTable(source, parts)) continue;
      const totals = new Float64Array(domains.span(source) + 1);
      for (const term of terms) {
        const { keys, results, otherwise } = this.lookups.get(sum.variables[term]) as Lookup;
        constant += coefficients[term] * otherwise;
        for (const [place, key] of keys.entries())
          if (domains.has(source, key))
            totals[key - domains.mins[source]] += coefficients[term] * (results[place] - otherwise);
        coefficients[term] = 0;
      }
      const results = domains.valuesOf(source).map((value) => totals[value - domains.mins[source]]);
      const least = Math.min(...results);
      const unit = results.reduce((common, result) => commonDivisor(common, result - least), 0);
      constant += least;
      if (unit === 0) continue;
      variables.push(
        this.variableFor(
          source,
          results.map((result) => (result - least) / unit),
        ),
      );
      coefficients.push(unit);
    }
    const gathered = comparison(sum.kind, variables, coefficients, constant);
    return coefficients.includes(0) && isExact(gathered, domains) ? gathered : undefined;
  }

  private variableFor(source: number, results: readonly number[]): number {
    const { space, made } = this;
    const key = `${source} ${results}`;
    const rows = space.domains.valuesOf(source).map((value, place) => [value, results[place]]);
    const variable =
      made.get(key) ?? space.derive(0, Math.max(...results), (result) => tableOf([source, result], rows));
    made.set(key, variable);
    return variable;
  }
}

/** For a row that says "if x is this, then y is that": x, its value, y and its value. */
function implicationOf({ constraint }: Row, lookups: Lookups, { domains }: Workspace): number[] | undefined {
  const valueOfFlag = (flag: number): number[] | undefined => {
    const lookup = lookups.get(flag);
    const isOneValue = lookup?.keys.length === 1 && lookup.otherwise === 0 && lookup.results[0] === 1;
    return isOneValue ? [lookup.source, lookup.keys[0]] : undefined;
  };
  let sides: (number[] | undefined)[] = [];
  if (constraint.kind === 'conditional' && constraint.constraint.kind === 'in') {
    const { variable, values } = constraint.constraint;
    sides = [valueOfFlag(constraint.flag), values.length === 1 ? [variable, values[0]] : undefined];
  } else if (
    constraint.kind === 'atMost' &&
    constraint.variables.length === 2 &&
    isClause(constraint, domains)
  ) {
    const [first, second] = literalsOf(constraint).sort((a, b) => (a & 1) - (b & 1));
    if ((first & 1) < (second & 1)) sides = [valueOfFlag(first >> 1), valueOfFlag(second >> 1)];
  }
  return sides[0] && sides[1] && [...sides[0], ...sides[1]];
}

/** Implications that give one variable a value for each value of another become one table. */
function* joinImplications(space: Workspace, lookups: Lookups): Steps<void> {
  const byPair = new Map<string, { variables: number[]; rows: Row[]; results: Map<number, number> }>();
  for (const row of space.dropRemovedRows()) {
    if (space.spend(0)) yield;
    const [source, key, result, value] = implicationOf(row, lookups, space) ?? [];
    if (source === undefined || !space.domains.has(source, key)) continue;
    const pair = byPair.get(`${source} ${result}`) ?? {
      variables: [source, result],
      rows: [] as Row[],
      results: new Map(),
    };
    byPair.set(`${source} ${result}`, pair);
    if (pair.results.has(key)) continue;
    pair.rows.push(row);
    pair.results.set(key, value);
  }
  for (const { variables, rows, results } of byPair.values()) {
    if (results.size < space.domains.size(variables[0])) continue;
    for (const row of rows) space.replace(row, []);
    space.add(tableOf(variables, [...results]), variables[1]);
    space.tally('constraints on functions of one variable', rows.length);
  }
}

export function* tabulate(space: Workspace): Steps<void> {
  const tabulator = new Tabulator(space);
  const rows = [...space.dropRemovedRows()];
  for (const { constraint } of rows) {
    tabulator.lookups.note(constraint);
    if (space.spend('rows' in constraint ? constraint.rows.length : 0)) yield;
  }
  for (const row of rows) {
    tabulator.visit(row);
    if (space.spend(row.scope.length)) yield;
  }
  yield* joinImplications(space, tabulator.lookups);
}
