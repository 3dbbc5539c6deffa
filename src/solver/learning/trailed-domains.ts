import { Domains } from '../enumerate/domains.js';
import type { Kernel } from './kernel.js';
import type { Trail } from './trail.js';
import type { ValueLiterals } from './value-literals.js';

/** The trail as propagators and branchers see it. Every change is recorded as the running propagator's. */
export class TrailedDomains extends Domains {
  touched: Uint8Array = new Uint8Array(0);
  private readonly kernel: Kernel;
  private readonly trail: Trail;
  private readonly values: ValueLiterals;
  private readonly groups: number;

  /** A brancher may group so many of the first variables. */
  constructor(kernel: Kernel, trail: Trail, values: ValueLiterals, variables: number) {
    super();
    this.kernel = kernel;
    this.trail = trail;
    this.values = values;
    this.groups = 2 * variables + 2;
    this.findTouched();
  }

  /** Must follow each growth of the memory. */
  findTouched(): void {
    const address = this.kernel.makeTouched(this.groups);
    this.touched = new Uint8Array(this.kernel.memory.buffer, address, this.groups);
  }

  min(variable: number): number {
    return this.trail.low(2 * variable);
  }

  max(variable: number): number {
    return 0 - this.trail.low(2 * variable + 1);
  }

  override low(view: number): number {
    return this.trail.low(view);
  }

  allowsHoles(variable: number): boolean {
    return this.trail.span(2 * variable) <= 1 || this.values.hasTable(variable);
  }

  has(variable: number, value: number): boolean {
    return (
      value >= this.min(variable) && value <= this.max(variable) && !this.values.isRemoved(variable, value)
    );
  }

  size(variable: number): number {
    return this.kernel.sizeOf(variable);
  }

  after(variable: number, value: number): number {
    return this.kernel.valueAfter(variable, value);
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
    const min = this.min(variable);
    const max = this.max(variable);
    if (value === min) return this.setMin(variable, value + 1);
    if (value === max) return this.setMax(variable, value - 1);
    return value < min || value > max || this.kernel.remove(variable, value, this.detail) === 1;
  }

  setGroup(variable: number, group: number): void {
    this.kernel.setGroup(variable, group);
  }

  override raise(view: number, bound: number): boolean {
    return bound <= this.trail.low(view) || this.kernel.narrow(view, bound, this.detail) === 1;
  }
}
