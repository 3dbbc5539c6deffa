import { type Sum, scale } from '../../program/program.js';
import type { Domains } from '../domains.js';
import type { Change } from '../propagation-queue.js';
import { type Precedence, Testable } from './propagator.js';

/** What the comparisons of a sum with 0 share. */
export abstract class Linear extends Testable {
  protected readonly coefficients: Float64Array;
  protected readonly constant: number;
  private readonly sum: Sum;

  constructor(sum: Sum, wakesOn: Change | undefined) {
    super(sum.variables, wakesOn);
    this.coefficients = Float64Array.from(sum.coefficients);
    this.constant = sum.constant;
    this.sum = sum;
  }

  /** The least that the sum can be, after multiplying it by `sign`. */
  protected least(domains: Domains, sign: 1 | -1): number {
    const { variables, coefficients } = this;
    let least = sign * this.constant;
    for (let term = 0; term < variables.length; term++) {
      const coefficient = sign * coefficients[term];
      least += coefficient * (coefficient > 0 ? domains.min(variables[term]) : domains.max(variables[term]));
    }
    return least;
  }

  /** What `sign * sum <= 0` says of its widest rising and falling terms, where their coefficients match. */
  protected precedence(domains: Domains, sign: 1 | -1): Precedence[] {
    const { variables, coefficients } = scale(this.sum, sign);
    const width = (term: number): number => domains.max(variables[term]) - domains.min(variables[term]);
    const widestFirst = [...variables.keys()].sort((a, b) => width(b) - width(a));
    const [rising, falling] = [1, -1].map((side) =>
      widestFirst.filter((term) => side * coefficients[term] > 0).slice(0, 2),
    );
    const slack = -this.least(domains, sign);
    return rising.flatMap((up) =>
      falling
        .filter((down) => coefficients[up] === -coefficients[down])
        .map((down) => {
          const [earlier, later] = [variables[up], variables[down]];
          return {
            earlier,
            gap: domains.max(later) - domains.min(earlier) - Math.floor(slack / coefficients[up]),
            later,
          };
        }),
    );
  }
}
