import type { Domains } from '../domains.js';
import type { Change } from '../propagation-queue.js';
import { type Precedence, Propagator, type Testable } from './propagator.js';

/** A flag is 1 where a relation holds, and 0 where its negation does. */
export class Reified extends Propagator {
  private readonly flag: number;
  private readonly ifTrue: Testable;
  private readonly ifFalse: Testable;

  constructor(flag: number, ifTrue: Testable, ifFalse: Testable, wakesOn: Change) {
    super([flag, ...ifTrue.variables], wakesOn);
    this.flag = flag;
    this.ifTrue = ifTrue;
    this.ifFalse = ifFalse;
  }

  propagate(domains: Domains): boolean {
    if (domains.isFixed(this.flag)) return this.inForce(domains).propagate(domains);
    if (this.ifTrue.isViolated(domains)) return domains.fix(this.flag, 0);
    return !this.ifFalse.isViolated(domains) || domains.fix(this.flag, 1);
  }

  override precedences(domains: Domains): Precedence[] {
    return (domains.isFixed(this.flag) && this.inForce(domains).precedences?.(domains)) || [];
  }

  private inForce(domains: Domains): Testable {
    return domains.min(this.flag) === 1 ? this.ifTrue : this.ifFalse;
  }
}
