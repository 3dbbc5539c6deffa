import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** If two tasks both take time, one starts at least its gap after the other ends. */
export class Gap extends Propagator {
  /** By the side of the task that goes first. */
  private readonly gaps: readonly number[];

  /** Each list has the first task's number and then the second's. */
  constructor(starts: readonly number[], durations: readonly number[], gaps: readonly number[]) {
    super([...starts, ...durations], BOUNDS);
    this.gaps = gaps;
  }

  propagate(domains: Domains): boolean {
    const { variables, gaps } = this;
    if (domains.min(variables[2]) === 0 || domains.min(variables[3]) === 0) return true;
    for (let side = 0; side < 2; side++) {
      const [own, other] = [variables[side], variables[1 - side]];
      if (domains.min(other) + domains.min(variables[3 - side]) + gaps[1 - side] <= domains.max(own))
        continue;
      const lead = domains.min(variables[2 + side]) + gaps[side];
      if (!domains.setMin(other, domains.min(own) + lead) || !domains.setMax(own, domains.max(other) - lead))
        return false;
    }
    return true;
  }
}

export const gapsBetween = (
  starts: readonly number[],
  durations: readonly number[],
  gaps: readonly (readonly number[])[],
): Gap[] =>
  gaps.flatMap((row, first) =>
    row.flatMap((gap, second) =>
      first < second && gap + gaps[second][first] > 0
        ? new Gap(
            [starts[first], starts[second]],
            [durations[first], durations[second]],
            [gap, gaps[second][first]],
          )
        : [],
    ),
  );
