import type { Sum } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { Linear } from './linear.js';

/** sum != 0. It can say nothing until one variable is left. */
export class SumUnequal extends Linear {
  constructor(sum: Sum) {
    super(sum, FIXED);
    this.isIdempotent = true;
  }

  propagate(domains: Domains): boolean {
    const { variables, coefficients } = this;
    let open = -1;
    let total = this.constant;
    for (let term = 0; term < variables.length; term++) {
      if (domains.isFixed(variables[term])) total += coefficients[term] * domains.min(variables[term]);
      else if (open < 0) open = term;
      else return true;
    }
    if (open < 0) return total !== 0;
    const value = -total / coefficients[open];
    return !Number.isInteger(value) || domains.remove(variables[open], value);
  }

  isViolated(domains: Domains): boolean {
    return this.least(domains, 1) === 0 && this.least(domains, -1) === 0;
  }
}
