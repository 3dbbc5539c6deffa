// Faults around the engine that lost answers or hung, each with its right value.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import {
  best,
  colorings,
  count,
  cycles,
  exactCover,
  explain,
  find,
  Model,
  paths,
  permutations,
  product,
  queens,
  solutions,
  subsets,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { ROOT, scratchFolder, tremaux } from '../support/command.js';
import { effort } from '../support/effort.js';
import { thoroughTest } from '../support/some-tests.js';

const upTo = (size) => [...Array(size).keys()];
const pairs = (size) => upTo(size).flatMap((v) => upTo(v).map((u) => [u, v]));

test('a short write fails, and its checkpoint loses nothing', () => {
  const folder = scratchFolder();
  const [saved, out] = ['saved.json', 'out'].map((name) => join(folder, name));
  const args = ['list', 'queens', '9', '--json', '--checkpoint', saved];
  const script = 'out=$1; shift; ulimit -f 4; exec "$@" > "$out"';
  const { status } = spawnSync('bash', [
    '-c',
    script,
    '-',
    out,
    process.execPath,
    join(ROOT, 'dist/cli/main.js'),
    ...args,
  ]);
  const lines = [
    ...readFileSync(out, 'utf8').split('\n').slice(0, -1),
    ...tremaux(args).stdout.trim().split('\n'),
  ];
  expect([status, new Set(lines).size]).toEqual([4, 352]);
});

test.each([
  [
    'a model with a predicate',
    (row) =>
      new Model(
        (m) => {
          const x = m.array(6, () => m.int(0, 5));
          m.predicate(x.slice(0, 2), (a, b) => a !== b);
          m.forbidden(x, [[5, 4, 3, 2, 1, row]]);
          return x;
        },
        { identity: 1 },
      ),
  ],
  ['pruned permutations', (last) => permutations([7, 8, 9, last], { prune: () => false, identity: 1 })],
  ['pruned subsets', (last) => subsets([7, 8, 9, last], { prune: () => false, identity: 1 })],
  ['a pruned product', (last) => product([upTo(9), [7, last]], { prune: () => false, identity: 1 })],
])('the position of %s is refused for other data', (_, make) => {
  const { position: resume } = count(make(0), { maxNodes: 5 });
  expect(() => count(make(1), { resume })).toThrow(/another search/);
  expect(count(make(0), { resume }).value).toBe(count(make(0)).value);
});

describe('find keeps its restarts', () => {
  // The first option leaves an odd clique to pair off, which cannot be done.
  const trap = exactCover({ primary: ['s', ...upTo(21)], options: [['s'], ['s', 0], ...pairs(21)] });

  test.each([trap, queens(2100, { placed: [[0, 5]] })])(
    'when resumed, on threads and in shards',
    async (problem) => {
      const maxNodes = 100_000;
      const results = [
        find(problem, { maxNodes, resume: find(problem, { maxNodes: 1 }).position }),
        await asyncVerbs.find(problem, { maxNodes, threads: 2 }),
        await asyncVerbs.find(problem, { maxNodes, shard: '1/2' }),
      ];
      expect(results.map(({ found }) => found)).toEqual([true, true, true]);
    },
  );

  test('when resumed again and again with few nodes', () => {
    let result;
    for (let run = 0; run < 100 && !result?.found; run++)
      result = find(trap, { maxNodes: 100, resume: result?.position });
    expect(result.found).toBe(true);
  });
});

test('a count of over 100,000 digits is saved and opened', async () => {
  const [problem, checkpoint] = [permutations(upTo(26_000)), join(scratchFolder(), 'saved.json')];
  const { value } = await asyncVerbs.count(problem, { checkpoint });
  expect((await asyncVerbs.count(problem, { checkpoint })).value).toBe(value);
  expect((await asyncVerbs.merge([checkpoint])).value).toBe(value);
});

describe('weights', () => {
  const weightOf = (steps) => steps.reduce((sum, { weight }) => sum + weight, 0);

  test('best agrees with the listing to the last bit', () => {
    const palettes = [
      [0.1, 0.2, 0.3, 0.7],
      [1e12, 0.25, 0.5, 0],
      [0.1],
      [-0.1],
      [1e15, 0.1, 1, 3],
      [-0.1, 0.3, 0.2, 0],
    ];
    const edge = fc.tuple(fc.nat(5), fc.nat(5), fc.nat(3));
    const rules = fc.record(
      { goal: fc.constantFrom('minimize', 'maximize'), maxLength: fc.nat(5), minLength: fc.nat(3) },
      { requiredKeys: ['goal'] },
    );
    fc.assert(
      fc.property(
        fc.array(edge, { minLength: 8, maxLength: 20 }),
        fc.constantFrom(...palettes),
        rules,
        (given, palette, options) => {
          const graph = {
            vertices: upTo(6),
            edges: given.map(([u, v, pick]) => [u, v, palette[pick % palette.length]]),
          };
          for (const problem of [
            paths(graph, { ...options, from: 0, to: [4, 5], edges: true }),
            cycles(graph, { ...options, edges: true }),
          ]) {
            const weights = [...problem].map(weightOf).sort((a, b) => a - b);
            expect(best(problem).cost).toBe(weights.at(options.goal === 'minimize' ? 0 : -1));
          }
        },
      ),
      { numRuns: effort(1500) },
    );
  });

  test('maxWeight compares whole numbers exactly, and forgives rounding in fractions', () => {
    const within = (maxWeight, ...weights) =>
      count(
        paths(
          { edges: weights.map((weight, v) => [v, v + 1, weight]) },
          { from: 0, to: weights.length, maxWeight },
        ),
      ).value;
    expect([within(2e12, 1e12, 1e12 + 1), within(2e12, 1e12, 1e12), within(1e12, 1e12, 0.75)]).toEqual([
      0n,
      1n,
      0n,
    ]);
    expect([within(0.3, 0.1, 0.2), within(0.1, 100.1, -100), within(1e12, 1e12, 0.1)]).toEqual([1n, 1n, 0n]);
  });

  test.each([0, 0.1])('the lightest path through a clique with weights of %d takes few nodes', (weight) => {
    const clique = pairs(14).flatMap(([u, v]) => [
      [u, v, weight],
      [v, u, weight],
    ]);
    const graph = { edges: [['s', 0, -1], ...clique, [13, 't', 0]] };
    expect(best(paths(graph, { from: 's', to: 't' }), { maxNodes: 100 })).toMatchObject({
      cost: weight - 1,
      complete: true,
    });
  });
});

thoroughTest('a search whose set-up outlasts its timeout still ends, however often it is made anew', () => {
  const edges = upTo(60_000).map((v) => [v, v + 1, 1 + (v % 7) / 10]);
  let result;
  for (let run = 0; run < 30 && !result?.complete; run++)
    result = best(paths({ edges }, { from: 0, to: 60_000 }), { timeout: 1, resume: result?.position });
  expect(result.value).toHaveLength(60_001);
});

thoroughTest('a listing goes on rightly from a node whose propagation had to pause', () => {
  const model = new Model((m) => {
    const starts = m.array(230, () => m.int(0, 3000));
    m.noOverlap(starts.map((start) => ({ start, duration: 2 })));
    m.branch(starts, { pick: 'input-order' });
    return starts;
  });
  let [listed, listing] = [[], undefined];
  while (listed.length === 0) {
    listing = solutions(model, { limit: 1, maxNodes: 100, resume: listing?.position });
    listed = [...listing];
  }
  expect(listed).toEqual([upTo(230).map((task) => 2 * task)]);
});

test('endless and overdeep inputs are refused, and explain takes a bigint', () => {
  function* endless() {
    for (let color = 0; ; color++) yield color;
  }
  expect(() => colorings({ a: ['b'] }, { colors: endless() })).toThrow(/colors may hold 1,000,000/);
  const nested = (depth) => new Model((m) => upTo(depth).reduce((inner) => [inner], m.int(0, 1)));
  expect(() => nested(5000)).toThrow(/nested 1,000 deep at most/);
  expect(find(nested(1000)).value.flat(Infinity)).toEqual([0]);
  expect(explain(nested(1), { maxNodes: 100n })).toMatchObject({ found: false, complete: true });
});
