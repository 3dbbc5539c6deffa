// Bounds on the cost of any plan, for tours that are too large to prove.
import { between, type Fleet } from '../../solver/program/fleet.js';
import { leastSums } from './obstacles.js';

/** It yields its best bound so far, and the numbers that it has read since it last yielded. */
export type Bounding = Generator<{ bound: number; work: number }, void>;

const MOST_ROUNDS = 400;
const STOPS_BETWEEN_PAUSES = 64;
/** The radial bound cannot pause. */
const MOST_RADIAL_STOPS = 2500;

/** So many vehicles are needed to hold what must be delivered. */
function fewestVehicles({ vehicles, stops, demands, partners }: Fleet): number {
  let left = stops.reduce((sum, stop) => sum + (partners[stop] === null ? demands[stop] : 0), 0);
  const capacities = vehicles.map(({ capacity }) => capacity).sort((a, b) => b - a);
  let count = 0;
  do left -= capacities[count++];
  while (left > 0 && count < capacities.length);
  return count;
}

/** A route goes at least as far out as each of its stops, and a stop takes its share of the route's capacity (Haimovich and Rinnooy Kan, 1985). */
function radialBound(fleet: Fleet, out: readonly number[], back: readonly number[]): number {
  const { vehicles, stops, distances, demands, partners } = fleet;
  const largest = vehicles.reduce((most, { capacity }) => Math.max(most, capacity), 0);
  if (largest === Infinity || largest === 0 || stops.length > MOST_RADIAL_STOPS) return 0;
  const there = leastSums(fleet, -1, 0, (sum, from, to) =>
    from < 0 ? out[to] : sum + between(distances, from, to),
  );
  const home = leastSums(fleet, -1, 0, (sum, to, from) =>
    to < 0 ? back[from] : sum + between(distances, from, to),
  );
  return stops.reduce(
    (sum, stop) =>
      sum + (partners[stop] === null ? (demands[stop] / largest) * (there[stop] + home[stop]) : 0),
    0,
  );
}

/**
 * With all depots as one, a plan is a spanning tree, and one more edge back from each route. Penalties push each stop toward
 * two edges (Held and Karp, 1970). Every stop must be needed.
 */
export function* bounding(fleet: Fleet, bestCost: () => number): Bounding {
  const { vehicles, stops, distances, demands } = fleet;
  const [starts, ends] = [vehicles.map(({ start }) => start), vehicles.map(({ end }) => end)].map(
    (places) => [...new Set(places)],
  );
  const out = demands.map((_, place) =>
    starts.reduce((least, start) => Math.min(least, between(distances, start, place)), Infinity),
  );
  const back = demands.map((_, place) =>
    ends.reduce((least, end) => Math.min(least, between(distances, place, end)), Infinity),
  );
  const fewest = fewestVehicles(fleet);
  const fixed = vehicles
    .map(({ fixedCost }) => fixedCost)
    .sort((a, b) => a - b)
    .slice(0, fewest)
    .reduce((a, b) => a + b);
  // Costs are whole, and the margin is far above the error of these sums.
  const whole = (bound: number): number => Math.ceil(bound - 1e-9 * Math.abs(bound) - 1e-6) + fixed;
  let best = radialBound(fleet, out, back);
  yield { bound: whole(best), work: 4 * stops.length ** 2 };
  const [penalties, degrees, ties] = [0, 1, 2].map(() => new Float64Array(demands.length));
  const parents = new Int32Array(demands.length);
  for (let [round, pace, own] = [0, 1, -Infinity]; round < MOST_ROUNDS && pace > 1e-3; round++) {
    const left = Int32Array.from(stops);
    let total = 0;
    for (const stop of stops)
      [ties[stop], parents[stop], degrees[stop]] = [out[stop] + penalties[stop], -1, -1];
    for (let [size, last] = [left.length, -1]; size > 0; size--) {
      let nearest = 0;
      for (let place = 0; place < size; place++) {
        const stop = left[place];
        const length =
          last < 0
            ? Infinity
            : Math.min(
                between(distances, last, stop),
                distances.matrix ? between(distances, stop, last) : Infinity,
              );
        if (last >= 0 && length + penalties[last] + penalties[stop] < ties[stop]) {
          ties[stop] = length + penalties[last] + penalties[stop];
          parents[stop] = last;
        }
        if (ties[stop] < ties[left[nearest]]) nearest = place;
      }
      last = left[nearest];
      left[nearest] = left[size - 1];
      total += ties[last] - 2 * penalties[last];
      if (parents[last] >= 0) degrees[parents[last]]++;
      if (size % STOPS_BETWEEN_PAUSES === 0)
        yield { bound: whole(best), work: 3 * STOPS_BETWEEN_PAUSES * size };
    }
    const returnOf = (stop: number): number => back[stop] + penalties[stop];
    for (const [rank, stop] of stops.toSorted((a, b) => returnOf(a) - returnOf(b)).entries()) {
      if (rank === vehicles.length || (rank >= fewest && returnOf(stop) >= 0)) break;
      total += returnOf(stop);
      degrees[stop]++;
    }
    if (total <= own) pace *= 0.93;
    [own, best] = [Math.max(own, total), Math.max(best, total)];
    const squares = stops.reduce((sum, stop) => sum + degrees[stop] ** 2, 0);
    yield { bound: whole(best), work: 200 * stops.length };
    if (squares === 0) return;
    const step = (pace * Math.min(bestCost() - fixed - total, 0.2 * Math.abs(total) + 1)) / squares;
    for (const stop of stops) penalties[stop] += step * degrees[stop];
  }
}
