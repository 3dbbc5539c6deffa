// What the learning solver knows is a set of facts, each a lower bound on a view.
//
// View 2x is the variable x, and view 2x + 1 is -x. So `x <= 7` is the fact that view 2x + 1 is at least -7, and the
// negation of (view, bound) is (view ^ 1, 1 - bound). A literal is a view of a 0/1 variable: 2x says that x is 1, and
// 2x + 1 that it is 0. Clauses hold facts as they are, as in Aries (Bit-Monnot, 2023), so a range of 10^15 costs nothing.

export type Fact = readonly [view: number, bound: number];

/** The bound at which a literal is true. */
export const boundOf = (literal: number): number => 1 - (literal & 1);

export const factOf = (literal: number): Fact => [literal, boundOf(literal)];
export const not = ([view, bound]: Fact): Fact => [view ^ 1, 1 - bound];
export const atLeast = (variable: number, value: number): Fact => [2 * variable, value];
export const atMost = (variable: number, value: number): Fact => [2 * variable + 1, 0 - value];

/** Views and bounds are stored side by side, in 32 bits unless the model's numbers need more. */
export type Numbers = Int32Array | Float64Array;
export type NumbersClass = Int32ArrayConstructor | Float64ArrayConstructor;

/** A copy with room for at least this many items, and the new ones filled in. */
export function grown<List extends Numbers | Uint8Array>(list: List, least: number, filler = 0): List {
  const larger = new (list.constructor as new (length: number) => List)(Math.max(least, 2 * list.length));
  larger.set(list);
  if (filler !== 0) larger.fill(filler, list.length);
  return larger;
}

/** A stack of facts. */
export class FactList {
  views: Int32Array = new Int32Array(64);
  bounds: Float64Array = new Float64Array(64);
  size = 0;

  push(view: number, bound: number): void {
    if (this.size === this.views.length) {
      this.views = grown(this.views, 0);
      this.bounds = grown(this.bounds, 0);
    }
    this.views[this.size] = view;
    this.bounds[this.size++] = bound;
  }

  swap(first: number, second: number): void {
    const { views, bounds } = this;
    [views[first], views[second]] = [views[second], views[first]];
    [bounds[first], bounds[second]] = [bounds[second], bounds[first]];
  }

  toFacts(): Fact[] {
    return Array.from({ length: this.size }, (_, place) => [this.views[place], this.bounds[place]]);
  }
}
