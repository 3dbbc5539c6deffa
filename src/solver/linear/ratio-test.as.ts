// The ratio test of the dual simplex. It passes the variables that can flip to their other bounds while the leaving
// variable stays infeasible, and picks a large pivot among those that are nearly tied (Harris, 1973; Koberstein, 2005).

export const DUAL_TOLERANCE: f64 = 1e-9;
export const NO_CANDIDATE = -1;
/** A pivot that is smaller than this part of an earlier group's is not worth the longer step. */
const LEAST_PIVOT_SHARE: f64 = 1e-3;

export class RatioTest {
  /** After `choose`, the first `flips` of these are to change bounds. */
  readonly variables: StaticArray<i32>;
  flips: i32 = 0;
  work: i32 = 0;
  private size: i32 = 0;
  /** By candidate: the size of its pivot, how far its reduced cost is from 0, and its range. */
  private readonly pivots: StaticArray<f64>;
  private readonly margins: StaticArray<f64>;
  private readonly ranges: StaticArray<f64>;

  constructor(most: i32) {
    this.variables = new StaticArray<i32>(most);
    this.pivots = new StaticArray<f64>(most);
    this.margins = new StaticArray<f64>(most);
    this.ranges = new StaticArray<f64>(most);
  }

  clear(): void {
    this.size = 0;
  }

  add(variable: i32, pivot: f64, margin: f64, range: f64): void {
    this.variables[this.size] = variable;
    this.pivots[this.size] = pivot;
    this.margins[this.size] = max(0, margin);
    this.ranges[this.size++] = range;
  }

  /** Returns the entering variable. There is none if the infeasibility stays above the tolerance when all have flipped. */
  choose(infeasibility: f64, tolerance: f64): i32 {
    const pivots = this.pivots;
    const margins = this.margins;
    let slope = infeasibility;
    let chosen = NO_CANDIDATE;
    this.flips = 0;
    this.work = 0;
    for (let first = 0; first < this.size; ) {
      let step = Infinity;
      for (let place = first; place < this.size; place++)
        if (margins[place] + DUAL_TOLERANCE < step * pivots[place])
          step = (margins[place] + DUAL_TOLERANCE) / pivots[place];
      let end = first;
      let best = first;
      for (let place = first; place < this.size; place++) {
        if (margins[place] > step * pivots[place]) continue;
        this.swap(place, end);
        slope -= pivots[end] * this.ranges[end];
        if (pivots[end] > pivots[best]) best = end;
        end++;
      }
      // Only a number that is no number leaves a group empty.
      if (end === first) return NO_CANDIDATE;
      this.work += 2 * (this.size - first);
      if (chosen === NO_CANDIDATE || pivots[best] >= LEAST_PIVOT_SHARE * pivots[chosen]) {
        chosen = best;
        this.flips = first;
      }
      if (slope <= tolerance) return this.variables[chosen];
      first = end;
    }
    return NO_CANDIDATE;
  }

  private swap(first: i32, second: i32): void {
    swapIn(this.variables, first, second);
    swapIn(this.pivots, first, second);
    swapIn(this.margins, first, second);
    swapIn(this.ranges, first, second);
  }
}

function swapIn<Item>(items: StaticArray<Item>, first: i32, second: i32): void {
  const item = items[first];
  items[first] = items[second];
  items[second] = item;
}
