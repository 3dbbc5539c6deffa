import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** The result is how many of the items take a value. */
export class Count extends Propagator {
  private readonly items: readonly number[];
  private readonly value: number;
  private readonly result: number;

  constructor(items: readonly number[], value: number, result: number) {
    super([...items, result], HOLES);
    this.items = items;
    this.value = value;
    this.result = result;
  }

  propagate(domains: Domains): boolean {
    const { items, value, result } = this;
    let sure = 0;
    let possible = 0;
    for (const item of items) {
      if (!domains.has(item, value)) continue;
      possible++;
      if (domains.isFixed(item)) sure++;
    }
    if (!domains.confine(result, sure, possible)) return false;
    const isFull = domains.max(result) === sure;
    if (sure === possible || (!isFull && domains.min(result) < possible)) return true;
    for (const item of items) {
      if (domains.isFixed(item) || !domains.has(item, value)) continue;
      if (isFull) domains.remove(item, value);
      else domains.fix(item, value);
    }
    return true;
  }
}
