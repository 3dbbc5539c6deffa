import { limitArities } from '../../../core/arguments.js';
import { InputError, show } from '../../../core/errors.js';
import type { Domain } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator } from './propagator.js';

type Narrow = (domains: readonly Domain[]) => boolean;

function requireNumber(value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new InputError(`a bound must be a number, not ${show(value)}`);
}

/** A user's propagator, which sees each variable as an object. */
export class Custom extends Propagator {
  private readonly narrow: Narrow;
  private views: readonly Domain[] | undefined;
  /** So that a failure counts even if the user's function does not pass it on. */
  private hasFailed = false;

  constructor(variables: readonly number[], narrow: Narrow) {
    super(variables, HOLES);
    this.isCostly = true;
    this.narrow = narrow;
    this.effort *= 10;
  }

  propagate(domains: Domains): boolean {
    this.views ??= Object.freeze(this.variables.map((variable) => this.view(domains, variable)));
    this.hasFailed = false;
    return this.narrow(this.views) && !this.hasFailed;
  }

  private view(domains: Domains, variable: number): Domain {
    const noted = (holds: boolean): boolean => {
      this.hasFailed ||= !holds;
      return holds;
    };
    const domain: Domain = {
      get min(): number {
        return domains.min(variable) + 0;
      },
      get max(): number {
        return domains.max(variable) + 0;
      },
      get size(): number {
        return domains.size(variable);
      },
      has: (value) => Number.isInteger(value) && domains.has(variable, value),
      setMin: (value) => noted(domains.setMin(variable, Math.ceil(requireNumber(value)))),
      setMax: (value) => noted(domains.setMax(variable, Math.floor(requireNumber(value)))),
      fix: (value) => noted(Number.isInteger(value) && domains.fix(variable, value)),
      remove: (value) => noted(!Number.isInteger(value) || domains.remove(variable, value)),
    };
    return limitArities(domain, { has: 1, setMin: 1, setMax: 1, fix: 1, remove: 1 });
  }
}
