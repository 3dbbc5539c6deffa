import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** One item's part of all-different: once it is fixed, the others lose its value. An item is a variable plus an offset. */
export class AllDifferentValue extends Propagator {
  private readonly items: Int32Array;
  private readonly offsets: Float64Array;
  private readonly own: number;
  /** The value that may repeat, or NaN. */
  private readonly except: number;

  constructor(items: Int32Array, offsets: Float64Array, own: number, except: number) {
    super([items[own]], FIXED);
    this.items = items;
    this.offsets = offsets;
    this.own = own;
    this.except = except;
    this.effort = items.length;
  }

  propagate(domains: Domains): boolean {
    const { items, offsets, own } = this;
    if (!domains.isFixed(items[own])) return true;
    const value = domains.min(items[own]) + offsets[own];
    if (value === this.except) return true;
    for (let other = 0; other < items.length; other++) {
      if (other !== own && !domains.remove(items[other], value - offsets[other])) return false;
    }
    return true;
  }
}
