import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Testable } from './propagator.js';
import { placeOf } from './sorted-values.js';

/** A variable takes one of some values, which are in ascending order. */
export class Member extends Testable {
  private readonly values: ArrayLike<number>;

  constructor(variable: number, values: ArrayLike<number>) {
    super([variable], BOUNDS);
    this.values = values;
    this.isIdempotent = true;
  }

  propagate(domains: Domains): boolean {
    const { values } = this;
    const variable = this.variables[0];
    let first = placeOf(values, domains.min(variable));
    let last = placeOf(values, domains.max(variable) + 1) - 1;
    while (first <= last && !domains.has(variable, values[first])) first++;
    while (first < last && !domains.has(variable, values[last])) last--;
    if (first > last) return false;
    domains.confine(variable, values[first], values[last]);
    for (; first < last && domains.allowsHoles(variable); first++) {
      for (let gap = values[first] + 1; gap < values[first + 1]; gap++) domains.remove(variable, gap);
    }
    return true;
  }

  isViolated(domains: Domains): boolean {
    const { values } = this;
    const variable = this.variables[0];
    for (
      let place = placeOf(values, domains.min(variable));
      place < values.length && values[place] <= domains.max(variable);
      place++
    )
      if (domains.has(variable, values[place])) return false;
    return true;
  }
}
