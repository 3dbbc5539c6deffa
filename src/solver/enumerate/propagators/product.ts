import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';

/** Narrows a factor to the product divided by the other factor. */
function divide(domains: Domains, product: number, divisor: number, factor: number): boolean {
  if (!domains.has(product, 0) && !domains.remove(divisor, 0)) return false;
  const min = domains.min(divisor);
  const max = domains.max(divisor);
  if (min <= 0 && max >= 0) return true;
  const a = domains.min(product) / min;
  const b = domains.min(product) / max;
  const c = domains.max(product) / min;
  const d = domains.max(product) / max;
  return domains.confine(factor, Math.ceil(Math.min(a, b, c, d)), Math.floor(Math.max(a, b, c, d)));
}

/** result = x * y, by bounds. */
export class Product extends Propagator {
  constructor(x: number, y: number, result: number) {
    super([x, y, result], BOUNDS);
  }

  propagate(domains: Domains): boolean {
    const x = this.variables[0];
    const y = this.variables[1];
    const result = this.variables[2];
    const a = domains.min(x) * domains.min(y);
    const b = domains.min(x) * domains.max(y);
    const c = domains.max(x) * domains.min(y);
    const d = domains.max(x) * domains.max(y);
    return (
      domains.confine(result, Math.min(a, b, c, d), Math.max(a, b, c, d)) &&
      divide(domains, result, x, y) &&
      divide(domains, result, y, x)
    );
  }

  /** With no negative factor, each bound follows from two others. */
  override explain(reason: Reason): boolean {
    const [x, y, result] = this.variables.map((variable) => 2 * variable);
    const { view, needed } = reason;
    if (reason.isFailure || reason.low(x) < 0 || reason.low(y) < 0) return false;
    const side = view & 1;
    const other = view - side === x ? y : x;
    const [first, second] = view - side === result ? [x + side, y + side] : [result + side, other + 1 - side];
    const [a, b] = [Math.abs(reason.low(first)), Math.abs(reason.low(second))];
    const sign = side === 0 ? 1 : -1;
    // A factor's bound holds if the next value past it would take the product out of its range.
    const holds = view - side === result ? sign * a * b >= needed : (needed - 1) * b < sign * a;
    for (const each of [first, second]) reason.add(each, reason.low(each));
    reason.add(x, 0);
    reason.add(y, 0);
    return holds && reason.low(result) >= 0;
  }
}
