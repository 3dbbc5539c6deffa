import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { type Precedence, Propagator, type Reason } from './propagator.js';

/** The result is the maximum of some variables or, with a sign of -1 that mirrors every bound, their minimum. */
export class Extreme extends Propagator {
  private readonly items: readonly number[];
  private readonly result: number;
  private readonly sign: 1 | -1;

  constructor(items: readonly number[], result: number, sign: 1 | -1) {
    super([...items, result], BOUNDS);
    this.items = items;
    this.result = result;
    this.sign = sign;
  }

  propagate(domains: Domains): boolean {
    const { items, result } = this;
    let floor = -Infinity;
    let ceiling = -Infinity;
    for (const item of items) {
      floor = Math.max(floor, this.low(domains, item));
      ceiling = Math.max(ceiling, this.high(domains, item));
    }
    if (!this.confine(domains, result, floor, ceiling)) return false;
    floor = this.low(domains, result);
    ceiling = this.high(domains, result);
    let reaching = 0;
    let lastReaching = 0;
    for (const item of items) {
      if (!this.confine(domains, item, -Infinity, ceiling)) return false;
      if (this.high(domains, item) < floor) continue;
      reaching++;
      lastReaching = item;
    }
    return reaching !== 1 || this.confine(domains, lastReaching, floor, ceiling);
  }

  override explain(reason: Reason): boolean {
    const { view, needed } = reason;
    const mirror = this.sign > 0 ? 0 : 1;
    const result = 2 * this.result + mirror;
    // That the result is at least each item is left to the constraints on differences, which run first.
    const isReaching = view !== (result ^ 1) && reason.low(result) >= needed;
    if (reason.isFailure || view === result || ((view & 1) !== mirror && isReaching)) return false;
    const bound = isReaching ? 1 - needed : needed;
    if (isReaching) reason.add(result, needed);
    for (const item of this.items) {
      const opposite = 2 * item + (mirror ^ 1);
      if (isReaching && opposite === (view ^ 1)) continue;
      if (reason.low(opposite) < bound) return false;
      reason.add(opposite, bound);
    }
    return isReaching || view === (result ^ 1);
  }

  override precedences(): Precedence[] {
    const { result, sign } = this;
    return this.items.map((item) =>
      sign > 0 ? { earlier: item, gap: 0, later: result } : { earlier: result, gap: 0, later: item },
    );
  }

  private low(domains: Domains, variable: number): number {
    return this.sign > 0 ? domains.min(variable) : -domains.max(variable);
  }

  private high(domains: Domains, variable: number): number {
    return this.sign > 0 ? domains.max(variable) : -domains.min(variable);
  }

  private confine(domains: Domains, variable: number, low: number, high: number): boolean {
    return this.sign > 0 ? domains.confine(variable, low, high) : domains.confine(variable, -high, -low);
  }
}
