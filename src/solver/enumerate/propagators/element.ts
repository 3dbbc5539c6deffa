import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';
import { Same } from './same.js';

/** result = items[index]. */
export class Element extends Propagator {
  private readonly items: readonly number[];
  private readonly index: number;
  private readonly result: number;
  private readonly matches: readonly Same[];

  constructor(items: readonly number[], index: number, result: number) {
    super([...items, index, result], HOLES);
    this.items = items;
    this.index = index;
    this.result = result;
    this.effort *= 5;
    this.matches = items.map((item) => new Same(item, 0, result));
  }

  propagate(domains: Domains): boolean {
    const { items, index, matches } = this;
    if (!domains.confine(index, 0, items.length - 1)) return false;
    let min = Infinity;
    let max = -Infinity;
    for (let place = domains.min(index); place < Infinity; place = domains.after(index, place)) {
      if (!matches[place].isViolated(domains)) {
        min = Math.min(min, domains.min(items[place]));
        max = Math.max(max, domains.max(items[place]));
      } else if (!domains.remove(index, place)) return false;
    }
    if (domains.isFixed(index)) return matches[domains.min(index)].propagate(domains);
    return domains.confine(this.result, min, max);
  }

  /** A bound of the result holds because every item that the index could pick has it. */
  override explain(reason: Reason): boolean {
    const { items, index } = this;
    const { view, needed } = reason;
    if (reason.isFailure || view >> 1 !== this.result) return false;
    for (let place = 0; place < items.length; place++) {
      const item = 2 * items[place] + (view & 1);
      if (reason.low(item) >= needed) reason.add(item, needed);
      else if (!reason.addIfLacking(index, place)) return false;
    }
    reason.add(2 * index, 0);
    reason.add(2 * index + 1, 1 - items.length);
    return true;
  }
}
