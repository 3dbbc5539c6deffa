import fc from 'fast-check';
import { best, Model, ranked } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';

const range = (length) => [...Array(length).keys()];

function roundOf({ minutes, costs, windows }, goal = 'minimize') {
  return new Model(
    (m) => {
      const next = minutes.map(() => m.int(0, minutes.length - 1));
      const arrival = windows.map(([earliest, latest]) => m.int(earliest, latest));
      m.circuit(next);
      for (const [from, row] of minutes.entries())
        for (const to of range(row.length).filter((other) => other !== 0 && other !== from))
          m.require(arrival[to].ge(arrival[from].plus(row[to]))).onlyIf(next[from].eq(to));
      m[goal](m.sum(costs.map((row, from) => m.element(row, next[from]))));
      return next;
    },
    { distinct: true },
  );
}

/** The cost of every round that keeps its windows, by plain recursion, cheapest first. */
function costsOf({ minutes, costs, windows }) {
  const extend = (from, time, cost, left) =>
    left.length === 0
      ? [cost + costs[from][0]]
      : left.flatMap((to) => {
          const arrival = Math.max(windows[to][0], time + minutes[from][to]);
          const others = left.filter((other) => other !== to);
          return arrival > windows[to][1] ? [] : extend(to, arrival, cost + costs[from][to], others);
        });
  return extend(0, 0, 0, range(minutes.length).slice(1)).sort((a, b) => a - b);
}

test('the best rounds with time windows are those that recursion finds, with costs of any sign and size', () => {
  let feasible = 0;
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const size = 3 + random(7);
      const unit = [1, 1, 1000, 1e9, 1e12][random(5)];
      const matrix = (cell) => range(size).map(() => range(size).map(cell));
      const width = [15, 40, 500][random(3)];
      const data = {
        minutes: matrix(() => random(10)),
        costs: matrix(() => unit * (random(30) - 8) + random(2)),
        windows: range(size)
          .map((stop) => (stop === 0 ? 0 : 3 * random(size)))
          .map((earliest, stop) => [earliest, stop === 0 ? 0 : earliest + random(width)]),
      };
      const expected = costsOf(data);
      feasible += Number(expected.length > 0);
      expect(best(roundOf(data))).toMatchObject({ complete: true, found: expected.length > 0 });
      expect([...ranked(roundOf(data), { limit: 5 })].map(({ cost }) => cost)).toEqual(expected.slice(0, 5));
      expect(best(roundOf(data, 'maximize')).cost).toBe(expected.at(-1));
    }),
    { numRuns: effort(100) },
  );
  expect(feasible).toBeGreaterThan(effort(50));
});

test('the shortest round through 36 points of a lattice is proved in few nodes', () => {
  const points = range(36)
    .map((place) => (place * 11) % 36)
    .map((place) => [place % 6, Math.floor(place / 6)]);
  const costs = points.map(([x, y]) => points.map(([u, v]) => Math.round(100 * Math.hypot(x - u, y - v))));
  // A toll between the two halves defeats any bound that allows separate loops.
  const tolls = points.map(([x]) => points.map(([u]) => 1000 * Number(x < 3 !== u < 3)));
  const problem = new Model((m) => {
    const next = m.array(36, () => m.int(0, 35));
    m.circuit(next);
    m.minimize(
      m.sum(
        next.map((own, from) =>
          m.element(
            costs[from].map((cost, to) => cost + tolls[from][to]),
            own,
          ),
        ),
      ),
    );
    return next;
  });
  expect(best(problem, { maxNodes: 30_000 })).toMatchObject({ complete: true, cost: 3600 + 2000 });
});

test('vans with tight windows, stated by hand, soon get a plan from the moves', () => {
  const [vans, stopsEach, random] = [6, 12, seededRandom(1)];
  const points = range(vans * (1 + stopsEach)).map((node) =>
    node < vans ? [50, 50] : [random(100), random(100)],
  );
  const minutes = points.map(([x, y]) => points.map(([a, b]) => Math.round(Math.hypot(x - a, y - b)) + 10));
  // The windows lie around a planted plan, in which each van takes a run of the stops.
  const windows = range(vans).map(() => [0, 0]);
  for (let [stop, time] = [vans, 0]; stop < points.length; stop++) {
    time = (stop - vans) % stopsEach === 0 ? minutes[0][stop] : time + minutes[stop - 1][stop];
    const opens = Math.max(0, time - random(100));
    windows.push([opens, opens + 100]);
  }
  const rounds = new Model((m) => {
    const next = points.map(() => m.int(0, points.length - 1));
    const arrival = windows.map(([earliest, latest]) => m.int(earliest, latest));
    m.circuit(next);
    for (const [from, row] of minutes.entries())
      for (const to of range(row.length).filter((other) => other >= vans && other !== from))
        m.require(arrival[to].ge(arrival[from].plus(row[to]))).onlyIf(next[from].eq(to));
    m.minimize(m.sum(minutes.map((row, from) => m.element(row, next[from]))));
    return next;
  });
  const { stats } = best(rounds, { limit: 1, maxNodes: 8000 });
  expect(stats.tallies['route moves'].solutions).toBe(1);
});
