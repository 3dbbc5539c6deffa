import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** The least dividend that gives at least this quotient, for some positive divisor in a range. */
const leastDividend = (quotient: number, least: number, most: number): number =>
  quotient > 0 ? quotient * least : (quotient - 1) * most + 1;

/** result = x / y, rounded toward zero, by bounds. y is not 0. */
export class Quotient extends Propagator {
  constructor(x: number, y: number, result: number) {
    super([x, y, result], BOUNDS);
  }

  propagate(domains: Domains): boolean {
    const [x, y, result] = this.variables;
    if (!domains.remove(y, 0)) return false;
    const [min, max] = [domains.min(y), domains.max(y)];
    if (!domains.confine(result, ...quotientRange(domains.min(x), domains.max(x), min, max))) return false;
    if (min < 0 && max > 0) return true;
    // A negative divisor is a positive one with the quotient negated.
    const [low, high] =
      min > 0 ? [domains.min(result), domains.max(result)] : [-domains.max(result), -domains.min(result)];
    const [least, most] = min > 0 ? [min, max] : [-max, -min];
    return domains.confine(x, leastDividend(low, least, most), 0 - leastDividend(-high, least, most));
  }
}

/** For dividends and divisors in these ranges. It is from 0 to 0 if the divisor can only be 0. */
export function quotientRange(
  xMin: number,
  xMax: number,
  yMin: number,
  yMax: number,
): [min: number, max: number] {
  const quotients = [yMin, -1, 1, yMax]
    .filter((divisor) => divisor !== 0 && divisor >= yMin && divisor <= yMax)
    .flatMap((divisor) => [Math.trunc(xMin / divisor) + 0, Math.trunc(xMax / divisor) + 0]);
  return quotients.length > 0 ? [Math.min(...quotients), Math.max(...quotients)] : [0, 0];
}
