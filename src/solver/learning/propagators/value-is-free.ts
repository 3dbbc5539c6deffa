import type { Domains } from '../../enumerate/domains.js';
import { FIXED } from '../../enumerate/propagation-queue.js';
import { Propagator, type Reason } from '../../enumerate/propagators/propagator.js';

/** The items of one all-different constraint, and which of them was last fixed at each value. */
export interface Holders {
  readonly items: readonly number[];
  readonly offsets: readonly number[];
  readonly except: number | undefined;
  readonly byValue: Map<number, number>;
}

/** One item's part of an all-different that is too large to prune: it only checks that its value is free, in constant time. */
export class ValueIsFree extends Propagator {
  private readonly holders: Holders;
  private readonly own: number;

  constructor(holders: Holders, own: number) {
    super([holders.items[own]], FIXED);
    this.holders = holders;
    this.own = own;
  }

  propagate(domains: Domains): boolean {
    const { items, offsets, except, byValue } = this.holders;
    if (!domains.isFixed(items[this.own])) return true;
    const value = domains.min(items[this.own]) + offsets[this.own];
    if (value === except) return true;
    const holder = byValue.get(value) ?? this.own;
    domains.detail = holder;
    if (
      holder !== this.own &&
      domains.isFixed(items[holder]) &&
      domains.min(items[holder]) + offsets[holder] === value
    )
      return false;
    byValue.set(value, this.own);
    return true;
  }

  override explain(reason: Reason): boolean {
    for (const item of [this.own, reason.detail]) {
      const view = 2 * this.holders.items[item];
      reason.add(view, reason.low(view));
      reason.add(view + 1, reason.low(view + 1));
    }
    return true;
  }
}
