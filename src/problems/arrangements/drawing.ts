// Fair draws of arrangements, with no search.
import { type Drawing, nodesLeft } from '../../core/effort.js';
import type { FairRandom } from '../../core/fair-random.js';
import type { Tree } from '../../core/protocol.js';
import { justValue, type Steps } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { drawRanked, Tally } from '../../jobs/draw.js';
import { kindsOf, Multisets } from './multisets.js';
import { isPruned, type Prune } from './prefix.js';

/** Each method's turn lasts about this many nodes. */
const TURN_NODES = 2048;

/** Makes one fair draw, as if nothing were pruned. Undefined stands for a kind of arrangement of which there are none. */
export type Drawer<Item> = ((random: FairRandom) => Item[]) | undefined;

/** So many of the positions, in a fair order. It shuffles only as far as it must, and keeps only the swaps. */
function someOf(positions: readonly number[], count: number, random: FairRandom): number[] {
  const swapped = new Map<number, number>();
  return Array.from({ length: count }, (_, place) => {
    const other = place + random.below(positions.length - place);
    const position = swapped.get(other) ?? positions[other];
    swapped.set(other, swapped.get(place) ?? positions[place]);
    return position;
  });
}

/** For permutations, which are ordered, and combinations. */
export function* drawerOfSize<Item>(
  items: readonly Item[],
  k: number,
  isOrdered: boolean,
  distinct: boolean,
): Steps<Drawer<Item>> {
  if (k > items.length) return undefined;
  const all = [...items.keys()];
  const multisets = distinct && k < items.length ? new Multisets(items, k, isOrdered) : undefined;
  if (multisets) yield* multisets.count(true);
  return (random) => {
    const [taken, others, more] = multisets?.draw(random) ?? [[], all, k];
    const positions = taken.concat(someOf(others, more, random));
    if (!isOrdered) positions.sort((a, b) => a - b);
    return (isOrdered && taken.length > 0 ? someOf(positions, k, random) : positions).map(
      (position) => items[position],
    );
  };
}

export function drawerOfSubsets<Item>(items: readonly Item[], distinct: boolean): Steps<Drawer<Item>> {
  const kinds = distinct ? kindsOf(items) : items.map((_, position) => [position]);
  return justValue((random) =>
    kinds
      .flatMap((positions) => positions.slice(0, random.below(positions.length + 1)))
      .sort((a, b) => a - b)
      .map((position) => items[position]),
  );
}

export function drawerOfProduct<Item>(lists: readonly (readonly Item[])[]): Steps<Drawer<Item>> {
  const isEmpty = lists.some((list) => list.length === 0);
  return justValue(isEmpty ? undefined : (random) => lists.map((list) => list[random.below(list.length)]));
}

/**
 * Draws afresh until enough draws survive `prune`. Few may, or none, so a count of the tree takes turns with that, and
 * supplies the rest of the draws if it ends first.
 */
export function* drawArrangements<Item>(
  tree: Tree<Item[]>,
  making: Steps<Drawer<Item>>,
  prune: Prune<Item> | undefined,
  drawing: Drawing,
): Steps<Item[][]> {
  const draw = yield* making;
  const drawn: Item[][] = [];
  const count = new Tally(new Walk(tree, drawing.question));
  for (let spent = 0; draw && drawn.length < drawing.draws; ) {
    const items = draw(drawing.random);
    let length = 0;
    for (; prune && length < items.length; length++, drawing.nodes++) {
      while (nodesLeft(drawing) <= 0) yield;
      if (isPruned(prune, items, length + 1)) break;
    }
    if (!prune || length === items.length) drawn.push(items);
    spent += 1 + items.length;
    if (spent < TURN_NODES) continue;
    yield;
    if (prune && drawn.length < drawing.draws && (yield* count.goOn(drawing, spent)))
      return drawn.concat(yield* drawRanked(tree, count.total(), drawing, drawing.draws - drawn.length));
    spent = 0;
  }
  return drawn;
}
