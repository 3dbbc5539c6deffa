import fc from 'fast-check';
import { best, count, cycles, find, paths, profile, reachable, solutions } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { Walk } from '../../src/core/walk.js';
import { conforms, runChaotically } from '../support/conformance.js';
import { effort, IS_THOROUGH } from '../support/effort.js';
import { questionOf } from '../support/jobs.js';
import { thoroughTest } from '../support/some-tests.js';
import { naiveCycles, naivePaths, naiveReach, randomCase } from './naive.js';

const SAMPLES = {
  paths({ graph, shared, forPaths }) {
    const options = { ...shared, ...forPaths };
    return { problem: paths(graph, options), ...naivePaths(graph, options) };
  },
  cycles: ({ graph, shared }) => ({ problem: cycles(graph, shared), ...naiveCycles(graph, shared) }),
  reachable({ graph, shared: { undirected, avoid }, forPaths: { from } }) {
    return {
      problem: reachable(graph, { from, undirected, avoid }),
      expected: naiveReach(graph, { from, undirected, avoid }),
    };
  },
};

for (const [name, sample] of Object.entries(SAMPLES))
  conforms(
    name,
    fc.nat().map((seed) => sample(randomCase(seed))),
    { runs: 200 },
  );

test.each(['paths', 'cycles'])(
  '%s match a naive solver on thousands of graphs: whole, cut up, shuffled, counted and optimized',
  (name) => {
    const text = (list) => JSON.stringify(list);
    let total = 0;
    for (let seed = 0; seed < effort(12_000); seed++) {
      const { problem, expected, costOf } = SAMPLES[name](randomCase(seed, seed % 2 === 0));
      const { batches } = runChaotically(() => new Walk(problem, questionOf('list', {})), seededRandom(seed));
      const costs = expected.map(costOf).sort((a, b) => a - b);
      const got = [
        text([...problem]),
        text(batches.flatMap((batch) => batch.solutions)),
        [...solutions(problem, { seed })].length,
        Number(count(problem).value),
        best(problem).cost,
      ];
      const wanted = [
        text(expected),
        text(expected),
        expected.length,
        expected.length,
        costs.at(problem.goal === 'minimize' ? 0 : -1),
      ];
      if (text(got) !== text(wanted)) expect(got, `seed ${seed}`).toEqual(wanted);
      total += expected.length;
    }
    expect(total).toBeGreaterThan(effort(20_000));
  },
);

const range = (n) => [...Array(n).keys()];
const clique = (n, prefix = 'k') =>
  range(n).flatMap((a) =>
    range(n)
      .filter((b) => b !== a)
      .map((b) => [prefix + a, prefix + b]),
  );
const diamonds = (n, weight = () => 1) =>
  range(n).flatMap((i) => [
    [`j${i}`, `a${i}`, weight(i)],
    [`j${i}`, `b${i}`, 0],
    [`a${i}`, `j${i + 1}`, 1],
    [`b${i}`, `j${i + 1}`, 1],
  ]);
const grid = (n) =>
  range(n * n).flatMap((v) => [
    ...(v % n < n - 1 ? [[v, v + 1]] : []),
    ...(v + n < n * n ? [[v, v + n]] : []),
  ]);

describe('no hanging', () => {
  const hanging = [
    ['s', 'm'],
    ['m', 'k0'],
    ...range(50).map((i) => [`k${i}`, 'm']),
    ...clique(50),
    ['m', 't'],
  ];

  test.each([
    ['a clique that cannot reach the target', [['s', 'k0'], ...clique(50), ['s', 't']], {}, 1],
    ['a clique hanging off the only path', hanging, {}, 1],
    ['the same, undirected', hanging, { undirected: true }, 1],
    ['the same, with a length bound', hanging, { maxLength: 30 }, 1],
    [
      'diamonds with a bound one edge too short',
      [['s', 'j0'], ...diamonds(50), ['j50', 't']],
      { maxLength: 101 },
      0,
    ],
    [
      'diamonds whose shortcut is on the path',
      [['s', 'j0'], ...diamonds(50), ['j50', 'j0'], ['j0', 't']],
      { maxLength: 120 },
      1,
    ],
  ])('%s', (_, edges, options, answers) => {
    for (const seed of [undefined, 1]) {
      const listing = solutions(paths({ edges }, { from: 's', to: 't', ...options }), {
        maxNodes: 5000,
        seed,
      });
      expect([[...listing].length, listing.complete]).toEqual([answers, true]);
    }
  });

  test('the work between two answers is polynomial on random graphs', () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = seededRandom(seed);
      const n = 60;
      const graph = { vertices: range(n), edges: range(150).map(() => [random(n), random(n)]) };
      const options = { undirected: seed % 2 === 0, maxLength: seed % 3 ? 14 : undefined };
      for (const problem of [paths(graph, { from: 0, to: 1, ...options }), cycles(graph, options)]) {
        const listing = solutions(problem, { limit: 1500 });
        let [before, widestGap] = [0, 0];
        for (const _ of listing)
          [before, widestGap] = [listing.stats.nodes, Math.max(widestGap, listing.stats.nodes - before)];
        expect(Math.max(widestGap, listing.stats.nodes - before)).toBeLessThan(14 * n);
      }
    }
  });

  test('acyclic graphs are counted by dynamic programming, with any options', () => {
    const counted = (options) =>
      count(paths({ edges: diamonds(100) }, { from: 'j0', to: 'j100', ...options }), { maxNodes: 50_000 })
        .value;
    expect(counted({})).toBe(2n ** 100n);
    expect(counted({ maxLength: 200, minLength: 200 })).toBe(2n ** 100n);
    expect(counted({ through: ['a7', 'b90'] })).toBe(2n ** 98n);
    expect(counted({ maxWeight: 102 })).toBe(1n + 100n + 4950n);
  });

  test('best goes straight to the lightest path, and to the heaviest where there is no cycle', () => {
    const graph = { edges: diamonds(50, (i) => 2 ** (49 - i)) };
    expect(best(paths(graph, { from: 'j0', to: 'j50' }), { maxNodes: 500 })).toMatchObject({
      cost: 50,
      complete: true,
    });
    expect(best(paths(graph, { from: 'j0', to: 'j50', goal: 'maximize' }), { maxNodes: 500 })).toMatchObject({
      cost: 2 ** 50 + 49,
      complete: true,
    });
    const ties = best(
      paths({ edges: grid(40) }, { from: 0, to: 1599, undirected: true, weight: () => 0.1 }),
      { maxNodes: 500 },
    );
    expect([ties.complete, ties.value.length]).toEqual([true, 79]);
  });

  thoroughTest('long chains, rings and stars take linear work', () => {
    const n = 200_000;
    const chain = range(n).map((i) => [i, i + 1]);
    expect(find(paths({ edges: chain }, { from: 0, to: n, hamiltonian: true })).value).toHaveLength(n + 1);
    expect(count(reachable({ edges: chain }, { from: 0 })).value).toBe(BigInt(n + 1));
    const twoWay = (edges) =>
      edges.flatMap(([a, b]) => [
        [a, b],
        [b, a],
      ]);
    for (const [edges, undirected, total] of [
      [[...chain, [n, 0]], true, 1],
      [[...chain, [n, 0]].map(([a, b]) => [b, a]), false, 1],
      [twoWay(chain), false, n],
      [twoWay(range(n).map((i) => [0, i + 1])), false, n],
    ]) {
      expect(
        count(cycles({ vertices: range(n + 1), edges }, { undirected }), { maxNodes: 5 * n }).value,
      ).toBe(BigInt(total));
    }
  });
});

test('published counts, on threads', async () => {
  const threaded = async (problem) => (await asyncVerbs.count(problem, { threads: 2 })).value;
  // OEIS A007764, A140517, A001184 and A000522.
  expect(await threaded(paths({ edges: grid(6) }, { from: 0, to: 35, undirected: true }))).toBe(1_262_816n);
  expect(await threaded(cycles({ edges: grid(6) }, { undirected: true }))).toBe(1_222_363n);
  const [side, tours] = IS_THOROUGH ? [7, 111_712n] : [5, 104n];
  expect(
    await threaded(
      paths({ edges: grid(side) }, { from: 0, to: side * side - 1, undirected: true, hamiltonian: true }),
    ),
  ).toBe(tours);
  expect(profile(paths({ edges: clique(11) }, { from: 'k0', to: 'k10' })).value.solved).toBe(986_410);
});
