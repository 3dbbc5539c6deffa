// Every verb on every problem, in the library, in tremaux/async and in the command. Each works, or refuses with the reason.
import { join } from 'node:path';
import * as tremaux from 'tremaux';
import * as tremauxAsync from 'tremaux/async';
import { parseFlatZinc } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { expectRefusal, launchTremaux, scratchFile, scratchFolder } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { someOf } from '../support/effort.js';

const { colorings, combinations, cycles, exactCover, fromModule, InputError, paths, permutations } = tremaux;
const { product, queens, reachable, subsets, sudoku, tours } = tremaux;
const [library, awaited] = [{ ...tremaux }, { ...tremauxAsync }];

const EDGES = [
  ['a', 'b', 1],
  ['a', 'c', 4],
  ['b', 'c', 1],
  ['b', 'd', 5],
  ['c', 'd', 1],
];
const GRAPH = { edges: EDGES, directed: false };
const FILES = {
  GRAPH: EDGES.map((edge) => edge.join(' ')).join('\n'),
  COVER: 'x y\nx |1\ny |1\nx y |3',
  STOPS: 'name,x,y\ndepot,0,0\na,0,3\nb,4,3\nc,4,0',
  FLAT: 'var 2..5: x :: output_var; constraint int_ne(x, 3); solve minimize x;',
};
const OPTIONS = [
  [['x'], 1],
  [['y'], 1],
  [['x', 'y'], 3],
].map(([items, cost]) => ({ items, cost, data: items }));
const PUZZLE = '12..34..........';

/** How to make it, its command, and its count and least cost, worked out by hand or published. */
const PROBLEMS = {
  queens: [() => queens(6), 'queens 6', 4],
  paths: [() => paths(GRAPH, { from: 'a', to: 'd' }), 'paths GRAPH --undirected --from a --to d', 4, 3],
  cycles: [() => cycles(GRAPH), 'cycles GRAPH --undirected', 3, 6],
  reachable: [() => reachable(GRAPH, { from: 'a' }), 'reachable GRAPH --undirected --from a', 4],
  permutations: [() => permutations('abc'), 'permutations a b c', 6],
  combinations: [() => combinations('abcd', 2), 'combinations a b c d -k 2', 6],
  subsets: [() => subsets('abc'), 'subsets a b c', 8],
  product: [() => product(['ab', 'xyz']), 'product a,b x,y,z', 6],
  cover: [() => exactCover({ primary: ['x', 'y'], options: OPTIONS }), 'cover COVER', 2, 2],
  sudoku: [() => sudoku(PUZZLE), `sudoku ${PUZZLE}`, 12],
  colorings: [() => colorings(GRAPH, { colors: 4 }), 'colorings GRAPH --colors 4', 48, 3],
  tours: [
    () =>
      tours({
        points: [
          [0, 0],
          [0, 3],
          [4, 3],
          [4, 0],
        ],
      }),
    'tours STOPS',
    6,
    14,
  ],
  model: [() => fromModule('test/surface/dice.js'), 'test/surface/dice.js', 6, 6],
  flatzinc: [() => parseFlatZinc(FILES.FLAT), 'flatzinc FLAT', 3, 2],
  function: [() => fromModule('test/surface/coins.js'), 'test/surface/coins.js', 4, 2],
  module: [
    () => fromModule('test/long/row-queens.js', { n: 6 }),
    'test/long/row-queens.js --params {"n":6}',
    4,
    12,
  ],
};

/** Their solutions differ in shape, and so have no marginals. */
const UNEVEN = ['subsets', 'function'];

const freshFile = () => join(scratchFolder(), 'file');

describe.each(someOf(Object.keys(PROBLEMS)))('%s', (name) => {
  const [make, typed, total, cost] = PROBLEMS[name];

  async function expectAnswers(verbs, optionsOf) {
    const problem = await make();
    const all = [...problem];
    const listed = await collect(verbs.solutions(problem, optionsOf()));
    expect([all.length, listed.length, listed]).toEqual([total, total, expect.arrayContaining(all)]);
    expect(await verbs.count(problem, optionsOf())).toMatchObject({ value: BigInt(total), complete: true });
    expect(all).toContainEqual((await verbs.find(problem, optionsOf())).value);
    const optimizing = (async () => verbs.best(problem, optionsOf()))();
    if (cost === undefined) await expect(optimizing).rejects.toThrow(/no cost/);
    else expect(await optimizing).toMatchObject({ cost, complete: true });
  }

  test.each([
    ['the library', library],
    ['tremaux/async', awaited],
  ])('in %s', async (_, verbs) => {
    const problem = await make();
    for (const options of [{}, { seed: 5 }, { limit: 1000, maxNodes: 1e6, timeout: 1e6 }]) {
      await expectAnswers(verbs, () => options);
      const traced = await collect(verbs.trace(problem, options));
      expect(traced.filter(({ type }) => type === 'solution')).toHaveLength(total);
      expect((await verbs.profile(problem, options)).value.solved).toBe(total);
    }
    const all = [...problem];
    const drawn = await verbs.sample(problem, { draws: 4 });
    expect([drawn.value.length, all]).toEqual([4, expect.arrayContaining(drawn.value)]);
    expect((await verbs.sample(problem, { draws: 4, seed: drawn.seed })).value).toEqual(drawn.value);
    if (cost !== undefined) {
      const ranking = await collect(verbs.ranked(problem));
      expect([ranking.length, ranking[0].cost]).toEqual([total, cost]);
    }
    for (const option of ['resume', 'checkpoint', 'shard', 'queue']) {
      await expect((async () => verbs.sample(problem, { [option]: 'x' }))()).rejects.toThrow(
        `sample takes no ${option}`,
      );
      await expect((async () => collect(verbs.ranked(problem, { [option]: 'x' })))()).rejects.toThrow(
        `ranked takes no ${option}`,
      );
    }
    expect((await verbs.estimate(problem, { seed: 5 })).value).toMatchObject({
      exact: true,
      solutions: { mean: total },
    });
    for (const [options, stoppedBy] of [
      [{ limit: 1 }, 'limit'],
      [{ timeout: 0 }, 'timeout'],
      [{ maxNodes: 0 }, 'maxNodes'],
    ]) {
      const streams = [verbs.solutions(problem, options), verbs.trace(problem, options)];
      await Promise.all(streams.map(collect));
      for (const result of [
        ...streams,
        await verbs.count(problem, options),
        await verbs.profile(problem, options),
      ])
        expect(result).toMatchObject({ complete: false, stoppedBy });
    }
  });

  test.each([
    ['the library', library],
    ['tremaux/async', awaited],
  ])('questions, and options that only some problems have, in %s', async (_, verbs) => {
    const problem = await make();
    const ask = async (verb, options) => verbs[verb](problem, options);
    const isModel = ['model', 'flatzinc'].includes(name);
    if (UNEVEN.includes(name)) await expect(ask('marginals')).rejects.toThrow(/shape/);
    else expect(await ask('marginals')).toMatchObject({ total: BigInt(total), complete: true });
    if (cost === undefined) await expect(ask('histogram')).rejects.toThrow(/no cost/);
    else {
      const counts = [...(await ask('histogram')).value];
      expect([counts[0][0], counts.reduce((sum, [, count]) => sum + count, 0n)]).toEqual([
        cost,
        BigInt(total),
      ]);
      for (const options of [{ gap: 0 }, { target: cost }, { memoMegabytes: 0 }])
        expect((await ask('best', options)).cost).toBe(cost);
    }
    expect((await ask('count', { memoMegabytes: 0 })).value).toBe(BigInt(total));
    const { value } = await ask('find');
    if (isModel) {
      expect((await ask('possible')).found).toBe(true);
      expect((await ask('count', { given: value })).value).toBe(1n);
    } else
      for (const asking of [['possible'], ['count', { given: value }], ['count', { without: ['a rule'] }]])
        await expect(ask(...asking)).rejects.toThrow(/model/i);
    if (isModel || name === 'tours') expect((await ask('find', { hint: value })).value).toEqual(value);
    else await expect(ask('find', { hint: value })).rejects.toThrow(/hint/);
  });

  test('on threads, in the background, with checkpoints, and in shards', async () => {
    await expectAnswers(awaited, () => ({ background: true }));
    await expectAnswers(awaited, () => ({ threads: 2, seed: 5, checkpoint: freshFile() }));
    await expectAnswers(awaited, () => ({ checkpoint: freshFile(), shard: '1/1' }));
    const problem = await make();
    const files = [freshFile(), freshFile()];
    for (const [place, checkpoint] of files.entries())
      for (const stop of [{ maxNodes: 1 }, {}])
        await awaited.count(problem, { ...stop, checkpoint, shard: `${place + 1}/2` });
    expect((await awaited.merge(files)).value).toBe(BigInt(total));
  });

  test('in the command', async () => {
    const args = typed.replace(/GRAPH|COVER|STOPS|FLAT/, (file) => scratchFile('input.txt', FILES[file]));
    const run = (verb, flags = '') => launchTremaux(`${verb} ${args} ${flags}`.trim()).ended;
    const everything = () =>
      `--json --seed 5 --limit 1000 --threads 2 --shard 1/1 --checkpoint ${freshFile()}`;
    const answered = async (verb, flags) => {
      const { status, stdout, stderr } = await run(verb, flags);
      expect(status, stderr).toBe(0);
      return stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    };
    const refused = (cause) => ({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
    const [
      [counted],
      listed,
      [found],
      [estimated],
      [profiled],
      traced,
      optimized,
      viewed,
      checked,
      explained,
    ] = await Promise.all([
      ...['count', 'list', 'find'].map((verb) => answered(verb, everything())),
      ...['estimate', 'profile', 'trace'].map((verb) => answered(verb, '--json --seed 5')),
      run('best', everything()),
      ...['view', 'check', 'explain'].map((verb) => run(verb)),
    ]);
    const solved = traced.filter(({ type }) => type === 'solution').map(({ solution }) => solution);
    expect([
      Number(counted.value),
      listed.length,
      estimated.value.solutions.mean,
      profiled.value.solved,
    ]).toEqual(Array(4).fill(total));
    expect(solved).toEqual(listed);
    expect(listed).toContainEqual(found.value);
    expect(optimized).toMatchObject(
      cost ? { stdout: expect.stringContaining(`"cost":${cost},`) } : refused(/no cost/),
    );
    const [drawn, ranking] = await Promise.all([
      answered('sample', '--json --draws 3'),
      run('ranked', '--json --limit 2'),
    ]);
    expect([drawn.length, listed]).toEqual([3, expect.arrayContaining(drawn)]);
    expect(ranking).toMatchObject(
      cost
        ? { status: 0, stdout: expect.stringMatching(`^{"solution":.*"cost":${cost}}\n.*\n$`) }
        : refused(/no cost/),
    );
    expect(viewed).toMatchObject({ status: 0, stdout: expect.stringMatching(/^<!doctype/) });
    expect(checked).toMatchObject(
      ['module', 'function'].includes(name) ? { status: 0 } : refused(/problem\(|your own/),
    );
    expect(explained).toMatchObject(name === 'model' ? { status: 1 } : refused(/Model/));
  });
});

describe.each(['estimate', 'profile', 'trace', 'view'])('%s', (verb) => {
  test.each([
    ['checkpoint', 'file.json'],
    ['shard', '1/2'],
    ...(verb === 'estimate' ? [['limit', 1]] : [['threads', 2]]),
  ])('refuses %s by name', async (option, value) => {
    expectRefusal(
      `${verb} queens 4 --${option} ${value}`,
      new RegExp(`${verb} .*--${option}.* count, list, find`),
    );
    for (const verbs of verb === 'view' ? [] : [library, awaited]) {
      const using = async () =>
        collect(
          [await verbs[verb](queens(4), { [option]: value })].flatMap((result) => result.next?.() ?? []),
        );
      await expect(using()).rejects.toSatisfy(
        (error) => error instanceof InputError && error.message.includes(option),
      );
    }
  });
});
