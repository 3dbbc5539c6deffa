import fc from 'fast-check';
import { best, count, find, InputError, Model, ranked, tours } from 'tremaux';
import { best as bestAsync } from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { readFleet } from '../../src/model/tours/definition.js';
import { bounding } from '../../src/problems/tours/lower-bound.js';
import { Prover } from '../../src/problems/tours/prover.js';
import { improverFor } from '../../src/solver/improve/routes/improver.js';
import { routingOf } from '../../src/solver/improve/routes/routing.js';
import { parametersWith } from '../../src/solver/parameters.js';
import { conforms } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { keyOf, naiveCost, naivePlans, randomTours, range } from './naive.js';

const forSeeds = (runs, check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => void check(seed)),
    { numRuns: effort(runs) },
  );
const leastCostOf = (definition, plans = naivePlans(definition)) =>
  plans.reduce((least, plan) => Math.min(least, naiveCost(definition, plan)), Infinity);

function scattered(stops, seed = 1) {
  const random = seededRandom(seed);
  return range(stops + 1).map(() => [random(1000), random(1000)]);
}

test('the plans are those of all orders, and equal vehicles count as interchangeable', () => {
  let feasible = 0;
  forSeeds(2000, (seed) => {
    const definition = randomTours(seed);
    const expected = new Map(naivePlans(definition).map((plan) => [keyOf(definition, plan), plan]));
    const problem = tours(definition);
    feasible += Number(expected.size > 0);
    expect([...problem].map((plan) => keyOf(definition, plan)).sort()).toEqual([...expected.keys()].sort());
    const costs = [...expected.values()].map((plan) => naiveCost(definition, plan)).sort((a, b) => a - b);
    expect([...ranked(problem, { limit: 4 })].map(({ cost }) => cost)).toEqual(costs.slice(0, 4));
    const result = best(problem);
    expect([result.complete, result.cost]).toEqual([true, costs[0]]);
    if (result.found) expect(naiveCost(definition, result.value)).toBe(costs[0]);
  });
  expect(feasible).toBeGreaterThan(effort(1000));
});

conforms(
  'tours',
  fc.nat().map((seed) => {
    const definition = randomTours(seed, 4);
    const problem = tours(definition);
    // The test above shows that these are the right plans.
    return {
      problem,
      expected: [...problem],
      goal: 'minimize',
      costOf: (plan) => naiveCost(definition, plan),
    };
  }),
);

// The tree settles a small case before these get a turn, so each is tried alone.
describe('each method alone', () => {
  test('the moves keep every rule, know their cost, and nearly always reach the optimum', () => {
    let [feasible, optimal] = [0, 0];
    forSeeds(2000, (seed) => {
      const definition = randomTours(seed);
      const { fleet, scale } = readFleet(definition);
      const improver = improverFor(runSteps(routingOf(fleet)), parametersWith(), seededRandom(seed));
      for (let step = 0; step < 1500; step++) improver.step();
      if (improver.bestCost < Infinity)
        expect(naiveCost(definition, improver.bestPlan())).toBe(improver.bestCost / scale);
      const least = leastCostOf(definition);
      feasible += Number(least < Infinity);
      optimal += Number(least < Infinity && least === improver.bestCost / scale);
    });
    expect(optimal / feasible).toBeGreaterThan(0.9);
  });

  test('the moves keep every rule on larger cases', () => {
    let found = 0;
    forSeeds(500, (seed) => {
      const definition = randomTours(seed, 60);
      const { fleet, scale } = readFleet(definition);
      const improver = improverFor(runSteps(routingOf(fleet)), parametersWith(), seededRandom(seed));
      for (let step = 0; step < 400; step++) improver.step();
      if (improver.bestCost === Infinity) return;
      found++;
      expect(naiveCost(definition, improver.bestPlan())).toBe(improver.bestCost / scale);
    });
    expect(found).toBeGreaterThan(effort(100));
  });

  test('the bound is never above the optimum', () => {
    let useful = 0;
    forSeeds(2000, (seed) => {
      const definition = { ...randomTours(seed), skipCosts: undefined };
      const { fleet, scale } = readFleet(definition);
      const least = scale * leastCostOf(definition);
      if (least === Infinity) return;
      const bound = Math.max(...[...bounding(fleet, () => least + (seed % 3))].map((step) => step.bound));
      expect(bound).toBeLessThanOrEqual(least);
      useful += Number(bound > least / 2);
    });
    expect(useful).toBeGreaterThan(effort(400));
  });

  test('the prover ends at the optimum', () => {
    forSeeds(1000, (seed) => {
      const definition = randomTours(seed);
      const { fleet, scale } = readFleet(definition);
      const prover = runSteps(Prover.of(fleet, true, seededRandom(seed)));
      while (prover.bound < (prover.state.best?.score ?? Infinity)) prover.step();
      const least = leastCostOf(definition);
      expect(prover.state.best ? naiveCost(definition, prover.plan) : Infinity).toBe(least);
      expect((prover.state.best?.score ?? Infinity) / scale).toBe(least);
    });
  });
});

describe('m.tours', () => {
  test('has the same plans, and takes rules on who serves whom', () => {
    forSeeds(600, (seed) => {
      const definition = randomTours(seed, 4, 1);
      const last = (definition.points ?? definition.distances).length - 1;
      const modelWith = (hasRule) =>
        new Model((m) => {
          const { tours: plan, cost, vehicleOf } = m.tours(definition);
          if (hasRule) m.require(vehicleOf[last].ne(0));
          m.minimize(cost);
          return plan;
        });
      const plans = naivePlans(definition);
      const texts = (list) => list.map((plan) => JSON.stringify(plan)).sort();
      expect(texts([...modelWith(false)])).toEqual(texts(plans));
      const allowed = plans.filter((plan) => !plan[0].includes(last));
      expect(texts([...modelWith(true)])).toEqual(texts(allowed));
      expect(best(modelWith(true)).cost ?? Infinity).toBe(leastCostOf(definition, allowed));
    });
  });

  test.each([
    ['a count', (m, vehicleOf, vehicle) => m.count(vehicleOf, vehicle)],
    ['a sum of conditions', (m, vehicleOf, vehicle) => m.sum(vehicleOf.map((own) => own.eq(vehicle)))],
  ])('plans as well under a limit on visits that is %s, as under a capacity', (_, visitsOf) => {
    const random = seededRandom(1);
    const definition = { points: Array.from({ length: 37 }, () => [random(100), random(100)]), vehicles: 5 };
    const loaded = {
      ...definition,
      capacity: 8,
      demands: definition.points.map((_, place) => Number(place > 0)),
    };
    const target = 1.02 * best(tours(loaded), { maxNodes: 20_000 }).cost;
    const limited = new Model((m) => {
      const { tours: plan, cost, vehicleOf } = m.tours(definition);
      for (let vehicle = 0; vehicle < 5; vehicle++) m.require(visitsOf(m, vehicleOf, vehicle).le(8));
      m.minimize(cost);
      return plan;
    });
    expect(best(limited, { target, maxNodes: 40_000 }).stoppedBy).toBe('target');
  });

  test('gives the time at which each service starts', () => {
    const points = [0, 3, 7].map((x) => [x, 0]);
    const model = new Model((m) => {
      const { tours: plan, arrival } = m.tours({ points, service: [0, 2, 0], windows: [null, [5, 6], null] });
      return { plan, arrival };
    });
    expect([...model]).toEqual([{ plan: [[1, 2]], arrival: [0, 5, 11] }]);
  });
});

describe('a larger plan', () => {
  const definition = {
    points: scattered(150),
    vehicles: 20,
    capacity: 30,
    demands: range(151).map((place) => place % 5),
  };
  const problem = tours(definition);

  test('comes at once, improves, and has a bound', () => {
    const [early, late] = [100, 20_000].map((maxNodes) => best(problem, { maxNodes }));
    for (const { value, cost, complete } of [early, late])
      expect([naiveCost(definition, value), complete]).toEqual([cost, false]);
    expect(late.cost).toBeLessThan(early.cost);
    expect(late.bound).toBeGreaterThan(late.cost / 2);
    expect(late.bound).toBeLessThan(late.cost);
  });

  test('is kept by a position, by a hint and by threads', async () => {
    const { value, cost, position } = best(problem, { maxNodes: 10_000 });
    expect(find(problem, { hint: value }).value).toEqual(value);
    for (const result of [
      best(tours(definition), { maxNodes: 200, resume: JSON.parse(JSON.stringify(position)) }),
      best(problem, { maxNodes: 200, hint: value }),
      await bestAsync(problem, { maxNodes: 5000, threads: 2, resume: position }),
    ]) {
      expect(result.cost).toBeLessThanOrEqual(cost);
      expect(naiveCost(definition, result.value)).toBe(result.cost);
    }
    expect(() => best(tours({ ...definition, capacity: 31 }), { resume: position })).toThrow(InputError);
  });

  test('is mended from a hint that no longer fits', () => {
    const { value } = best(problem, { maxNodes: 2000 });
    const tighter = { ...definition, capacity: 25 };
    expect(naiveCost(tighter, find(tours(tighter), { hint: value }).value)).toBeDefined();
  });
});

test('a tour of 40 cities is proved, and a circuit by hand comes to the same cost', () => {
  const points = scattered(39);
  const distances = points.map((a) => points.map((b) => Math.round(Math.hypot(a[0] - b[0], a[1] - b[1]))));
  const byHand = new Model((m) => {
    const next = m.array(40, () => m.int(0, 39));
    m.circuit(next);
    m.minimize(m.sum(distances.map((row, from) => m.element(row, next[from]))));
    return next;
  });
  const { cost } = best(byHand.withParameters({ routeMoves: false }));
  expect(best(tours({ points }))).toMatchObject({ cost, complete: true });
  expect(best(byHand)).toMatchObject({ cost, complete: true });
});

test('the tours of 7 stops by one vehicle, and by up to three, are 7! and a sum of Lah numbers', () => {
  expect(count(tours({ points: scattered(7) })).value).toBe(5040n);
  expect(count(tours({ points: scattered(7), vehicles: 3 })).value).toBe(5040n + 15_120n + 12_600n);
});

const LINE = { points: [0, 3, 7].map((x) => [x, 0]), names: ['depot', 'mill', 'farm'] };

test.each([
  [{ capacity: 4, demands: [0, 1, 5] }, /demand of "farm", which is 5/],
  [{ windows: [null, [0, 2], null] }, /serve "mill" within its window/],
  [{ vehicles: [{ shift: [0, 13] }] }, /"farm" within its window and get back/],
  [{ capacity: 4, demands: [0, 3, 3] }, /add up to 6, and all the vehicles hold 4/],
])('%j has no solution, and says why', (more, reason) => {
  const { found, complete, notes } = best(tours({ ...LINE, ...more }));
  expect([found, complete, notes.join()]).toEqual([false, true, expect.stringMatching(reason)]);
});

test.each([
  [{ points: undefined }, /either distances or points/],
  [
    {
      points: undefined,
      distances: [
        [0, 1, 2],
        [1, 0],
        [1, 1, 0],
      ],
    },
    /square.*"mill" is 2 long/,
  ],
  [
    {
      durations: [
        [0, 1, 2],
        [1, 0, -1],
        [1, 1, 0],
      ],
    },
    /from "mill" to "farm"/,
  ],
  [{ windows: [null, null, [9, 4]] }, /"farm" ends at 4, before it starts at 9/],
  [{ demands: [1, 2] }, /2 entries, and there are 3 places/],
  [{ demands: [0, '2', 1] }, /demands for "mill"/],
  [{ pairs: [[0, 1]] }, /"depot" is a depot/],
  [{ vehicles: [{ capcity: 3 }] }, /capcity/],
  [{ points: scattered(10_000), names: undefined }, /number of places/],
])('bad input %# gets an error that names the place', (more, message) => {
  expect(() => tours({ ...LINE, ...more })).toThrow(message);
});
