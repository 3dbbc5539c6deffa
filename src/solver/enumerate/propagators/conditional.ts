import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { type Precedence, Propagator, Testable } from './propagator.js';

/** Another propagator, which binds only while a flag is 1. */
export class Conditional extends Propagator {
  private readonly flag: number;
  private readonly inner: Propagator;

  constructor(flag: number, inner: Propagator) {
    super(inner.wakesOn === undefined ? [flag] : [flag, ...inner.variables], inner.wakesOn ?? FIXED);
    this.flag = flag;
    this.inner = inner;
    this.isCostly = inner.isCostly;
    this.effort = inner.effort;
  }

  propagate(domains: Domains): boolean {
    const { flag, inner } = this;
    if (domains.isFixed(flag)) return domains.min(flag) === 0 || inner.propagate(domains);
    return !(inner instanceof Testable && inner.isViolated(domains)) || domains.fix(flag, 0);
  }

  override precedences(domains: Domains): Precedence[] {
    return (domains.min(this.flag) === 1 && this.inner.precedences?.(domains)) || [];
  }
}
