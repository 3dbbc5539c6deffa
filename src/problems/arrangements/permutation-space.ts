import { labelOf } from '../../core/errors.js';
import { SOLVED, type Space } from '../../core/protocol.js';

import { isPruned, PRUNED, type Prune, REPEATED } from './prefix.js';

/**
 * `pool` holds the prefix, then the unused items in their first order. Entering a child rotates its
 * item to the front of the unused ones, and leaving rotates it back.
 */
export class PermutationSpace<Item> implements Space<Item[]> {
  protected readonly pool: Item[];
  private readonly k: number;
  private readonly distinct: boolean;
  private readonly prune: Prune<Item> | undefined;

  /** Where each item of the prefix came from. */
  private readonly sources: Int32Array;
  protected depth = 0;

  constructor(items: readonly Item[], k: number, distinct: boolean, prune: Prune<Item> | undefined) {
    this.pool = items.slice();
    this.k = k;
    this.distinct = distinct;
    this.prune = prune;

    this.sources = new Int32Array(items.length);
  }

  expand(): number {
    if (this.depth === this.k) return SOLVED;
    return this.k > this.pool.length ? 0 : this.pool.length - this.depth;
  }

  enter(index: number): boolean {
    const { pool, depth, prune } = this;
    const source = depth + index;
    const item = pool[source];
    if (this.distinct && this.hasEarlierTwin(source)) return false;
    for (let place = source; place > depth; place--) pool[place] = pool[place - 1];
    pool[depth] = item;
    this.sources[depth] = source;
    this.depth = depth + 1;
    if (prune === undefined || !isPruned(prune, pool, depth + 1)) return true;
    this.leave();
    return false;
  }

  leave(): void {
    const { pool } = this;
    const depth = --this.depth;
    const source = this.sources[depth];
    const item = pool[depth];
    for (let place = depth; place < source; place++) pool[place] = pool[place + 1];
    pool[source] = item;
  }

  solution(): Item[] {
    return this.k === this.pool.length ? this.pool.slice() : this.pool.slice(0, this.k);
  }

  reason(index: number): string {
    return this.distinct && this.hasEarlierTwin(this.depth + index) ? REPEATED : PRUNED;
  }

  label(index: number): string {
    return labelOf(this.pool[this.depth + index]);
  }

  /** Items are the same as they are to a Set. */
  private hasEarlierTwin(source: number): boolean {
    const { pool } = this;
    const item = pool[source];
    for (let place = source - 1; place >= this.depth; place--) {
      if (pool[place] === item || Object.is(pool[place], item)) return true;
    }
    return false;
  }
}
