import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import {
  colorings,
  combinations,
  exactCover,
  Model,
  paths,
  permutations,
  problem,
  product,
  queens,
} from 'tremaux';
import { best, count, find, fromModule, solutions } from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import {
  expectRefusal,
  launchTremaux,
  scratchFile,
  scratchFolder,
  startTremaux,
  tremaux,
  until,
} from '../support/command.js';
import { collect } from '../support/conformance.js';
import { describeWithGpu } from '../support/programs.js';
import { isQueensSolution, naiveQueens, QUEENS } from '../support/queens.js';
import { leastDistance, MODULE } from './searches.js';

const fresh = () => join(scratchFolder(), 'search.json');
const read = (file) => readFileSync(file, 'utf8');
const shareIn = (file) => (existsSync(file) ? JSON.parse(read(file)).position.share : 0);

async function inInstallments(verb, subject, options) {
  const checkpoint = fresh();
  for (let runs = 1; ; runs++) {
    const result = await verb(subject, { ...options, checkpoint, threads: runs % 4 === 2 ? 2 : 1 });
    expect(result.saved).toBe(true);
    if (result.complete) return { result, runs, again: await verb(subject, { checkpoint }) };
  }
}

describe('a search resumes from its file, on any threads, and then answers at once', () => {
  test.each([
    ['the kernel', queens(16), { timeout: 20 }, QUEENS[16]],
    ['a walk', queens(9), { maxNodes: 2000 }, QUEENS[9]],
    ['a weighted sum', queens(16, { unique: true }), { timeout: 20 }, 1846955n],
  ])('count, by %s', async (_, subject, options, value) => {
    const { result, runs, again } = await inInstallments(count, subject, options);
    expect(runs).toBeGreaterThan(1);
    expect([result, again]).toMatchObject([{ value }, { value, complete: true, stats: { nodes: 0 } }]);
  });

  test('find', async () => {
    const subject = await fromModule(MODULE, { n: 14 });
    const { result, runs, again } = await inInstallments(find, subject, { maxNodes: 300 });
    expect([runs > 1, isQueensSolution(result.value, 14)]).toEqual([true, true]);
    expect(again).toMatchObject({ value: result.value, found: true, complete: true, stats: { nodes: 0 } });
  });

  test('find, where there is none', async () => {
    const { again } = await inInstallments(find, await fromModule(MODULE, { n: 3 }), { maxNodes: 2 });
    expect(again).toMatchObject({ found: false, complete: true, stats: { nodes: 0 } });
  });

  test('best', async () => {
    const { result, runs, again } = await inInstallments(best, await fromModule(MODULE, { n: 8 }), {
      maxNodes: 400,
    });
    expect([runs > 1, result.cost]).toEqual([true, leastDistance(8)]);
    expect(again).toMatchObject({
      value: result.value,
      cost: result.cost,
      complete: true,
      stats: { nodes: 0 },
    });
  });

  test('list', async () => {
    const checkpoint = fresh();
    const pages = [];
    for (const threads of [1, 2, 1, 2])
      pages.push(await collect(solutions(queens(8), { checkpoint, limit: 25, threads })));
    expect(pages.flat()).toEqual(naiveQueens(8));
    const again = solutions(queens(8), { checkpoint });
    expect(await collect(again)).toEqual([]);
    expect(again).toMatchObject({ complete: true, notes: [expect.stringContaining('already finished')] });
  });

  test('a count by formula', async () => {
    const subject = combinations([...Array(100).keys()], 50);
    const { again } = await inInstallments(count, subject, {});
    expect(again.value).toBe(100891344545564193334812497256n);
  });
});

test('a solution that is not plain data is found again, whole', async () => {
  class Guest {
    name = 'Ada';
  }
  const checkpoint = fresh();
  const subject = permutations([new Guest()]);
  await find(subject, { checkpoint });
  expect((await find(subject, { checkpoint })).value[0]).toBeInstanceOf(Guest);
});

test.each([
  ['permutations', (names) => permutations(names)],
  ['objects', (names) => product([names.map((name) => ({ guest: { name } }))])],
  ['paths', ([from, to]) => paths({ [from]: [to] }, { from, to })],
  ['colorings', ([from, to]) => colorings({ [from]: [to] }, { colors: 2 })],
  ['a cover', (names) => exactCover({ primary: names, options: [names] })],
  ['a model', (names) => new Model((m) => m.choice(names))],
])('%s with other names is another search', async (_, make) => {
  const checkpoint = fresh();
  const { value } = await find(make(['a', 'b']), { checkpoint });
  expect((await find(make(['a', 'b']), { checkpoint })).value).toEqual(value);
  await expect(find(make(['b', 'a']), { checkpoint })).rejects.toThrow(/another search/);
});

test('a listing that is left early repeats, and never skips', async () => {
  const checkpoint = fresh();
  await collect(solutions(queens(6), { checkpoint, limit: 1 }));
  for await (const _ of solutions(queens(6), { checkpoint })) break;
  expect(await collect(solutions(queens(6), { checkpoint }))).toEqual(naiveQueens(6).slice(1));
});

test("a callback's failure keeps the work before it", async () => {
  const checkpoint = fresh();
  let isBroken = true;
  const subject = problem({
    start: () => [],
    choices(path) {
      if (isBroken && path.length === 22 && path[0] === 1 && path.lastIndexOf(1) === 0)
        throw new Error('broken');
      return [0, 1];
    },
    apply: (path, bit) => path.push(bit),
    undo: (path) => path.pop(),
    isSolution: (path) => path.length === 23,
    identity: 'bits',
  });
  await expect(count(subject, { checkpoint })).rejects.toThrow('broken');
  expect(shareIn(checkpoint)).toBeGreaterThan(0);
  isBroken = false;
  expect((await count(subject, { checkpoint })).value).toBe(2n ** 23n);
});

describe('the command', () => {
  const counting = (file, n = 24) => ['count', 'queens', String(n), '--checkpoint', file];

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ])('saves on %s', async (signal, status) => {
    const file = fresh();
    const run = launchTremaux(counting(file, 20));
    await until(() => existsSync(file));
    await new Promise((resolve) => setTimeout(resolve, 300));
    run.child.kill(signal);
    const ended = await run.ended;
    expect(ended).toMatchObject({ status, stdout: `${JSON.parse(read(file)).count}\n` });
    expect(shareIn(file)).toBeGreaterThan(0);
    expect(readdirSync(dirname(file))).toEqual(['search.json']);
  });

  test.each([
    ['another size', 'count queens 13', /another search/],
    ['another verb', 'list queens 12', /another search/],
    ['another seed', 'count queens 12 --seed 1 --max-nodes 9', /another search/],
    ['another option', 'count queens 12 --unique', /another search/],
    ['a shard', 'count queens 12 --shard 1/2', /the whole search, not shard 1\/2/],
  ])('refuses the file of %s, and leaves it', (_, args, cause) => {
    const file = fresh();
    tremaux(`count queens 12 --max-nodes 500 --checkpoint ${file}`);
    const before = read(file);
    expectRefusal(`${args} --checkpoint ${file}`, cause);
    expect(read(file)).toBe(before);
  });

  test.each([
    ['cut short', (text) => text.slice(0, 100), /damaged/],
    ['with a digit changed', (text) => text.replace('"count":"14200"', '"count":"14201"'), /checksum/],
    ['from a newer version', (text) => text.replace('"format":1', '"format":2'), /newer version/],
    ['that is empty', () => '', /empty/],
    ['that is other JSON', () => '{"name":"mine"}', /not a checkpoint/],
    ['that is null', () => 'null', /not a checkpoint/],
  ])('refuses a file %s, and leaves it', (_, spoil, cause) => {
    const file = fresh();
    tremaux(counting(file, 12));
    const spoiled = spoil(read(file));
    writeFileSync(file, spoiled);
    expectRefusal(counting(file, 12), cause);
    expect(read(file)).toBe(spoiled);
  });

  test('knows a module by its text, wherever it lies', () => {
    const [file, text] = [fresh(), read(MODULE)];
    const countWith = (source) => [
      'count',
      scratchFile('mine.mjs', source),
      '--params',
      '{"n":8}',
      '--checkpoint',
      file,
    ];
    tremaux([...countWith(text), '--max-nodes', '100']);
    expectRefusal(countWith(text.replace('=== n,', '=== n && placed[7] !== 3,')), /module's text/);
    expect(tremaux(countWith(text.replaceAll('\n', '\r\n'))).stdout).toBe('92\n');
  });

  test('keeps the blank line between the boards of two runs', () => {
    const args = `list queens 6 --checkpoint ${fresh()}`;
    expect(tremaux(`${args} --limit 1`).stdout + tremaux(args).stdout).toBe(tremaux('list queens 6').stdout);
  });

  test('opens a file that an editor has laid out afresh', () => {
    const file = fresh();
    tremaux(counting(file, 12));
    writeFileSync(
      file,
      `\uFEFF${JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(read(file))).reverse()), null, 2).replaceAll('\n', '\r\n')}`,
    );
    expect(tremaux(counting(file, 12))).toMatchObject({ status: 0, stdout: '14200\n' });
  });

  test('refuses a place that cannot hold a file, before any work', () => {
    expectRefusal(counting(join(fresh(), 'below.json')), /no such folder/);
    expectRefusal(counting(scratchFolder()), /directory/);
  });

  test("refuses a live run's file, by any name, and takes a killed run's at once", async () => {
    const file = fresh();
    const run = startTremaux(counting(file));
    await until(() => existsSync(file));
    symlinkSync(file, `${file}.link`);
    for (const name of [file, `${file}.link`]) expectRefusal(counting(name), /in use by a live run/);
    run.child.kill('SIGKILL');
    await run.ended;
    expect(tremaux([...counting(file), '--timeout', '50ms']).status).toBe(3);
  });

  test('gives way to a run on another machine that has saved in its file', async () => {
    const file = fresh();
    const checkpoint = count(queens(24), { checkpoint: file, checkpointEvery: 20 });
    await until(() => existsSync(file));
    writeFileSync(file, 'theirs');
    await expect(checkpoint).rejects.toThrow(/in use by a live run elsewhere/);
    expect(read(file)).toBe('theirs');
  });

  test.runIf(existsSync('/dev/full'))('on a full disk, keeps the last good file and says so', () => {
    const file = fresh();
    tremaux([...counting(file), '--timeout', '50ms']);
    const before = read(file);
    symlinkSync('/dev/full', `${file}.${hostname()}.tmp`);
    const { status, stderr } = tremaux([...counting(file), '--timeout', '50ms']);
    expect([status, read(file)]).toEqual([4, before]);
    expect(stderr).toMatch(/could not save .* ENOSPC/);
  });

  test('goes on after a failed save, and saves when it can', async () => {
    const file = fresh();
    tremaux([...counting(file, 20), '--timeout', '10ms']);
    const [share, draft] = [shareIn(file), `${file}.${hostname()}.tmp`];
    mkdirSync(draft);
    const run = startTremaux([...counting(file, 20), '--checkpoint-every', '20ms']);
    await until(() => run.said().includes('could not save'));
    rmdirSync(draft);
    await until(() => shareIn(file) > share);
    run.child.kill('SIGTERM');
    expect(await run.ended).toMatchObject({ status: 143 });
  });

  test('a listing stopped by a signal goes on with no gap or repeat', async () => {
    const args = `list queens 12 --format columns --checkpoint ${fresh()}`;
    const run = launchTremaux(args);
    await once(run.child.stdout, 'readable');
    run.child.kill('SIGINT');
    expect((await run.ended).stdout + tremaux(args).stdout).toBe(
      tremaux('list queens 12 --format columns').stdout,
    );
  });
});

describeWithGpu('a checkpoint of the GPU', () => {
  test('is finished on the CPU', async () => {
    const checkpoint = fresh();
    const begun = await count(queens(16), { checkpoint, gpu: true, limit: 1000 });
    expect(begun.complete).toBe(false);
    expect((await count(queens(16), { checkpoint })).value).toBe(QUEENS[16]);
  });
});
