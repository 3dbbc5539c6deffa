import { boundOf, type FactList, grown } from './facts.js';
import { HAS_VALUE_LITERALS, IS_VALUE_LITERAL, type Trail, VALUE_LITERAL } from './trail.js';

export const NO_LITERAL = -1;

// Why a value literal, or its variable's bound, changed. A detail that is 0 or more is a literal that implied it.
const OUT_OF_BOUNDS = -1;
const ONLY_VALUE = -2;
const SKIPPED_HOLE = -3;

/**
 * Literals that say `x = v`, kept in step with the bounds of x. A variable that has any has a table with a slot for
 * each of its values. A slot may be empty, and holds the false literal for a value that the variable never had.
 */
export class ValueLiterals {
  private readonly trail: Trail;
  private slots: Int32Array = new Int32Array(256);
  private slotCount = 0;
  /** By variable: its table's first slot and its size, which is 0 if it has none, and the value of the first slot. */
  private firsts: Int32Array = new Int32Array(0);
  private sizes: Int32Array = new Int32Array(0);
  private bases: Float64Array = new Float64Array(0);
  /** By the variable of a value literal: the x and the v. */
  owners: Int32Array = new Int32Array(0);
  values: Float64Array = new Float64Array(0);

  constructor(trail: Trail) {
    this.trail = trail;
  }

  makeRoomFor(views: number): void {
    if (views <= 2 * this.firsts.length) return;
    this.firsts = grown(this.firsts, views / 2);
    this.sizes = grown(this.sizes, views / 2);
    this.bases = grown(this.bases, views / 2);
    this.owners = grown(this.owners, views / 2);
    this.values = grown(this.values, views / 2);
  }

  hasTable(variable: number): boolean {
    return this.sizes[variable] > 0;
  }

  /** At the root. */
  addTable(variable: number): void {
    const { trail } = this;
    this.firsts[variable] = this.slotCount;
    this.sizes[variable] = trail.span(2 * variable) + 1;
    this.bases[variable] = trail.lows[2 * variable];
    this.slotCount += this.sizes[variable];
    if (this.slotCount > this.slots.length) this.slots = grown(this.slots, this.slotCount);
    this.slots.fill(NO_LITERAL, this.firsts[variable], this.slotCount);
    trail.roles[2 * variable] |= HAS_VALUE_LITERALS;
    trail.roles[2 * variable + 1] |= HAS_VALUE_LITERALS;
  }

  get(variable: number, value: number): number {
    const place = value - this.bases[variable];
    return place >= 0 && place < this.sizes[variable]
      ? this.slots[this.firsts[variable] + (place | 0)]
      : NO_LITERAL;
  }

  /** The slots of a variable's table, and the value of the first. */
  tableOf(variable: number): [literals: Int32Array, base: number] {
    return [
      this.slots.subarray(this.firsts[variable], this.firsts[variable] + this.sizes[variable]),
      this.bases[variable],
    ];
  }

  /** The literal must be the false one, or the positive view of a variable that stands for nothing else. */
  set(variable: number, value: number, literal: number): void {
    this.slots[this.firsts[variable] + value - this.bases[variable]] = literal;
    if (literal === (this.trail.truth ^ 1)) return;
    this.owners[literal >> 1] = variable;
    this.values[literal >> 1] = value;
    this.trail.roles[literal] |= IS_VALUE_LITERAL;
    this.trail.roles[literal ^ 1] |= IS_VALUE_LITERAL;
  }

  /** Whether a value has a literal, and it is false. */
  isRemoved(variable: number, value: number): boolean {
    const literal = this.get(variable, value);
    return literal !== NO_LITERAL && this.trail.isTrue(literal ^ 1);
  }

  /** Follows the change of a bound from one value to another. */
  onBound(view: number, before: number, after: number): boolean {
    const { trail } = this;
    const variable = view >> 1;
    const sign = 1 - 2 * (view & 1);
    // Entries from before the table was made may lie outside it.
    const from = Math.max(before, after - this.sizes[variable]);
    trail.work += (after - from) >> 2;
    for (let low = from; low < after; low++) {
      const literal = this.get(variable, sign * low);
      if (literal !== NO_LITERAL && !trail.raiseLiteral(literal ^ 1, VALUE_LITERAL, OUT_OF_BOUNDS))
        return false;
    }
    if (!this.skipHoles(view)) return false;
    const literal = trail.span(view) === 0 ? this.get(variable, trail.lows[2 * variable]) : NO_LITERAL;
    return literal === NO_LITERAL || trail.raiseLiteral(literal, VALUE_LITERAL, ONLY_VALUE);
  }

  /** Follows a value literal, or its negation, that has become true. */
  onLiteral(literal: number): boolean {
    const { trail } = this;
    const variable = this.owners[literal >> 1];
    const value = this.values[literal >> 1];
    const min = trail.lows[2 * variable];
    const max = -trail.lows[2 * variable + 1];
    if ((literal & 1) === 1)
      return (
        (value !== min || this.skipHoles(2 * variable)) && (value !== max || this.skipHoles(2 * variable + 1))
      );
    if (
      !trail.raise(2 * variable, value, VALUE_LITERAL, literal) ||
      !trail.raise(2 * variable + 1, 0 - value, VALUE_LITERAL, literal)
    )
      return false;
    // The other values go because of this one, which is a shorter way round than by the bounds.
    for (let other = min; other <= max; other++) {
      const rival = this.get(variable, other);
      if (rival !== NO_LITERAL && rival !== literal && !trail.raiseLiteral(rival ^ 1, VALUE_LITERAL, literal))
        return false;
    }
    return true;
  }

  /** Moves a bound past the values that are removed. */
  skipHoles(view: number): boolean {
    const { trail } = this;
    const sign = 1 - 2 * (view & 1);
    let low = trail.lows[view];
    while (this.isRemoved(view >> 1, sign * low) && low + trail.lows[view ^ 1] <= 0) low++;
    return trail.raise(view, low, VALUE_LITERAL, SKIPPED_HOLE);
  }

  explain(entry: number, needed: number, reason: FactList): void {
    const { trail } = this;
    const view = trail.views[entry];
    const detail = trail.details[entry];
    if (detail >= 0) reason.push(detail, boundOf(detail));
    else if (detail === SKIPPED_HOLE) this.explainSkip(entry, needed, reason);
    else {
      const upward = 2 * this.owners[view >> 1];
      const value = this.values[view >> 1];
      const margin = Number(detail === OUT_OF_BOUNDS);
      const isAbove = trail.lowBefore(upward, entry) > value;
      if (isAbove || margin === 0) reason.push(upward, value + margin);
      if (!isAbove) reason.push(upward + 1, margin - value);
    }
  }

  private explainSkip(entry: number, needed: number, reason: FactList): void {
    const { trail } = this;
    const view = trail.views[entry];
    const sign = 1 - 2 * (view & 1);
    for (let low = trail.befores[entry]; low < needed; low++) {
      const absence = this.get(view >> 1, sign * low) ^ 1;
      reason.push(absence, boundOf(absence));
    }
    reason.push(view, trail.befores[entry]);
  }
}
