import { labelOf } from '../../core/errors.js';
import { SOLVED, type Space, solved } from '../../core/protocol.js';

import { isPruned, PRUNED, type Prune } from './prefix.js';

/** Combinations of k items, or with no k all subsets. A child takes one more item, after the last one taken. */
export class SelectionSpace<Item> implements Space<Item[]> {
  private readonly items: readonly Item[];
  /** -1 for subsets. */
  protected readonly k: number;
  private readonly prune: Prune<Item> | undefined;
  /** The prefix, in an array that already has a combination's length, since a whole array copies fastest. */
  private readonly taken: Item[];
  /** For each depth, the position of the first item still on offer. */
  protected readonly starts: Int32Array;
  protected depth = 0;

  constructor(items: readonly Item[], k: number | undefined, prune: Prune<Item> | undefined) {
    this.items = items;
    this.k = k ?? -1;
    this.prune = prune;
    this.taken = items.slice(0, k);
    this.starts = new Int32Array(items.length + 1);
  }

  expand(): number {
    const { k, depth } = this;
    if (depth === k) return SOLVED;
    const onOffer = this.items.length - this.starts[depth];
    if (k < 0) return solved(onOffer);
    // A combination must leave enough items for its later places. With none to spare, it takes all the rest.
    const spare = onOffer - (k - depth);
    return spare === 0 && this.prune === undefined ? SOLVED : Math.max(0, spare + 1);
  }

  enter(index: number): boolean {
    const { depth, prune } = this;
    const position = this.starts[depth] + index;
    this.taken[depth] = this.items[position];
    if (prune !== undefined && isPruned(prune, this.taken, depth + 1)) return false;
    this.starts[depth + 1] = position + 1;
    this.depth = depth + 1;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  solution(): Item[] {
    const { items, depth, k } = this;
    if (k < 0) return this.taken.slice(0, depth);
    const combination = this.taken.slice();
    for (let place = depth; place < k; place++) combination[place] = items[items.length - k + place];
    return combination;
  }

  reason(_index: number): string {
    return PRUNED;
  }

  label(index: number): string {
    return labelOf(this.items[this.starts[this.depth] + index]);
  }
}
