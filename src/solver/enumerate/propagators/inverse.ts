import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** One item's part of an inverse: item i is j exactly when the j-th of the others is i. */
export class Inverse extends Propagator {
  private readonly place: number;
  private readonly others: readonly number[];

  constructor(item: number, place: number, others: readonly number[]) {
    super([item], HOLES);
    this.place = place;
    this.others = others;
    this.effort = others.length;
  }

  propagate(domains: Domains): boolean {
    const { place, others } = this;
    const item = this.variables[0];
    if (!domains.confine(item, 0, others.length - 1)) return false;
    for (let value = 0; value < others.length; value++)
      if (!domains.has(item, value) && !domains.remove(others[value], place)) return false;
    return !domains.isFixed(item) || domains.fix(others[domains.min(item)], place);
  }
}
