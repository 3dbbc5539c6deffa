import { between } from '../../program/fleet.js';
import type { Neighbors, Plan, Routing } from './routing.js';

const NEAR_STOPS = 40;
/** Past this, it would hold up the first plan. */
const MOST_STOPS = 2000;

/** Whether nothing but one capacity limits a route. */
export const suitsSavings = ({
  stops,
  vehicles,
  resources,
  isSymmetric,
  mayServe,
  skipCosts,
}: Routing): boolean =>
  isSymmetric &&
  resources.length === 0 &&
  !mayServe &&
  stops.length <= MOST_STOPS &&
  vehicles.length > 1 &&
  vehicles.every(({ kind }) => kind === 0) &&
  stops.every((stop) => skipCosts[stop] === Infinity);

/** Starts with a route for each stop, and joins two routes end to end wherever that saves most (Clarke and Wright, 1964). The fullest come first. */
export function planBySavings(
  { stops, vehicles: [{ start, capacity }], costs, demands }: Routing,
  neighbors: Neighbors,
): Plan {
  const routeOf = new Map(stops.map((stop) => [stop, { stops: [stop], load: demands[stop] }]));
  const joins = stops.flatMap((stop) =>
    Array.from(neighbors.of(stop).slice(0, NEAR_STOPS), (other) => ({
      stop,
      other,
      saving: between(costs, start, stop) + between(costs, start, other) - between(costs, stop, other),
    })),
  );
  for (const { stop, other, saving } of joins.sort((a, b) => b.saving - a.saving)) {
    const [first, second] = [routeOf.get(stop), routeOf.get(other)];
    if (!first || !second || first === second || saving < 0 || first.load + second.load > capacity) continue;
    if (first.stops.at(-1) !== stop) first.stops.reverse();
    if (second.stops[0] !== other) second.stops.reverse();
    // Only the ends of a route can be joined, so only they keep an entry.
    routeOf.delete(stop);
    routeOf.delete(other);
    first.stops.push(...second.stops);
    first.load += second.load;
    routeOf.set(first.stops[0], first).set(first.stops[first.stops.length - 1], first);
  }
  return [...new Set(routeOf.values())].sort((a, b) => b.load - a.load).map((route) => route.stops);
}
