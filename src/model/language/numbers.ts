// Integers and conditions, which refer to each other: a comparison is a condition, and a condition counts as 0 or 1.

import { limitArities } from '../../core/arguments.js';
import { InputError, show } from '../../core/errors.js';
import { MAX_MAGNITUDE, negate, type Relation, type Sum } from '../../solver/program/program.js';
import { productOf, quotientOf, remainderOf } from './arithmetic.js';
import { decimalOf, requireWhole } from './decimals.js';
import { type Definedness, type Fallback, falseUnless, opposite } from './definedness.js';
import { constantSum, type Draft, equality, requireMagnitude, sumOf } from './draft.js';
import { definednessOf, Expression, listOf, requireOwn } from './expression.js';
import { sumFrom } from './shared-sums.js';

/** A number of the model, or a plain one. */
export type IntLike = Int | number;

type Part = readonly [coefficient: number, part: Int];

const magnitudeOf = (parts: readonly Part[]): number =>
  parts.reduce((sum, [coefficient, part]) => sum + Math.abs(coefficient) * part.magnitude, 0);

let made = 0;

/** A whole number that the search decides, or a number computed from such, which has decimal places if its constants do. */
export class Int extends Expression {
  /** Sums are flattened only when used, so that a long chain of `plus` takes linear time. */
  private readonly parts: readonly Part[];
  private readonly own: Sum | undefined;
  /** @internal The most that the terms can add up to, whatever their signs. */
  readonly magnitude: number;
  /** @internal The terms add up to the value times this power of ten. */
  readonly scale: number;
  /** @internal */
  protected serial: number = made++;
  private wasFlattened = false;
  /** What stands for it, if it is one of the draft's shared sums. */
  private shared: number | undefined;

  /** @internal */
  constructor(
    draft: Draft,
    own: Sum | undefined,
    parts: readonly Part[] = [],
    definedness?: Definedness,
    scale = 1,
  ) {
    super(draft, definedness);
    this.scale = scale;
    this.own = own;
    this.parts = parts;
    let magnitude = own ? Math.abs(own.constant) : 1;
    for (const variable of own?.variables ?? [])
      magnitude += Math.max(1, -draft.mins[variable], draft.maxs[variable]);
    magnitude += magnitudeOf(parts);
    requireMagnitude(Math.max(magnitude, scale));
    this.magnitude = magnitude;
  }

  plus(...others: IntLike[]): Int {
    return weightedSum(this.draft, [this, ...others]);
  }

  minus(other: IntLike): Int {
    return weightedSum(this.draft, [this, other], [1, -1]);
  }

  times(other: IntLike): Int {
    const { draft } = this;
    if (typeof other === 'number') return weightedSum(draft, [this], [other]);
    const factor = asInt(draft, other);
    const product = productOf(draft, [this.encoded(), factor.encoded()]);
    return intOf(draft, product, definednessOf(draft, [this, other]), this.scale * factor.scale);
  }

  /** Rounds toward zero. It is undefined for a divisor of 0. */
  div(divisor: IntLike): Int {
    return this.divided(divisor, quotientOf);
  }

  /** The remainder, which has this number's sign, as with `%`. It is undefined for a divisor of 0. */
  mod(divisor: IntLike): Int {
    return this.divided(divisor, remainderOf);
  }

  abs(): Int {
    const { draft } = this;
    const variables = [this.encoded()];
    const [min, max] = draft.hull(variables);
    return intOf(
      draft,
      draft.derive(Math.max(0, min, -max), Math.max(-min, max), variables, (result) => ({
        kind: 'absolute',
        variables,
        result,
      })),
      this.definedness,
      this.scale,
    );
  }

  eq(other: IntLike): Condition {
    const difference = this.minus(other).inUnits();
    return comparison(difference, equality(difference.flatten()));
  }

  ne(other: IntLike): Condition {
    return this.eq(other).contrary();
  }

  le(other: IntLike): Condition {
    const difference = this.minus(other).inUnits();
    return comparison(difference, { kind: 'atMost', ...difference.flattenToShared() });
  }

  lt(other: IntLike): Condition {
    const [[own, bound]] = inCommonUnits(this.draft, [this, other]);
    return own.plus(1).le(bound);
  }

  ge(other: IntLike): Condition {
    return asInt(this.draft, other).le(this);
  }

  gt(other: IntLike): Condition {
    return asInt(this.draft, other).lt(this);
  }

  /** Both ends are included. */
  between(min: IntLike, max: IntLike): Condition {
    return this.ge(min).and(this.le(max));
  }

  in(values: Iterable<number>): Condition {
    return membership(this, listOf('in', values));
  }

  /** @internal */
  variable(): number {
    return this.draft.variableFor(this.flatten());
  }

  /** @internal */
  override encoded(): number {
    return this.inUnits().variable();
  }

  /** @internal The whole number that is this one times the scale, which must be a multiple of its own. */
  inUnits(scale: number = this.scale): Int {
    return scale === 1
      ? this
      : new Int(this.draft, constantSum(0), [[scale / this.scale, this]], this.definedness);
  }

  /** @internal */
  encode(value: unknown): number {
    return requireWhole('a value', typeof value === 'boolean' ? Number(value) : value, this.scale);
  }

  /** @internal */
  decode(value: number): unknown {
    return value / this.scale;
  }

  /** @internal */
  flatten(): Sum {
    if (this.scale > 1)
      throw new InputError(
        `a whole number is needed here, and this has decimal places: count in smaller units, as times(${this.scale}) does`,
      );
    return this.draft.sharedSums.writeOut(this.flattenToShared());
  }

  private divided(divisor: IntLike, divide: typeof quotientOf): Int {
    if (divisor === 0) throw new InputError('a divisor cannot be 0');
    const { draft } = this;
    const [x, y] = [this.variable(), asInt(draft, divisor).variable()];
    const operands = definednessOf(draft, [this, divisor]);
    const mayBeZero = draft.mins[y] <= 0 && draft.maxs[y] >= 0;
    const definedness = mayBeZero ? draft.markPartial(quotientOf(draft, x, y), operands) : operands;
    return intOf(draft, divide(draft, x, y), definedness);
  }

  /** Stops at shared sums, and may add one. A part is older than its sums, so the youngest go first and each is visited once. */
  private flattenToShared(mayShare = true): Sum {
    const factors = new Map<Int, number>([[this, 1]]);
    const partsOf = (node: Int): readonly Part[] => (node.shared === undefined ? node.parts : []);
    for (const node of factors.keys()) for (const [, part] of partsOf(node)) factors.set(part, 0);
    const nodes = [...factors.keys()].sort((a, b) => b.serial - a.serial);
    const revisited = nodes.filter((node) => node.wasFlattened && partsOf(node).length > 0);
    const terms = new Map<number, number>();
    let constant = 0;
    for (const node of nodes) {
      const factor = factors.get(node) as number;
      for (const [coefficient, part] of partsOf(node))
        factors.set(part, (factors.get(part) as number) + factor * coefficient);
      const own = node.shared === undefined ? node.ownSum() : sumOf(node.shared);
      node.wasFlattened = true;
      constant += factor * own.constant;
      for (const [term, variable] of own.variables.entries())
        terms.set(variable, (terms.get(variable) ?? 0) + factor * own.coefficients[term]);
    }
    const { sharedSums } = this.draft;
    if (mayShare && sharedSums.shouldShare(revisited.length))
      revisited[0].shared = sharedSums.add(revisited[0].flattenToShared(false));
    return sumFrom(terms, constant);
  }

  /** @internal */
  protected ownSum(): Sum {
    return this.own as Sum;
  }
}

/** True or false, as the search decides. In arithmetic it counts as 1 or 0. */
export class Condition extends Int {
  /** @internal */
  readonly relation: Relation;
  /** @internal A condition is always defined itself. This takes the relation's place while an operand is not. */
  readonly fallback: Fallback | undefined;

  /** @internal */
  constructor(draft: Draft, relation: Relation, fallback?: Fallback) {
    super(draft, undefined);
    this.relation = relation;
    this.fallback = fallback;
    if (fallback) draft.requirements.enclosed.push(fallback.operands);
    draft.unused.add(this);
  }

  not(): Condition {
    return new Condition(this.draft, negate(this.use()), opposite(this.fallback));
  }

  /** @internal The opposite comparison. Unlike the negation, it is false too while an operand is undefined. */
  contrary(): Condition {
    return new Condition(this.draft, negate(this.use()), this.fallback);
  }

  /** @internal A comparison that is false while an operand is undefined, as a number that is then undefined. */
  asPartial(): Int {
    if (!this.fallback || this.fallback.value) return this;
    const plain = new Condition(this.draft, this.use());
    // Flags are numbered in the order of their conditions, and stored positions depend on those numbers.
    plain.serial = this.serial;
    return new Int(this.draft, constantSum(0), [[1, plain]], this.fallback.operands);
  }

  override eq(other: IntLike | boolean): Condition {
    return super.eq(typeof other === 'boolean' ? Number(other) : other);
  }

  and(...others: Condition[]): Condition {
    return conjunction(this.draft, [this, ...others]);
  }

  or(...others: Condition[]): Condition {
    return weightedSum(this.draft, [this, ...others.map((other) => asCondition(this.draft, other))]).gt(0);
  }

  implies(other: Condition): Condition {
    return this.le(asCondition(this.draft, other));
  }

  /** @internal */
  use(): Relation {
    const relation = this.useAsRule();
    return relation.kind === 'atMost'
      ? { kind: 'atMost', ...this.draft.sharedSums.writeOut(relation) }
      : relation;
  }

  /** @internal A rule may refer to shared sums. */
  useAsRule(): Relation {
    this.draft.unused.delete(this);
    return this.relation;
  }

  /** @internal */
  override decode(value: number): unknown {
    return value === 1;
  }

  /** @internal */
  protected override ownSum(): Sum {
    return this.draft.reify(this.use(), this.fallback);
  }
}

limitArities(Int.prototype, {
  abs: 0,
  minus: 1,
  times: 1,
  div: 1,
  mod: 1,
  eq: 1,
  ne: 1,
  le: 1,
  lt: 1,
  ge: 1,
  gt: 1,
  in: 1,
  between: 2,
});
limitArities(Condition.prototype, { not: 0, eq: 1, implies: 1 });

export const intOf = (draft: Draft, variable: number, definedness?: Definedness, scale = 1): Int =>
  new Int(draft, sumOf(variable), [], definedness, scale);

export function inCommonUnits(draft: Draft, items: readonly unknown[]): [wholes: Int[], scale: number] {
  const numbers = items.map((item) => asInt(draft, item));
  const common = numbers.reduce((most, { scale }) => Math.max(most, scale), 1);
  return [numbers.map((each) => each.inUnits(common)), common];
}

const comparison = ({ draft, definedness }: Expression, relation: Relation): Condition =>
  new Condition(draft, relation, falseUnless(definedness));

/** It is false wherever an operand of a part is undefined, so requiring it requires them all to be defined. */
export function conjunction(draft: Draft, parts: readonly unknown[]): Condition {
  return weightedSum(
    draft,
    parts.map((part) => asCondition(draft, part).asPartial()),
  ).ge(parts.length);
}

function refuseSlip(given: unknown): void {
  if (Array.isArray(given))
    throw new InputError('expected one item, not a list: to pass all the cells of a grid, write grid.flat()');
  if (typeof given !== 'object' || given === null || !('onlyIf' in given)) return;
  throw new InputError(
    'a constraint binds as soon as it is made, and is not a condition: to make it depend on one, add .onlyIf(condition) to it',
  );
}

export function asInt(draft: Draft, given: unknown): Int {
  if (typeof given === 'number') {
    const [units, scale] = decimalOf('a number in a model', given);
    return new Int(draft, constantSum(units), [], undefined, scale);
  }
  if (given instanceof Int) return requireOwn(draft, given);
  refuseSlip(given);
  throw new InputError(
    given instanceof Expression
      ? `${given.draft.paths.has(given) ? `${given.toJSON()} is a choice, and` : 'a choice is'} not a number: turn it into one with map`
      : `expected an integer, not ${show(given)}`,
  );
}

export function asCondition(draft: Draft, given: unknown): Condition {
  if (given instanceof Condition) return requireOwn(draft, given);
  refuseSlip(given);
  throw new InputError(`expected a condition, such as x.eq(y), not ${show(given)}`);
}

/** A term's tens cancel against its decimal places, so a price times 100 is whole. */
function termOf(weight: unknown, part: Int): [coefficient: number, scale: number] {
  let [coefficient, scale] = decimalOf('a coefficient', weight);
  for (scale *= part.scale; scale > 1 && coefficient % 10 === 0; scale /= 10) coefficient /= 10;
  return [coefficient, scale];
}

export function weightedSum(draft: Draft, items: readonly unknown[], weights?: readonly number[]): Int {
  const numbers = items.map((item) => asInt(draft, item));
  const terms = numbers.map((part, place) => termOf(weights ? weights[place] : 1, part));
  const common = terms.reduce((most, [, scale]) => Math.max(most, scale), 1);
  let parts = terms.map(
    ([coefficient, scale], place): Part => [coefficient * (common / scale), numbers[place]],
  );
  // Large terms may cancel within a part, as in a timestamp less its origin. A variable has only what is left.
  if (magnitudeOf(parts) > MAX_MAGNITUDE)
    parts = parts.map(([coefficient, part]) => [coefficient, intOf(draft, part.encoded())]);
  return new Int(draft, constantSum(0), parts, definednessOf(draft, items), common);
}

export function membership(item: Expression, given: readonly unknown[]): Condition {
  const values = [...new Set(given.map((value) => item.encode(value)))];
  return comparison(item, {
    kind: 'in',
    variable: item.encoded(),
    values: values.sort((a, b) => a - b),
  });
}
