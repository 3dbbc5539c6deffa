// The ratio test of the dual simplex. It passes the variables that can flip to their other bounds while the leaving
// variable stays infeasible, and picks a large pivot among those that are nearly tied (Harris, 1973; Koberstein, 2005).

export const DUAL_TOLERANCE: f64 = 1e-9;
export const NO_CANDIDATE = -1;
/** A pivot that is smaller than this part of an earlier group's is not worth the longer step. */
const LEAST_PIVOT_SHARE: f64 = 1e-3;
/** Finding a group reads all the candidates that are left, so after this many groups they are sorted instead. */
const MOST_UNSORTED_GROUPS = 24;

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
    for (let first = 0, groups = 0; first < this.size; groups++) {
      if (groups === MOST_UNSORTED_GROUPS) this.sortFrom(first);
      const isSorted = groups >= MOST_UNSORTED_GROUPS;
      let step = Infinity;
      let last = first;
      for (; last < this.size && !(isSorted && margins[last] > step * pivots[last]); last++)
        if (margins[last] + DUAL_TOLERANCE < step * pivots[last])
          step = (margins[last] + DUAL_TOLERANCE) / pivots[last];
      let end = first;
      let best = first;
      for (let place = first; place < last; place++) {
        if (margins[place] > step * pivots[place]) continue;
        this.swap(place, end);
        slope -= pivots[end] * this.ranges[end];
        if (pivots[end] > pivots[best]) best = end;
        end++;
      }
      // Only a number that is no number leaves a group empty.
      if (end === first) return NO_CANDIDATE;
      this.work += 2 * (last - first);
      if (chosen === NO_CANDIDATE || pivots[best] >= LEAST_PIVOT_SHARE * pivots[chosen]) {
        chosen = best;
        this.flips = first;
      }
      if (slope <= tolerance) return this.variables[chosen];
      first = end;
    }
    return NO_CANDIDATE;
  }

  /** A heapsort, by the step at which each candidate's reduced cost reaches 0. */
  private sortFrom(first: i32): void {
    const count = this.size - first;
    for (let node = (count >> 1) - 1; node >= 0; node--) this.siftDown(first, node, count);
    for (let left = count - 1; left > 0; left--) {
      this.swap(first, first + left);
      this.siftDown(first, 0, left);
    }
    this.work += 4 * count * (32 - clz(count));
  }

  private siftDown(first: i32, start: i32, count: i32): void {
    for (let node = start, child = 2 * node + 1; child < count; child = 2 * node + 1) {
      if (child + 1 < count && this.isSooner(first + child, first + child + 1)) child++;
      if (!this.isSooner(first + node, first + child)) return;
      this.swap(first + node, first + child);
      node = child;
    }
  }

  private isSooner(first: i32, second: i32): bool {
    return this.margins[first] * this.pivots[second] < this.margins[second] * this.pivots[first];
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
