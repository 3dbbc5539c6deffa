import { BOUNDS } from '../state/agenda.js';
import type { Domains } from '../state/domains.js';
import { Testable } from './propagator.js';

/** A variable takes none of some values. */
export class Nonmember extends Testable {
  private readonly values: readonly number[];

  constructor(variable: number, values: readonly number[]) {
    super([variable], BOUNDS);
    this.values = values;
  }

  propagate(domains: Domains): boolean {
    for (const value of this.values) if (!domains.remove(this.variables[0], value)) return false;
    return true;
  }

  isViolated(domains: Domains): boolean {
    const variable = this.variables[0];
    let barred = 0;
    for (const value of this.values) if (domains.has(variable, value)) barred++;
    return barred === domains.size(variable);
  }
}
