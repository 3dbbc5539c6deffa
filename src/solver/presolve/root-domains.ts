import { placeOf } from '../enumerate/propagators/sorted-values.js';
import type { Membership } from '../program/program.js';

/** The values that each variable can still take, as presolve narrows them: its bounds, and a list of its values or of its holes. */
export class RootDomains {
  readonly mins: number[];
  readonly maxs: number[];
  /** By variable, the clock at its last change. */
  readonly changedAt: number[];
  clock = 0;
  /** Set once some variable would have no value left. Its domain then stays as it was. */
  isEmpty = false;
  /** In ascending order. No variable is in both maps. */
  private readonly lists = new Map<number, readonly number[]>();
  private readonly holes = new Map<number, Set<number>>();

  constructor(mins: readonly number[], maxs: readonly number[]) {
    this.mins = [...mins];
    this.maxs = [...maxs];
    this.changedAt = mins.map(() => 0);
  }

  add(min: number, max: number): number {
    this.mins.push(min);
    this.maxs.push(max);
    return this.changedAt.push(0) - 1;
  }

  span(variable: number): number {
    return this.maxs[variable] - this.mins[variable];
  }

  magnitude(variable: number): number {
    return Math.max(-this.mins[variable], this.maxs[variable]);
  }

  isFixed(variable: number): boolean {
    return this.mins[variable] === this.maxs[variable];
  }

  isBoolean(variable: number): boolean {
    return this.mins[variable] === 0 && this.maxs[variable] === 1;
  }

  size(variable: number): number {
    const span = this.span(variable);
    if (span < 2) return span + 1;
    return this.lists.get(variable)?.length ?? span + 1 - (this.holes.get(variable)?.size ?? 0);
  }

  hasHoles(variable: number): boolean {
    return this.size(variable) <= this.span(variable);
  }

  has(variable: number, value: number): boolean {
    const min = this.mins[variable];
    const max = this.maxs[variable];
    if (!(value > min && value < max)) return value === min || value === max;
    const list = this.lists.get(variable);
    return list ? list[placeOf(list, value)] === value : !this.holes.get(variable)?.has(value);
  }

  /** For a variable that is known to have few. */
  valuesOf(variable: number): readonly number[] {
    const list = this.lists.get(variable);
    if (list) return list;
    const [values, holes] = [[] as number[], this.holes.get(variable)];
    for (let value = this.mins[variable]; value <= this.maxs[variable]; value++)
      if (!holes?.has(value)) values.push(value);
    return values;
  }

  /** What the bounds do not say, if there is anything. */
  restrictionOn(variable: number): Membership | undefined {
    if (!this.hasHoles(variable)) return undefined;
    const holes = this.holes.get(variable);
    return holes
      ? { kind: 'notIn', variable, values: [...holes].sort((a, b) => a - b) }
      : { kind: 'in', variable, values: this.valuesOf(variable) };
  }

  narrow(variable: number, least: number, most: number): void {
    if (least <= this.mins[variable] && most >= this.maxs[variable]) return;
    let [min, max] = [Math.max(least, this.mins[variable]), Math.min(most, this.maxs[variable])];
    const [list, holes] = [this.lists.get(variable), this.holes.get(variable)];
    if (list) {
      this.list(variable, list.slice(placeOf(list, min), placeOf(list, max + 1)));
      return;
    }
    while (holes?.has(min)) min++;
    while (holes?.has(max)) max--;
    if (min <= max) for (const hole of holes ?? []) if (hole < min || hole > max) holes?.delete(hole);
    this.setBounds(variable, min, max);
  }

  /** The values must be in ascending order. */
  keep(variable: number, values: readonly number[]): void {
    const kept = values.filter((value) => this.has(variable, value));
    if (kept.length < this.size(variable)) this.list(variable, kept);
  }

  remove(variable: number, values: readonly number[]): void {
    const present = values.filter((value) => this.has(variable, value));
    if (present.length === 0) return;
    const list = this.lists.get(variable);
    if (list) {
      const removed = new Set(present);
      this.list(
        variable,
        list.filter((value) => !removed.has(value)),
      );
      return;
    }
    for (const value of present) {
      if (value === this.mins[variable]) this.narrow(variable, value + 1, Infinity);
      else if (value === this.maxs[variable]) this.narrow(variable, -Infinity, value - 1);
      else if (this.has(variable, value))
        this.holes.set(variable, (this.holes.get(variable) ?? new Set<number>()).add(value));
    }
    this.touch(variable);
  }

  restrict({ kind, variable, values }: Membership): void {
    if (kind === 'in') this.keep(variable, values);
    else this.remove(variable, values);
  }

  /** Has the constraints on a variable looked at again. */
  touch(variable: number): void {
    this.changedAt[variable] = ++this.clock;
  }

  private list(variable: number, values: readonly number[]): void {
    const [min = 1, max = 0] = [values[0], values.at(-1)];
    this.setBounds(variable, min, max);
    if (min > max) return;
    this.holes.delete(variable);
    if (values.length > max - min) this.lists.delete(variable);
    else this.lists.set(variable, values);
  }

  private setBounds(variable: number, min: number, max: number): void {
    this.isEmpty ||= min > max;
    if (min > max) return;
    // Adding 0 turns the -0 of rounding into 0.
    this.mins[variable] = min + 0;
    this.maxs[variable] = max + 0;
    this.touch(variable);
  }
}
