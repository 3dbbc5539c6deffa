import { InputError, requireFunction, requireInteger, requireKnownKeys } from '../../core/errors.js';
import { offer } from '../../core/job.js';
import type { Recipe, Tree } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import { Formula } from '../../jobs/formula.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { readItems } from '../read-items.js';
import { choose, distinctOrders, falling, multiplyAll } from './counting.js';
import { PermutationSpace } from './permutation-space.js';
import type { Prune } from './prefix.js';
import { ProductSpace } from './product-space.js';
import { SelectionSpace } from './selection-space.js';
import { LEAST_TAILED_LENGTH, TailSpace } from './tail-space.js';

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
function countedBy(calculate: () => Steps<bigint>, prune: unknown): Tree<never>['jobs'] {
  return prune ? {} : { count: () => [offer(new Formula(calculate))] };
}

/** Other threads arrange positions, which this one turns back into the user's own items. */
function byPosition<Item>(
  factory: string,
  items: readonly Item[],
  options: PermutationOptions<Item>,
): Pick<Tree<Item[]>, 'recipe' | 'identity'> {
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
  return options.prune ? { identity: recipe } : { recipe };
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
    ...byPosition('permutations', pool, { k, distinct, prune }),
    jobs: countedBy(() => (distinct ? distinctOrders(pool, k) : falling(pool.length, k)), prune),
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
    ...byPosition('combinations', pool, { k, prune }),
    jobs: countedBy(() => choose(pool.length, k), prune),
  });
}

/** Every subset, in lexicographic order of position: [], [a], [a, b], [b]. */
export function subsets<Item>(items: Iterable<Item>, options?: ArrangementOptions<Item>): Problem<Item[]> {
  const pool = readItems('items', items);
  const { prune } = readOptions('subsets', [], options);
  return problemFrom({
    scheme: 'subsets/1',
    open: () => new SelectionSpace(pool, undefined, prune),
    ...byPosition('subsets', pool, { prune }),
    jobs: countedBy(() => multiplyAll(pool.map(() => 2)), prune),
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
    ...(prune ? { identity: recipe } : { recipe }),
    jobs: countedBy(() => multiplyAll(pools.map((pool) => pool.length)), prune),
  }) as Problem<Tuple<Lists>>;
}
