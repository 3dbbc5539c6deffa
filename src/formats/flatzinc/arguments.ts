import { InputError } from '../../core/errors.js';
import type { Draft } from '../../model/language/draft.js';
import { requireMagnitude } from '../../model/language/draft.js';
import type { Sum } from '../../solver/program/program.js';
import { type Call, IntSet, isTerm, type Term, type Value, Variable } from './syntax.js';

/** A constraint's arguments, each checked as it is read, and turned into the numbers of a draft. */
export class Arguments {
  readonly draft: Draft;
  private readonly call: Call;

  constructor(draft: Draft, call: Call) {
    this.draft = draft;
    this.call = call;
  }

  term(place: number): Term {
    const value = this.call.args[place];
    if (isTerm(value)) return value;
    throw this.mismatch(place, 'an integer or a boolean');
  }

  terms(place: number): readonly Term[] {
    const value = this.call.args[place];
    if (Array.isArray(value) && value.every(isTerm)) return value;
    throw this.mismatch(place, 'an array of integers or booleans');
  }

  number(place: number): number {
    const value = this.call.args[place];
    if (typeof value === 'number') return value;
    throw this.mismatch(place, 'a fixed integer');
  }

  numbers(place: number): readonly number[] {
    const value = this.call.args[place];
    if (Array.isArray(value) && value.every((item: Value) => typeof item === 'number')) return value;
    throw this.mismatch(place, 'an array of fixed integers');
  }

  /** An array cut into rows. */
  rows(place: number, width: number): number[][] {
    const cells = this.numbers(place);
    if (cells.length % width !== 0) throw this.mismatch(place, `rows of ${width} values`);
    return Array.from({ length: cells.length / width }, (_, row) =>
      cells.slice(row * width, (row + 1) * width),
    );
  }

  set(place: number): IntSet {
    const value = this.call.args[place];
    if (value instanceof IntSet) return value;
    throw this.mismatch(place, 'a fixed set of integers');
  }

  variable(place: number): number {
    return variableOf(this.draft, this.term(place));
  }

  /** With a length, the array must have it. */
  variables(place: number, length?: number): number[] {
    const terms = this.terms(place);
    if (length !== undefined && terms.length !== length)
      throw this.mismatch(place, `an array of ${length} items`);
    return terms.map((term) => variableOf(this.draft, term));
  }

  /** Variables that cannot be negative. */
  sizes(place: number, length: number): number[] {
    const variables = this.variables(place, length);
    if (this.draft.hull(variables)[0] < 0) throw this.mismatch(place, 'an array with no negative values');
    return variables;
  }

  flag(place: number): number {
    return this.requireFlags(place, [this.variable(place)])[0];
  }

  flags(place: number): number[] {
    return this.requireFlags(place, this.variables(place));
  }

  private requireFlags(place: number, variables: number[]): number[] {
    const { mins, maxs } = this.draft;
    if (variables.every((variable) => mins[variable] >= 0 && maxs[variable] <= 1)) return variables;
    throw this.mismatch(place, 'boolean');
  }

  private mismatch(place: number, wanted: string): InputError {
    return new InputError(`argument ${place + 1} must be ${wanted}`);
  }
}

export const variableOf = (draft: Draft, term: Term): number =>
  term instanceof Variable ? term.root().number : draft.constant(term);

/** Joins the terms of each variable, and takes those that are fixed into the constant. */
export function linear(
  { mins, maxs }: Draft,
  given: readonly number[],
  weights: readonly number[],
  start: number,
): Sum {
  const terms = new Map<number, number>();
  let [constant, magnitude] = [start, Math.abs(start)];
  for (const [term, variable] of given.entries()) {
    magnitude += Math.abs(weights[term]) * Math.max(-mins[variable], maxs[variable]);
    if (mins[variable] === maxs[variable]) constant += weights[term] * mins[variable];
    else terms.set(variable, (terms.get(variable) ?? 0) + weights[term]);
  }
  requireMagnitude(magnitude);
  const variables = [...terms.keys()].filter((variable) => terms.get(variable) !== 0);
  return { variables, coefficients: variables.map((variable) => terms.get(variable) as number), constant };
}
