import { limitArities } from '../../core/arguments.js';
import { InputError, requireFunction, show } from '../../core/errors.js';
import { decimalsOf } from './decimals.js';
import type { Definedness } from './definedness.js';
import type { Draft } from './draft.js';
import { definednessOf, Expression, listOf, requireOwn } from './expression.js';
import { asInt, Condition, type Int, type IntLike, intOf, membership } from './numbers.js';
import { isPlace, pickNumber, pickVariable } from './pick.js';
import { PickedCondition } from './picked-condition.js';

/** One of a list of values, such as people or rooms. Values are compared as a Map's keys are. */
export class Choice<Value> extends Expression {
  readonly values: readonly Value[];
  private readonly own: number;

  /** @internal */
  constructor(draft: Draft, variable: number, values: readonly Value[], definedness?: Definedness) {
    super(draft, definedness);
    this.own = variable;
    this.values = Object.freeze(values);
  }

  eq(other: Value | Choice<Value>): Condition {
    if (!(other instanceof Expression)) return this.in([other]);
    const [mine, theirs] = alike(this.draft, [this, other]).map((each) =>
      intOf(this.draft, each.variable(), each.definedness),
    );
    return mine.eq(theirs);
  }

  ne(other: Value | Choice<Value>): Condition {
    return this.eq(other).contrary();
  }

  in(values: Iterable<Value>): Condition {
    return membership(this, listOf('in', values));
  }

  /** What goes with the chosen value: a number such as its price, a truth, or a variable. */
  map(itemFor: (value: Value) => boolean | Condition): Condition;
  map(itemFor: (value: Value) => IntLike): Int;
  map<Other>(itemFor: (value: Value) => Choice<Other>): Choice<Other>;
  map(itemFor: (value: Value) => unknown): Expression {
    requireFunction('the argument of map', itemFor);
    const { draft, values } = this;
    const items = values.map((value) => itemFor(value));
    const stray = items.findIndex(
      (item) => !['number', 'boolean'].includes(typeof item) && !(item instanceof Expression),
    );
    if (stray >= 0)
      throw new InputError(
        `map must give a number, true or false, or a variable, and for ${show(values[stray])} it gave ${show(items[stray])}`,
      );
    if (items.every((item) => typeof item === 'boolean'))
      return this.in(values.filter((_, place) => items[place]));
    const tabulated = (numbers: readonly number[], scale = 1): Int => {
      const rows = values.map((value, place) => [this.encode(value), numbers[place]]);
      return intOf(draft, draft.lookUp([this.own], rows), this.definedness, scale);
    };
    if (items.every((item) => typeof item === 'number'))
      return tabulated(...decimalsOf(items, (place) => `the number for ${show(values[place])}`));
    return itemAt(draft, items, tabulated([...values.keys()]), definednessOf(draft, [this, ...items]));
  }

  /** @internal */
  variable(): number {
    return this.own;
  }

  /** @internal */
  encode(value: unknown): number {
    const { draft } = this;
    if (value instanceof Expression)
      throw new InputError(`expected a plain value here, not ${value.toJSON()}`);
    if (!draft.valueNumbers.has(value))
      draft.unlisted.set(
        value,
        new InputError(
          `${show(value)} is not among the values of any choice; this one has ${show(this.values)}${typeof value === 'object' ? ', and an object must be the very one that was listed' : ''}`,
        ),
      );
    return draft.numberOf(value);
  }

  /** @internal */
  decode(value: number): unknown {
    return this.draft.values[value];
  }
}

limitArities(Choice.prototype, { eq: 1, ne: 1, in: 1, map: 1 });

export function newChoice<Value>(draft: Draft, given: Iterable<Value>): Choice<Value> {
  const values = [...new Set(listOf('choice', given))];
  if (values.length === 0) throw new InputError('a choice needs at least one value');
  const numbers = values.map((value) => {
    if (value instanceof Expression)
      throw new InputError('a choice is among plain values: use element to pick a variable');
    draft.unlisted.delete(value);
    return draft.numberOf(value);
  });
  numbers.sort((a, b) => a - b);
  const variable = draft.decide(numbers[0], numbers[numbers.length - 1]);
  draft.definitions.push({ kind: 'in', variable, values: numbers });
  return new Choice(draft, variable, values);
}

export const asExpression = (draft: Draft, given: unknown): Expression =>
  given instanceof Expression ? requireOwn(draft, given) : asInt(draft, given);

/** For items that are compared with each other. */
export function alike(draft: Draft, items: readonly unknown[]): Expression[] {
  const choices = items.filter((item) => item instanceof Choice).length;
  if (choices > 0 && choices < items.length)
    throw new InputError('a choice can be compared with other choices, and not with numbers');
  return items.map((item) => asExpression(draft, item));
}

/** `list[index]`, of numbers, conditions or choices. It is defined where the operands are, and the index is a place. */
export function itemAt(
  draft: Draft,
  given: readonly unknown[],
  index: Int,
  operands: Definedness,
): Expression {
  if (given.length === 0) throw new InputError('element needs at least one item');
  const place = index.variable();
  const list = given.map((item) => (typeof item === 'boolean' ? Number(item) : item));
  const areChoices = list.some((item) => item instanceof Choice);
  const [found, scale] = areChoices
    ? [
        pickVariable(
          draft,
          alike(draft, list).map((each) => each.variable()),
          place,
        ),
        1,
      ]
    : pickNumber(draft, list, place);
  const definedness = isPlace(draft, place, list) ? operands : draft.markPartial(found, operands);
  if (areChoices) {
    const values = new Set((list as Choice<unknown>[]).flatMap((choice) => choice.values));
    return new Choice(draft, found, [...values], definedness);
  }
  const picked = intOf(draft, found, definedness, scale);
  return given.every((item) => item instanceof Condition || typeof item === 'boolean')
    ? new PickedCondition(picked)
    : picked;
}
