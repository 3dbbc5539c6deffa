import { placeOf } from '../enumerate/propagators/sorted-values.js';
import type { Constraint } from '../program/program.js';
import type { RootDomains } from './root-domains.js';

/** A chain of lookups is no longer than this. */
const MOST_DEPTH = 8;

/** A variable as a function of one other, its source. */
export interface Lookup {
  readonly source: number;
  /** Some of the source's values in ascending order, and the result for each. */
  readonly keys: readonly number[];
  readonly results: readonly number[];
  /** The result for all its other values. */
  readonly otherwise: number;
  /** How many of the source's values the constraint gives a literal. A bound gives none. */
  readonly literals: number;
  readonly constraint: Constraint;
}

export function lookUp(
  { keys, results, otherwise }: Pick<Lookup, 'keys' | 'results' | 'otherwise'>,
  value: number,
): number {
  const place = placeOf(keys, value);
  return keys[place] === value ? results[place] : otherwise;
}

/** The variables that one constraint makes a function of one other. None derives from itself. */
export class Lookups {
  private readonly byVariable = new Map<number, Lookup>();
  private readonly domains: RootDomains;
  private readonly mostValues: number;

  /** A bound counts as a lookup if its variable has at most so many values. */
  constructor(domains: RootDomains, mostValues: number) {
    this.domains = domains;
    this.mostValues = mostValues;
  }

  get(variable: number): Lookup | undefined {
    return this.byVariable.get(variable);
  }

  /** The variable's source, or else itself. */
  sourceOf(variable: number): number {
    return this.byVariable.get(variable)?.source ?? variable;
  }

  /** The value of a source, or of a function of it, when the source has this one. */
  valueOf(variable: number, source: number, value: number): number {
    return variable === source ? value : lookUp(this.byVariable.get(variable) as Lookup, value);
  }

  /** Takes note of a constraint if it is a lookup, and its result has none yet. */
  note(constraint: Constraint): void {
    const result =
      constraint.kind === 'reified'
        ? constraint.flag
        : constraint.kind === 'allowed' && constraint.variables[1];
    const lookup = typeof result === 'number' && !this.byVariable.has(result) && this.read(constraint);
    if (!lookup) return;
    let ancestor = lookup.source;
    for (let depth = 0; depth < MOST_DEPTH && ancestor !== result; depth++)
      ancestor = this.sourceOf(ancestor);
    if (ancestor !== result && !this.byVariable.has(ancestor)) this.byVariable.set(result, lookup);
  }

  forget(variable: number): void {
    this.byVariable.delete(variable);
  }

  private read(constraint: Constraint): Lookup | undefined {
    const { domains } = this;
    if (constraint.kind === 'allowed' && constraint.variables.length === 2) {
      const [source] = constraint.variables;
      const rows = constraint.rows.filter(([key]) => domains.has(source, key)).sort((a, b) => a[0] - b[0]);
      const [keys, results] = [0, 1].map((column) => rows.map((row) => row[column]));
      if (keys.length !== domains.size(source) || keys.some((key, place) => key === keys[place + 1]))
        return undefined;
      return { source, keys, results, otherwise: results[0], literals: keys.length, constraint };
    }
    if (constraint.kind !== 'reified') return undefined;
    const { relation } = constraint;
    if ('values' in relation) {
      const { kind, variable: source, values: keys } = relation;
      const [results, otherwise] = [keys.map(() => Number(kind === 'in')), Number(kind !== 'in')];
      return { source, keys, results, otherwise, literals: keys.length, constraint };
    }
    const { kind, variables, coefficients, constant } = relation;
    const [source] = variables;
    if (kind !== 'atMost' || variables.length !== 1 || domains.size(source) > this.mostValues)
      return undefined;
    const keys = domains.valuesOf(source).filter((value) => coefficients[0] * value + constant <= 0);
    return { source, keys, results: keys.map(() => 1), otherwise: 0, literals: 0, constraint };
  }
}
