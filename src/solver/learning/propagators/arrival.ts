import type { Domains } from '../../enumerate/domains.js';
import { HOLES } from '../../enumerate/propagation-queue.js';
import { Propagator, type Reason } from '../../enumerate/propagators/propagator.js';

/** If `variable` takes `value`, the arrival is at least the view `tail` plus `gap`. A gap of -Infinity says nothing. */
export interface Approach {
  readonly variable: number;
  readonly value: number;
  readonly tail: number;
  readonly gap: number;
}

/** A tour reaches a node by one of its approaches, so it arrives no earlier than the earliest of those that are left. */
export class Arrival extends Propagator {
  private readonly view: number;
  private readonly approaches: readonly Approach[];

  constructor(view: number, approaches: readonly Approach[]) {
    super([...new Set(approaches.flatMap(({ variable, tail }) => [variable, tail >> 1]))], HOLES);
    this.view = view;
    this.approaches = approaches;
  }

  propagate(domains: Domains): boolean {
    const low = domains.low(this.view);
    let earliest = Infinity;
    for (const { variable, value, tail, gap } of this.approaches) {
      const bound = domains.low(tail) + gap;
      if (bound >= earliest || !domains.has(variable, value)) continue;
      if (bound <= low) return true;
      earliest = bound;
    }
    // With no approach left, the circuit itself fails.
    return earliest === Infinity || domains.raise(this.view, earliest);
  }

  override explain(reason: Reason): boolean {
    for (const { variable, value, tail, gap } of this.approaches) {
      if (reason.low(tail) + gap >= reason.needed) reason.add(tail, reason.needed - gap);
      else reason.addIfLacking(variable, value);
    }
    return true;
  }
}
