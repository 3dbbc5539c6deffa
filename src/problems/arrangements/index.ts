import { requireArity } from '../../core/arguments.js';
import { InputError, requireFunction, requireInteger, requireKnownKeys } from '../../core/errors.js';
import { offer } from '../../core/job.js';
import type { Recipe, Tree } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import { Formula } from '../../jobs/formula.js';
import { type Identified, readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { readItems } from '../read-items.js';
import { choose, distinctOrders, distinctSelections, falling, multiplyAll } from './counting.js';
import { DistinctSelectionSpace } from './distinct-selection-space.js';
import { type Drawer, drawArrangements, drawerOfProduct, drawerOfSize, drawerOfSubsets } from './drawing.js';
import { PermutationSpace } from './permutation-space.js';
import type { Prune } from './prefix.js';
import { ProductSpace } from './product-space.js';
import { SelectionSpace } from './selection-space.js';
import { LEAST_TAILED_LENGTH, TailSpace } from './tail-space.js';

/** Options of every kind of arrangement. */
export interface ArrangementOptions<Item> extends Identified {
  /** Sees each prefix of one item or more, whole arrangements included. True drops all that start with it. */
  readonly prune?: Prune<Item>;
}

/** Options of `subsets`. */
export interface SubsetOptions<Item> extends ArrangementOptions<Item> {
  /** Give each arrangement once, however many ways equal items can make it. Items are equal as they are to a Set. */
  readonly distinct?: boolean;
}

/** Options of `combinations`. */
export interface CombinationOptions<Item> extends SubsetOptions<Item> {
  /** How many items each arrangement holds. */
  readonly k?: number;
}

/** Options of `permutations`. */
export interface PermutationOptions<Item> extends CombinationOptions<Item> {}

type ItemOf<List> = List extends Iterable<infer Item> ? Item : never;
type Tuple<Lists> = { -readonly [Index in keyof Lists]: ItemOf<Lists[Index]> };

const SHARED_OPTIONS = ['prune', 'identity'];

function readOptions<Options extends CombinationOptions<never>>(
  owner: string,
  names: string[],
  first: number | Options = {} as Options,
  second?: Options,
): Options {
  if (typeof first === 'object') requireKnownKeys(owner, first, [...names, ...SHARED_OPTIONS]);
  const options = (typeof first === 'object' ? { ...first, ...second } : { ...second, k: first }) as Options;
  requireKnownKeys(owner, options, [...names, ...SHARED_OPTIONS]);
  requireFunction('prune', options.prune, true);
  if (options.k !== undefined) requireInteger('k', options.k, 0);
  return options;
}

/** With nothing to prune, `count` needs no search. */
function arrangement<Item>(
  tree: Tree<Item[]>,
  { prune, identity }: ArrangementOptions<Item>,
  calculate: () => Steps<bigint>,
  makeDrawer: () => Steps<Drawer<Item>>,
): Problem<Item[]> {
  return problemFrom({
    ...tree,
    identity: readIdentity(identity),
    offers: {
      count: () => (prune ? [] : [offer(new Formula(calculate))]),
      sample: (drawing) => [{ open: () => drawArrangements(tree, makeDrawer(), prune, drawing) }],
    },
  });
}

/** Other threads arrange positions, which this one turns back into the user's own items. */
function byPosition<Item>(
  factory: string,
  items: readonly Item[],
  options: PermutationOptions<Item>,
): Pick<Tree<Item[]>, 'recipe' | 'data'> {
  function recipe(): Recipe<Item[]> {
    const lastPositions = options.distinct && new Map(items.map((item, position) => [item, position]));
    const positions = items.map((item, position) =>
      lastPositions ? (lastPositions.get(item) as number) : position,
    );
    return {
      factory,
      args: [positions, options],
      names: items,
      revive: (solution: number[]): Item[] => solution.map((position) => items[position]),
    };
  }
  return options.prune ? { data: recipe } : { recipe };
}

/**
 * The orders of all the items, or of k of them, in lexicographic order of position.
 *
 * @example
 * [...permutations('ab')]; // [['a', 'b'], ['b', 'a']]
 * count(permutations('banana', { distinct: true })).value; // 60n
 */
export function permutations<Item>(
  items: Iterable<Item>,
  kOrOptions?: number | PermutationOptions<Item>,
  options?: PermutationOptions<Item>,
): Problem<Item[]> {
  requireArity('permutations', 3, arguments);
  const pool = readItems('items', items);
  const {
    k = pool.length,
    distinct = false,
    prune,
    identity,
  } = readOptions('permutations', ['k', 'distinct'], kOrOptions, options);
  const hasTail = k === pool.length && k >= LEAST_TAILED_LENGTH && !distinct && !prune;
  const tree = {
    scheme: 'permutations/1',
    open: () => (hasTail ? new TailSpace(pool) : new PermutationSpace(pool, k, distinct, prune)),
    ...byPosition('permutations', pool, { k, distinct, prune }),
  };
  const calculate = (): Steps<bigint> => (distinct ? distinctOrders(pool, k) : falling(pool.length, k));
  return arrangement(tree, { prune, identity }, calculate, () => drawerOfSize(pool, k, true, distinct));
}

/**
 * The ways to pick k of the items, each in the items' order, in lexicographic order of position.
 *
 * @example
 * [...combinations([1, 2, 3], 2)]; // [[1, 2], [1, 3], [2, 3]]
 */
export function combinations<Item>(
  items: Iterable<Item>,
  kOrOptions: number | (CombinationOptions<Item> & { k: number }),
  options?: SubsetOptions<Item>,
): Problem<Item[]> {
  requireArity('combinations', 3, arguments);
  const pool = readItems('items', items);
  const {
    k,
    distinct = false,
    prune,
    identity,
  } = readOptions<CombinationOptions<Item>>('combinations', ['k', 'distinct'], kOrOptions, options);
  if (k === undefined) throw new InputError('combinations needs k, the number of items to pick');
  const tree = {
    scheme: 'combinations/1',
    open: () => new (distinct ? DistinctSelectionSpace : SelectionSpace)(pool, k, prune),
    ...byPosition('combinations', pool, { k, prune, ...(distinct && { distinct }) }),
  };
  const calculate = (): Steps<bigint> => (distinct ? distinctSelections(pool, k) : choose(pool.length, k));
  return arrangement(tree, { prune, identity }, calculate, () => drawerOfSize(pool, k, false, distinct));
}

/**
 * Every subset, in lexicographic order of position: [], [a], [a, b], [b].
 *
 * @example
 * [...subsets([1, 2, 3], { prune: (taken) => taken.length > 1 })]; // [[], [1], [2], [3]]
 */
export function subsets<Item>(items: Iterable<Item>, options?: SubsetOptions<Item>): Problem<Item[]> {
  requireArity('subsets', 2, arguments);
  const pool = readItems('items', items);
  const { distinct = false, prune, identity } = readOptions('subsets', ['distinct'], options);
  const tree = {
    scheme: 'subsets/1',
    open: () => new (distinct ? DistinctSelectionSpace : SelectionSpace)(pool, undefined, prune),
    ...byPosition('subsets', pool, { prune, ...(distinct && { distinct }) }),
  };
  const calculate = (): Steps<bigint> =>
    distinct ? distinctSelections(pool, undefined) : multiplyAll(pool.map(() => 2));
  return arrangement(tree, { prune, identity }, calculate, () => drawerOfSubsets(pool, distinct));
}

/**
 * The ways to take one item from each list. The last list changes fastest.
 *
 * @example
 * [...product([['a', 'b'], [1, 2]])]; // [['a', 1], ['a', 2], ['b', 1], ['b', 2]]
 */
export function product<Lists extends readonly Iterable<unknown>[] | []>(
  lists: Lists,
  options?: ArrangementOptions<ItemOf<Lists[number]>>,
): Problem<Tuple<Lists>> {
  requireArity('product', 2, arguments);
  type Item = ItemOf<Lists[number]>;
  const pools = readItems('lists', lists as Iterable<Iterable<Item>>).map((list) =>
    readItems('each of the lists', list),
  );
  const { prune, identity } = readOptions('product', [], options);
  const recipe = (): Recipe<Item[]> => ({
    factory: 'product',
    args: [pools.map((pool) => [...pool.keys()])],
    names: pools.flat(),
    revive: (solution: number[]): Item[] => solution.map((position, list) => pools[list][position]),
  });
  const tree = {
    scheme: 'product/1',
    open: () => new ProductSpace(pools, prune),
    ...(prune ? { data: recipe } : { recipe }),
  };
  const calculate = (): Steps<bigint> => multiplyAll(pools.map((pool) => pool.length));
  return arrangement(tree, { prune, identity }, calculate, () => drawerOfProduct(pools)) as Problem<
    Tuple<Lists>
  >;
}
