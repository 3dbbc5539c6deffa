import { holds } from '../../program/evaluate.js';
import type { ConstraintOf } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

/** Sets a flag to whether a constraint holds, once all its variables are fixed. It does not enforce the constraint. */
export class Truth extends Propagator {
  private readonly definition: ConstraintOf<'truth'>;
  /** Scratch, by variable. */
  private readonly values: Record<number, number> = {};

  constructor(definition: ConstraintOf<'truth'>) {
    super([...definition.variables, definition.result], FIXED);
    this.definition = definition;
    this.isCostly = true;
  }

  propagate(domains: Domains): boolean {
    const { definition, values } = this;
    for (const variable of definition.variables) if (!domains.isFixed(variable)) return true;
    for (const variable of definition.variables) values[variable] = domains.min(variable);
    return domains.fix(definition.result, Number(holds(definition.constraint, values)));
  }
}
