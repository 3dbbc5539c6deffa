import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

type Test = (values: readonly number[]) => boolean;

/** Propagation cannot be interrupted, and a user's test may be slow. */
const MOST_TRIED = 256;

/** Any test of some values. When one variable is left, each of its values is tried. */
export class Predicate extends Propagator {
  private readonly test: Test;
  private readonly values: number[];

  constructor(variables: readonly number[], test: Test) {
    super(variables, FIXED);
    this.isCostly = true;
    this.test = test;
    this.effort *= 10;
    this.values = variables.map(() => 0);
  }

  propagate(domains: Domains): boolean {
    const { variables, values } = this;
    let open = -1;
    for (let place = 0; place < variables.length; place++) {
      values[place] = domains.min(variables[place]) + 0;
      if (domains.isFixed(variables[place])) continue;
      if (open >= 0) return true;
      open = place;
    }
    if (open < 0) return this.test(values);
    const variable = variables[open];
    if (!domains.allowsHoles(variable) || domains.size(variable) > MOST_TRIED) return true;
    for (let value = values[open]; value < Infinity; value = domains.after(variable, value)) {
      values[open] = value;
      if (!this.test(values) && !domains.remove(variable, value)) return false;
    }
    return true;
  }
}
