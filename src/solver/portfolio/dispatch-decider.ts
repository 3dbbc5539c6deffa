import type { Decider } from '../learning/deciders.js';
import { atLeast, atMost, type Fact } from '../learning/facts.js';
import type { Store } from '../learning/store.js';
import type { ConstraintOf } from '../program/program.js';

/**
 * Builds a schedule from left to right. It always places the task, on the machine, whose midpoint would come earliest.
 * That spreads the tasks over their machines, which deciding their orders one by one does not.
 */
export class DispatchDecider implements Decider {
  private readonly store: Store;
  private readonly machines: readonly ConstraintOf<'noOverlap'>[];

  constructor(store: Store, machines: readonly ConstraintOf<'noOverlap'>[]) {
    this.store = store;
    this.machines = machines;
  }

  next(): Fact | undefined {
    const { domains, trail } = this.store;
    let first: { start: number; duration: number; time: number; urgency: number } | undefined;
    for (const { variables: starts, durations, gaps } of this.machines) {
      let [last, freeAt] = [-1, -Infinity];
      for (const [task, start] of starts.entries()) {
        const end = domains.min(start) + domains.min(durations[task]);
        if (domains.isFixed(start) && domains.min(durations[task]) > 0 && end > freeAt)
          [last, freeAt] = [task, end];
      }
      for (const [task, start] of starts.entries()) {
        const duration = durations[task];
        if (domains.isFixed(start) || domains.max(duration) === 0) continue;
        const time = Math.max(domains.min(start), freeAt + (gaps?.[last]?.[task] ?? 0));
        const urgency = time + domains.after(duration, 0) / 2;
        if (!first || urgency < first.urgency) first = { start, duration, time, urgency };
      }
      trail.work += starts.length;
    }
    if (!first) return undefined;
    const { start, duration, time } = first;
    if (domains.min(duration) === 0) return atLeast(duration, 1);
    if (!domains.isFixed(duration)) return atMost(duration, domains.min(duration));
    const isLater = time > domains.min(start) && time <= domains.max(start);
    return isLater ? atLeast(start, time) : atMost(start, domains.min(start));
  }
}
