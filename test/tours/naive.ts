// Random small definitions of tours, and all their plans by trying every order.
import { seededRandom } from '../../src/core/random.js';

export const range = (length) => [...Array(length).keys()];

/** Each feature is there in about half of the cases. Matrices are asymmetric, and break the triangle inequality. */
export function randomTours(seed, mostStops = 5, unit = [1, 1, 0.25][seed % 3]) {
  const random = seededRandom(seed);
  const maybe = (fields) => (random(2) ? fields() : {});
  const depots = 1 + random(2);
  const stops = 1 + random(mostStops);
  const places = range(depots + stops);
  const matrix = (most) => places.map(() => places.map(() => unit * random(most)));
  const byStop = (make) => places.map((place) => (place < depots ? null : make()));
  const window = (latestStart, longest) => {
    const start = random(latestStart);
    return [unit * start, unit * (start + random(longest))];
  };
  const vehicle = (place) => ({
    start: place % depots,
    ...maybe(() => ({ end: random(depots) })),
    ...maybe(() => ({ capacity: 3 + random(3 * stops) })),
    ...maybe(() => ({ shift: [unit * random(10), unit * (30 + random(20 * stops))] })),
    ...maybe(() => ({ fixedCost: unit * random(20) })),
  });
  const pairs = range(random(2) * random(1 + (stops >> 1))).map((pair) => {
    const ends = [depots + 2 * pair, depots + 2 * pair + 1];
    return random(2) ? ends : ends.reverse();
  });
  const demands = byStop(() => random(6));
  for (const [, delivery] of pairs) demands[delivery] = 0;
  const listed = range(depots + random(2)).map(vehicle);
  return {
    ...(random(4)
      ? { distances: matrix(30) }
      : { points: places.map(() => [unit * random(20), unit * random(20)]) }),
    ...maybe(() => ({ durations: matrix(20) })),
    vehicles:
      depots === 1 && random(2)
        ? 1 + random(3)
        : [...listed, ...listed.slice(0, Number(listed.length < 3) * random(2))],
    ...maybe(() => ({ demands, capacity: 4 + random(3 * stops) })),
    ...maybe(() => ({ service: byStop(() => unit * random(6)) })),
    ...maybe(() => ({ windows: byStop(() => (random(3) ? window(8 * stops, 15 * stops) : null)) })),
    ...maybe(() => ({ skipCosts: byStop(() => (random(2) ? unit * random(30) : null)) })),
    pairs,
  };
}

const vehiclesOf = ({ vehicles = 1, capacity = Infinity }) =>
  (Array.isArray(vehicles) ? vehicles : range(vehicles).map(() => ({}))).map((own) => [
    own.start ?? 0,
    own.end ?? own.start ?? 0,
    own.capacity ?? capacity,
    own.shift ?? [0, Infinity],
    own.fixedCost ?? 0,
  ]);

function stopsOf(definition) {
  const depots = vehiclesOf(definition).flatMap((vehicle) => vehicle.slice(0, 2));
  return range((definition.points ?? definition.distances).length).filter((place) => !depots.includes(place));
}

/** Undefined if the plan breaks a rule. */
export function naiveCost(definition, plan) {
  const {
    points,
    distances,
    durations,
    demands,
    service,
    windows,
    skipCosts,
    pairs = [],
    decimals = 0,
  } = definition;
  const distance = (from, to) =>
    distances
      ? distances[from][to]
      : Math.round(
          10 ** decimals * Math.hypot(points[from][0] - points[to][0], points[from][1] - points[to][1]),
        ) /
        10 ** decimals;
  const demand = (place) => demands?.[place] ?? 0;
  const visited = plan.flat();
  const skipped = stopsOf(definition).filter((stop) => !visited.includes(stop));
  if (visited.length + skipped.length !== stopsOf(definition).length) return undefined;
  let cost = skipped.reduce((sum, stop) => sum + (skipCosts?.[stop] ?? Infinity), 0);
  for (const [vehicle, [start, end, capacity, shift, fixedCost]] of vehiclesOf(definition).entries()) {
    const route = plan[vehicle];
    if (route.length === 0) continue;
    for (const [pickup, delivery] of pairs)
      if (
        route.includes(pickup) !== route.includes(delivery) ||
        route.indexOf(pickup) > route.indexOf(delivery)
      )
        return undefined;
    let load = route
      .filter((stop) => !pairs.flat().includes(stop))
      .reduce((sum, stop) => sum + demand(stop), 0);
    let [from, time] = [start, Math.max(shift[0], windows?.[start]?.[0] ?? 0)];
    for (const to of [...route, end]) {
      if (load > capacity) return undefined;
      cost += distance(from, to);
      time += (service?.[from] ?? 0) + (durations?.[from][to] ?? distance(from, to));
      const [earliest, latest] = windows?.[to] ?? [0, Infinity];
      if (time > latest + 1e-7 || (to === end && time > shift[1] + 1e-7)) return undefined;
      const pair = pairs.find((each) => each.includes(to));
      load += pair ? (pair[0] === to ? 1 : -1) * demand(pair[0]) : -demand(to);
      [from, time] = [to, Math.max(time, earliest)];
    }
    cost += fixedCost;
  }
  return cost < Infinity ? cost : undefined;
}

/** The same for plans that differ only in which of some equal vehicles drives which route. */
export const keyOf = (definition, plan) =>
  vehiclesOf(definition)
    .map((vehicle, place) => JSON.stringify([vehicle, plan[place]]))
    .sort()
    .join();

/** Every plan that keeps the rules, with equal vehicles told apart. */
export const naivePlans = (definition) =>
  stopsOf(definition)
    .reduce(
      (plans, stop) =>
        plans.flatMap((plan) => [
          plan,
          ...plan.flatMap((route, vehicle) =>
            range(route.length + 1).map((place) => plan.with(vehicle, route.toSpliced(place, 0, stop))),
          ),
        ]),
      [vehiclesOf(definition).map(() => [])],
    )
    .filter((plan) => naiveCost(definition, plan) !== undefined);
