import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Precedence } from '../enumerate/propagators/propagator.js';
import type { Kernel } from './kernel.js';
import type { Trail } from './trail.js';

/** Of the constraints that order two views in one way, so many are compared with those of the other way. */
const MOST_COMPARED = 4;

/** `earlier + gap <= later` on two views, while the condition is true. */
export interface Difference {
  readonly earlier: number;
  readonly gap: number;
  readonly later: number;
  readonly condition: number;
}

/** The kernel's differences. */
export class Differences {
  private readonly kernel: Kernel;
  private readonly trail: Trail;

  constructor(kernel: Kernel, trail: Trail) {
    this.kernel = kernel;
    this.trail = trail;
  }

  get count(): number {
    return this.kernel.edgeCount() / 2;
  }

  add(earlier: number, gap: number, later: number, condition: number): void {
    this.kernel.addDifference(earlier, gap, later, condition);
  }

  at(constraint: number): Difference {
    const { kernel } = this;
    const edge = 2 * constraint;
    return {
      earlier: kernel.tailOf(edge),
      gap: kernel.edgeGap(edge),
      later: kernel.tailOf(edge + 1) ^ 1,
      condition: kernel.edgeCondition(edge),
    };
  }

  /** The constraints in force that order two variables. */
  precedences(): Precedence[] {
    return Array.from({ length: this.count }, (_, constraint) => this.at(constraint))
      .filter(
        ({ earlier, later, condition }) => ((earlier ^ later) & 1) === 0 && this.trail.isTrue(condition),
      )
      .map(({ earlier, gap, later }) =>
        (earlier & 1) === 0
          ? { earlier: earlier >> 1, gap, later: later >> 1 }
          : { earlier: later >> 1, gap, later: earlier >> 1 },
      );
  }

  /** Visits the conditions of any two constraints that would put each of two views after the other. Bounds alone show that only once they are narrow. */
  *findOpposed(visit: (condition: number, other: number) => void): Steps<void> {
    const views = 2 * this.trail.variables;
    const between = new Map<number, Difference[]>();
    for (let constraint = 0, { count } = this; constraint < count; constraint++) {
      const own = this.at(constraint);
      // A constraint and its mirror image say the same, so it is filed with its lower variable first.
      const isMirrored = own.earlier >> 1 > own.later >> 1;
      const tail = isMirrored ? own.later ^ 1 : own.earlier;
      const head = isMirrored ? own.earlier ^ 1 : own.later;
      for (const { gap, condition } of between.get((tail ^ 1) * views + (head ^ 1)) ?? [])
        if (gap + own.gap > 0 && condition !== (own.condition ^ 1)) visit(condition, own.condition);
      const alike = between.get(tail * views + head);
      if (!alike) between.set(tail * views + head, [own]);
      else if (alike.length < MOST_COMPARED) alike.push(own);
      if (isTimeToYield(constraint)) yield;
    }
  }
}
