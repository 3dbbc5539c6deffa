import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** result = |x|. */
export class Absolute extends Propagator {
  constructor(x: number, result: number) {
    super([x, result], BOUNDS);
  }

  propagate(domains: Domains): boolean {
    const x = this.variables[0];
    const result = this.variables[1];
    const min = domains.min(x);
    const max = domains.max(x);
    if (!domains.confine(result, Math.max(min, -max, 0), Math.max(-min, max))) return false;
    const least = domains.min(result);
    const most = domains.max(result);
    return domains.confine(x, min > -least ? least : -most, max < least ? -least : most);
  }
}
