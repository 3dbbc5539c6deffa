import { limitArities } from '../../core/arguments.js';
import { InputError, requireFunction, show } from '../../core/errors.js';
import type { Definedness } from './definedness.js';
import type { Draft } from './draft.js';
import { Expression, listOf, requireOwn, requireWhole } from './expression.js';
import { asInt, type Condition, type Int, intOf, membership } from './numbers.js';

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

  /** The whole number, such as a price, that goes with the chosen value. */
  map(numberFor: (value: Value) => number): Int {
    requireFunction('the argument of map', numberFor);
    const rows = this.values.map((value) => [
      this.encode(value),
      requireWhole(`the number for ${show(value)}`, numberFor(value)),
    ]);
    return intOf(this.draft, this.draft.lookUp([this.own], rows), this.definedness);
  }

  /** @internal */
  variable(): number {
    return this.own;
  }

  /** @internal */
  encode(value: unknown): number {
    const { draft } = this;
    if (value instanceof Expression) throw new InputError('expected a plain value here, not a variable');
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
