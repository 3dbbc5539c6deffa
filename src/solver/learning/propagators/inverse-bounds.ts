import type { Domains } from '../../enumerate/domains.js';
import { BOUNDS } from '../../enumerate/propagation-queue.js';
import { Propagator, type Reason } from '../../enumerate/propagators/propagator.js';

/** One item's part of an inverse that is too large for a literal on each value. The item must be a place among the others. */
export class InverseBounds extends Propagator {
  private readonly items: readonly number[];
  private readonly own: number;
  private readonly others: readonly number[];

  constructor(items: readonly number[], own: number, others: readonly number[]) {
    super([items[own]], BOUNDS);
    this.items = items;
    this.own = own;
    this.others = others;
  }

  /** The detail is a value that the item lost, or the complement of the value that it is fixed at. */
  propagate(domains: Domains): boolean {
    const { items, own, others } = this;
    const item = items[own];
    for (const end of [domains.min, domains.max]) {
      for (
        let value = end.call(domains, item);
        !domains.has(others[value], own);
        value = end.call(domains, item)
      ) {
        domains.detail = value;
        if (!domains.remove(item, value)) return false;
      }
    }
    if (!domains.isFixed(item)) return true;
    const value = domains.min(item);
    domains.detail = ~value;
    return (
      domains.fix(others[value], own) &&
      items.every((rival, place) => place === own || domains.remove(rival, value))
    );
  }

  override explain(reason: Reason): boolean {
    const { items, own, others } = this;
    const { view, detail, reached } = reason;
    const value = detail < 0 ? ~detail : detail;
    if (detail < 0) reason.addValue(items[own]);
    else reason.addIfLacking(others[value], own);
    // A bound that moved one step past the lost value rests on where it was.
    if (!reason.isFailure && reached === 1 + (1 - 2 * (view & 1)) * value && reason.low(view) === reached - 1)
      reason.add(view, reached - 1);
    return true;
  }
}
