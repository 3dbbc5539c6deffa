// Prices, ranked objectives and decimals.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { best, count, explain, find, histogram, Model, marginals, possible, ranked, sample } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { ROOT, scratchFile, scratchFolder, tremaux } from '../support/command.js';
import { effort } from '../support/effort.js';
import { KINDS, language } from './random-model.js';

const range = (length) => [...Array(length).keys()];
const inOrder = (a, b) => a.map((own, rank) => own - b[rank]).find((lead) => lead !== 0) ?? 0;
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

/** The naive costs are in hundredths. Each solution has its `values`, `costs`, `scores` and `broken`. */
function randomPlan(random, { kind, objectives = random(4), wishes = 1 + random(3), distinct = false } = {}) {
  const domains = range(2 + random(2)).map((_, __, ___, min = random(3) - 1) =>
    range(2 + random(3)).map((step) => min + step),
  );
  const { rules, withFunctions, ints, any } = language(random, domains.length);
  const cents = () => [100, 100, 250, 1999, 7][random(5)];
  const hard = range(random(2)).map(() => any(rules)());
  const soft = range(wishes).map(() => ({
    rule: (kind ? { ...rules, ...withFunctions }[kind] : any(rules))(),
    cents: cents(),
    times: random(3) === 0 && any(ints)(),
  }));
  const aims = range(objectives).map(() => ({ term: any(ints)(), cents: cents(), sign: random(2) ? 1 : -1 }));
  const problem = new Model(
    (m) => {
      const xs = domains.map((values) => m.int(values[0], values.at(-1)));
      for (const [post] of hard) post(m, xs);
      for (const [place, { rule, cents: price, times }] of soft.entries())
        rule[0](m, xs)
          .orPay(times ? times[0](m, xs).times(price / 100) : price / 100)
          .named(`wish ${place}`);
      for (const { term, cents: factor, sign } of aims)
        m[sign > 0 ? 'minimize' : 'maximize'](term[0](m, xs).times(factor / 100));
      return distinct ? xs.slice(1) : xs;
    },
    { distinct },
  );
  const signs = aims.length > 0 ? aims.map(({ sign }) => sign) : [1];
  const solutionsWithout = (dropped) =>
    domains
      .reduce((lists, values) => lists.flatMap((list) => values.map((value) => [...list, value])), [[]])
      .filter((values) => hard.every(([, holds]) => holds(values)))
      .map((values) => {
        const paid = soft.flatMap(({ rule, cents: price, times }, place) =>
          rule[1](values) || place === dropped ? [] : [[place, price * (times ? times[1](values) : 1)]],
        );
        const own = aims.length > 0 ? aims.map(({ term, cents: factor }) => factor * term[1](values)) : [0];
        own[0] += signs[0] * paid.reduce((sum, [, price]) => sum + price, 0);
        return {
          values: distinct ? values.slice(1) : values,
          costs: own.map((cost) => cost / 100 + 0),
          scores: own.map((cost, rank) => cost * signs[rank]),
          broken: paid.map(([place, price]) => ({ name: `wish ${place}`, price: price / 100 + 0 })),
        };
      })
      .filter(({ costs }) => !costs.some(Number.isNaN))
      .sort((a, b) => inOrder(a.scores, b.scores));
  return { problem, expected: solutionsWithout(), solutionsWithout };
}

const plans = (options) => fc.nat().map((seed) => randomPlan(seededRandom(seed), options));

function expectOptimal(result, expected) {
  expect(result).toMatchObject({ complete: true, found: expected.length > 0 });
  if (!result.found) return;
  const { costs, broken } = expected.find(({ values }) => String(values) === String(result.value));
  expect(result).toMatchObject({ costs, broken, cost: costs[0], bound: costs[0], provedRanks: costs.length });
  expect(costs).toEqual(expected[0].costs);
}

test.each(KINDS)('%s at a price agrees with brute force', (kind) => {
  let tradeOffs = 0;
  fc.assert(
    fc.property(plans({ kind, objectives: 1, wishes: 1 }), ({ problem, expected }) => {
      const listed = [...ranked(problem)].map(({ solution, cost }) => `${solution} ${cost}`);
      expect(listed.sort()).toEqual(expected.map(({ values, costs }) => `${values} ${costs[0]}`).sort());
      expect([...problem]).toHaveLength(expected.length);
      expectOptimal(best(problem), expected);
      tradeOffs += Number(new Set(expected.map(({ broken }) => broken.length)).size > 1);
    }),
    { numRuns: effort(130) },
  );
  expect(tradeOffs).toBeGreaterThan(0);
});

test('every verb agrees with brute force', () => {
  fc.assert(
    fc.property(plans(), ({ problem, expected, solutionsWithout }) => {
      const all = expected.map(({ values }) => String(values));
      expectOptimal(best(problem), expected);
      expectOptimal(best(problem, { without: ['wish 0'] }), solutionsWithout(0));
      expectOptimal(
        best(problem, { given: [0] }),
        expected.filter(({ values }) => values[0] === 0),
      );
      expect([count(problem).value, marginals(problem).total]).toEqual([0, 1].map(() => BigInt(all.length)));
      expect([find(problem).found, possible(problem).found, !explain(problem).found]).toEqual(
        range(3).map(() => all.length > 0),
      );
      expect(all).toEqual(expect.arrayContaining(sample(problem, { draws: 3 }).value.map(String)));
      expect([...ranked(problem)].map(({ cost, costs = [cost] }) => costs)).toEqual(
        expected.map(({ costs }) => costs),
      );
      const firsts = expected.map(({ costs }) => costs[0]).sort((a, b) => a - b);
      expect(
        [...histogram(problem).value].flatMap(([cost, times]) => range(Number(times)).map(() => cost)),
      ).toEqual(firsts);
    }),
    { numRuns: effort(1500) },
  );
});

test('a distinct model ranks each solution once, at the best of its costs', () => {
  fc.assert(
    fc.property(plans({ distinct: true, objectives: 2 }), ({ problem, expected }) => {
      const firsts = expected.filter(
        ({ values }, place) => expected.findIndex((other) => `${other.values}` === `${values}`) === place,
      );
      expect([...ranked(problem)].map(({ costs }) => costs)).toEqual(firsts.map(({ costs }) => costs));
    }),
    { numRuns: effort(600) },
  );
});

test('resuming one node at a time ends at the same costs, and never claims a rank too soon', () => {
  fc.assert(
    fc.property(plans({ objectives: 3 }), ({ problem, expected }) => {
      let result = best(problem, { maxNodes: 1 });
      for (; !result.complete; result = best(problem, { maxNodes: 1, resume: overTheWire(result.position) }))
        expect(result.costs?.slice(0, result.provedRanks) ?? []).toEqual(
          expected[0]?.costs.slice(0, result.provedRanks) ?? [],
        );
      expectOptimal(result, expected);
    }),
    { numRuns: effort(800) },
  );
});

/** Jobs of these sizes on three machines: the least makespan, then the most on the first, and then the fewest on the last. */
const SIZES = [31, 17, 23, 41, 11, 29, 37, 19, 13];
const MACHINES = `
  import { Model } from '${ROOT}dist/index.js';
  export default new Model((m) => {
    const places = m.array(${SIZES.length}, () => m.int(0, 2));
    const loads = [0, 1, 2].map((own) => m.sum(places.map((place) => place.eq(own)), ${JSON.stringify(SIZES)}));
    m.require(places[0].eq(places[3])).orPay(0.5).named('the two long jobs stay together');
    m.require(places[0].ne(places[3])).orPay(0.25).named('or apart');
    m.minimize(m.max(loads));
    m.maximize(loads[0]);
    m.minimize(m.count(places, 2));
    return places;
  });`;

function machinesByBruteForce() {
  return range(3 ** SIZES.length)
    .map((code) => {
      const places = SIZES.map((_, job) => Math.floor(code / 3 ** job) % 3);
      const loads = [0, 1, 2].map((own) =>
        SIZES.reduce((sum, size, job) => sum + (places[job] === own) * size, 0),
      );
      return [
        Math.max(...loads) + (places[0] === places[3] ? 0.25 : 0.5),
        -loads[0],
        places.filter((own) => own === 2).length,
      ];
    })
    .sort(inOrder)[0]
    .map(Math.abs);
}

describe('all the costs are kept', () => {
  const costs = machinesByBruteForce();
  const broken = [
    costs[0] % 1 === 0.5
      ? { name: 'the two long jobs stay together', price: 0.5 }
      : { name: 'or apart', price: 0.25 },
  ];
  const load = async () => (await import(scratchFile('machines.mjs', MACHINES))).default;

  test('on threads', async () => {
    expect(await asyncVerbs.best(await load(), { threads: 2 })).toMatchObject({
      costs,
      broken,
      complete: true,
    });
  });

  test('in a checkpoint, and through shards', async () => {
    const [model, folder] = [await load(), scratchFolder()];
    const files = [1, 2].map((index) => join(folder, `${index}.json`));
    for (const [place, checkpoint] of files.entries())
      while (
        (await asyncVerbs.best(model, { checkpoint, shard: `${place + 1}/2`, maxNodes: 100 })).stoppedBy
      );
    expect(await asyncVerbs.merge(files)).toMatchObject({ costs, broken, complete: true, provedRanks: 3 });
    expect(files.map((file) => readFileSync(file, 'utf8')).join()).toContain('model/stages/1');
  });

  test("in the command's output", () => {
    const { stdout, status } = tremaux(['best', scratchFile('machines.mjs', MACHINES)]);
    expect(status).toBe(0);
    expect(stdout).toContain(
      `costs: ${costs.join(', ')}\nbroken: ${broken[0].name}, at a price of ${broken[0].price}\n`,
    );
  });
});

/** A balanced split of numbers this large is not proved for a very long time. */
function hardSplit(m, flags) {
  const random = seededRandom(1);
  const sizes = flags.map(() => 2 ** 20 * (1 + random(2 ** 20)) + random(2 ** 20));
  return m
    .sum(
      flags.map((flag) => flag.times(2).minus(1)),
      sizes,
    )
    .abs();
}

test('a stopped run says which ranks are proved', () => {
  const model = new Model((m) => {
    const [level, flags] = [m.int(3, 9), m.array(40, () => m.bool())];
    m.minimize(level);
    m.minimize(hardSplit(m, flags));
    return level;
  });
  expect(best(model, { maxNodes: 5000 })).toMatchObject({
    cost: 3,
    bound: 3,
    provedRanks: 1,
    stoppedBy: 'maxNodes',
  });
  expect(best(model, { gap: 0.01 })).toMatchObject({ cost: 3, stoppedBy: 'gap' });
  expect(best(model, { target: 3 })).toMatchObject({ cost: 3, stoppedBy: 'target' });
});

test('a first stage that does not end leaves the second cost to no chance', () => {
  const model = new Model((m) => {
    const [flags, spare] = [m.array(40, () => m.bool()), m.array(30, () => m.int(0, 9))];
    m.minimize(hardSplit(m, flags));
    m.maximize(m.sum(spare));
    return spare;
  });
  expect(best(model, { maxNodes: 20_000 })).toMatchObject({
    costs: [expect.any(Number), 270],
    provedRanks: 0,
  });
});

test('objectives of any size rank with no weights to overflow', () => {
  const model = new Model((m) => {
    const [x, y, z] = m.array(3, () => m.int(0, 1e14));
    m.require([x.plus(y).le(1e14), y.plus(z).le(1e14 - 5), x.le(7)]);
    for (const each of [x, y, z]) m.maximize(each);
    return [x, y, z];
  });
  expect(best(model).costs).toEqual([7, 1e14 - 7, 2]);
});

test('a price that has no name is listed by its formula, and one under onlyIf is paid only then', () => {
  const model = new Model((m) => {
    const hour = m.int(9, 12);
    m.require(hour.le(8)).orPay(2);
    m.require(hour.le(7)).orPay(50).onlyIf(hour.le(10)).named('early');
    m.minimize(hour);
    return { hour };
  });
  expect(best(model)).toMatchObject({
    value: { hour: 11 },
    cost: 13,
    broken: [{ name: 'hour <= 8', price: 2 }],
  });
});

describe('decimals', () => {
  const OPERATIONS = [
    [(_, x, y) => x.times(19.99).plus(y.times(0.1)), (x, y) => 1999 * x + 10 * y],
    [(_, x) => x.times(19.99 * 100).times(0.01), (x) => 1999 * x],
    [
      (_, x, y) =>
        x
          .times(0.1 + 0.2)
          .minus(y)
          .abs(),
      (x, y) => Math.abs(30 * x - 100 * y),
    ],
    [(_, x, y) => x.times(0.5).times(y.plus(0.1)), (x, y) => 5 * x * (10 * y + 1)],
    [(m, x, y) => m.max([x.times(0.25), y, 0.3]), (x, y) => Math.max(25 * x, 100 * y, 30)],
    [(m, x) => m.element([0.1, 2, 4.35, 1.1], x.plus(1)), (x) => [10, 200, 435, 110][x + 1]],
    [
      (m, x, y) => m.element([y, 0.07, y.times(1.5), 3], x.plus(1)),
      (x, y) => [100 * y, 7, 150 * y, 300][x + 1],
    ],
    [
      (m, x, y) =>
        m.element(
          [
            [1.1, 2],
            [0.29, 4],
          ],
          x.gt(0),
          y.gt(0),
        ),
      (x, y) =>
        [
          [110, 200],
          [29, 400],
        ][+(x > 0)][+(y > 0)],
    ],
    [(m, x, y) => m.ifElse(x.lt(y), 100.1, 100), (x, y) => (x < y ? 10010 : 10000)],
    [(m, x, y) => m.ifElse(x.lt(y), x.times(0.57), y), (x, y) => (x < y ? 57 * x : 100 * y)],
  ];
  const pairs = range(16).map((code) => [(code % 4) - 1, (code >> 2) - 1]);
  const modelOf = (describeRest) =>
    new Model((m) => {
      const [x, y] = m.array(2, () => m.int(-1, 2));
      return describeRest(m, x, y);
    });

  test.each(OPERATIONS)('%s is exact', (make, centsOf) => {
    const cents = pairs.map(([x, y]) => centsOf(x, y) + 0).sort((a, b) => a - b);
    const values = [...new Set(cents)].map((each) => each / 100);
    expect(possible(modelOf(make)).value).toEqual(values);
    for (const value of values) {
      const below = cents.filter((each) => each / 100 < value).length;
      const equal = cents.filter((each) => each / 100 === value).length;
      const countWhere = (state) =>
        Number(count(modelOf((m, x, y) => [m.require(state(make(m, x, y))) && x])).value);
      expect(
        [
          (own) => own.lt(value),
          (own) => own.le(value),
          (own) => own.in([value]),
          (own) => own.gt(value - 0.001),
        ].map(countWhere),
      ).toEqual([below, below + equal, equal, 16 - below]);
      expect(count(modelOf(make), { given: value }).value).toBe(BigInt(equal));
    }
  });

  test('a choice maps to prices, and target and bound are in the same units', () => {
    const model = new Model((m) => {
      const dish = m.choice(['soup', 'pie']);
      const price = dish.map((own) => ({ soup: 4.35, pie: 19.99 })[own]);
      m.maximize(price);
      return { dish, price, cents: price.times(100).div(1) };
    });
    expect(best(model)).toMatchObject({
      value: { dish: 'pie', price: 19.99, cents: 1999 },
      cost: 19.99,
      bound: 19.99,
    });
    expect(best(model, { target: 19.99 }).cost).toBe(19.99);
    expect(marginals(model).value.price).toEqual(
      new Map([
        [4.35, 1n],
        [19.99, 1n],
      ]),
    );
  });

  test('tours in a model may have decimal distances', () => {
    const model = new Model((m) => {
      const { tours, cost } = m.tours({
        distances: [
          [0, 1.1, 9],
          [9, 0, 2.2],
          [0.35, 9, 0],
        ],
      });
      m.minimize(cost);
      return tours;
    });
    expect(best(model)).toMatchObject({ value: [[1, 2]], cost: 3.65 });
  });

  test.each([
    [(_, x) => x.times(1 / 3), /6 decimal places at most.*Math\.round/],
    [(m, x) => m.require(x.eq(0)).orPay(Math.PI), /6 decimal places at most/],
    [(m, x) => m.require(x.eq(0)).orPay(-1), /0 or more/],
    [(m, x) => m.require(x.eq(0)).orPay(1).orPay(2), /has a price already/],
    [(_, x) => x.times(Number.NaN), /finite number/],
    [(m) => m.int(0, 2.5), /whole number/],
    [(_, x) => x.times(0.5).div(2), /whole number is needed.*times\(10\)/],
    [(m, x) => m.element([1, 2], x.times(0.5)), /whole number is needed/],
    [(m, x, y) => m.allDifferent([x.times(0.5), y]), /whole number is needed/],
    [(m, x) => m.noOverlap([{ start: x, duration: 1.5 }]), /whole number is needed/],
    [(_, x) => x.times(1e12).plus(0.000001), /overflow/],
  ])('%s is refused', (state, cause) => {
    expect(() => modelOf((m, x, y) => [state(m, x, y)])).toThrow(cause);
  });
});
