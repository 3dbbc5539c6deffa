import type { Propagator, Reason } from '../enumerate/propagators/propagator.js';
import { boundOf } from './facts.js';
import type { Kernel } from './kernel.js';
import type { ValueLiterals } from './value-literals.js';

/** Asks a propagator for the reason of one of its entries. */
export class PropagatorReason implements Reason {
  isFailure = false;
  view = 0;
  reached = 0;
  needed = 0;
  detail = 0;
  entry = 0;
  private readonly kernel: Kernel;
  private readonly values: ValueLiterals;

  constructor(kernel: Kernel, values: ValueLiterals) {
    this.kernel = kernel;
    this.values = values;
  }

  ask(propagator: Propagator): void {
    const size = this.kernel.reasonSize();
    if (propagator.explain?.(this)) return;
    this.kernel.cutReason(size);
    for (const variable of propagator.variables) this.addDomain(variable);
  }

  low(view: number): number {
    return this.kernel.lowBefore(view, this.entry);
  }

  add(view: number, bound: number): void {
    this.kernel.addReason(view, bound);
  }

  lacks(variable: number, value: number): boolean {
    return (
      this.low(2 * variable) > value ||
      this.low(2 * variable + 1) > -value ||
      this.wasTrue(this.values.get(variable, value) ^ 1)
    );
  }

  addValue(variable: number): void {
    const value = this.low(2 * variable);
    const literal = this.values.get(variable, value);
    if (this.wasTrue(literal)) this.add(literal, boundOf(literal));
    else {
      this.add(2 * variable, value);
      this.add(2 * variable + 1, 0 - value);
    }
  }

  addRemovedBound(variable: number): void {
    if (this.view >> 1 === variable) this.add(this.view, this.reached - 1);
  }

  addIfLacking(variable: number, value: number): boolean {
    if (this.addIfRemoved(variable, value)) return true;
    if (this.low(2 * variable) > value) this.add(2 * variable, value + 1);
    else if (this.low(2 * variable + 1) > -value) this.add(2 * variable + 1, 1 - value);
    else return false;
    return true;
  }

  /** False for `NO_LITERAL` and its negation. */
  private wasTrue(literal: number): boolean {
    return literal >= 0 && this.low(literal) >= boundOf(literal);
  }

  private addIfRemoved(variable: number, value: number): boolean {
    const literal = this.values.get(variable, value);
    if (!this.wasTrue(literal ^ 1)) return false;
    this.add(literal ^ 1, boundOf(literal ^ 1));
    return true;
  }

  private addDomain(variable: number): void {
    const [min, max] = [this.low(2 * variable), 0 - this.low(2 * variable + 1)];
    this.add(2 * variable, min);
    this.add(2 * variable + 1, 0 - max);
    if (this.values.hasTable(variable))
      for (let value = min; value <= max; value++) this.addIfRemoved(variable, value);
  }
}
