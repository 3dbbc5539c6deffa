// One round trip through all places, with symmetric costs and no other rule. It is kept at a local optimum of 2-opt and
// Or-opt on lists of neighbors, and each step kicks it out of that by a double bridge (Johnson and McGeoch, 1997).
import type { Random } from '../../../core/random.js';
import type { Parameters } from '../../parameters.js';
import { between, type Metric } from '../../program/fleet.js';
import { Annealing } from './annealing.js';
import { type Improver, Neighbors, type Plan, type Routing } from './routing.js';

const NEIGHBORS = 10;
const LONGEST_MOVED = 3;
/** The stretches that a kick exchanges. */
const LONGEST_KICKED = 30;
const PLACES_PER_STEP = 32;

export const isLongTour = ({
  vehicles,
  stops,
  isSymmetric,
  resources,
  skipCosts,
  demands,
  partners,
  costs,
}: Routing): boolean =>
  vehicles.length === 1 &&
  vehicles[0].start === vehicles[0].end &&
  isSymmetric &&
  resources.length === 0 &&
  stops.length >= 12 &&
  stops.length === costs.size - 1 &&
  stops.every((stop) => skipCosts[stop] === Infinity && partners[stop] === null) &&
  demands.reduce((a, b) => a + b) <= vehicles[0].capacity;

export class LongTour implements Improver {
  bestCost: number = Infinity;
  private readonly routing: Routing;
  private readonly costs: Metric;
  private readonly parameters: Parameters;
  private readonly random: Random;
  private readonly neighbors: Neighbors;
  private readonly annealing: Annealing;
  private readonly order: Int32Array;
  private readonly best: Int32Array;
  private readonly positions: Int32Array;
  /** The first so many of `order` are in place while the first tour is being made. */
  private placed = 1;
  private cost = 0;
  /** The places around which an improving move may have arisen. */
  private readonly pending: number[] = [];
  private readonly isPending: Uint8Array;
  /** The stretches that this step has reversed, as their first and last positions. */
  private readonly reversed: number[] = [];
  private ownWork = 0;

  constructor(routing: Routing, parameters: Parameters, random: Random) {
    const { size } = routing.costs;
    this.routing = routing;
    this.costs = routing.costs;
    this.parameters = parameters;
    this.random = random;
    this.order = Int32Array.from([routing.vehicles[0].start, ...routing.stops]);
    this.neighbors = new Neighbors(routing.costs, [...this.order], NEIGHBORS);
    this.annealing = new Annealing(size, parameters, random);
    [this.best, this.positions, this.isPending] = [
      new Int32Array(size),
      new Int32Array(size),
      new Uint8Array(size),
    ];
  }

  get work(): number {
    return this.ownWork + this.neighbors.work;
  }

  bestPlan(): Plan {
    const depot = this.best.indexOf(this.routing.vehicles[0].start);
    return [[...this.best.subarray(depot + 1), ...this.best.subarray(0, depot)]];
  }

  adopt([given = []]: Plan): void {
    const { vehicles, stops } = this.routing;
    this.order.set([...new Set([vehicles[0].start, ...given, ...stops])]);
    this.placed = given.length + 1;
    if (this.placed === this.order.length) this.begin();
  }

  step(): void {
    if (this.placed < this.order.length) this.build();
    else if (this.pending.length > 0) {
      this.descend(8 * PLACES_PER_STEP);
      this.reversed.length = 0;
      this.noteIfBest();
    } else if (this.annealing.isCold) {
      if (this.bestCost < this.cost) this.adopt(this.bestPlan());
      this.annealing.reheat(Math.abs(this.cost) / this.order.length, this.parameters.tourHeat);
    } else this.kick();
  }

  /** Goes on to the nearest place that is left. */
  private build(): void {
    const { order, costs } = this;
    for (
      const end = Math.min(order.length, this.placed + PLACES_PER_STEP);
      this.placed < end;
      this.placed++
    ) {
      const from = order[this.placed - 1];
      let [nearest, least] = [this.placed, Infinity];
      for (let position = this.placed; position < order.length; position++) {
        const length = between(costs, from, order[position]);
        if (length >= least) continue;
        nearest = position;
        least = length;
      }
      [order[this.placed], order[nearest]] = [order[nearest], order[this.placed]];
      this.ownWork += order.length - this.placed;
    }
    if (this.placed === order.length) this.begin();
  }

  private begin(): void {
    const { order } = this;
    this.cost = this.routing.vehicles[0].fixedCost;
    for (const [position, place] of order.entries()) {
      this.positions[place] = position;
      this.cost += between(this.costs, place, order[(position + 1) % order.length]);
      this.wake(place);
    }
    this.noteIfBest();
  }

  private noteIfBest(): void {
    if (this.cost >= this.bestCost) return;
    this.bestCost = this.cost;
    this.best.set(this.order);
    this.ownWork += this.order.length >> 4;
  }

  private kick(): void {
    const { order, random, reversed } = this;
    const longest = Math.min(LONGEST_KICKED, (order.length >> 1) - 2);
    const [before, start] = [this.cost, random(order.length)];
    const middle = start + 1 + random(longest);
    const at = (position: number): number => order[position % order.length];
    const target = middle + 2 + random(longest - 1);
    this.move(at(start), at(start + 1), at(middle), at(middle + 1), at(target), at(target + 1), false);
    this.descend(Infinity);
    if (this.cost <= before + this.annealing.nextTolerance()) this.noteIfBest();
    else {
      for (let place = reversed.length - 2; place >= 0; place -= 2)
        this.reverse(reversed[place], reversed[place + 1]);
      this.cost = before;
    }
    reversed.length = 0;
  }

  private descend(most: number): void {
    for (let left = most; left > 0 && this.pending.length > 0; left--) {
      const place = this.pending.pop() as number;
      this.isPending[place] = 0;
      if (this.improveAt(place, 1) || this.improveAt(place, -1)) this.wake(place);
    }
  }

  /** Makes the first improving move that replaces the edge from a place in this direction. */
  private improveAt(first: number, direction: number): boolean {
    const { costs } = this;
    const previous = this.along(first, direction);
    const length = between(costs, first, previous);
    const near = this.neighbors.of(first);
    this.ownWork += 8;
    for (let rank = 0; rank < near.length; rank++) {
      const other = near[rank];
      const gain = length - between(costs, first, other);
      if (gain <= 0) break;
      const following = this.along(other, direction);
      this.ownWork += 40;
      if (
        following !== first &&
        gain + between(costs, other, following) - between(costs, previous, following) > 0
      ) {
        this.flip(first, previous, other, following);
        return true;
      }
      // Or the stretch that starts at `first`, and leads away from `previous`, goes beside `other`.
      for (let size = 1, last = first; size <= LONGEST_MOVED && last !== other; size++) {
        const beyond = this.along(last, -direction);
        if (beyond === other) break;
        const closing = gain + between(costs, last, beyond) - between(costs, previous, beyond);
        for (let side = -1; side <= 1; side += 2) {
          const beside = this.along(other, side * direction);
          if (beside === previous || beside === beyond) continue;
          if (closing + between(costs, other, beside) - between(costs, last, beside) <= 0) continue;
          if (side < 0) this.move(previous, first, last, beyond, other, beside, false);
          else this.move(previous, first, last, beyond, beside, other, true);
          return true;
        }
        last = beyond;
      }
    }
    return false;
  }

  /** Moves the stretch from `first` to `last` to between `left` and `right`, which come in that order after it. */
  private move(
    previous: number,
    first: number,
    last: number,
    beyond: number,
    left: number,
    right: number,
    isReversed: boolean,
  ): void {
    this.flip(previous, first, left, right);
    this.flip(previous, left, beyond, last);
    if (!isReversed && first !== last) this.flip(left, last, first, right);
  }

  /** Replaces the edges a-b and c-d, which point the same way round, by a-c and b-d. */
  private flip(a: number, b: number, c: number, d: number): void {
    const { costs, positions } = this;
    const isForward = this.along(a, 1) === b;
    this.cost += between(costs, a, c) + between(costs, b, d) - between(costs, a, b) - between(costs, c, d);
    const first = positions[isForward ? b : c];
    const last = positions[isForward ? c : b];
    this.reverse(first, last);
    this.reversed.push(first, last);
    this.wake(a);
    this.wake(b);
    this.wake(c);
    this.wake(d);
  }

  /** Reverses a stretch, or the rest of the tour if that is shorter. */
  private reverse(first: number, last: number): void {
    const { order, positions } = this;
    const size = order.length;
    const length = ((last - first + size) % size) + 1;
    const isShort = 2 * length <= size;
    let left = isShort ? first : (last + 1) % size;
    let right = isShort ? last : (first + size - 1) % size;
    const swaps = (isShort ? length : size - length) >> 1;
    for (let swap = 0; swap < swaps; swap++) {
      const place = order[left];
      order[left] = order[right];
      positions[order[left]] = left;
      order[right] = place;
      positions[place] = right;
      left = left + 1 === size ? 0 : left + 1;
      right = right === 0 ? size - 1 : right - 1;
    }
    this.ownWork += 10 + swaps;
  }

  private along(place: number, direction: number): number {
    const position = this.positions[place] + direction;
    return this.order[position < 0 ? this.order.length - 1 : position === this.order.length ? 0 : position];
  }

  private wake(place: number): void {
    if (this.isPending[place] === 0) this.pending.push(place);
    this.isPending[place] = 1;
  }
}
