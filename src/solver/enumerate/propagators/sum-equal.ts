import type { Sum } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Linear } from './linear.js';
import type { Precedence } from './propagator.js';

/** sum = 0, by bounds. */
export class SumEqual extends Linear {
  constructor(sum: Sum) {
    super(sum, BOUNDS);
  }

  propagate(domains: Domains): boolean {
    const { variables, coefficients } = this;
    let least = this.constant;
    let most = least;
    let widest = 0;
    for (let term = 0; term < variables.length; term++) {
      const atMin = coefficients[term] * domains.min(variables[term]);
      const atMax = coefficients[term] * domains.max(variables[term]);
      const isRising = coefficients[term] > 0;
      const span = isRising ? atMax - atMin : atMin - atMax;
      least += isRising ? atMin : atMax;
      most += isRising ? atMax : atMin;
      if (span > widest) widest = span;
    }
    if (least > 0 || most < 0) return false;
    if (widest <= -least && widest <= most) return true;

    for (let term = 0; term < variables.length; term++) {
      const variable = variables[term];
      const weight = Math.abs(coefficients[term]);
      const rise = coefficients[term] > 0 ? -least : most;
      const fall = coefficients[term] > 0 ? most : -least;
      const min = domains.min(variable);
      const max = domains.max(variable);
      const span = weight * (max - min);
      if (span > rise && !domains.setMax(variable, min + Math.floor(rise / weight))) return false;
      if (span > fall && !domains.setMin(variable, max - Math.floor(fall / weight))) return false;
    }
    return true;
  }

  isViolated(domains: Domains): boolean {
    return this.least(domains, 1) > 0 || this.least(domains, -1) > 0;
  }

  override precedences(domains: Domains): Precedence[] {
    return [...this.precedence(domains, 1), ...this.precedence(domains, -1)];
  }
}
