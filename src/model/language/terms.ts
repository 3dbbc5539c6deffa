import { limitArities } from '../../core/arguments.js';
import { InputError, requireFunction, requireInteger } from '../../core/errors.js';
import { alike, Choice, newChoice } from './choice.js';
import type { Definedness } from './definedness.js';
import { type Draft, sumOf } from './draft.js';
import { definednessOf, type Expression, listOf, requireWhole } from './expression.js';
import {
  asCondition,
  asInt,
  Condition,
  conjunction,
  type Int,
  type IntLike,
  intOf,
  weightedSum,
} from './numbers.js';

export const variablesOf = (items: readonly Expression[]): number[] => items.map((item) => item.variable());

/** Makes a model's variables, and what is computed from them. None of this constrains anything. */
export class Terms {
  /** @internal */
  protected readonly draft: Draft;

  /** The decision that was made last. */
  private latest: Expression | undefined;

  /** @internal */
  constructor(draft: Draft) {
    this.draft = draft;
  }

  /** A whole number. Both ends are included. */
  int(min: number, max: number): Int {
    if (requireWhole('the least value', min) > requireWhole('the greatest value', max))
      throw new InputError(`the range from ${min} to ${max} is empty`);
    return this.noted(intOf(this.draft, this.draft.decide(min, max)));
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
    return Array.from({ length: requireInteger('the length', length, 0) }, (_, index) => make(index));
  }

  grid<Item>(rows: number, columns: number, make: (row: number, column: number) => Item): Item[][] {
    requireFunction('what makes each item', make);
    return this.array(rows, (row) => this.array(columns, (column) => make(row, column)));
  }

  /** An object with an item for each name. */
  record<const Key extends string, Item>(keys: Iterable<Key>, make: (key: Key) => Item): Record<Key, Item> {
    requireFunction('what makes each item', make);
    const entries = [...new Set(listOf('record', keys))].map((key) => {
      const item = make(key);
      const { latest, draft } = this;
      if (latest && item === latest)
        draft.keyed.set(draft.decisions.at(-1) as number, {
          path: String(key),
          decode: (value) => latest.decode(value),
        });
      return [key, item];
    });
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
  element(items: Iterable<IntLike>, index: IntLike): Int;
  element<Value>(items: Iterable<Choice<Value>>, index: IntLike): Choice<Value>;
  element(grid: Iterable<Iterable<IntLike>>, row: IntLike, column: IntLike): Int;
  element<Value>(grid: Iterable<Iterable<Choice<Value>>>, row: IntLike, column: IntLike): Choice<Value>;
  element(items: Iterable<unknown>, place: IntLike, column?: IntLike): Expression {
    const { draft } = this;
    const list = listOf('element', items);
    if (column === undefined)
      return this.pick(list, asInt(draft, place).variable(), definednessOf(draft, [place, ...list]));
    const keys = this.integerVariables('element', [place, column]);
    const rows = list.map((row) => listOf('each row of element', row as unknown[]));
    const cells = rows.flatMap((row, y) => row.map((item, x) => ({ item, x, y })));
    if (cells.length === 0) throw new InputError('element needs at least one item');
    const isFixed = cells.every(({ item }) => typeof item === 'number');
    const found = draft.lookUp(
      keys,
      cells.map(({ item, x, y }, index) => [y, x, isFixed ? requireWhole('an item', item) : index]),
    );
    const flat = rows.flat();
    const operands = definednessOf(draft, [place, column, ...flat]);
    const [top, bottom] = draft.hull([keys[0]]);
    const isTotal =
      this.isPlace(keys[0], rows) && rows.slice(top, bottom + 1).every((row) => this.isPlace(keys[1], row));
    const definedness = isTotal ? operands : draft.markPartial(found, operands);
    return isFixed ? intOf(draft, found, definedness) : this.pick(flat, found, definedness);
  }

  /** One of two values, as the condition holds or not. */
  ifElse(condition: Condition, ifTrue: Condition, ifFalse: Condition): Condition;
  ifElse(condition: Condition, ifTrue: IntLike, ifFalse: IntLike): Int;
  ifElse<Value>(condition: Condition, ifTrue: Choice<Value>, ifFalse: Choice<Value>): Choice<Value>;
  ifElse(condition: Condition, ifTrue: unknown, ifFalse: unknown): Expression {
    const flag = asCondition(this.draft, condition);
    if (typeof ifTrue === 'number' && typeof ifFalse === 'number')
      return flag.times(requireWhole('a value', ifTrue) - requireWhole('a value', ifFalse)).plus(ifFalse);
    const { draft } = this;
    const index = flag.variable();
    const [first, second] = [ifTrue, ifFalse].map((branch) => definednessOf(draft, [branch]));
    const definedness = (first || second) && draft.requirements.branches(sumOf(index), first, second);
    const picked = this.pick([ifFalse, ifTrue], index, definedness);
    return ifTrue instanceof Condition && ifFalse instanceof Condition ? (picked as Int).eq(1) : picked;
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

  private pick(list: readonly unknown[], index: number, operands: Definedness): Expression {
    const { draft } = this;
    if (list.length === 0) throw new InputError('element needs at least one item');
    const found = list.every((item) => typeof item === 'number')
      ? draft.lookUp(
          [index],
          list.map((item, at) => [at, requireWhole('an item', item)]),
        )
      : this.pickVariable(variablesOf(alike(draft, list)), index);
    const definedness = this.isPlace(index, list) ? operands : draft.markPartial(found, operands);
    if (!(list[0] instanceof Choice)) return intOf(draft, found, definedness);
    const values = new Set((list as Choice<unknown>[]).flatMap((choice) => choice.values));
    return new Choice(draft, found, [...values], definedness);
  }

  private pickVariable(variables: readonly number[], index: number): number {
    return this.draft.derive(...this.draft.hull(variables), [index, ...variables], (result) => ({
      kind: 'element',
      variables,
      index,
      result,
    }));
  }

  private isPlace(index: number, list: readonly unknown[]): boolean {
    return this.draft.mins[index] >= 0 && this.draft.maxs[index] < list.length;
  }

  private extreme(kind: 'minimum' | 'maximum', items: Iterable<IntLike>): Int {
    const { draft } = this;
    const list = listOf(kind, items);
    const variables = [...new Set(this.integerVariables(kind, list))];
    if (variables.length === 0) throw new InputError(`there is no ${kind} of no items`);
    return intOf(
      draft,
      draft.derive(...draft.hull(variables), variables, (result) => ({ kind, variables, result })),
      definednessOf(draft, list),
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
