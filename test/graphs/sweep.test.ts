// Counting by frontier, and the draws and rankings of routes.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { colorings, count, cycles, estimate, paths, ranked, sample } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { parseGraph } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../src/core/job.js';
import { seededRandom, shuffle } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { SweepJob } from '../../src/sweep/job.js';
import { runNextGroup } from '../../src/sweep/stage.js';
import { Stepper } from '../../src/sweep/stepper.js';
import { Workspace } from '../../src/sweep/workspace.js';
import { conforms, runChaotically } from '../support/conformance.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';
import { effort } from '../support/effort.js';
import { jobOf, questionOf, sweepsOf, TotalingLedger } from '../support/jobs.js';
import { thoroughTest } from '../support/some-tests.js';
import { expectUniform } from '../support/uniform.js';
import { naiveCycles, naivePaths, randomCase } from './naive.js';

const range = (n) => [...Array(n).keys()];
const gridEdges = (n, rows = n) =>
  range(n * rows).flatMap((v) => [
    ...(v % n < n - 1 ? [[v, v + 1]] : []),
    ...(v + n < n * rows ? [[v, v + n]] : []),
  ]);
const across = (n, options = {}) =>
  paths({ edges: gridEdges(n) }, { from: 0, to: n * n - 1, undirected: true, ...options });
const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const schemeOf = (problem, options = {}) => jobOf(problem, questionOf('count', options)).scheme;

/** OEIS A007764, by the number of vertices on a side. */
const GRID_PATHS = {
  3: 12n,
  5: 8512n,
  6: 1262816n,
  7: 575780564n,
  8: 789360053252n,
  10: 41044208702632496804n,
  11: 1568758030464750013214100n,
  12: 182413291514248049241470885236n,
};

const withRequired = ({ graph, shared, forPaths: { through, hamiltonian, from } }) => [
  graph,
  { ...shared, through: through ?? (hamiltonian ? undefined : [from]), hamiltonian },
];

// The order of these is their own, so only the set is the naive solver's.
conforms(
  'cycles through some vertices',
  fc.nat().map((seed) => {
    const [graph, options] = withRequired(randomCase(seed));
    const [problem, naive] = [cycles(graph, options), naiveCycles(graph, options)];
    const texts = (list) => list.map((cycle) => JSON.stringify(cycle)).sort();
    expect(texts([...problem])).toEqual(texts(naive.expected));
    return { ...naive, problem, expected: [...problem] };
  }),
  { runs: 200 },
);

test('a sweep matches a naive solver on thousands of graphs, under every option', () => {
  let swept = 0;
  for (let seed = 0; seed < effort(6000); seed++) {
    const given = randomCase(seed, seed % 3 === 0);
    const { graph, shared, forPaths } = given;
    // Every arc both ways makes a directed graph count as an undirected one.
    if (seed % 7 === 0) graph.edges.push(...graph.edges.slice(0, 9).map(([a, b, weight]) => [b, a, weight]));
    const options = { ...shared, ...forPaths };
    for (const [problem, { expected }] of [
      [paths(graph, options), naivePaths(graph, options)],
      [cycles(graph, shared), naiveCycles(graph, shared)],
      [cycles(...withRequired(given)), naiveCycles(...withRequired(given))],
    ]) {
      for (const makeJob of sweepsOf(problem)) {
        const job = makeJob();
        expect(runChaotically(() => job, seededRandom(seed)).count, `seed ${seed}`).toBe(
          BigInt(expected.length),
        );
        swept++;
      }
    }
  }
  expect(swept).toBeGreaterThan(effort(6000));
});

/** Large enough to be swept, and small enough to be listed. */
function middling(seed) {
  const random = seededRandom(seed);
  const edges = gridEdges(4, 6).flatMap(([a, b]) =>
    random(12) === 0
      ? []
      : random(15) === 0
        ? [
            [a, b],
            [a, b],
          ]
        : [[a, b]],
  );
  const undirected = seed % 3 === 0;
  if (!undirected) edges.push(...edges.flatMap(([a, b]) => (seed % 3 === 1 || random(8) ? [[b, a]] : [])));
  const options = {
    undirected,
    edges: seed % 4 === 0,
    ...[{}, { minLength: 12 }, { maxLength: 16 }, { through: [9] }, {}][seed % 5],
  };
  const graph = { vertices: range(24), edges };
  return seed % 2 ? cycles(graph, options) : paths(graph, { from: 0, to: [23, 20], ...options });
}

thoroughTest('draws from a sweep are solutions, and uniform', () => {
  const swept = range(effort(60))
    .map(middling)
    .filter((problem) => schemeOf(problem).includes('sweep'));
  const small = colorings({ edges: gridEdges(3, 6) }, { colors: 3 });
  expect([swept.length > effort(20), schemeOf(small)]).toEqual([true, 'colorings/sweep/1']);
  for (const [seed, problem] of [...swept.slice(0, effort(20)), small].entries()) {
    const all = [...problem];
    expect(count(problem).value).toBe(BigInt(all.length));
    expectUniform(sample(problem, { seed, draws: Math.min(3 * all.length, 60_000) }).value, all);
  }
});

describe('grids', () => {
  test.each(Object.entries(GRID_PATHS))('the paths across %s by the same', (n, wanted) => {
    expect(count(across(Number(n)))).toMatchObject({ value: wanted, complete: true });
  });

  test('cycles (OEIS A140517), tours (A003763) and 3-colorings (A078099)', () => {
    const graph = { edges: gridEdges(8) };
    expect(count(cycles(graph, { undirected: true })).value).toBe(603841648931n);
    expect(count(cycles(graph, { undirected: true, hamiltonian: true })).value).toBe(4638576n);
    expect(count(colorings({ edges: gridEdges(6) }, { colors: 3 })).value).toBe(3n * 33865632n);
  });

  test('colorings of a long cycle follow its chromatic polynomial, with any number of colors', () => {
    const edges = range(300).map((v) => [v, (v + 1) % 300]);
    for (const colors of [3, 1_000_000])
      expect(count(colorings({ edges }, { colors })).value).toBe(
        BigInt(colors - 1) ** 300n + BigInt(colors - 1),
      );
  });

  test("the input's order makes little difference", () => {
    const names = shuffle(range(100), seededRandom(1));
    const edges = shuffle(gridEdges(10), seededRandom(2)).map((edge) => edge.map((v) => names[v]));
    const { value, stats } = count(paths({ edges }, { from: names[0], to: names[99], undirected: true }));
    expect([value, stats.nodes < 1.5 * count(across(10)).stats.nodes]).toEqual([GRID_PATHS[10], true]);
  });

  thoroughTest('a clique with a short length bound is walked, and so is a count with a small limit', () => {
    const edges = range(40).flatMap((a) => range(a).map((b) => [a, b]));
    expect(schemeOf(paths({ edges }, { from: 0, to: 1, undirected: true, maxLength: 4 }))).toBe('paths/1');
    expect(count(across(30), { limit: 5 })).toMatchObject({ value: 5n, stoppedBy: 'limit' });
    expect(count(across(16), { limit: 10n ** 12n })).toMatchObject({ value: 10n ** 12n, stoppedBy: 'limit' });
  });
});

describe('limits', () => {
  thoroughTest('too little memory costs time, and never exactness, however the parts are shared out', () => {
    const problem = across(10);
    const { scheme, lazyPlan } = sweepsOf(problem)[0]();
    const job = new SweepJob(scheme, lazyPlan, { ...questionOf('count'), memoMegabytes: 0.7 });
    const ledger = new TotalingLedger([EVERYTHING], 0);
    const random = seededRandom(1);
    const notes = new Set();
    let [cuts, position] = [0, undefined];
    while (ledger.open.length > 0) {
      let entry = ledger.open[random(ledger.open.length)];
      if (entry.cut && ++cuts % 2) entry = ledger.split(entry);
      const outcome = job.run(overTheWire(entry.task), {
        ms: Infinity,
        nodes: Infinity,
        solutions: Infinity,
      });
      ledger.retire(entry, outcome);
      notes.add(outcome.note);
      if (cuts === 4) position ??= { tasks: ledger.remaining(), count: String(ledger.count) };
    }
    expect([ledger.count, [...notes]]).toEqual([
      GRID_PATHS[10],
      [undefined, expect.stringMatching(/memoMegabytes/)],
    ]);
    const resume = { ...count(problem, { timeout: 0 }).position, scheme, ...position };
    expect(count(problem, { resume }).value).toBe(GRID_PATHS[10]);
  });

  test.each([2, 5])('%i shards add up, and none has it all', async (shards) => {
    const parts = await Promise.all(
      range(shards).map((place) => asyncVerbs.count(across(8), { shard: `${place + 1}/${shards}` })),
    );
    expect(parts.reduce((sum, { value }) => sum + value, 0n)).toBe(GRID_PATHS[8]);
    expect(parts.map(({ value }) => value)).not.toContain(GRID_PATHS[8]);
  });

  test.each([
    ['a fresh problem each time', 7, () => across(7), { maxNodes: 10_000 }],
    ['one node at a time', 3, () => across(3), { maxNodes: 1 }],
    [
      'the same problem',
      10,
      (
        (problem) => () =>
          problem
      )(across(10)),
      { maxNodes: 20_000 },
    ],
  ])('resuming again and again ends, with %s', (_, n, make, limits) => {
    let result = count(make(), { timeout: 0 });
    const start = { ...result.position, scheme: 'paths/sweep/1' };
    for (let runs = 0, last = 0n; !result.complete; last = result.value) {
      result = count(make(), { ...limits, resume: overTheWire(runs++ === 0 ? start : result.position) });
      expect([result.value >= last, result.stats.nodes <= limits.maxNodes, runs < 20_000]).toEqual([
        true,
        true,
        true,
      ]);
    }
    expect(result.value).toBe(GRID_PATHS[n]);
  });

  test.each([30_000, 600_000])(
    'searches that resume at once after %i nodes are all exact',
    async (maxNodes) => {
      const problem = across(11);
      const { position } = count(problem, { maxNodes });
      const results = await Promise.all(range(3).map(() => asyncVerbs.count(problem, { resume: position })));
      expect(results.map(({ value }) => value)).toEqual(range(3).map(() => GRID_PATHS[11]));
    },
  );

  test('a draw that has too little memory or time says so, and returns nothing', () => {
    expect(sample(across(14), { memoMegabytes: 1 })).toMatchObject({
      value: [],
      complete: false,
      stoppedBy: 'memory',
      notes: [expect.stringMatching(/memoMegabytes/)],
    });
    expect(sample(across(14), { maxNodes: 100_000 })).toMatchObject({
      value: [],
      stoppedBy: 'maxNodes',
      notes: [expect.stringMatching(/nothing was drawn/)],
    });
  });

  test('estimate describes the sweep, and blames no key', () => {
    const { value, notes } = estimate(across(14), { probes: 20 });
    // How far the trial sweep gets depends on the clock, so the nodes are checked on a job that has not run.
    const { nodes } = runSteps(jobOf(across(14), questionOf('count')).guess(seededRandom(1)));
    expect(nodes / 70e6).toBeGreaterThan(0.2);
    expect(nodes / 70e6).toBeLessThan(5);
    expect(value.solutions.mean).toBeGreaterThan(1e25);
    expect(notes.join()).not.toMatch(/key/);
  });

  thoroughTest('a walk that has all but stopped gaining shows no time left', async () => {
    // A limit on weights that are not whole cannot be swept.
    const edges = gridEdges(9).map(([from, to]) => [from, to, Math.sqrt(from + 2)]);
    const problem = paths({ edges }, { from: 0, to: 80, undirected: true, maxWeight: 1e6 });
    const reports = [];
    await asyncVerbs.count(problem, {
      timeout: 1500,
      onProgress: (progress) => reports.push(progress),
    });
    expect(reports.at(-1).remainingMs).toBeNull();
  });
});

describe('threads', () => {
  test.each([
    { threads: 2 },
    { threads: 5 },
    { threads: 'auto' },
    { threads: 3, background: true },
    { threads: 2, maxNodes: 1e9 },
  ])('%o share one sweep, and repeat none of its work', async (options) => {
    const { value, stats } = await asyncVerbs.count(across(12), options);
    expect(value).toBe(GRID_PATHS[12]);
    // Split in halves, it would take nearly twice the nodes.
    expect(stats.nodes / count(across(12)).stats.nodes).toBeCloseTo(1, 1);
  });

  test('a sweep waits for a helper that is slow with its group, and splits if the helper fails', () => {
    const { scheme, lazyPlan } = sweepsOf(across(12))[0]();
    const job = new SweepJob(scheme, lazyPlan, questionOf('count'));
    const stepper = new Stepper(new Workspace(lazyPlan()));
    let [claimed, stages] = [undefined, 0];
    job.takeHelpers({
      count: 1,
      *share(_role, _plan, work, most) {
        if (most <= 0) return;
        stepper.nodeLimit = stepper.nodes;
        claimed = runNextGroup(stepper, structuredClone(work));
        yield claimed.next();
      },
    });
    const ledger = new TotalingLedger([EVERYTHING], 0);
    const notes = new Set();
    while (ledger.open.length > 0) {
      const outcome = job.run(ledger.open[0].task, { ms: 30, nodes: Infinity, solutions: Infinity });
      ledger.retire(ledger.open[0], outcome);
      notes.add(outcome.note);
      stepper.nodeLimit = Infinity;
      if (claimed && ++stages === 5) expect(() => claimed.throw(new Error('lost'))).toThrow('lost');
      else if (claimed) runSteps(claimed);
      claimed = undefined;
    }
    expect([ledger.count, notes.size]).toEqual([GRID_PATHS[12], 2]);
  });

  test('a sweep that is stopped midway goes on, with threads or without', async () => {
    const problem = across(12);
    let result = await asyncVerbs.count(problem, { maxNodes: 500_000 });
    for (let run = 0; !result.complete; run++)
      result = await asyncVerbs.count(problem, {
        threads: 1 + (run % 3),
        timeout: 90,
        resume: result.position,
      });
    expect(result.value).toBe(GRID_PATHS[12]);
  });
});

describe('ranking', () => {
  const random = seededRandom(5);
  const edges = gridEdges(25).map((edge) => [...edge, 0.1 * (1 + random(9))]);

  test.each([
    ['paths', paths({ edges }, { from: 0, to: 624, undirected: true })],
    ['paths of limited length', paths({ edges }, { from: 0, to: 312, undirected: true, maxLength: 26 })],
    ['cycles', cycles({ edges }, { undirected: true, minLength: 3 })],
    ['cycles through a vertex', cycles({ edges }, { undirected: true, through: [312] })],
  ])('the cheapest %s of a large grid come in order, with little work', (_, problem) => {
    const found = [...ranked(problem, { limit: 200, maxNodes: 1_000_000 })];
    const costs = found.map(({ cost }) => cost);
    expect(costs).toEqual(costs.toSorted((a, b) => a - b));
    expect(new Set(found.map(({ solution }) => String(solution))).size).toBe(200);
  });

  test('with fractions, the costs are exactly those of the listing', () => {
    const small = gridEdges(4).map((edge) => [...edge, 0.1 * (1 + random(3))]);
    const [graph, options] = [
      { vertices: range(16), edges: small },
      { from: 0, to: [15], undirected: true },
    ];
    const { expected, costOf } = naivePaths(graph, options);
    expect([...ranked(paths(graph, options))].map(({ cost }) => cost)).toEqual(
      expected.map(costOf).sort((a, b) => a - b),
    );
  });

  test('cycles through one vertex cost nothing for those elsewhere', () => {
    const clique = range(30).flatMap((a) => range(30).flatMap((b) => (a === b ? [] : [[a, b]])));
    const problem = cycles({ edges: [...clique, [7, 'file'], ['file', 7]] }, { through: ['file'] });
    expect(count(problem, { maxNodes: 1000 })).toMatchObject({ value: 1n, complete: true });
    expect([...problem]).toEqual([[7, 'file']]);
  });
});

describeWithCorpus('public networks', () => {
  const read = (name) => parseGraph(readFileSync(corpusPath('networks', name), 'utf8'));

  test.each([
    ['contiguous-usa.txt', 'CA', 'ME', {}, 587218421488n, 41877193972n],
    ['contiguous-usa.txt', 'CA', 'ME', { maxLength: 17 }, 1369534n],
    ['contiguous-usa.txt', 'CA', 'ME', { hamiltonian: true }, 924876n],
    ['Cogentco.graphml', '180', '182', {}, 888398856n, 148028528n],
    ['Cogentco.graphml', '180', '182', { maxLength: 42 }, 110200n],
    ['UsCarrier.graphml', '147', '40', {}, 1026156n, 118391n],
    ['Colt.gml', '95', '59', {}, 30600n, 2440n],
  ])('%s from %s to %s, %o', async (name, from, to, options, routes, rounds) => {
    expect(count(paths(await read(name), { from, to, undirected: true, ...options })).value).toBe(routes);
    if (rounds) expect(count(cycles(await read(name), { undirected: true })).value).toBe(rounds);
  });

  test('the map of the United States in four colors', async () => {
    expect(count(colorings(await read('contiguous-usa.txt'), { colors: 4 })).value).toBe(25623183458304n);
  });
});
