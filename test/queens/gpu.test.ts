import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { count, find, queens } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { afterAll, beforeAll, expect } from 'vitest';
import { openGpu } from '../../src/async/gpu.js';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { openSquares } from '../../src/problems/queens/board.js';
import { ColorSplit } from '../../src/problems/queens/split/color-split.js';
import { layOutDispatch } from '../../src/problems/queens/split/gpu-dispatch.js';
import { expectRefusal, ROOT, scratchFolder, startTremaux, tremaux } from '../support/command.js';
import { describeWithGpu } from '../support/programs.js';
import { QUEENS, squaresWhere, UNIQUE_QUEENS } from '../support/queens.js';
import { someTests } from '../support/some-tests.js';

const test = someTests();

const NO_BUDGET = { ms: Infinity, nodes: Infinity, solutions: Infinity };
const jobOn = (n, blocked = []) => new ColorSplit(openSquares({ n, blocked, placed: [] }));

async function totalOf(run, task) {
  let total = 0n;
  for (let { from } = task; from; ) {
    const outcome = await run({ ...task, from }, NO_BUDGET);
    total += outcome.count;
    from = outcome.reached;
  }
  return total;
}

test('the GPU is refused for what it cannot do', () => {
  expectRefusal('count permutations a b --gpu', /only counts queens/);
  expectRefusal('count queens 14 --gpu --max-nodes 5', /without maxNodes/);
  expectRefusal('find queens 8 --gpu', /is for count/);
});

test.each([21, 24, 26, 28])('any batch of n=%i starts all the threads that are asked for', (n) => {
  for (const loads of [1, 3, 11, 300, 4096]) {
    const { prefixRows, threadsPerLoad } = layOutDispatch(n, loads, { invocations: 262_144, prefixRows: 4 });
    expect(threadsPerLoad).toBe(Math.ceil(262_144 / loads));
    expect(Math.ceil(n / 2) ** prefixRows).toBeGreaterThan(threadsPerLoad);
  }
});

test('without the package or an adapter, the error says what to install', () => {
  const folder = scratchFolder();
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  const link = (name) => symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  const run = (...args) =>
    spawnSync(process.execPath, [join(folder, 'dist/cli/main.js'), 'count', 'queens', '8', ...args], {
      encoding: 'utf8',
      env: { ...process.env, VK_ICD_FILENAMES: join(folder, 'none.json') },
    });
  for (const name of ['commander', 'devalue']) link(name);
  expect(run('--gpu')).toMatchObject({
    status: 4,
    stdout: '',
    stderr: expect.stringContaining('npm install webgpu'),
  });
  expect(run('--queue', 'redis://127.0.0.1:1')).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('npm install bullmq ioredis'),
  });
  link('webgpu');
  if (process.platform === 'linux')
    expect(run('--gpu')).toMatchObject({
      status: 4,
      stdout: '',
      stderr: expect.stringMatching(/no GPU adapter.*install/),
    });
});

describeWithGpu('the shaders', () => {
  let gpu;
  beforeAll(async () => {
    gpu = await openGpu({ invocations: 256, prefixRows: 2, tableMegabytes: 1 });
  });
  afterAll(() => gpu.close());

  async function expectSameTotals(job, tasks) {
    const lane = await job.onGpu(gpu);
    const expected = tasks.map((task) => job.run(task, NO_BUDGET).count);
    for (const [index, task] of tasks.entries())
      expect(await totalOf(lane, task), JSON.stringify(task)).toBe(expected[index]);
    return expected.reduce((sum, total) => sum + total);
  }

  /** Cut at random, within row sets too. */
  function tiling(job, random, pieces) {
    const cuts = runSteps(job.divide(pieces)).map(([rowSet]) => [rowSet, random(40)]);
    return [[], ...cuts].map((from, piece) => ({ from, to: cuts[piece] ?? null }));
  }

  test.each([0, 1, 3, 6, 11, 12, 13])('give each task of n=%i the total that the CPU does', async (n) => {
    const job = jobOn(n);
    expect(await expectSameTotals(job, tiling(job, seededRandom(n), 24))).toBe(QUEENS[n]);
  });

  test.each([11, 12, 27, 28])('and of blocked boards %i wide', async (n) => {
    const random = seededRandom(n);
    const known = find(queens(n), { seed: n }).value;
    const mayBeOpen = (row, column) => n < 20 || row % 9 === 1 || (column - known[row]) % 2 === 0;
    const job = jobOn(
      n,
      squaresWhere(n, (row, column) => column !== known[row] && !(mayBeOpen(row, column) && random(n) < 7)),
    );
    expect(await expectSameTotals(job, tiling(job, random, 8))).toBeGreaterThan(0n);
  });

  test.each([21, 22])('and of a few units of n=%i', async (n) => {
    const job = jobOn(n);
    const once = { ...NO_BUDGET, solutions: 1 };
    const [rowSet, half] = job.run({ from: [1000], to: null }, once).reached;
    const from = half > 0 ? [rowSet, Math.max(0, half - 60)] : [rowSet - 1, 1900];
    expect(await expectSameTotals(job, [{ from, to: [rowSet, half] }])).toBeGreaterThan(0n);
  });

  test('a driver that ends long loops early is a failure, not a smaller count', async () => {
    const impatient = await openGpu({ invocations: 64, tableMegabytes: 1 });
    const { device } = impatient;
    const compile = device.createShaderModule.bind(device);
    Object.defineProperty(device, 'createShaderModule', {
      value: ({ code }) =>
        compile({ code: code.replace('loop {', 'for (var turn = 0; turn < 20; turn++) {') }),
    });
    const lane = await jobOn(13).onGpu(impatient);
    await expect(totalOf(lane, { from: [], to: null })).rejects.toThrow(/cut a dispatch short/);
    await impatient.close();
  });

  test('a validation error or a lost device is a failure', async () => {
    const doomed = await openGpu({ invocations: 64, tableMegabytes: 1 });
    const buffers = [];
    const lanes = [
      await jobOn(6).onGpu({ ...doomed, onBuffer: (buffer) => buffers.push(buffer) }),
      await jobOn(6).onGpu(doomed),
    ];
    buffers[1].destroy();
    await expect(totalOf(lanes[0], { from: [], to: null })).rejects.toThrow(/the GPU failed: .*destroyed/);
    doomed.device.destroy();
    await expect(totalOf(lanes[1], { from: [], to: null })).rejects.toThrow(/the GPU failed/);
    await doomed.close();
  });
});

describeWithGpu('counting on the GPU', () => {
  test('names the adapter', () => {
    const { status, stdout, stderr } = tremaux('count queens 10 --unique --gpu --stats');
    expect({ status, stdout }).toEqual({ status: 0, stdout: `${UNIQUE_QUEENS[10]}\n` });
    expect(stderr).toMatch(/ ms, on \w/);
    expect(/is software/.test(stderr)).toBe(/swiftshader|llvmpipe/.test(stderr));
  });

  test('the CPU finishes what the GPU began, and the other way round', async () => {
    const stopping = new AbortController();
    const onProgress = ({ solutions }) => solutions > 0n && stopping.abort();
    const begun = await asyncVerbs.count(queens(18), { gpu: true, signal: stopping.signal, onProgress });
    expect(begun.value).toBeGreaterThan(0n);
    if (!begun.complete) expect(count(queens(18), { resume: begun.position }).value).toBe(QUEENS[18]);
    const { position } = count(queens(12), { limit: 7000 });
    expect((await asyncVerbs.count(queens(12), { gpu: true, resume: position })).value).toBe(QUEENS[12]);
  });

  test('a failure keeps the finished work', async () => {
    const problem = queens(14);
    const breakable = {
      ...problem,
      offers: {
        count(question) {
          const offers = problem.offers.count(question);
          const job = offers[0].open();
          const open = job.onGpu.bind(job);
          job.onGpu = async (gpu) => {
            const lane = await open(gpu);
            let slices = 0;
            return (task, budget) => {
              if (++slices === 6) gpu.device.destroy();
              return lane(task, { ...budget, ms: 0 });
            };
          };
          return offers;
        },
      },
    };
    const { message, partial } = await asyncVerbs.count(breakable, { gpu: true }).catch((error) => error);
    expect([message, partial.complete, partial.stats.nodes > 0]).toEqual([
      expect.stringMatching(/the GPU failed/),
      false,
      true,
    ]);
    expect(count(problem, { resume: partial.position }).value).toBe(QUEENS[14]);
  });

  test('a timeout and a signal end it cleanly', async () => {
    expect(tremaux('count queens 26 --gpu --timeout 1500ms').status).toBe(3);
    const { child, ended } = startTremaux('count queens 25 --gpu');
    setTimeout(() => child.kill('SIGINT'), 2500);
    expect((await ended).status).toBe(130);
  });
});
