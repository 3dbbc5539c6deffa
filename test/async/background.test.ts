import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Model, paths, problem, queens, SearchError } from 'tremaux';
import { best, count, explain, find, fromModule, ranked, sample, solutions } from 'tremaux/async';
import { expect, test } from 'vitest';
import { leastDistance, MODULE } from '../long/searches.js';
import { ROOT, scratchFile, scratchFolder } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { naiveQueens, QUEENS } from '../support/queens.js';

const background = true;

/** Its one solution says on which threads it was built and searched. */
const witness = () =>
  scratchFile(
    'witness.mjs',
    `import { isMainThread } from 'node:worker_threads';
    import { backtrack } from 'tremaux';
    export default () => {
      globalThis.builds = (globalThis.builds ?? 0) + 1;
      return backtrack(() => (isMainThread ? 'here' : 'there'), { cost: () => 0 });
    };`,
  );

test('a module that is not awaited is built and searched only on the other thread', async () => {
  globalThis.builds = 0;
  const pending = fromModule(witness());
  const answers = await Promise.all([
    find(pending, { background }).then(({ value }) => value),
    best(pending, { background }).then(({ value }) => value),
    sample(pending, { background }).then(({ value }) => value[0]),
    collect(solutions(pending, { background })).then(([value]) => value),
    collect(ranked(pending, { background })).then(([{ solution }]) => solution),
  ]);
  expect([answers, globalThis.builds]).toEqual([Array(5).fill('there'), 0]);
  expect([[...(await pending)], globalThis.builds]).toEqual([['here'], 1]);
  expect((await find(await pending, { background })).value).toBe('there');
});

test('a problem that is already built is searched there, and keeps its own items', async () => {
  expect((await count(queens(12), { background })).value).toBe(QUEENS[12]);
  const [home, shop] = [{ name: 'home' }, { name: 'shop' }];
  const route = paths(new Map([[home, [shop]]]), { from: home, to: shop });
  expect((await find(route, { background })).value[1]).toBe(shop);
  expect((await sample(route, { background })).value[0][1]).toBe(shop);
  expect((await collect(ranked(route, { background })))[0].solution[1]).toBe(shop);
  const closure = problem({
    start: () => 0,
    choices: () => [],
    apply() {},
    undo() {},
    isSolution: () => true,
  });
  await expect(count(closure, { background })).rejects.toThrow(/fromModule/);
  await expect(explain(new Model((m) => m.bool()), { background })).rejects.toThrow(/fromModule/);
  await expect(count(queens(4), { background: 1 })).rejects.toThrow(/true or false/);
});

test('callbacks, signals and positions work across the threads', async () => {
  const costs = [];
  const optimum = await best(fromModule(MODULE, { n: 8 }), {
    background,
    onImprove: (_, cost) => costs.push(cost),
  });
  expect([optimum.cost, costs.at(-1)]).toEqual([leastDistance(8), leastDistance(8)]);

  const stopping = new AbortController();
  const options = { background, signal: stopping.signal, onProgress: () => stopping.abort() };
  expect(await count(fromModule(MODULE, { n: 20 }), options)).toMatchObject({ stoppedBy: 'signal' });
  expect((await count(fromModule(MODULE, { n: 20 }), options)).stats.nodes).toBe(0);

  const { position } = await count(fromModule(MODULE, { n: 9 }), { background, maxNodes: 1000 });
  expect((await count(fromModule(MODULE, { n: 9 }), { resume: position })).value).toBe(QUEENS[9]);
});

test('a listing stands just after the last solution that was read, and saves through the caller', async () => {
  const listing = solutions(fromModule(MODULE, { n: 8 }), { background });
  const found = [];
  for await (const solution of listing) if (found.push(solution) === 10) break;
  let saves = 0;
  const checkpoint = join(scratchFolder(), 'list.json');
  found.push(...(await collect(solutions(fromModule(MODULE, { n: 8 }), { resume: listing.position }))));
  expect(found).toEqual(naiveQueens(8));
  const saved = solutions(fromModule(MODULE, { n: 6 }), {
    background,
    checkpoint,
    beforeSave: () => void saves++,
  });
  expect(await collect(saved)).toHaveLength(4);
  expect([saved.complete, saved.saved, saves > 0]).toEqual([true, true, true]);
});

test('errors keep their kind', async () => {
  const failure = await count(fromModule(MODULE, { n: 8, failsAt: [7, 5, 3] }), { background }).catch(
    (error) => error,
  );
  expect(failure).toMatchObject({ constructor: SearchError, partial: { complete: false } });
  await expect(count(fromModule('nowhere.js'), { background })).rejects.toThrow(/no such file/);
  await expect(count(fromModule(MODULE), { background, limt: 1 })).rejects.toThrow(/limt/);
  const onProgress = () => JSON.parse('{');
  await expect(count(fromModule(MODULE, { n: 20 }), { background, onProgress })).rejects.toThrow(SyntaxError);
});

test('the solutions before a failure are delivered, and have positions', async () => {
  for (const options of [{ background }, {}]) {
    const listing = solutions(fromModule(MODULE, { n: 8, failsAt: [2] }), options);
    const positions = [];
    await expect(async () => {
      for await (const _ of listing) positions.push(listing.position);
    }).rejects.toThrow(/planted/);
    expect(new Set(positions.map((position) => JSON.stringify(position))).size).toBe(4 + 8);
  }
});

test('a model is explained there', async () => {
  const { value } = await explain(fromModule('examples/rota.ts', { people: 12, days: 1 }), { background });
  expect(value).toEqual(['day 1 is staffed']);
});

test('an abandoned listing does not keep the process alive', () => {
  const program = `import { fromModule, solutions } from 'tremaux/async';
    console.log((await solutions(fromModule('${MODULE}', { n: 8 }), { background: true }).next()).done);`;
  const options = { cwd: ROOT, encoding: 'utf8', timeout: 60_000 };
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', program], options)).toMatchObject({
    status: 0,
    stdout: 'false\n',
  });
});
