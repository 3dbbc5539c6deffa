// Plain reasons why some tours have no solution.
import type { ReadFleet } from '../../model/tours/definition.js';
import { kindsOf } from '../../solver/improve/routes/routing.js';
import { between, type Fleet, type Vehicle } from '../../solver/program/fleet.js';

const MOST_NAMED = 5;

/** By place, the least sum of steps from a place to it, by way of any stops (Dijkstra, 1959). `step` gives the sum after one more. */
export function leastSums(
  { stops, demands }: Fleet,
  origin: number,
  first: number,
  step: (sum: number, from: number, to: number) => number,
): number[] {
  const sums = demands.map(() => Infinity);
  const left = [...stops];
  for (let [from, sum] = [origin, first]; left.length > 0; sum = sums[from]) {
    let nearest = 0;
    for (let place = 0; place < left.length; place++) {
      sums[left[place]] = Math.min(sums[left[place]], step(sum, from, left[place]));
      if (sums[left[place]] < sums[left[nearest]]) nearest = place;
    }
    from = left[nearest];
    left[nearest] = left[left.length - 1];
    left.pop();
  }
  return sums;
}

/** Those of the stops that the vehicle cannot be at in time and still get back, even by way of others. */
function lateFor(
  fleet: Fleet,
  { start, end, earliest, latest }: Vehicle,
  stops: readonly number[],
): number[] {
  const { durations, service } = fleet;
  const arrive = (time: number, from: number, to: number): number =>
    Math.max(fleet.earliest[to], time + service[from] + between(durations, from, to));
  const retreat = (time: number, to: number, from: number): number =>
    time + service[from] + between(durations, from, to);
  const isLate = (stop: number, time: number, back: number): boolean =>
    time > fleet.latest[stop] || time + back > latest;
  const doubted = stops.filter((stop) => isLate(stop, arrive(earliest, start, stop), retreat(0, end, stop)));
  if (doubted.length === 0) return [];
  const [times, backs] = [leastSums(fleet, start, earliest, arrive), leastSums(fleet, end, 0, retreat)];
  return doubted.filter((stop) => isLate(stop, times[stop], backs[stop]));
}

export function obstaclesIn({ fleet, loadScale, nameOf }: ReadFleet): string[] {
  const { vehicles, demands, partners } = fleet;
  const needed = fleet.stops.filter((stop) => fleet.skipCosts[stop] === Infinity);
  const largest = vehicles.reduce((most, { capacity }) => Math.max(most, capacity), 0);
  let unserved = needed;
  for (const kind of new Set(kindsOf(fleet))) {
    const fitting = unserved.filter((stop) => demands[stop] <= vehicles[kind].capacity);
    const late = new Set(fleet.isTimed ? lateFor(fleet, vehicles[kind], fitting) : []);
    unserved = unserved.filter((stop) => demands[stop] > vehicles[kind].capacity || late.has(stop));
  }
  const reasons = unserved.map((stop) =>
    demands[stop] > largest
      ? `no vehicle can carry the demand of ${nameOf(stop)}, which is ${demands[stop] / loadScale}`
      : `no vehicle ${demands[stop] > 0 ? 'that can carry its demand ' : ''}can serve ${nameOf(stop)} within its window and get back in time`,
  );
  if (reasons.length > MOST_NAMED)
    reasons.splice(MOST_NAMED, Infinity, `the same goes for ${reasons.length - MOST_NAMED} more stops`);
  const total = needed.reduce((sum, stop) => sum + (partners[stop] === null ? demands[stop] : 0), 0);
  const room = vehicles.reduce((sum, { capacity }) => sum + capacity, 0);
  if (total > room && reasons.length === 0)
    reasons.push(`the demands add up to ${total / loadScale}, and all the vehicles hold ${room / loadScale}`);
  return reasons;
}
