// The linear rows that a compiled model implies. They are read from the store, so they see through whatever was encoded
// there: choices, elements, all-differents, counts, tables, automata, clauses and conditions.

import type { Steps } from '../../core/steps.js';
import type { Compiled } from '../learning/encode/compile.js';
import type { Ladder } from '../learning/encode/encoder.js';
import { boundOf, type Fact } from '../learning/facts.js';
import { NO_LITERAL } from '../learning/kernel/codes.js';
import type { Inequality } from '../learning/sums.js';
import type { Trail } from '../learning/trail.js';
import type { ScoreTerms } from '../program/objective.js';
import type { ConstraintOf } from '../program/program.js';
import type { Row } from './row.js';
import { NO_COLUMN, RowBuilder } from './row-builder.js';

export interface LinearForm {
  readonly rows: Row[];
  /** By column, its variable in the store, and by variable, its column or `NO_COLUMN`. */
  readonly variables: readonly number[];
  readonly columns: Int32Array;
  /** The score is at least the constant plus each column times its cost. */
  readonly costs: Float64Array;
  readonly constant: number;
}

const NO_GROUP = -1;

class Linearizer {
  readonly builder: RowBuilder;
  private readonly compiled: Compiled;
  private readonly trail: Trail;
  private readonly ladders: Map<number, Ladder>;
  /** By the variable of a literal, its group of literals of which at most one is true. */
  private readonly groups: Int32Array;
  /** By a group and a view, the bound that each of the group's literals gives the view. */
  private readonly implied = new Map<number, Map<number, number>>();

  constructor(compiled: Compiled) {
    const { store, encoder } = compiled;
    const { trail } = store;
    this.compiled = compiled;
    this.trail = trail;
    this.builder = new RowBuilder(trail);
    this.ladders = new Map(encoder.ladders.map((ladder) => [ladder.variable, ladder]));
    this.groups = Int32Array.from(
      { length: trail.variables },
      (_, variable) => store.values.ownerOf(variable) ?? NO_GROUP,
    );
    // A group that is no variable's values goes by the number of its first literal, which has none.
    for (const literals of encoder.alternatives)
      for (const literal of literals) this.groups[literal >> 1] = literals[0] >> 1;
  }

  /** Rows on the variable `skipped` are left out. */
  *readConstraints(skipped: number | undefined): Generator<void> {
    const { store, presolved, encoder } = this.compiled;
    const { sums, differences, clauses } = store;
    const add = (inequality: Inequality): void => {
      if (!inequality.views.some((view) => view >> 1 === skipped)) this.addInequality(inequality);
    };
    for (let sum = 0; sum < sums.count; sum++) yield add(sums.inequality(sum));
    for (let constraint = 0; constraint < differences.count; constraint++) {
      const { earlier, gap, later, condition } = differences.at(constraint);
      const views = [earlier, later ^ 1];
      add({ views, weights: [1, 1], limit: -gap, condition });
      for (const side of [0, 1])
        this.imply(condition, [views[side] ^ 1, this.trail.low(views[1 - side]) + gap]);
      yield;
    }
    for (const facts of clauses.originals()) yield this.addClause(facts);
    for (const { conditions, constraint } of presolved.guarded)
      if (constraint.kind === 'product' && conditions.length === 0) yield this.addProduct(constraint);
    for (const [key, bounds] of this.implied) yield this.addImplied(key % (2 * this.trail.variables), bounds);
    for (const literals of encoder.alternatives) {
      for (const literal of literals) this.builder.addLiteral(literal, 1);
      yield this.builder.within(-Infinity, 1);
    }
  }

  /** A ladder's cost goes straight on its literals, which spares it a column and a row. */
  readCosts({ weights, constant }: ScoreTerms): ReturnType<RowBuilder['take']> {
    const { builder } = this;
    for (const [view, weight] of weights) {
      const ladder = this.ladders.get(view >> 1);
      if (!ladder) builder.add(view, weight);
      for (const [place, literal] of ladder?.literals.entries() ?? [])
        builder.addLiteral(literal, (1 - 2 * (view & 1)) * weight * (ladder as Ladder).values[place]);
    }
    const sum = builder.take();
    for (const variable of sum.variables) builder.columnFor(variable);
    return { ...sum, constant: sum.constant + constant };
  }

  /** This comes last, since a variable is tied to its literals only if it has a column. */
  *readValues(): Generator<void> {
    const { builder, trail } = this;
    for (const { variable, literals, values } of this.ladders.values()) {
      if (builder.columns[variable] === NO_COLUMN) continue;
      for (const [place, literal] of literals.entries())
        builder.addLiteral(literal, values[place] - values[0]);
      yield builder.add(2 * variable + 1, 1).within(-values[0], -values[0]);
    }
    for (let variable = 0; variable < trail.variables; variable++)
      if (this.compiled.store.values.hasTable(variable) && trail.span(2 * variable) > 0)
        yield this.addValues(variable);
  }

  /** A condition that is false lifts the limit just out of reach. */
  private addInequality({ views, weights, limit, condition }: Inequality): void {
    const { builder, trail } = this;
    if (trail.isTrue(condition ^ 1)) return;
    let excess = -limit;
    for (const [term, view] of views.entries()) {
      builder.add(view, weights[term]);
      excess -= weights[term] * trail.low(view ^ 1);
    }
    if (trail.isTrue(condition)) builder.within(-Infinity, limit);
    else builder.addLiteral(condition ^ 1, -Math.max(0, excess)).within(-Infinity, limit);
  }

  /** A clause is linear if all its facts but one say that a view is above its least. */
  private addClause(given: readonly Fact[]): void {
    const { builder, trail } = this;
    if (given.some((fact) => trail.holds(fact))) return;
    const facts = given.filter(([view, bound]) => bound + trail.low(view ^ 1) <= 0);
    if (
      facts.length === 2 &&
      [0, 1].filter((side) => this.imply(facts[side][0] ^ 1, facts[1 - side])).length > 0
    )
      return;
    const steep = facts.filter(([view, bound]) => bound > trail.low(view) + 1);
    if (steep.length > 1 || facts.some(([view]) => trail.span(view) > 1 && this.ladders.has(view >> 1)))
      return;
    const rise = steep.length > 0 ? steep[0][1] - trail.low(steep[0][0]) : 1;
    let least = rise;
    for (const fact of facts) {
      const weight = fact === steep[0] ? 1 : rise;
      builder.add(fact[0], weight);
      least += weight * trail.low(fact[0]);
    }
    builder.within(least, Infinity);
  }

  /** Notes that a literal implies a fact, and says whether it is in a group. */
  private imply(literal: number, [view, bound]: Fact): boolean {
    const { trail, groups, implied } = this;
    if ((literal & 1) === 1 || groups[literal >> 1] === NO_GROUP || trail.span(literal) === 0) return false;
    const ladder = this.ladders.get(view >> 1);
    if (bound <= trail.low(view) || ladder?.literals.includes(literal)) return true;
    const key = groups[literal >> 1] * 2 * trail.variables + view;
    const bounds = implied.get(key) ?? new Map<number, number>();
    implied.set(key, bounds.set(literal, Math.max(bound, bounds.get(literal) ?? bound)));
    return true;
  }

  /** At most one literal of a group is true, so what they add to a bound adds up. */
  private addImplied(view: number, bounds: ReadonlyMap<number, number>): void {
    const low = this.trail.low(view);
    for (const [literal, bound] of bounds) this.builder.addLiteral(literal, low - bound);
    this.builder.add(view, 1).within(low, Infinity);
  }

  /** The distances of two factors from any of their bounds have a product of at least 0 (McCormick, 1976). */
  private addProduct({ variables: [x, y], result }: ConstraintOf<'product'>): void {
    const { trail } = this;
    for (const first of [2 * x, 2 * x + 1])
      for (const second of [2 * y, 2 * y + 1])
        this.builder
          .add(2 * result + ((first ^ second) & 1), 1)
          .add(first, -trail.low(second))
          .add(second, -trail.low(first))
          .within(-trail.low(first) * trail.low(second), Infinity);
  }

  /** A variable has at most one of the values that have literals. If all do, it has just one, and is their weighted sum. */
  private addValues(variable: number): void {
    const { builder, trail } = this;
    const { values } = this.compiled.store;
    const [min, max] = [trail.low(2 * variable), -trail.low(2 * variable + 1)];
    const own = Array.from({ length: max - min + 1 }, (_, step) => values.get(variable, min + step));
    const steps = [...own.keys()].filter(
      (step) => own[step] !== NO_LITERAL && trail.low(own[step] ^ 1) < boundOf(own[step] ^ 1),
    );
    const isWhole = !own.includes(NO_LITERAL);
    for (const step of steps) builder.addLiteral(own[step], 1);
    builder.within(isWhole ? 1 : -Infinity, 1);
    if (builder.columns[variable] === NO_COLUMN) return;
    for (const step of steps) builder.addLiteral(own[step], -step);
    builder.add(2 * variable, 1).within(min, isWhole ? min : Infinity);
    if (isWhole) return;
    for (const step of steps) builder.addLiteral(own[step], max - min - step);
    builder.add(2 * variable, 1).within(-Infinity, max);
  }
}

/** The store must be at a settled root. Without a goal, all costs are 0. */
export function* linearize(compiled: Compiled, goal: number | undefined): Steps<LinearForm> {
  const { trail } = compiled.store;
  const terms = goal === undefined ? undefined : compiled.presolved.terms;
  const linearizer = new Linearizer(compiled);
  function* paced(items: Generator<void>): Steps<void> {
    for (let turn = 1; !items.next().done; turn++) {
      trail.work += 40;
      if (turn % 256 === 0) yield;
    }
  }
  // The sum that defines the score is in the costs already.
  yield* paced(
    linearizer.readConstraints(goal === undefined || terms?.weights.has(goal) ? undefined : goal >> 1),
  );
  const sum = linearizer.readCosts(terms ?? { weights: new Map(), constant: 0 });
  yield* paced(linearizer.readValues());
  const { rows, variables, columns } = linearizer.builder;
  const costs = new Float64Array(variables.length);
  for (const [term, variable] of sum.variables.entries()) costs[columns[variable]] = sum.coefficients[term];
  return { rows, variables, columns, costs, constant: sum.constant };
}
