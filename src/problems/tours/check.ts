// Follows a plan stop by stop. It shares nothing with the moves or the tree, so it can check what they find.
import { between, type Fleet } from '../../solver/program/fleet.js';

export interface Visit {
  readonly place: number;
  /** When its service starts, and the load on leaving it. */
  readonly time: number;
  readonly load: number;
}

export interface Journey {
  /** From the vehicle's start to its end. There are none if it is not used. */
  readonly visits: readonly Visit[];
  readonly distance: number;
}

export function journeyOf(fleet: Fleet, vehicle: number, stops: readonly number[]): Journey {
  const { start, end, earliest } = fleet.vehicles[vehicle];
  const load = stops.reduce(
    (sum, stop) => sum + (fleet.partners[stop] === null ? fleet.demands[stop] : 0),
    0,
  );
  const visits = stops.length > 0 ? [{ place: start, time: earliest, load }] : [];
  let distance = 0;
  for (const place of stops.length > 0 ? [...stops, end] : []) {
    const last = visits[visits.length - 1];
    const arrival = last.time + fleet.service[last.place] + between(fleet.durations, last.place, place);
    const isPickup = (fleet.partners[place] ?? -1) >= 0;
    distance += between(fleet.distances, last.place, place);
    visits.push({
      place,
      time: place === end ? arrival : Math.max(arrival, fleet.earliest[place]),
      load: last.load + (isPickup ? fleet.demands[place] : -fleet.demands[place]),
    });
  }
  return { visits, distance };
}

/** The cost of a plan, or undefined if it breaks a rule. */
export function costOf(fleet: Fleet, plan: readonly (readonly number[])[]): number | undefined {
  const left = new Set(fleet.stops);
  let cost = 0;
  for (const [vehicle, stops] of plan.entries()) {
    const { capacity, latest, fixedCost } = fleet.vehicles[vehicle];
    const { visits, distance } = journeyOf(fleet, vehicle, stops);
    const awaited = new Set<number>();
    for (const stop of stops) {
      const partner = fleet.partners[stop];
      if (!left.delete(stop) || (partner !== null && partner < 0 && !awaited.delete(stop))) return undefined;
      if (partner !== null && partner >= 0) awaited.add(partner);
    }
    const isLate = ({ place, time }: Visit, position: number): boolean =>
      position > 0 && time > (position > stops.length ? latest : fleet.latest[place]);
    if (
      awaited.size > 0 ||
      visits.some((visit, position) => visit.load > capacity || isLate(visit, position))
    )
      return undefined;
    cost += stops.length > 0 ? distance + fixedCost : 0;
  }
  for (const stop of left) cost += fleet.skipCosts[stop];
  return cost < Infinity ? cost : undefined;
}
