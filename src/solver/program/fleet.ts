// Vehicles and the places that they serve, as plain data. All numbers are whole, but for limits that are infinite.

/** Distances or travel times: a matrix, row by row, or points whose distances are rounded and then multiplied by `unit`. */
export interface Metric {
  readonly size: number;
  readonly matrix: Float64Array | undefined;
  readonly points: Float64Array | undefined;
  /** The distances are multiplied by this before they are rounded. */
  readonly precision: number;
  readonly unit: number;
}

export const matrixMetric = (size: number, matrix: Float64Array): Metric => ({
  size,
  matrix,
  points: undefined,
  precision: 1,
  unit: 1,
});

export function between(metric: Metric, from: number, to: number): number {
  if (metric.matrix) return metric.matrix[from * metric.size + to];
  const points = metric.points as Float64Array;
  const across = points[2 * from] - points[2 * to];
  const up = points[2 * from + 1] - points[2 * to + 1];
  return Math.round(Math.sqrt(across * across + up * up) * metric.precision) * metric.unit;
}

export interface Vehicle {
  readonly start: number;
  readonly end: number;
  readonly capacity: number;
  /** When it may leave, and when it must be back. */
  readonly earliest: number;
  readonly latest: number;
  readonly fixedCost: number;
}

export interface Fleet {
  readonly distances: Metric;
  readonly durations: Metric;
  /** Whether any window or shift can bind. */
  readonly isTimed: boolean;
  readonly vehicles: readonly Vehicle[];
  /** The places where no vehicle starts or ends, in ascending order. */
  readonly stops: readonly number[];
  /** By place. A delivery's demand is that of its pickup. */
  readonly demands: readonly number[];
  readonly service: readonly number[];
  readonly earliest: readonly number[];
  readonly latest: readonly number[];
  /** Infinite for a place that must be visited. */
  readonly skipCosts: readonly number[];
  /** The delivery that goes with a pickup, the complement of the pickup that goes with a delivery, or else null. */
  readonly partners: readonly (number | null)[];
}

/** By how much a vehicle's load grows at a stop. All but a pickup's goods are unloaded. */
export const loadChangeAt = ({ demands, partners }: Fleet, stop: number): number =>
  (partners[stop] ?? -1) >= 0 ? demands[stop] : 0 - demands[stop];

/** What `m.tours` notes on its circuit: the fleet with the circuit's nodes as its places, and by node the variables that it has made. */
export interface StatedFleet {
  readonly fleet: Fleet;
  readonly vehicleOf: readonly number[];
  readonly arrivals: readonly number[];
}

/** A fleet in a model, whose variables `next` give each node's successor. */
export interface ModelFleet {
  readonly fleet: Fleet;
  readonly names: readonly string[] | undefined;
  readonly next: readonly number[];
  planFrom(successors: readonly number[]): number[][];
}
