import { limitArities } from '../../core/arguments.js';
import {
  callbackError,
  InputError,
  requireFunction,
  requireKnownKeys,
  requireOneOf,
  show,
} from '../../core/errors.js';
import type { Goal } from '../../core/protocol.js';
import { type Constraint, type Domain, PICKS, VALUE_ORDERS } from '../../solver/program/program.js';
import type { ToursDefinition } from '../tours/definition.js';
import { type ModelTours, toursIn } from '../tours/in-model.js';
import { alike, asExpression, type Choice } from './choice.js';
import type { Definedness } from './definedness.js';
import { definednessOf, type Expression, listOf } from './expression.js';
import { type ConnectedOptions, connected, type Link } from './networks.js';
import { asCondition, asInt, type Condition, Int, type IntLike } from './numbers.js';
import { noOverlap2d, type Rectangle } from './rectangles.js';
import { type Nameable, post } from './rule.js';
import { cumulative, type Interval, type NoOverlapOptions, noOverlap, type Task } from './schedules.js';
import { automaton, circuit, type Machine, type RunLengths, runs } from './sequences.js';
import type { Solved } from './shape.js';
import { Terms, variablesOf } from './terms.js';

/** Options of a model's `branch`. */
export interface BranchOptions {
  /** Which variable comes next. The default is `'smallest-domain'`. */
  readonly pick?: (typeof PICKS)[number];
  /** The order of its values. The default is `'ascending'`; `'split'` tries the lower half first. */
  readonly values?: (typeof VALUE_ORDERS)[number];
}

type Item = Expression | number;
type ValueOf<Each> = Each extends number ? number : Solved<Each>;
type Row<Items extends readonly Item[]> = { -readonly [Place in keyof Items]: ValueOf<Items[Place]> };
type Times = IntLike | readonly [least: IntLike, most: IntLike];

const encodedOf = (items: readonly Expression[]): number[] => items.map((item) => item.encoded());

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
    return this.postConditions(list);
  }

  /**
   * No two items are equal, unless they have the value `except`. With `bounds`, the search also notices when some items
   * have too few values between them, which costs time at each step and pays where values are scarce.
   */
  allDifferent<const Each extends Item>(
    items: Iterable<Each>,
    options: { readonly bounds?: boolean; readonly except?: ValueOf<Each> } = {},
  ): Nameable {
    requireKnownKeys('allDifferent', options, ['bounds', 'except']);
    const list = alike(this.draft, listOf('allDifferent', items));
    const shifted = list.map((item) => {
      const sum = item instanceof Int ? item.flatten() : undefined;
      return sum ? [this.draft.variableFor({ ...sum, constant: 0 }), sum.constant] : [item.variable(), 0];
    });
    const [variables, offsets] = [0, 1].map((part) => shifted.map((pair) => pair[part]));
    const except = options.except !== undefined &&
      list.length > 0 && { except: list[0].encode(options.except) };
    return this.post(
      [{ kind: 'allDifferent', variables, offsets, bounds: Boolean(options.bounds), ...except }],
      list,
    );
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
    return this.postConditions([...conditions, this.sum(tallies.values()).le(list.length)], list);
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
  noOverlap<Each extends Interval>(
    intervals: Iterable<Each>,
    options: NoOverlapOptions<Each> = {},
  ): Nameable {
    return post(this.draft, noOverlap(this.draft, intervals, options));
  }

  /** At no moment do the tasks in progress need more than the capacity. */
  cumulative<Each extends Task>(tasks: Iterable<Each>, capacity: IntLike): Nameable {
    return post(this.draft, cumulative(this.draft, tasks, capacity));
  }

  /** Rectangles may touch. One of width or height 0 never conflicts with another. */
  noOverlap2d<Each extends Rectangle>(rectangles: Iterable<Each>): Nameable {
    return post(this.draft, noOverlap2d(this.draft, rectangles));
  }

  /** `next[i]` follows `i` in one tour of all the indices, from 0. With `optional`, `next[i] = i` leaves `i` out. */
  circuit(next: Iterable<IntLike>, options: { readonly optional?: boolean } = {}): Nameable {
    requireKnownKeys('circuit', options, ['optional']);
    const list = listOf('circuit', next);
    return this.post(circuit(this.indices('circuit', list), Boolean(options.optional)), list);
  }

  /** The edges that are present form one piece, with at least one vertex. They have no direction. */
  connected<Vertex>(
    edges: Iterable<Link<Vertex>>,
    options: ConnectedOptions<NoInfer<Vertex>> = {},
  ): Nameable {
    return post(this.draft, { constraints: connected(this.draft, edges, options) });
  }

  /** The rules of the problem `tours`. It returns what to put in the solution, to minimize, and to constrain further. */
  tours(definition: ToursDefinition): ModelTours {
    return toursIn(this.draft, definition);
  }

  /** `first[i] = j` exactly when `second[j] = i`. Indices start at 0. */
  inverse(first: Iterable<IntLike>, second: Iterable<IntLike>): Nameable {
    const lists = [first, second].map((items) => listOf('inverse', items));
    const [variables, others] = lists.map((list) => this.indices('inverse', list));
    if (variables.length !== others.length)
      throw new InputError(`inverse has lists of ${variables.length} and ${others.length} items`);
    return this.post([{ kind: 'inverse', variables, others }], lists.flat());
  }

  /** The items' values, in order, lead from the start state to an accepting one. */
  automaton<const Each extends Item, State>(
    items: Iterable<Each>,
    machine: Machine<State, ValueOf<Each>>,
  ): Nameable {
    const list = alike(this.draft, listOf('automaton', items));
    return this.post([automaton(list, machine)], list);
  }

  /** Each unbroken run of the value has such a length, also at the start and the end of the list. */
  runs<const Each extends Item>(items: Iterable<Each>, value: ValueOf<Each>, lengths: RunLengths): Nameable {
    const list = alike(this.draft, listOf('runs', items));
    return this.postConditions(runs(this.draft, list, value, lengths), list);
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
    return this.post(
      [{ kind: 'lexicographic', variables, others, strict: Boolean(options.strict) }],
      lists.flat(),
    );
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
    return this.post([{ kind: 'predicate', variables: encodedOf(list), test }], list);
  }

  /**
   * Pruning of your own, run whenever an item's domain changes. It must return false if all are fixed at
   * values that break the constraint, and may do so sooner. It must depend on nothing but the domains.
   */
  propagator(items: Iterable<IntLike>, propagate: (domains: readonly Domain[]) => boolean): Nameable {
    requireFunction('a propagator', propagate);
    const narrow = (domains: readonly Domain[]): boolean =>
      verdict('a propagator', domains, () => propagate(domains));
    const list = listOf('propagator', items);
    return this.post(
      [{ kind: 'custom', variables: this.integerVariables('propagator', list), narrow }],
      list,
    );
  }

  /** Objectives rank in the order of the calls: a later one only breaks the ties of those before it. */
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
    const variables = encodedOf(this.expressionsOf('branch', items));
    phases.push({
      variables: variables.filter((variable) => !branched.has(variable) && branched.add(variable)),
      pick: requireOneOf('pick', options.pick ?? PICKS[0], PICKS),
      values: requireOneOf('values', options.values ?? VALUE_ORDERS[0], VALUE_ORDERS),
    });
  }

  private aim(goal: Goal, cost: IntLike): void {
    const { draft } = this;
    const number = asInt(draft, cost);
    const sum = number.inUnits().flatten();
    draft.requirements.demanded.push(definednessOf(draft, [cost]));
    draft.objectives.push(draft.objectiveFor(goal, sum, number.scale));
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
    return this.post([this.draft.table(kind, encodedOf(list), rows)], list);
  }

  private expressionsOf(owner: string, items: Iterable<Item>): Expression[] {
    return listOf(owner, items).map((item) => asExpression(this.draft, item));
  }

  /** Variables that are to be places in their own list. Counting from 1 is a common slip, and would leave no solution. */
  private indices(owner: string, items: Iterable<IntLike>): number[] {
    const variables = this.integerVariables(owner, items);
    const [min, max] = this.draft.hull(variables);
    if (min === 1 && max === variables.length)
      throw new InputError(`the indices of ${owner} start at 0, and these run from 1 to ${max}`);
    return variables;
  }

  private post(constraints: Constraint[], operands: readonly unknown[]): Nameable {
    return post(this.draft, { constraints, operands: definednessOf(this.draft, operands) });
  }

  private postConditions(conditions: readonly Condition[], operands: readonly unknown[] = []): Nameable {
    const { draft } = this;
    const operandsThatGive = (value: boolean): Definedness[] =>
      conditions.map(({ fallback }) => (fallback?.value === value ? fallback.operands : undefined));
    return post(draft, {
      constraints: conditions.map((condition) => condition.useAsRule()),
      operands: draft.requirements.all([definednessOf(draft, operands), ...operandsThatGive(false)]),
      excuses: operandsThatGive(true),
    });
  }
}

limitArities(ModelBuilder.prototype, {
  require: 1,
  noOverlap: 2,
  connected: 2,
  noOverlap2d: 1,
  tours: 1,
  minimize: 1,
  maximize: 1,
  allDifferent: 2,
  cardinalities: 2,
  allowed: 2,
  forbidden: 2,
  cumulative: 2,
  circuit: 2,
  inverse: 2,
  automaton: 2,
  predicate: 2,
  propagator: 2,
  branch: 2,
  runs: 3,
  lexicographic: 3,
});
