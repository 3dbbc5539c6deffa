import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { type Precedence, Testable } from './propagator.js';

/** Takes from `to` each value that `from`, shifted, lacks. */
function copy(domains: Domains, from: number, shift: number, to: number): boolean {
  if (!domains.confine(to, domains.min(from) + shift, domains.max(from) + shift)) return false;
  if (!domains.allowsHoles(from) || !domains.allowsHoles(to)) return true;
  for (let value = domains.min(to); value < Infinity; value = domains.after(to, value)) {
    if (!domains.has(from, value - shift) && !domains.remove(to, value)) return false;
  }
  return true;
}

/** x + shift = y, holes included. */
export class Same extends Testable {
  private readonly x: number;
  private readonly shift: number;
  private readonly y: number;

  constructor(x: number, shift: number, y: number) {
    super([x, y], HOLES);
    this.x = x;
    this.shift = shift;
    this.y = y;
    this.effort = 50;
  }

  propagate(domains: Domains): boolean {
    return copy(domains, this.x, this.shift, this.y) && copy(domains, this.y, -this.shift, this.x);
  }

  isViolated(domains: Domains): boolean {
    const { x, shift, y } = this;
    for (let value = domains.min(x); value < Infinity; value = domains.after(x, value - 1)) {
      if (domains.has(y, value + shift)) return false;
      value = domains.after(y, value + shift) - shift;
    }
    return true;
  }

  override precedences(): Precedence[] {
    const { x, shift, y } = this;
    return [
      { earlier: x, gap: shift, later: y },
      { earlier: y, gap: -shift, later: x },
    ];
  }
}
