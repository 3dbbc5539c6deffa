import { labelOf } from '../../core/errors.js';
import { SOLVED, type Space } from '../../core/protocol.js';

import { isPruned, PRUNED, type Prune } from './prefix.js';

/** A level for each list, and a child for each of its items. */
export class ProductSpace<Item> implements Space<Item[]> {
  private readonly lists: readonly (readonly Item[])[];
  private readonly prune: Prune<Item> | undefined;
  private readonly taken: Item[];
  private readonly isEmpty: boolean;
  private depth = 0;

  constructor(lists: readonly (readonly Item[])[], prune: Prune<Item> | undefined) {
    this.lists = lists;
    this.prune = prune;
    this.taken = lists.map((list) => list[0]);
    this.isEmpty = lists.some((list) => list.length === 0);
  }

  expand(): number {
    if (this.isEmpty) return 0;
    return this.depth === this.lists.length ? SOLVED : this.lists[this.depth].length;
  }

  enter(index: number): boolean {
    const { depth, prune } = this;
    this.taken[depth] = this.lists[depth][index];
    if (prune !== undefined && isPruned(prune, this.taken, depth + 1)) return false;
    this.depth = depth + 1;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  solution(): Item[] {
    return this.taken.slice();
  }

  reason(_index: number): string {
    return PRUNED;
  }

  label(index: number): string {
    return labelOf(this.lists[this.depth][index]);
  }
}
