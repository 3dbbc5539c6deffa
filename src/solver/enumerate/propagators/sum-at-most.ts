import type { Sum } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Linear } from './linear.js';
import type { Precedence } from './propagator.js';

/** sum <= 0. No term may rise above its least by more than the slack. */
export class SumAtMost extends Linear {
  constructor(sum: Sum) {
    // A bound on one variable holds for good once it is set.
    super(sum, sum.variables.length > 1 ? BOUNDS : undefined);
    this.isIdempotent = true;
  }

  propagate(domains: Domains): boolean {
    const { variables, coefficients } = this;
    const slack = -this.least(domains, 1);
    if (slack < 0) return false;
    for (let term = 0; term < variables.length; term++) {
      const variable = variables[term];
      const weight = Math.abs(coefficients[term]);
      const min = domains.min(variable);
      const max = domains.max(variable);
      if (weight * (max - min) <= slack) continue;
      if (coefficients[term] > 0) domains.setMax(variable, min + Math.floor(slack / weight));
      else domains.setMin(variable, max - Math.floor(slack / weight));
    }
    return true;
  }

  isViolated(domains: Domains): boolean {
    return this.least(domains, 1) > 0;
  }

  override precedences(domains: Domains): Precedence[] {
    return this.precedence(domains, 1);
  }
}
