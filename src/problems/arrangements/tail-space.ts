import { labelOf } from '../../core/errors.js';
import { SOLVED } from '../../core/protocol.js';
import { PermutationSpace } from './permutation-space.js';

const TAIL = 4;
/** The orders of the tail, in lexicographic order, as one digit an item. */
const ORDERS = Uint8Array.from(
  '0123 0132 0213 0231 0312 0321 1023 1032 1203 1230 1302 1320 2013 2031 2103 2130 2301 2310 3012 3021 3102 3120 3201 3210'.replaceAll(
    ' ',
    '',
  ),
  Number,
);

/** Shorter lists are quick either way, so they keep a level for each item. */
export const LEAST_TAILED_LENGTH = 7;

/** All orders of a list, with nothing to prune. The last four items take one level, which saves a third of the nodes. */
export class TailSpace<Item> extends PermutationSpace<Item> {
  private readonly tailDepth: number;
  /** Where the chosen order of the tail starts in `ORDERS`, or -1 above the leaves. */
  private order = -1;

  constructor(items: readonly Item[]) {
    super(items, items.length, false, undefined);
    this.tailDepth = items.length - TAIL;
  }

  override expand(): number {
    if (this.order >= 0) return SOLVED;
    return this.depth === this.tailDepth ? ORDERS.length / TAIL : super.expand();
  }

  override enter(index: number): boolean {
    if (this.depth < this.tailDepth) return super.enter(index);
    this.order = TAIL * index;
    return true;
  }

  override leave(): void {
    if (this.order < 0) super.leave();
    this.order = -1;
  }

  override solution(): Item[] {
    return this.withTail(this.order);
  }

  override label(index: number): string {
    if (this.depth < this.tailDepth) return super.label(index);
    return this.withTail(TAIL * index)
      .slice(-TAIL)
      .map(labelOf)
      .join(', ');
  }

  private withTail(order: number): Item[] {
    const { pool, tailDepth } = this;
    const items = pool.slice();
    for (let place = 0; place < TAIL; place++)
      items[tailDepth + place] = pool[tailDepth + ORDERS[order + place]];
    return items;
  }
}
