import { limitArities } from '../../core/arguments.js';
import { InputError, requireFunction, requireInteger, show } from '../../core/errors.js';
import { alike, Choice, itemAt, newChoice } from './choice.js';
import { decimalsOf, requireWhole } from './decimals.js';
import { type Draft, sumOf } from './draft.js';
import { definednessOf, Expression, listOf } from './expression.js';
import {
  asCondition,
  asInt,
  Condition,
  conjunction,
  type Int,
  type IntLike,
  inCommonUnits,
  intOf,
  weightedSum,
} from './numbers.js';
import { isPlace } from './pick.js';
import { pathTo } from './shape.js';

export const variablesOf = (items: readonly Expression[]): number[] => items.map((item) => item.variable());

/** What can name a place in a list. */
type Index = IntLike | Choice<number>;

/** Makes a model's variables, and what is computed from them. None of this constrains anything. */
export class Terms {
  /** @internal */
  protected readonly draft: Draft;

  /** The decision that was made last. */
  private latest: Expression | undefined;
  /** The keys and indices of the items that are being made, outermost first. */
  private readonly keys: (string | number)[] = [];

  /** @internal */
  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** A whole number. Both ends are included. */
  int(min: number, max: number): Int {
    const [least, most] = [requireWhole('the least value', min), requireWhole('the greatest value', max)];
    if (least > most) throw new InputError(`the range from ${min} to ${max} is empty`);
    return this.noted(intOf(this.draft, this.draft.decide(least, most)));
  }

  bool(): Condition {
    const flag = new Condition(this.draft, { kind: 'in', variable: this.draft.decide(0, 1), values: [1] });
    flag.use();
    return this.noted(flag);
  }

  choice<const Value>(values: Iterable<Value>): Choice<Value> {
    return this.noted(newChoice(this.draft, values));
  }

  array<Item>(length: number, make: (index: number) => Item): Item[] {
    requireFunction('what makes each item', make);
    return Array.from({ length: requireInteger('the length', length, 0) }, (_, index) =>
      this.itemUnder(index, make),
    );
  }

  grid<Item>(rows: number, columns: number, make: (row: number, column: number) => Item): Item[][] {
    requireFunction('what makes each item', make);
    return this.array(rows, (row) => this.array(columns, (column) => make(row, column)));
  }

  /** An object with an item for each name. */
  record<const Key extends string, Item>(keys: Iterable<Key>, make: (key: Key) => Item): Record<Key, Item> {
    requireFunction('what makes each item', make);
    const entries = [...new Set(listOf('record', keys))].map((key) => [
      key,
      this.itemUnder(key, make, String(key)),
    ]);
    return Object.fromEntries(entries) as Record<Key, Item>;
  }

  sum(items: Iterable<IntLike>, coefficients?: Iterable<number>): Int {
    const list = listOf('sum', items);
    const weights = coefficients === undefined ? undefined : listOf('sum', coefficients);
    if (weights && weights.length !== list.length)
      throw new InputError(`sum has ${list.length} items and ${weights.length} coefficients`);
    return weightedSum(this.draft, list, weights);
  }

  min(items: Iterable<IntLike>): Int {
    return this.extreme('minimum', items);
  }

  max(items: Iterable<IntLike>): Int {
    return this.extreme('maximum', items);
  }

  /** How many of the items have this value. */
  count(items: Iterable<IntLike>, value: number): Int;
  count<Value>(items: Iterable<Choice<Value>>, value: NoInfer<Value>): Int;
  count(items: Iterable<unknown>, given: unknown): Int {
    const { draft } = this;
    const list = alike(draft, listOf('count', items));
    if (list.length === 0) return asInt(draft, 0);
    const [variables, value] = [variablesOf(list), list[0].encode(given)];
    return intOf(
      draft,
      draft.derive(0, list.length, variables, (result) => ({ kind: 'count', variables, value, result })),
      definednessOf(draft, list),
    );
  }

  /** `items[index]`, or `grid[row][column]`. It is undefined unless the indices name a place, from 0. */
  element(items: Iterable<Condition | boolean>, index: Index): Condition;
  element(items: Iterable<IntLike>, index: Index): Int;
  element<Value>(items: Iterable<Choice<Value>>, index: Index): Choice<Value>;
  element(grid: Iterable<Iterable<Condition | boolean>>, row: Index, column: Index): Condition;
  element(grid: Iterable<Iterable<IntLike>>, row: Index, column: Index): Int;
  element<Value>(grid: Iterable<Iterable<Choice<Value>>>, row: Index, column: Index): Choice<Value>;
  element(items: Iterable<unknown>, place: Index, column?: Index): Expression {
    const { draft } = this;
    const list = listOf('element', items);
    if (column === undefined)
      return itemAt(draft, list, this.asIndex(place), definednessOf(draft, [place, ...list]));
    const keys = [place, column].map((each) => this.asIndex(each).variable());
    const rows = list.map((row) => listOf('each row of element', row as unknown[]));
    const flat = rows.flat();
    if (flat.length === 0) throw new InputError('element needs at least one item');
    const isFixed = flat.every((item) => typeof item === 'number');
    const [results, scale] = isFixed ? decimalsOf(flat, () => 'an item') : [[...flat.keys()], 1];
    const cells = rows.flatMap((row, y) => row.map((_, x) => [y, x]));
    const found = draft.lookUp(
      keys,
      cells.map(([y, x], cell) => [y, x, results[cell]]),
    );
    const operands = definednessOf(draft, [place, column, ...flat]);
    const [top, bottom] = draft.hull([keys[0]]);
    const isTotal =
      isPlace(draft, keys[0], rows) &&
      rows.slice(top, bottom + 1).every((row) => isPlace(draft, keys[1], row));
    const definedness = isTotal ? operands : draft.markPartial(found, operands);
    return isFixed
      ? intOf(draft, found, definedness, scale)
      : itemAt(draft, flat, intOf(draft, found), definedness);
  }

  /** One of two values, as the condition holds or not. */
  ifElse(condition: Condition, ifTrue: Condition, ifFalse: Condition): Condition;
  ifElse(condition: Condition, ifTrue: IntLike, ifFalse: IntLike): Int;
  ifElse<Value>(condition: Condition, ifTrue: Choice<Value>, ifFalse: Choice<Value>): Choice<Value>;
  ifElse(condition: Condition, ifTrue: unknown, ifFalse: unknown): Expression {
    const flag = asCondition(this.draft, condition);
    const { draft } = this;
    if (typeof ifTrue === 'number' && typeof ifFalse === 'number') {
      const [[whenTrue, whenFalse], scale] = decimalsOf([ifTrue, ifFalse], () => 'a value');
      return flag.times((whenTrue - whenFalse) / scale).plus(ifFalse);
    }
    const index = flag.variable();
    const [first, second] = [ifTrue, ifFalse].map((branch) => definednessOf(draft, [branch]));
    const definedness = (first || second) && draft.requirements.branches(sumOf(index), first, second);
    return itemAt(draft, [ifFalse, ifTrue], intOf(draft, index), definedness);
  }

  /** At least one holds. */
  any(conditions: Iterable<Condition>): Condition {
    return this.sum(this.conditionsOf('any', conditions)).ge(1);
  }

  all(conditions: Iterable<Condition>): Condition {
    return conjunction(this.draft, listOf('all', conditions));
  }

  /** @internal */
  protected conditionsOf(owner: string, conditions: Iterable<Condition>): Condition[] {
    return listOf(owner, conditions).map((each) => asCondition(this.draft, each));
  }

  /** @internal */
  protected integerVariables(owner: string, items: Iterable<IntLike>): number[] {
    return listOf(owner, items).map((item) => asInt(this.draft, item).variable());
  }

  private asIndex(given: Index): Int {
    if (!(given instanceof Choice)) return asInt(this.draft, given);
    if (given.values.every(Number.isInteger)) return given.map((value) => value);
    throw new InputError(
      `a choice can be an index only if its values are whole numbers, and these are ${show(given.values)}: write choice.map((value) => table[value])`,
    );
  }

  /** Makes one item of an array or a record. Inside a record, its path names it. */
  private itemUnder<Key, Item>(
    key: Key,
    make: (key: Key) => Item,
    step: string | number = key as number,
  ): Item {
    const { draft, keys } = this;
    keys.push(step);
    try {
      const item = make(key);
      if (
        !(item instanceof Expression) ||
        draft.paths.has(item) ||
        !keys.some((each) => typeof each === 'string')
      )
        return item;
      const path = keys.reduce<string>(pathTo, '');
      draft.paths.set(item, path);
      if (item === this.latest)
        draft.keyed.set(draft.decisions.at(-1) as number, { path, decode: (value) => item.decode(value) });
      return item;
    } finally {
      keys.pop();
    }
  }

  private extreme(kind: 'minimum' | 'maximum', items: Iterable<IntLike>): Int {
    const { draft } = this;
    const list = listOf(kind, items);
    const [wholes, scale] = inCommonUnits(draft, list);
    const variables = [...new Set(variablesOf(wholes))];
    if (variables.length === 0) throw new InputError(`there is no ${kind} of no items`);
    return intOf(
      draft,
      draft.derive(...draft.hull(variables), variables, (result) => ({ kind, variables, result })),
      definednessOf(draft, list),
      scale,
    );
  }

  private noted<Made extends Expression>(made: Made): Made {
    this.latest = made;
    return made;
  }
}

limitArities(Terms.prototype, {
  bool: 0,
  choice: 1,
  min: 1,
  max: 1,
  any: 1,
  all: 1,
  int: 2,
  array: 2,
  record: 2,
  sum: 2,
  count: 2,
  grid: 3,
  element: 3,
  ifElse: 3,
});
