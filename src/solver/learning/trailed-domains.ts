import { Domains } from '../enumerate/domains.js';
import { IN_PROPAGATORS, type Trail } from './trail.js';
import { NO_LITERAL, type ValueLiterals } from './value-literals.js';

/** The trail as propagators and branchers see it. Every change is recorded as the running propagator's. */
export class TrailedDomains extends Domains {
  readonly touched: Uint8Array;
  /** By variable of the program. */
  readonly groups: Int32Array;
  cause = 0;
  private readonly trail: Trail;
  private readonly values: ValueLiterals;

  constructor(trail: Trail, values: ValueLiterals, variables: number) {
    super();
    this.trail = trail;
    this.values = values;
    this.groups = new Int32Array(variables);
    this.touched = new Uint8Array(2 * variables + 2);
  }

  min(variable: number): number {
    return this.trail.lows[2 * variable];
  }

  max(variable: number): number {
    return 0 - this.trail.lows[2 * variable + 1];
  }

  override low(view: number): number {
    return this.trail.lows[view];
  }

  allowsHoles(variable: number): boolean {
    return this.values.hasTable(variable) || this.trail.span(2 * variable) <= 1;
  }

  has(variable: number, value: number): boolean {
    return (
      value >= this.min(variable) && value <= this.max(variable) && !this.values.isRemoved(variable, value)
    );
  }

  size(variable: number): number {
    const [min, max] = [this.min(variable), this.max(variable)];
    let size = max - min + 1;
    if (this.values.hasTable(variable))
      for (let value = min + 1; value < max; value++) if (this.values.isRemoved(variable, value)) size--;
    return size;
  }

  after(variable: number, value: number): number {
    const max = this.max(variable);
    let next = Math.max(value + 1, this.min(variable));
    while (next < max && this.values.isRemoved(variable, next)) next++;
    return next > max ? Infinity : next;
  }

  setMin(variable: number, value: number): boolean {
    return this.raise(2 * variable, value);
  }

  setMax(variable: number, value: number): boolean {
    return this.raise(2 * variable + 1, 0 - value);
  }

  fix(variable: number, value: number): boolean {
    return this.confine(variable, value, value);
  }

  remove(variable: number, value: number): boolean {
    if (value === this.min(variable)) return this.setMin(variable, value + 1);
    if (value === this.max(variable)) return this.setMax(variable, value - 1);
    const literal = this.has(variable, value) ? this.values.get(variable, value) : NO_LITERAL;
    return (
      literal === NO_LITERAL ||
      (!this.trail.hasFailed && this.trail.raiseLiteral(literal ^ 1, this.cause, this.detail))
    );
  }

  setGroup(variable: number, group: number): void {
    this.groups[variable] = group;
    this.trail.roles[2 * variable] |= IN_PROPAGATORS;
    this.trail.roles[2 * variable + 1] |= IN_PROPAGATORS;
  }

  /** A propagator may go on after a failure, which must stay as it was recorded. */
  override raise(view: number, bound: number): boolean {
    const { trail } = this;
    if (bound <= trail.lows[view]) return true;
    return (
      !trail.hasFailed && trail.raise(view, bound, this.cause, this.detail) && this.values.skipHoles(view)
    );
  }
}
