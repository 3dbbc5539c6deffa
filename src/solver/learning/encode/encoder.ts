import { commonDivisor } from '../../../support/common-divisor.js';
import { MOST_WITH_HOLES } from '../../enumerate/undoable-domains.js';
import type { Parameters } from '../../parameters.js';
import type { Sum } from '../../program/program.js';
import { atLeast, atMost, boundOf, type Fact, factOf, not } from '../facts.js';
import { NO_LITERAL } from '../kernel/codes.js';
import type { Store } from '../store.js';
import type { Trail } from '../trail.js';

/** One of the literals is true, and the variable has the value at its place. */
export interface Ladder {
  readonly variable: number;
  readonly literals: readonly number[];
  readonly values: readonly number[];
}

/** The words in which constraints are given to a store: literals, clauses and linear inequalities. It works at the root. */
export class Encoder {
  readonly store: Store;
  readonly parameters: Parameters;
  readonly trail: Trail;
  readonly truth: number;
  /** The value literals of variables that have no table, by variable and value. */
  private readonly looseLiterals = new Map<string, number>();
  /** The variables that a table gives their values by bounds alone. */
  readonly ladders: Ladder[] = [];
  /** Groups of literals of which a solution needs just one, such as the rows of a table. No clause says so. */
  readonly alternatives: number[][] = [];
  private slots = 0;
  private literals = 0;

  constructor(store: Store) {
    this.store = store;
    this.parameters = store.parameters;
    this.trail = store.trail;
    this.truth = store.trail.truth;
  }

  min(variable: number): number {
    return this.store.domains.min(variable);
  }

  max(variable: number): number {
    return this.store.domains.max(variable);
  }

  width(variable: number): number {
    return this.trail.span(2 * variable) + 1;
  }

  /** For a variable that is known to be narrow. */
  valuesOf(variable: number): number[] {
    const { domains } = this.store;
    return Array.from({ length: this.width(variable) }, (_, step) => this.min(variable) + step).filter(
      (value) => domains.has(variable, value),
    );
  }

  mayTieValues(): boolean {
    return this.literals < this.parameters.mostLiteralsForTying;
  }

  newLiteral(): number {
    this.literals++;
    return 2 * this.store.trail.addVariable(0, 1);
  }

  /** If the condition is true, so is one of the facts. */
  clause(facts: readonly Fact[], condition: number): void {
    this.store.addClause([...facts, factOf(condition ^ 1)]);
  }

  /** The same for literals. */
  anyOf(literals: readonly number[], condition: number): void {
    const { store } = this;
    for (const literal of literals) store.kernel.addToDraft(literal, boundOf(literal));
    store.kernel.addToDraft(condition ^ 1, boundOf(condition ^ 1));
    store.addDraft();
  }

  /** A literal that is true if both are. */
  both(first: number, second: number): number {
    if (first === this.truth || second === this.truth) return first === this.truth ? second : first;
    const literal = this.newLiteral();
    this.anyOf([literal, second ^ 1], first);
    for (const part of [first, second]) this.anyOf([part], literal);
    return literal;
  }

  /** The literal for `variable = value`. If there is none yet, the variable `offered` becomes it, or else a new one. */
  equals(variable: number, value: number, offered?: number): number {
    const { trail, store } = this;
    const [min, max] = [this.min(variable), this.max(variable)];
    if (!store.domains.has(variable, value)) return this.truth ^ 1;
    if (min === max) return this.truth;
    if (trail.rootLow(2 * variable) === 0 && trail.rootLow(2 * variable + 1) === -1)
      return 2 * variable + 1 - value;
    const hasTable = this.giveTable(variable);
    const known = hasTable
      ? store.values.get(variable, value)
      : (this.looseLiterals.get(`${variable} ${value}`) ?? NO_LITERAL);
    if (known !== NO_LITERAL) return known;
    const isFree =
      offered !== undefined &&
      this.width(offered) === 2 &&
      !store.values.hasTable(offered) &&
      store.values.ownerOf(offered) === undefined;
    const literal = isFree ? 2 * offered : this.newLiteral();
    if (hasTable) store.values.set(variable, value, literal);
    else {
      this.looseLiterals.set(`${variable} ${value}`, literal);
      const bounds = [atLeast(variable, value), atMost(variable, value)];
      for (const bound of bounds) this.clause([bound], literal);
      this.clause(bounds.map(not), literal ^ 1);
    }
    return literal;
  }

  /** Gives each of a narrow variable's values a literal, so that any of them can be removed. */
  encodeValues(variable: number): void {
    for (const value of this.valuesOf(variable)) this.equals(variable, value);
  }

  /** The variable takes none of the values from `first` to `last`. */
  exclude(variable: number, first: number, last: number, condition: number): void {
    const [low, high] = [Math.max(first, this.min(variable)), Math.min(last, this.max(variable))];
    if (low > high) return;
    const isInner = low > this.min(variable) && high < this.max(variable);
    if (isInner && condition === this.truth && this.giveTable(variable)) {
      const { values } = this.store;
      for (let value = low; value <= high; value++) {
        if (values.get(variable, value) === NO_LITERAL) values.set(variable, value, this.truth ^ 1);
        else this.anyOf([values.get(variable, value) ^ 1], condition);
      }
      return;
    }
    this.clause([atMost(variable, low - 1), atLeast(variable, high + 1)], condition);
    if (!this.store.values.hasTable(variable)) return;
    for (let value = low; value <= high; value++) {
      const literal = this.store.values.get(variable, value);
      if (literal !== NO_LITERAL) this.anyOf([literal ^ 1], condition);
    }
  }

  /** The variable takes one of these ascending values. */
  restrict(variable: number, values: readonly number[], condition: number): void {
    const possible = values.filter((value) => this.store.domains.has(variable, value));
    // The ends go first, so that a table need only span what is left.
    this.exclude(variable, -Infinity, (possible[0] ?? Infinity) - 1, condition);
    if (possible.length === 0) this.clause([], condition);
    else this.exclude(variable, possible[possible.length - 1] + 1, Infinity, condition);
    for (let place = 1; place < possible.length; place++)
      this.exclude(variable, possible[place - 1] + 1, possible[place] - 1, condition);
  }

  /** `earlier + gap <= later`, on views. */
  precede(earlier: number, gap: number, later: number, condition: number): void {
    this.atMost([earlier, later ^ 1], [1, 1], -gap, condition);
  }

  /** `sum <= 0`. */
  sumAtMost({ variables, coefficients, constant }: Sum, condition: number): void {
    const views = variables.map((variable, term) => 2 * variable + Number(coefficients[term] < 0));
    this.atMost(views, coefficients.map(Math.abs), -constant, condition);
  }

  /** At most so many of the literals are true. */
  countAtMost(literals: readonly number[], limit: number, condition: number): void {
    // The view of a negative literal is -1 when it is false, and 0 when it is true.
    const negatives = literals.filter((literal) => (literal & 1) === 1).length;
    this.atMost(
      literals,
      literals.map(() => 1),
      limit - negatives,
      condition,
    );
  }

  /** Gives a linear inequality on views to whichever part of the store handles it best. */
  atMost(
    givenViews: readonly number[],
    givenWeights: readonly number[],
    givenLimit: number,
    condition: number,
  ): void {
    const { trail, store } = this;
    if (trail.isTrue(condition ^ 1)) return;
    const { views, weights, limit } = this.simplify(givenViews, givenWeights, givenLimit);
    let [slack, total, lightest] = [limit, 0, Infinity];
    for (const [term, view] of views.entries()) {
      slack -= weights[term] * trail.low(view);
      total += weights[term] * trail.span(view);
      lightest = Math.min(lightest, weights[term]);
    }
    if (total <= slack) return;
    if (slack < 0) this.clause([], condition);
    else if (views.length === 1) this.clause([[views[0] ^ 1, 0 - limit]], condition);
    // Any term that rises breaks it.
    else if (slack < lightest && views.length <= 16)
      for (const view of views) this.clause([[view ^ 1, 0 - trail.low(view)]], condition);
    // Only all the terms at their greatest break it.
    else if (total - lightest <= slack)
      this.clause(
        views.map((view): Fact => [view ^ 1, trail.low(view ^ 1) + 1]),
        condition,
      );
    else if (views.length === 2 && weights[0] === 1 && weights[1] === 1)
      store.differences.add(views[0], -limit, views[1] ^ 1, condition);
    else store.sums.add({ views, weights, limit, condition });
  }

  /** Joins the terms of each variable, leaves out the fixed ones, and divides by what the weights have in common. */
  private simplify(
    givenViews: readonly number[],
    givenWeights: readonly number[],
    givenLimit: number,
  ): { views: number[]; weights: number[]; limit: number } {
    const { trail } = this;
    const coefficients = new Map<number, number>();
    let limit = givenLimit;
    for (const [term, view] of givenViews.entries()) {
      if (trail.span(view) === 0) limit -= givenWeights[term] * trail.low(view);
      else
        coefficients.set(
          view >> 1,
          (coefficients.get(view >> 1) ?? 0) + (1 - 2 * (view & 1)) * givenWeights[term],
        );
    }
    const [views, weights]: number[][] = [[], []];
    for (const [variable, coefficient] of coefficients) {
      if (coefficient === 0) continue;
      views.push(2 * variable + Number(coefficient < 0));
      weights.push(Math.abs(coefficient));
    }
    const common = weights.reduce(commonDivisor, 0) || 1;
    return { views, weights: weights.map((weight) => weight / common), limit: Math.floor(limit / common) };
  }

  private giveTable(variable: number): boolean {
    const { values } = this.store;
    if (values.hasTable(variable)) return true;
    if (this.width(variable) > MOST_WITH_HOLES || this.slots > this.parameters.mostValueSlots) return false;
    this.slots += this.width(variable);
    values.addTable(variable);
    return true;
  }
}
