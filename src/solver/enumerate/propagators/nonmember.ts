import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Testable } from './propagator.js';
import { placeOf } from './sorted-values.js';

/** A variable takes none of some values, which are in ascending order. */
export class Nonmember extends Testable {
  private readonly values: readonly number[];

  constructor(variable: number, values: readonly number[]) {
    super([variable], BOUNDS);
    this.values = values;
  }

  propagate(domains: Domains): boolean {
    const { values } = this;
    const variable = this.variables[0];
    const max = domains.max(variable);
    for (
      let place = placeOf(values, domains.min(variable));
      place < values.length && values[place] <= max;
      place++
    ) {
      // A wide variable loses only its bounds, so all the values between them are passed over.
      if (!domains.allowsHoles(variable) && values[place] > domains.min(variable))
        return values[placeOf(values, max)] !== max || domains.remove(variable, max);
      if (!domains.remove(variable, values[place])) return false;
    }
    return true;
  }

  isViolated(domains: Domains): boolean {
    const { values } = this;
    const variable = this.variables[0];
    const [first, end] = [placeOf(values, domains.min(variable)), placeOf(values, domains.max(variable) + 1)];
    let barred = end - first;
    if (domains.allowsHoles(variable))
      for (let place = first; place < end; place++) if (!domains.has(variable, values[place])) barred--;
    return barred === domains.size(variable);
  }
}
