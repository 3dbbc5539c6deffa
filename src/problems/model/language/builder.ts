import { callbackError, InputError, requireFunction, requireKnownKeys, show } from '../../../core/errors.js';
import type { Goal } from '../../../core/protocol.js';
import { type Constraint, type Domain, type Phase, PICKS, VALUE_ORDERS } from '../program.js';
import { alike, asExpression, type Choice } from './choice.js';
import type { Rule } from './draft.js';
import { type Expression, listOf } from './expression.js';
import { asCondition, asInt, type Condition, Int, type IntLike } from './numbers.js';
import type { Solved } from './shape.js';
import { Terms, variablesOf } from './terms.js';

/** A constraint that has been added. */
export interface Nameable {
  /** For `explain`. Constraints may share a name, and then count as one. */
  named(name: string): void;
}

/** A stretch of time, for `noOverlap`. */
export interface Interval {
  readonly start: IntLike;
  readonly duration: IntLike;
}

/** Options of a model's `branch`. */
export interface BranchOptions {
  /** Which variable comes next. The default is `'smallest-domain'`. */
  readonly pick?: Phase['pick'];
  /** The order of its values. The default is `'ascending'`; `'split'` tries the lower half first. */
  readonly values?: Phase['values'];
}

type Item = Expression | number;
type Row<Items extends readonly Item[]> = {
  -readonly [Place in keyof Items]: Items[Place] extends number ? number : Solved<Items[Place]>;
};
type Times = IntLike | readonly [least: IntLike, most: IntLike];

function requireOneOf<Name extends string>(name: string, given: Name, known: readonly Name[]): Name {
  if (known.includes(given)) return given;
  throw new InputError(`${name} must be one of ${known.map(show).join(', ')}, not ${show(given)}`);
}

/** Calls a user's function that must say true or false. */
function verdict(name: string, seen: readonly unknown[], call: () => unknown): boolean {
  try {
    const answer = call();
    if (typeof answer === 'boolean') return answer;
    throw new TypeError(`it returned ${show(answer)}, not true or false`);
  } catch (cause) {
    throw callbackError(name, seen, cause);
  }
}

/** What a model's function is given: variables, and the constraints on them. */
export class ModelBuilder extends Terms {
  /** The condition, or each of them, must hold. */
  require(conditions: Condition | Iterable<Condition>): Nameable {
    const isList = typeof conditions === 'object' && conditions !== null && Symbol.iterator in conditions;
    const list = isList ? this.conditionsOf('require', conditions) : [asCondition(this.draft, conditions)];
    return this.post(list.map((condition) => condition.useAsRule()));
  }

  /** With `bounds`, each node also looks for ranges that are used up: slower nodes, but often fewer. */
  allDifferent(items: Iterable<Item>, options: { readonly bounds?: boolean } = {}): Nameable {
    requireKnownKeys('allDifferent', options, ['bounds']);
    const shifted = alike(this.draft, listOf('allDifferent', items)).map((item) => {
      const sum = item instanceof Int ? item.flatten() : undefined;
      return sum ? [this.draft.variableFor({ ...sum, constant: 0 }), sum.constant] : [item.variable(), 0];
    });
    const [variables, offsets] = [0, 1].map((part) => shifted.map((pair) => pair[part]));
    return this.post([{ kind: 'allDifferent', variables, offsets, bounds: Boolean(options.bounds) }]);
  }

  /** Each listed value occurs so many times, or from `[least, most]`. Others may occur any number of times. */
  cardinalities(items: Iterable<IntLike>, counts: Iterable<readonly [value: number, times: Times]>): Nameable;
  cardinalities<Value>(
    items: Iterable<Choice<Value>>,
    counts: Iterable<readonly [value: NoInfer<Value>, times: Times]>,
  ): Nameable;
  cardinalities(items: Iterable<unknown>, counts: Iterable<readonly [unknown, Times]>): Nameable {
    const list = listOf('cardinalities', items) as IntLike[];
    const tallies = new Map<unknown, Int>();
    const conditions = listOf('cardinalities', counts).flatMap((pair) => {
      const [value, times] = listOf('each cardinality', pair) as [number, Times];
      const tally = this.count(list, value);
      tallies.set(value, tally);
      return Array.isArray(times)
        ? [tally.ge(times[0]), tally.le(times[1] === Infinity ? list.length : times[1])]
        : [tally.eq(times as IntLike)];
    });
    // Implied, but no single count can see it.
    return this.require([...conditions, this.sum(tallies.values()).le(list.length)]);
  }

  /** The items' values are one of these rows. */
  allowed<const Items extends readonly Item[]>(
    items: Items,
    rows: Iterable<readonly Row<Items>[number][]>,
  ): Nameable {
    return this.table('allowed', items, rows);
  }

  forbidden<const Items extends readonly Item[]>(
    items: Items,
    rows: Iterable<readonly Row<Items>[number][]>,
  ): Nameable {
    return this.table('forbidden', items, rows);
  }

  /** One may start just as another ends. An interval of duration 0 never conflicts with another. */
  noOverlap(intervals: Iterable<Interval>): Nameable {
    const list = listOf('noOverlap', intervals);
    for (const interval of list) {
      if (interval?.start === undefined || interval.duration === undefined)
        throw new InputError(`an interval needs a start and a duration, and this is ${show(interval)}`);
      requireKnownKeys('an interval', interval, ['start', 'duration']);
    }
    const variables = this.integerVariables(
      'noOverlap',
      list.map((interval) => interval.start),
    );
    const durations = this.integerVariables(
      'noOverlap',
      list.map((interval) => interval.duration),
    );
    const [shortest] = this.draft.hull(durations);
    if (shortest < 0) throw new InputError(`a duration could be ${shortest}: give it a range from 0 up`);
    return this.post([{ kind: 'noOverlap', variables, durations }]);
  }

  /** The first list comes before the second in dictionary order, or equals it unless `strict`. */
  lexicographic(
    first: Iterable<Item>,
    second: Iterable<Item>,
    options: { readonly strict?: boolean } = {},
  ): Nameable {
    requireKnownKeys('lexicographic', options, ['strict']);
    const lists = [listOf('lexicographic', first), listOf('lexicographic', second)];
    if (lists[0].length !== lists[1].length)
      throw new InputError(`lexicographic has lists of ${lists[0].length} and ${lists[1].length} items`);
    const pairs = lists[0].map((item, place) => variablesOf(alike(this.draft, [item, lists[1][place]])));
    const [variables, others] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    return this.post([{ kind: 'lexicographic', variables, others, strict: Boolean(options.strict) }]);
  }

  /** Any test of a few items' values. It prunes only once all but one are decided. */
  predicate<const Items extends readonly Item[]>(
    items: Items,
    holds: (...values: Row<Items>) => boolean,
  ): Nameable {
    requireFunction('a predicate', holds);
    const list = this.expressionsOf('predicate', items);
    const test = (numbers: readonly number[]): boolean => {
      const values = list.map((item, place) => item.decode(numbers[place]));
      return verdict('a predicate', values, () => holds(...(values as Row<Items>)));
    };
    return this.post([{ kind: 'predicate', variables: variablesOf(list), test }]);
  }

  /**
   * Pruning of your own, run whenever an item's domain changes. It must return false if all are fixed at
   * values that break the constraint, and may do so sooner. It must depend on nothing but the domains.
   */
  propagator(items: Iterable<IntLike>, propagate: (domains: readonly Domain[]) => boolean): Nameable {
    requireFunction('a propagator', propagate);
    const narrow = (domains: readonly Domain[]): boolean =>
      verdict('a propagator', domains, () => propagate(domains));
    return this.post([{ kind: 'custom', variables: this.integerVariables('propagator', items), narrow }]);
  }

  minimize(cost: IntLike): void {
    this.aim('minimize', cost);
  }

  maximize(cost: IntLike): void {
    this.aim('maximize', cost);
  }

  /** Decide these first, in this way. Later calls follow, and then all other variables. */
  branch(items: Iterable<Expression>, options: BranchOptions = {}): void {
    requireKnownKeys('branch', options, ['pick', 'values']);
    const { phases, branched } = this.draft;
    const variables = variablesOf(this.expressionsOf('branch', items));
    phases.push({
      variables: variables.filter((variable) => !branched.has(variable) && branched.add(variable)),
      pick: requireOneOf('pick', options.pick ?? PICKS[0], PICKS),
      values: requireOneOf('values', options.values ?? VALUE_ORDERS[0], VALUE_ORDERS),
    });
  }

  private aim(goal: Goal, cost: IntLike): void {
    const { draft } = this;
    if (draft.objective) throw new InputError('a model has one objective: add the parts up, with weights');
    const sum = asInt(draft, cost).flatten();
    const rising = sum.variables.filter((_, term) => sum.coefficients[term] > 0 === (goal === 'maximize'));
    draft.objective = { variable: draft.variableFor(sum), goal, rising };
  }

  private table(
    kind: 'allowed' | 'forbidden',
    items: Iterable<Item>,
    given: Iterable<readonly unknown[]>,
  ): Nameable {
    const list = this.expressionsOf(kind, items);
    const rows = listOf(kind, given).map((row) => {
      if (!Array.isArray(row) || row.length !== list.length)
        throw new InputError(`each row must be a list of ${list.length} values, not ${show(row)}`);
      return list.map((item, column) => item.encode(row[column]));
    });
    if (list.length === 0) throw new InputError(`${kind} needs at least one item`);
    return this.post([this.draft.table(kind, variablesOf(list), rows)]);
  }

  private expressionsOf(owner: string, items: Iterable<Item>): Expression[] {
    return listOf(owner, items).map((item) => asExpression(this.draft, item));
  }

  private post(constraints: Constraint[]): Nameable {
    const { draft } = this;
    const rule: Rule = { constraints, name: undefined };
    draft.requireOpen();
    draft.rules.push(rule);
    return {
      named(name: string): void {
        draft.requireOpen();
        if (typeof name !== 'string') throw new InputError(`a name must be a string, not ${show(name)}`);
        rule.name = name;
      },
    };
  }
}
