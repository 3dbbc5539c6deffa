import {
  best,
  count,
  explain,
  find,
  histogram,
  InputError,
  Model,
  marginals,
  possible,
  queens,
  ranked,
  sample,
  solutions,
  trace,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { parseFlatZinc } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { scratchFile, tremaux } from '../support/command.js';
import { runChaotically } from '../support/conformance.js';
import { jobOf, questionOf } from '../support/jobs.js';
import { forSeeds, tally } from '../support/seeds.js';
import { thoroughTest } from '../support/some-tests.js';
import { expectUniform } from '../support/uniform.js';
import { KINDS, randomModel } from './random-model.js';

const SPARE = 40;
const TIMES = 2n ** BigInt(SPARE);
const range = (length) => [...Array(length).keys()];

/** `expected` lacks the spare flags, and each of its solutions stands for so many. */
function expectAnswers(problem, options, expected, costOf, times = TIMES) {
  const total = BigInt(expected.length) * times;
  const columns = range(expected[0]?.length ?? 0).map((place) => expected.map((each) => each[place]));
  expect(count(problem, options)).toMatchObject({ value: total, complete: true });
  const weighed = marginals(problem, options);
  expect(weighed.total).toBe(total);
  expect(columns.map((_, place) => [...weighed.value[place]])).toEqual(
    columns.map((column) => tally(column, times)),
  );
  const { found, value } = possible(problem, { ...options, memoMegabytes: undefined });
  expect(found).toBe(total > 0n);
  expect(value.slice(0, columns.length)).toEqual(
    columns.map((column) => tally(column).map(([each]) => each)),
  );
  if (costOf) expect([...histogram(problem, options).value]).toEqual(tally(expected.map(costOf), times));
  const draws = sample(problem, { ...options, draws: Math.min(600, 10 * expected.length), seed: 1 }).value;
  expectUniform(
    draws.map((each) => each.slice(0, columns.length)),
    expected,
  );
}

test.each([...KINDS, undefined])('%s is counted, weighed and drawn from as brute force does it', (kind) => {
  forSeeds(kind ? 100 : 1500, (random) => {
    const { problem, expected, costOf } = randomModel(random, {
      kind,
      ruleCount: kind ? 1 : 3,
      spare: SPARE,
    });
    expectAnswers(problem, {}, expected, costOf);
  });
});

test('so is a distinct model', () => {
  forSeeds(1500, (random) => {
    const shown = 1 + random(2);
    const { problem, expected } = randomModel(random, { shown, spare: SPARE });
    const seen = expected.map(([first, second]) => [Math.abs(first), second].slice(0, shown));
    expectAnswers(problem, {}, [...new Map(seen.map((each) => [String(each), each])).values()]);
  });
});

test('given and without bind every verb, whatever was asked before', () => {
  forSeeds(500, (random) => {
    const spare = random(2) * SPARE;
    const { problem, costOf, meeting } = randomModel(random, { ruleCount: 3, spare });
    for (let question = 0; question < 4; question++) {
      const without = range(3).filter(() => question > 1 && random(2));
      const given = range(2).map(() => (question > 0 && random(2) ? random(4) - 1 : undefined));
      const options = { given, without: without.map(String) };
      const expected = meeting(range(3).filter((name) => !without.includes(name))).filter((values) =>
        given.every((value, place) => value === undefined || value === values[place]),
      );
      expectAnswers(problem, options, expected, costOf, 2n ** BigInt(spare));
      const costs = expected.map(costOf).sort((a, b) => (problem.goal === 'maximize' ? b - a : a - b));
      expect([best(problem, options).cost, find(problem, options).found]).toEqual([
        costs[0],
        costs.length > 0,
      ]);
      expect(explain(problem, options).found).toBe(costs.length === 0);
      expect(count(problem, { ...options, limit: 2 }).value).toBe(
        BigInt(Math.min(2, expected.length * 2 ** spare)),
      );
      if (spare > 0) continue;
      expect([...solutions(problem, options)].map(String).sort()).toEqual(expected.map(String).sort());
      expect([...ranked(problem, options)].map(({ cost }) => cost)).toEqual(costs);
      expect([...trace(problem, options)].filter(({ type }) => type === 'solution')).toHaveLength(
        costs.length,
      );
    }
  });
});

/** Twelve variables with rules between neighbors, and sums over all of them. */
function chainModel(random) {
  const sizes = range(12).map(() => 2 + Number(random(5) === 0));
  const weights = () => sizes.map(() => random(5) - 1);
  const dot = (factors, values) => values.reduce((sum, value, place) => sum + value * factors[place], 0);
  const local = (first, [a, b, c] = [first, first + 1, first + 2], bound = 1 + random(3)) =>
    [
      [(m, x) => m.require(m.sum([x[a], x[b], x[c]]).le(bound + 1)), (x) => x[a] + x[b] + x[c] <= bound + 1],
      [(m, x) => m.require(x[a].eq(1).implies(x[b].ne(x[c]))), (x) => x[a] !== 1 || x[b] !== x[c]],
      [
        (m, x) => m.allDifferent([x[a], x[b], x[c]], { except: 0 }),
        (x) => new Set([x[a] || -1, x[b] || -2, x[c] || -3]).size === 3,
      ],
      [(m, x) => m.require(m.max([x[a], x[b]]).ge(x[c])), (x) => Math.max(x[a], x[b]) >= x[c]],
      [
        (m, x) => m.require(x[a].in([0, 2]).or(x[c].eq(0).and(x[b].eq(1)))),
        (x) => x[a] !== 1 || (x[c] === 0 && x[b] === 1),
      ],
    ][random(5)];
  const wide = (factors = weights(), bound = 2 + random(7)) =>
    [
      [(m, x) => m.require(m.sum(x, factors).eq(bound)), (x) => dot(factors, x) === bound],
      [(m, x) => m.require(m.sum(x, factors).ne(bound)), (x) => dot(factors, x) !== bound],
      [
        (m, x) => m.require(m.sum(x, factors).between(bound, bound + 4)),
        (x) => Math.abs(dot(factors, x) - bound - 2) <= 2,
      ],
      [(m, x) => m.require(m.sum(x).ge(bound)), (x) => x.reduce((a, b) => a + b) >= bound],
      [(m, x) => m.require(m.count(x, 0).le(bound)), (x) => x.filter((each) => each === 0).length <= bound],
      [(m, x) => m.runs(x, 1, { max: 2 }), (x) => !x.join('').includes('111')],
    ][random(6)];
  const rules = [
    ...range(10).flatMap((first) => (random(2) ? [local(first)] : [])),
    ...range(1 + random(3)).map(() => wide()),
  ];
  const [prices, shown] = [weights(), weights()];
  const problem = new Model((m) => {
    const x = sizes.map((size) => m.int(0, size - 1));
    for (const [post] of rules) post(m, x);
    m.minimize(m.sum(x, prices).times(7).plus(3));
    m.array(SPARE, () => m.bool());
    return [...x, m.sum(x, shown)];
  });
  const expected = sizes
    .reduce((lists, size) => lists.flatMap((list) => range(size).map((value) => [...list, value])), [[]])
    .filter((x) => rules.every(([, holds]) => holds(x)))
    .map((x) => [...x, dot(shown, x)]);
  return { problem, expected, costOf: (x) => 7 * dot(prices, x.slice(0, 12)) + 3 };
}

thoroughTest('wide sums are carried, with a returned sum given too', () => {
  forSeeds(300, (random) => {
    const { problem, expected, costOf } = chainModel(random);
    expectAnswers(problem, {}, expected, costOf);
    const [place, value] = [[0, 5, 12][random(3)], random(2)];
    const given = range(13).map((own) => (own === place ? value : undefined));
    expectAnswers(
      problem,
      { given },
      expected.filter((each) => each[place] === value),
      costOf,
    );
  });
});

const independentSets = (side) =>
  new Model((m) => {
    const grid = m.grid(side, side, () => m.bool());
    for (const [row, cells] of grid.entries())
      for (const [column, cell] of cells.entries())
        for (const other of [cells[column + 1], grid[row + 1]?.[column]])
          if (other) m.require(cell.and(other).not());
    return grid;
  });
/** OEIS A006506. */
const SETS = { 6: 5_598_861n, 7: 1_280_128_950n, 8: 660_647_962_955n, 10: 2_030_049_051_145_980_050n };

describe('the independent sets of a grid', () => {
  test('are counted with little memory, and marginals then say why they have no answer', () => {
    expect(count(independentSets(8), { memoMegabytes: 1 }).value).toBe(SETS[8]);
    expect(marginals(independentSets(9), { memoMegabytes: 1 })).toMatchObject({
      value: undefined,
      total: undefined,
      complete: false,
      stoppedBy: 'memory',
    });
    expect(marginals(independentSets(10), { maxNodes: 2000 })).toMatchObject({
      value: undefined,
      stoppedBy: 'maxNodes',
    });
  });

  thoroughTest('are counted when paused and cut anywhere, in shards and on threads', async () => {
    const problem = independentSets(6);
    expect(runChaotically(() => jobOf(independentSets(4), questionOf('count')), seededRandom(1)).count).toBe(
      1234n,
    );
    const parts = await Promise.all(
      range(3).map((place) => asyncVerbs.count(problem, { shard: `${place + 1}/3` })),
    );
    expect(parts.reduce((sum, { value }) => sum + value, 0n)).toBe(SETS[6]);
    expect((await asyncVerbs.count(independentSets(10), { threads: 2 })).value).toBe(SETS[10]);
  });

  test.each([
    [
      'the same model',
      (
        (model) => () =>
          model
      )(independentSets(7)),
      100,
    ],
    ['a new model', () => independentSets(7), 6000],
  ])('are counted by resuming with %s, and each partial count is a lower bound', (_, make, maxNodes) => {
    let result = count(make(), { maxNodes });
    for (let runs = 0; !result.complete; runs++) {
      const { value, position } = result;
      result = count(make(), { maxNodes, resume: JSON.parse(JSON.stringify(position)) });
      expect([value <= result.value, result.stats.nodes <= maxNodes, runs < 300]).toEqual([true, true, true]);
    }
    expect(result.value).toBe(SETS[7]);
  });
});

thoroughTest('a long chain and a wide range are counted', () => {
  const chain = new Model((m) => {
    const links = m.array(3000, () => m.int(1, 3));
    for (let place = 1; place < 3000; place++) m.require(links[place].ne(links[place - 1]));
    return [m.int(1, 1e12), links];
  });
  expect(count(chain).value).toBe(10n ** 12n * 3n * 2n ** 2999n);
});

describe('given', () => {
  const order = new Model((m) => {
    const [size, extra] = [m.choice(['small', 'large']), m.int(0, 3)];
    m.require(size.eq('small').implies(extra.le(1))).named('room');
    return { size, extra, again: [extra] };
  });

  test('keeps a choice in its own order, and is named by its place', () => {
    expect(possible(order, { given: { extra: 1 } }).value).toEqual({
      size: ['small', 'large'],
      extra: [1],
      again: [[1]],
    });
    expect(explain(order, { given: { size: 'small', extra: 3 } }).value).toEqual(['room', 'size', 'extra']);
    expect(count(order, { given: { extra: 1, again: [2] } }).value).toBe(0n);
    expect(count(order, { given: { extra: 9 } }).notes).toEqual([expect.stringMatching(/range is 0 to 3/)]);
  });

  test.each([
    [{ given: { sise: 'small' } }, /sise is "small", not a part of what the model returns/],
    [{ given: { size: 'tiny' } }, /size is "tiny", not one of/],
    [{ given: { again: [1, 2] } }, /again\[1\]/],
    [{ given: 3 }, /not an object/],
    [{ without: ['rom'] }, /no constraint is named "rom"/],
    [{ without: 'room' }, /must be a list/],
  ])('%j is refused', (options, message) => {
    expect(() => count(order, options)).toThrow(message);
  });

  test('is refused elsewhere, and is part of a position', () => {
    expect(() => count(queens(4), { given: [1] })).toThrow(/is for a Model/);
    const given = { size: 'large' };
    const { position } = count(order, { given, limit: 1 });
    expect(count(order, { given, resume: position }).value).toBe(4n);
    expect(() => count(order, { resume: position })).toThrow(InputError);
  });

  test('works on FlatZinc', () => {
    const flat = parseFlatZinc(
      'var 1..3: x :: output_var; var bool: b :: output_var; constraint int_le_reif(x, 1, b); solve satisfy;',
    );
    expect(possible(flat, { given: { b: false } }).value).toEqual({ x: [2, 3], b: [false] });
    expect([...marginals(flat).value.b]).toEqual([
      [false, 2n],
      [true, 1n],
    ]);
  });

  thoroughTest('crosses to threads, from a module too, and is a flag', async () => {
    const options = { given: { size: 'small' }, without: ['room'] };
    const file = scratchFile(
      'order.mjs',
      `import { Model } from ${JSON.stringify(new URL('../../dist/index.js', import.meta.url))};
      export default new Model((m) => {
        const [size, extra] = [m.choice(['small', 'large']), m.int(0, 3)];
        m.predicate([extra], (value) => value !== 2).named('room');
        m.minimize(extra.div(2));
        return { size, extra };
      });`,
    );
    for (const problem of [order, await asyncVerbs.fromModule(file)]) {
      expect((await asyncVerbs.count(problem, { ...options, background: true })).value).toBe(4n);
      const { value } = await asyncVerbs.sample(problem, {
        ...options,
        draws: 60,
        seed: 1,
        background: true,
      });
      expect(new Set(value.map(({ size, extra }) => size + extra)).size).toBe(4);
    }
    const remote = await asyncVerbs.possible(asyncVerbs.fromModule(file), {
      given: options.given,
      background: true,
    });
    expect(remote.value).toEqual({ size: ['small'], extra: [0, 1, 3] });
    const printed = (...args) =>
      tremaux([args[0], file, '--given', '{"size":"small"}', ...args.slice(1)]).stdout;
    expect(printed('possible', '--without', 'room')).toBe('size: small\nextra: 0, 1, 2, 3\n');
    expect(printed('marginals')).toBe('size: small in 3\nextra: 0 in 1, 1 in 1, 3 in 1\ntotal: 3\n');
    expect(printed('histogram')).toBe('0: 2\n1: 1\n');
  });
});

test('a named constraint on no items can be left out', () => {
  const empty = new Model((m) => {
    m.require([]).named('days off');
    return m.int(1, 3);
  });
  expect(count(empty, { without: ['days off'] }).value).toBe(3n);
});
