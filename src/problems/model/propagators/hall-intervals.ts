import { BOUNDS } from '../state/agenda.js';
import type { Domains } from '../state/domains.js';
import { Propagator } from './propagator.js';
import { sortByKey } from './sort-by-key.js';

/** All-different by bounds: k items that lie within k values use them all up. Quadratic in the items. */
export class HallIntervals extends Propagator {
  private readonly offsets: Float64Array;
  private readonly mins: Float64Array;
  private readonly maxs: Float64Array;
  private readonly byMax: Int32Array;

  constructor(variables: readonly number[], offsets: Float64Array, atEveryNode: boolean) {
    super(variables, atEveryNode ? BOUNDS : undefined);
    this.isCostly = true;
    this.offsets = offsets;
    this.mins = new Float64Array(variables.length);
    this.maxs = new Float64Array(variables.length);
    this.byMax = new Int32Array(variables.length);
  }

  propagate(domains: Domains): boolean {
    const { variables, offsets, mins, maxs, byMax } = this;
    for (let item = 0; item < variables.length; item++) {
      mins[item] = domains.min(variables[item]) + offsets[item];
      maxs[item] = domains.max(variables[item]) + offsets[item];
    }
    sortByKey(byMax, maxs, variables.length);
    for (let first = 0; first < variables.length; first++) {
      if (mins.indexOf(mins[first]) === first && !this.clearFrom(domains, mins[first])) return false;
    }
    return true;
  }

  /** Finds the widest interval that starts here and is used up, and pushes the other items' bounds out of it. */
  private clearFrom(domains: Domains, start: number): boolean {
    const { variables, offsets, mins, maxs, byMax } = this;
    let inside = 0;
    let end = -Infinity;
    for (const item of byMax) {
      if (mins[item] < start) continue;
      const room = maxs[item] - start + 1;
      if (++inside > room) return false;
      if (inside === room) end = maxs[item];
    }
    for (let item = 0; item < variables.length && end >= start; item++) {
      const startsInside = mins[item] >= start;
      if (startsInside === maxs[item] <= end) continue;
      const holds = startsInside
        ? domains.setMin(variables[item], end + 1 - offsets[item])
        : domains.setMax(variables[item], start - 1 - offsets[item]);
      if (!holds) return false;
    }
    return true;
  }
}
