import type { ConstraintOf } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';

/** By axis, each rectangle's start and size. */
export interface Rectangles {
  readonly starts: readonly (readonly number[])[];
  readonly sizes: readonly (readonly number[])[];
}

export const rectanglesOf = ({
  variables,
  ys,
  widths,
  heights,
}: ConstraintOf<'noOverlap2d'>): Rectangles => ({
  starts: [variables, ys],
  sizes: [widths, heights],
});

/**
 * One rectangle's part of a `noOverlap2d`: it lies before or after each other one, along one axis or the other. Where only
 * one of those four ways is left, it is enforced.
 */
export class Apart extends Propagator {
  private readonly all: Rectangles;
  private readonly own: number;

  constructor(all: Rectangles, own: number) {
    super(
      [...all.starts, ...all.sizes].map((variables) => variables[own]),
      BOUNDS,
    );
    this.all = all;
    this.own = own;
    this.effort += all.starts[0].length;
  }

  propagate(domains: Domains): boolean {
    const { own } = this;
    const [xs, ys] = this.all.starts;
    const [widths, heights] = this.all.sizes;
    if (domains.min(widths[own]) === 0 || domains.min(heights[own]) === 0) return true;
    for (let other = 0; other < xs.length; other++) {
      const across = this.waysAlong(domains, xs, widths, other);
      if (across === 3 || other === own) continue;
      const ways = across | (this.waysAlong(domains, ys, heights, other) << 2);
      if ((ways & (ways - 1)) !== 0 || domains.min(widths[other]) === 0 || domains.min(heights[other]) === 0)
        continue;
      domains.detail = other;
      if (ways === 0) return false;
      const axis = Number(ways > 2);
      const [first, second] = (ways & 5) === 0 ? [other, own] : [own, other];
      const [starts, size] = [this.all.starts[axis], domains.min(this.all.sizes[axis][first])];
      if (!domains.setMin(starts[second], domains.min(starts[first]) + size)) return false;
      if (!domains.setMax(starts[first], domains.max(starts[second]) - size)) return false;
    }
    return true;
  }

  /** The detail is the other rectangle. */
  override explain(reason: Reason): boolean {
    const { starts, sizes } = this.all;
    for (const rectangle of [this.own, reason.detail]) {
      for (const axis of [0, 1]) {
        const start = 2 * starts[axis][rectangle];
        for (const view of [start, start + 1, 2 * sizes[axis][rectangle]]) reason.add(view, reason.low(view));
      }
    }
    return true;
  }

  /** Bit 0 is set if this rectangle can come first, and bit 1 if the other can. */
  private waysAlong(
    domains: Domains,
    starts: readonly number[],
    sizes: readonly number[],
    other: number,
  ): number {
    const { own } = this;
    const canLead = domains.min(starts[own]) + domains.min(sizes[own]) <= domains.max(starts[other]);
    const canFollow = domains.min(starts[other]) + domains.min(sizes[other]) <= domains.max(starts[own]);
    return Number(canLead) | (Number(canFollow) << 1);
  }
}
