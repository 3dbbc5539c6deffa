import { InputError, requireFunction, requireInteger, requireKnownKeys, show } from '../../core/errors.js';
import type { Steps } from '../../core/job.js';
import type { Recipe } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { Formula } from '../../jobs/formula.js';
import { type Problem, problemFrom } from '../../verbs/verbs.js';
import { choose, distinctOrders, falling, multiplyAll } from './counting.js';
import { PermutationSpace } from './permutation-space.js';
import type { Prune } from './prefix.js';
import { ProductSpace } from './product-space.js';
import { SelectionSpace } from './selection-space.js';
import { LEAST_TAILED_LENGTH, TailSpace } from './tail-space.js';

const MAX_ITEMS = 1_000_000;

/** Options of every kind of arrangement. */
export interface ArrangementOptions<Item> {
  /** Sees each prefix of one item or more, whole arrangements included. True drops all that start with it. */
  readonly prune?: Prune<Item>;
}

/** Options of `combinations`. */
export interface CombinationOptions<Item> extends ArrangementOptions<Item> {
  /** How many items each arrangement holds. */
  readonly k?: number;
}

/** Options of `permutations`. */
export interface PermutationOptions<Item> extends CombinationOptions<Item> {
  /** Give each order once, however many ways equal items can make it. */
  readonly distinct?: boolean;
}

type ItemOf<List> = List extends Iterable<infer Item> ? Item : never;
type Tuple<Lists> = { -readonly [Index in keyof Lists]: ItemOf<Lists[Index]> };

function readItems<Item>(name: string, items: Iterable<Item>): Item[] {
  if (typeof items?.[Symbol.iterator] !== 'function')
    throw new InputError(`${name} must be a list, not ${show(items)}`);
  const copy: Item[] = [];
  for (const item of items) {
    if (copy.push(item) > MAX_ITEMS)
      throw new InputError(`${name} may hold ${MAX_ITEMS.toLocaleString('en-US')} items at most`);
  }
  return copy;
}

function readOptions<Options extends CombinationOptions<never>>(
  owner: string,
  names: string[],
  first: number | Options = {} as Options,
  second?: Options,
): Options {
  if (typeof first === 'object') requireKnownKeys(owner, first, [...names, 'prune']);
  const options = (typeof first === 'object' ? { ...first, ...second } : { ...second, k: first }) as Options;
  requireKnownKeys(owner, options, [...names, 'prune']);
  requireFunction('prune', options.prune, true);
  if (options.k !== undefined) requireInteger('k', options.k, 0);
  return options;
}

/** With nothing to prune, `count` needs no search. */
function countedBy(
  calculate: () => Steps<bigint>,
  prune: unknown,
): (question: Question) => Formula | undefined {
  return ({ verb }) => (verb === 'count' && !prune ? new Formula(calculate) : undefined);
}

/** Other threads arrange positions, which this one turns back into the user's own items. */
function byPosition<Item>(
  factory: string,
  items: readonly Item[],
  options: PermutationOptions<Item>,
): (() => Recipe<Item[]>) | undefined {
  if (options.prune) return undefined;
  return () => {
    const lastPositions = new Map(items.map((item, position) => [item, position]));
    const positions = items.map((item, position) =>
      options.distinct ? (lastPositions.get(item) as number) : position,
    );
    return {
      factory,
      args: [positions, options],
      names: items,
      revive: (solution: number[]): Item[] => solution.map((position) => items[position]),
    };
  };
}

/** The orders of all the items, or of k of them, in lexicographic order of position. */
export function permutations<Item>(
  items: Iterable<Item>,
  kOrOptions?: number | PermutationOptions<Item>,
  options?: PermutationOptions<Item>,
): Problem<Item[]> {
  const pool = readItems('items', items);
  const {
    k = pool.length,
    distinct = false,
    prune,
  } = readOptions('permutations', ['k', 'distinct'], kOrOptions, options);
  const hasTail = k === pool.length && k >= LEAST_TAILED_LENGTH && !distinct && !prune;
  return problemFrom({
    scheme: 'permutations/1',
    open: () => (hasTail ? new TailSpace(pool) : new PermutationSpace(pool, k, distinct, prune)),
    recipe: byPosition('permutations', pool, { k, distinct, prune }),
    shortcut: countedBy(() => (distinct ? distinctOrders(pool, k) : falling(pool.length, k)), prune),
  });
}

/** The ways to pick k of the items, each in the items' order, in lexicographic order of position. */
export function combinations<Item>(
  items: Iterable<Item>,
  kOrOptions: number | (CombinationOptions<Item> & { k: number }),
  options?: ArrangementOptions<Item>,
): Problem<Item[]> {
  const pool = readItems('items', items);
  const { k, prune } = readOptions<CombinationOptions<Item>>('combinations', ['k'], kOrOptions, options);
  if (k === undefined) throw new InputError('combinations needs k, the number of items to pick');
  return problemFrom({
    scheme: 'combinations/1',
    open: () => new SelectionSpace(pool, k, prune),
    recipe: byPosition('combinations', pool, { k, prune }),
    shortcut: countedBy(() => choose(pool.length, k), prune),
  });
}

/** Every subset, in lexicographic order of position: [], [a], [a, b], [b]. */
export function subsets<Item>(items: Iterable<Item>, options?: ArrangementOptions<Item>): Problem<Item[]> {
  const pool = readItems('items', items);
  const { prune } = readOptions('subsets', [], options);
  return problemFrom({
    scheme: 'subsets/1',
    open: () => new SelectionSpace(pool, undefined, prune),
    recipe: byPosition('subsets', pool, { prune }),
    shortcut: countedBy(() => multiplyAll(pool.map(() => 2)), prune),
  });
}

/** The ways to take one item from each list. The last list changes fastest. */
export function product<Lists extends readonly Iterable<unknown>[] | []>(
  lists: Lists,
  options?: ArrangementOptions<ItemOf<Lists[number]>>,
): Problem<Tuple<Lists>> {
  type Item = ItemOf<Lists[number]>;
  const pools = readItems('lists', lists as Iterable<Iterable<Item>>).map((list) =>
    readItems('each of the lists', list),
  );
  const { prune } = readOptions('product', [], options);
  const recipe = (): Recipe<Item[]> => ({
    factory: 'product',
    args: [pools.map((pool) => [...pool.keys()])],
    names: pools.flat(),
    revive: (solution: number[]): Item[] => solution.map((position, list) => pools[list][position]),
  });
  return problemFrom({
    scheme: 'product/1',
    open: () => new ProductSpace(pools, prune),
    recipe: prune ? undefined : recipe,
    shortcut: countedBy(() => multiplyAll(pools.map((pool) => pool.length)), prune),
  }) as Problem<Tuple<Lists>>;
}
