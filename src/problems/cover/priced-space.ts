import type { Goal } from '../../core/protocol.js';
import type { Lazy } from '../../core/steps.js';
import { scoreOf } from '../../jobs/score.js';
import { LinkedSpace } from './linked-space.js';
import { BLOCK_BITS, type Links } from './links.js';
import { type Matrix, NO_OPTION, type OptionDecoder } from './matrix.js';
import type { Prices } from './prices.js';

export interface Pricing {
  readonly goal: Goal;
  readonly costs: Float64Array;
  /** Takes time, and only `best` needs it. */
  readonly prices: Lazy<Prices>;
}

/** A cover whose options have costs. The bound is what was spent, plus each item's cheapest live shares. */
export class PricedSpace<Solution> extends LinkedSpace<Solution> {
  private readonly pricing: Pricing;
  private readonly scratch: Float64Array;
  /** By level. */
  private readonly paid: number[] = [0];
  /** A binary tree of sums, with the least further score of a block of items at each leaf. Kept from the first `bound` on. */
  private floors: Float64Array | undefined;

  constructor(matrix: Matrix, decoder: OptionDecoder<Solution>, links: Links, pricing: Pricing) {
    super(matrix, decoder, links);
    this.pricing = pricing;
    this.scratch = new Float64Array(matrix.options);
  }

  override enter(index: number): boolean {
    const option = this.optionOf(index);
    this.paid[this.depth + 1] =
      this.paid[this.depth] + (option === NO_OPTION ? 0 : this.pricing.costs[option]);
    return super.enter(index);
  }

  /** Added in the order of the input, so that rounding does not depend on the way here. */
  cost(): number {
    return Int32Array.from(this.chosen())
      .sort()
      .reduce((sum, option) => sum + this.pricing.costs[option], 0);
  }

  bound(): number {
    const { goal } = this.pricing;
    const { slack, grain } = this.pricing.prices();
    if (!this.floors) {
      this.floors = new Float64Array(2 * (this.matrix.primaries >> BLOCK_BITS) + 2);
      this.links.changeAll();
    }
    this.refresh();
    const score = scoreOf(this.paid[this.depth], goal) + this.floors[1] - slack;
    return scoreOf(grain > 0 ? grain * Math.ceil(score / grain) : score, goal);
  }

  protected override reassess(block: number, first: number, end: number): void {
    super.reassess(block, first, end);
    const { floors } = this;
    if (!floors) return;
    let node = floors.length / 2 + block;
    floors[node] = 0;
    for (let item = first; item < end; item++) if (this.rooms[item] > 0) floors[node] += this.floorOf(item);
    for (node >>= 1; node > 0; node >>= 1) floors[node] = floors[2 * node] + floors[2 * node + 1];
  }

  private floorOf(item: number): number {
    const { shares } = this.pricing.prices();
    const { below, sizes } = this.links;
    const head = this.links.headOf(item);
    const need = this.needs[item];
    const room = Math.min(sizes[item], this.rooms[item]);
    if (room < need) return Infinity;
    if (room <= 1) {
      let least = need > 0 ? Infinity : 0;
      for (let entry = below[head]; entry !== head; entry = below[entry])
        least = Math.min(least, shares[entry]);
      return least;
    }
    const live = this.scratch.subarray(0, sizes[item]);
    for (let entry = below[head], index = 0; entry !== head; entry = below[entry])
      live[index++] = shares[entry];
    live.sort();
    let floor = 0;
    for (let index = 0; index < room && (index < need || live[index] < 0); index++) floor += live[index];
    return floor;
  }
}
