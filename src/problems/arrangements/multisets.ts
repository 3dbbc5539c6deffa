// Counts and fair draws of selections and sequences in which equal items are not told apart. Items are equal as they are to a Set.
import type { FairRandom } from '../../core/fair-random.js';
import type { Steps } from '../../core/steps.js';

/** The positions of each kind of item. */
export function kindsOf(items: readonly unknown[]): number[][] {
  const kinds = new Map<unknown, number[]>();
  for (const [position, item] of items.entries())
    if (!kinds.get(item)?.push(position)) kinds.set(item, [position]);
  return [...kinds.values()];
}

/** Decides how many copies of each kind make up k items. If the order matters, it weighs each choice by its orders. */
export class Multisets {
  private readonly singles: readonly number[];
  private readonly repeated: readonly number[][];
  private readonly k: number;
  private readonly isOrdered: boolean;
  /** `ways[kinds][size]` counts what the single items and so many of the repeated kinds can make. Only drawing keeps every row. */
  private readonly ways: bigint[][] = [];

  constructor(items: readonly unknown[], k: number, isOrdered: boolean) {
    const kinds = kindsOf(items);
    this.singles = kinds.flatMap((positions) => (positions.length === 1 ? positions : []));
    this.repeated = kinds.filter((positions) => positions.length > 1);
    this.k = k;
    this.isOrdered = isOrdered;
  }

  *count(keepsRows = false): Steps<bigint> {
    const { singles, k, isOrdered } = this;
    let row = [1n];
    for (let size = 1; size <= k; size++, yield)
      row.push(
        (row[size - 1] * BigInt(Math.max(0, singles.length - size + 1))) / BigInt(isOrdered ? 1 : size),
      );
    for (const { length: copies } of this.repeated) {
      if (keepsRows) this.ways.push(row);
      const next: bigint[] = [];
      for (let size = 0; size <= k; size++, yield) {
        let total = 0n;
        // With no order, each total is the last one, with one term more and one less.
        if (isOrdered) for (const ways of this.waysByCopies(row, size, copies)) total += ways;
        else total = (next[size - 1] ?? 0n) + row[size] - (size > copies ? row[size - copies - 1] : 0n);
        next.push(total);
      }
      row = next;
    }
    this.ways.push(row);
    return row[k];
  }

  /** After `count(true)`: the positions of some repeated items, and the single items with how many of them to add. */
  draw(random: FairRandom): [taken: number[], singles: readonly number[], more: number] {
    const { repeated, ways } = this;
    const taken: number[] = [];
    for (let kind = repeated.length - 1; kind >= 0; kind--) {
      const size = this.k - taken.length;
      let [rank, copy] = [random.bigBelow(ways[kind + 1][size]), 0];
      for (const own of this.waysByCopies(ways[kind], size, repeated[kind].length)) {
        if (rank < own) break;
        rank -= own;
        taken.push(repeated[kind][copy++]);
      }
    }
    return [taken, this.singles, this.k - taken.length];
  }

  /** The ways to make up a size with 0 copies of a kind, with 1, and so on, given the row of the kinds before it. */
  private *waysByCopies(row: readonly bigint[], size: number, copies: number): Generator<bigint> {
    for (let used = 0, places = 1n; used <= Math.min(copies, size); used++) {
      yield row[size - used] * places;
      if (this.isOrdered) places = (places * BigInt(size - used)) / BigInt(used + 1);
    }
  }
}
