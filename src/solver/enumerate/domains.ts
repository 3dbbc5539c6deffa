/**
 * The values that each variable may still take, as propagators and branchers see them. Methods that narrow a domain
 * return false, and change nothing, if that would empty it.
 */
export abstract class Domains {
  /** A flag for each group, raised when one of its variables changes, either way. Group 0 is for all the rest. */
  abstract readonly touched: Uint8Array;
  /** A number of the running propagator's choice. It is kept with each change, for the propagator to explain it by. */
  detail = 0;

  abstract min(variable: number): number;
  abstract max(variable: number): number;
  /** Whether `remove` works between the bounds too. No propagator may depend on that to be correct. */
  abstract allowsHoles(variable: number): boolean;
  abstract has(variable: number, value: number): boolean;
  abstract size(variable: number): number;
  /** The least value above this one, or Infinity. */
  abstract after(variable: number, value: number): number;

  abstract setMin(variable: number, value: number): boolean;
  abstract setMax(variable: number, value: number): boolean;
  abstract fix(variable: number, value: number): boolean;
  abstract remove(variable: number, value: number): boolean;
  abstract setGroup(variable: number, group: number): void;

  isFixed(variable: number): boolean {
    return this.min(variable) === this.max(variable);
  }

  /** The value that has `rank` values below it. */
  valueAt(variable: number, rank: number): number {
    let value = this.min(variable);
    for (let passed = 0; passed < rank; passed++) value = this.after(variable, value);
    return value;
  }

  /** Where to cut the range in two: the greatest number of the lower half. */
  middle(variable: number): number {
    return Math.floor((this.min(variable) + this.max(variable)) / 2);
  }

  /** The least value of a view: 2x stands for the variable x, and 2x + 1 for -x. */
  low(view: number): number {
    return (view & 1) === 0 ? this.min(view >> 1) : 0 - this.max(view >> 1);
  }

  raise(view: number, bound: number): boolean {
    return (view & 1) === 0 ? this.setMin(view >> 1, bound) : this.setMax(view >> 1, 0 - bound);
  }

  confine(variable: number, min: number, max: number): boolean {
    return this.setMin(variable, min) && this.setMax(variable, max);
  }
}
