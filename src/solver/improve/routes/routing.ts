// The problem that the moves on routes work on. It is made from a fleet, or from what presolve found on a circuit.
import type { Steps } from '../../../core/steps.js';
import type { VehicleLimit } from '../../presolve/vehicle-limits.js';
import { between, type Fleet, loadChangeAt, type Metric, matrixMetric } from '../../program/fleet.js';

/** More points than this get no matrix. */
const MOST_TABULATED = 2000;

/** A quantity that must grow by at least some gap along each arc, and lie in a range at each stop, as the time does. */
export interface Resource {
  /** The gap is the arc's entry, if there is a metric, plus that of the place which it leaves. */
  readonly travel: Metric | undefined;
  readonly leaving: readonly number[];
  readonly least: readonly number[];
  readonly most: readonly number[];
  /** By vehicle: its value at the start, and the most that it may be at the end. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

export interface Routing {
  readonly costs: Metric;
  readonly isSymmetric: boolean;
  /** An arc that costs this much is forbidden. So much is also charged for a stop that finds no place. */
  readonly penalty: number;
  readonly vehicles: readonly {
    readonly start: number;
    readonly end: number;
    readonly capacity: number;
    readonly fixedCost: number;
    /** What it costs with no stops. */
    readonly emptyCost: number;
    /** Vehicles of one kind are interchangeable. It is the number of the first. */
    readonly kind: number;
  }[];
  readonly stops: readonly number[];
  /** By place, what it takes of the capacity for the whole way. */
  readonly demands: readonly number[];
  readonly resources: readonly Resource[];
  readonly skipCosts: readonly number[];
  readonly partners: Fleet['partners'];
  readonly mayServe?: (vehicle: number, stop: number) => boolean;
  /** By vehicle, its further capacities. */
  readonly limits?: readonly (readonly VehicleLimit[])[];
}

/** By vehicle, its stops in order. */
export type Plan = readonly (readonly number[])[];

/** Improves a plan in small steps. */
export interface Improver {
  /** Numbers read, in all. */
  readonly work: number;
  /** Infinite until it has a plan. */
  readonly bestCost: number;
  bestPlan(): Plan;
  step(): void;
  /** Goes on from this plan, as far as that is feasible. Unless it is whole, it first places the stops that the plan lacks. */
  adopt(plan: Plan, isWhole?: boolean): void;
}

function* tabulated(metric: Metric): Steps<Metric> {
  const { size } = metric;
  if (metric.matrix || size > MOST_TABULATED) return metric;
  const matrix = new Float64Array(size * size);
  for (let from = 0; from < size; from++) {
    for (let to = 0; to < size; to++) matrix[from * size + to] = between(metric, from, to);
    if (from % 64 === 63) yield;
  }
  return matrixMetric(size, matrix);
}

/** Whether it is symmetric, and a length that none of its entries exceeds. */
export function* survey(metric: Metric): Steps<{ isSymmetric: boolean; longest: number }> {
  const { size, matrix } = metric;
  let [isSymmetric, longest] = [true, 1];
  for (let from = 0; from < (matrix ? size : 1); from++) {
    for (let to = 0; to < size; to++) {
      const entry = between(metric, from, to);
      isSymmetric &&= entry === between(metric, to, from);
      longest = Math.max(longest, 2 * Math.abs(entry));
    }
    if (from % 32 === 31) yield;
  }
  return { isSymmetric, longest };
}

/**
 * With pickups, the room on board is a resource. A vehicle may set out with less than all of it, which is taken by the goods
 * that it delivers, and it must end with no more than its capacity.
 */
const roomOf = (fleet: Fleet): Resource => ({
  travel: undefined,
  leaving: fleet.demands.map((_, place) => 0 - loadChangeAt(fleet, place)),
  least: fleet.demands.map(() => 0),
  most: fleet.demands.map(() => Infinity),
  starts: fleet.vehicles.map(() => 0),
  ends: fleet.vehicles.map(({ capacity }) => capacity),
});

export function* routingOf(fleet: Fleet): Steps<Routing> {
  const { vehicles, stops, partners, skipCosts } = fleet;
  const costs = yield* tabulated(fleet.distances);
  const { isSymmetric, longest } = yield* survey(costs);
  const resources: Resource[] = [];
  if (fleet.isTimed)
    resources.push({
      travel: fleet.durations === fleet.distances ? costs : yield* tabulated(fleet.durations),
      leaving: fleet.service,
      least: fleet.earliest,
      most: fleet.latest,
      starts: vehicles.map(({ earliest }) => earliest),
      ends: vehicles.map(({ latest }) => latest),
    });
  if (partners.some((partner) => partner !== null)) resources.push(roomOf(fleet));
  const kinds = kindsOf(fleet);
  const dearest = [
    ...skipCosts.filter(Number.isFinite),
    ...vehicles.map(({ fixedCost }) => fixedCost),
  ].reduce((a, b) => Math.max(a, b));
  return {
    costs,
    isSymmetric,
    penalty: 64 * (longest + dearest),
    vehicles: vehicles.map((vehicle, place) => ({ ...vehicle, emptyCost: 0, kind: kinds[place] })),
    stops,
    demands: fleet.demands.map((demand, place) => (partners[place] === null ? demand : 0)),
    resources,
    skipCosts,
    partners,
  };
}

/** By vehicle, the first that is just like it. */
export function kindsOf({ vehicles }: Fleet): number[] {
  const firsts = new Map<string, number>();
  return vehicles.map((vehicle, place) => {
    const key = String(Object.values(vehicle));
    return firsts.get(key) ?? firsts.set(key, place).get(key) ?? place;
  });
}

/** By place, the stops that are nearest to it, worked out when they are first asked for. */
export class Neighbors {
  work = 0;
  private readonly lists: (Int32Array | undefined)[];
  private readonly costs: Metric;
  private readonly places: readonly number[];
  private readonly count: number;

  constructor(costs: Metric, places: readonly number[], count: number) {
    this.lists = new Array<Int32Array | undefined>(costs.size).fill(undefined);
    this.costs = costs;
    this.places = places;
    this.count = Math.min(count, Math.max(0, places.length - 1));
  }

  of(place: number): Int32Array {
    this.lists[place] ??= this.find(place);
    return this.lists[place];
  }

  private find(place: number): Int32Array {
    const { costs, count } = this;
    const [list, lengths] = [new Int32Array(count), new Float64Array(count).fill(Infinity)];
    for (const other of this.places) {
      const length = Math.min(
        between(costs, place, other),
        costs.matrix ? between(costs, other, place) : Infinity,
      );
      if (other === place || !(length < lengths[count - 1])) continue;
      let slot = count - 1;
      for (; slot > 0 && lengths[slot - 1] > length; slot--) {
        lengths[slot] = lengths[slot - 1];
        list[slot] = list[slot - 1];
      }
      lengths[slot] = length;
      list[slot] = other;
    }
    this.work += 2 * this.places.length + count * count;
    return list;
  }
}
