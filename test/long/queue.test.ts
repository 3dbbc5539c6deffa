import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Queue, QueueEvents } from 'bullmq';
import { stringify as pack, parse } from 'devalue';
import { paths, queens } from 'tremaux';
import { best, count, find, fromModule, serve } from 'tremaux/async';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../../scripts/free-port.js';
import { expectRefusal, launchTremaux, scratchFile, scratchFolder, until } from '../support/command.js';
import { describeWithGpu } from '../support/programs.js';
import { isQueensSolution, QUEENS } from '../support/queens.js';
import { describeWithRedis, startRedis, startWorker } from '../support/redis.js';
import { someTests, thoroughTest } from '../support/some-tests.js';
import { leastDistance, MODULE, moduleWith } from './searches.js';

const test = someTests();

const everlastingKeys = async ({ client }) => {
  const keys = await client.keys('*');
  const lives = await Promise.all(keys.map((key) => client.pttl(key)));
  return keys.filter((_, place) => lives[place] === -1);
};

thoroughTest('an unreachable Redis is a failure that names it', async () => {
  const silent = createServer().listen(await freePort(), '127.0.0.1');
  onTestFinished(() => void silent.close());
  await until(() => silent.listening);
  const runs = [await freePort(), silent.address().port].flatMap((port) =>
    ['count queens 8', 'worker'].map(
      (args) => launchTremaux(`${args} --queue redis://:hunter2@127.0.0.1:${port}`).ended,
    ),
  );
  for (const { status, stderr } of await Promise.all(runs)) {
    expect([status, stderr.includes('hunter2')]).toEqual([4, false]);
    expect(stderr).toMatch(/^tremaux: cannot use Redis at redis:\/\/127.0.0.1:\d+: .+\n$/);
  }
});

test('bad uses of a queue are refused', () => {
  expectRefusal('count queens 8 --queue localhost', /must be a URL/);
  expectRefusal('list queens 8 --queue redis://127.0.0.1:1', /is for count, find and best/);
  expectRefusal('count queens 8 --queue redis://:a%zz@127.0.0.1:1', /percent-encoded/);
  expectRefusal('worker redis://:hunter2@127.0.0.1:1 --queue redis://127.0.0.1:1', 'redis://***@127');
  expectRefusal('worker', /TREMAUX_QUEUE/);
});

describeWithRedis('a queue', () => {
  test('serves count, find and best side by side, and leaves no keys for good', async () => {
    const redis = await startRedis();
    const queue = redis.url;
    await Promise.all([startWorker(queue, MODULE), startWorker(queue, MODULE)]);
    const workers = new Set();
    const [home, shop] = [{ name: 'home' }, { name: 'shop' }];
    const results = await Promise.all([
      count(queens(17), { queue, onProgress: (progress) => workers.add(progress.workers) }),
      count(queens(17), { queue }),
      count(queens(16), { queue }),
      count(fromModule(MODULE, { n: 9 }), { queue }),
      best(fromModule(MODULE, { n: 8 }), { queue }),
      find(queens(3), { queue }),
      find(queens(24), { queue, seed: 1 }),
      find(paths(new Map([[home, [shop]]]), { from: home, to: shop }), { queue }),
      count(queens(22), { queue, timeout: 1000 }),
    ]);
    expect(results.slice(0, 4).map(({ value }) => value)).toEqual([17, 17, 16, 9].map((n) => QUEENS[n]));
    expect(results.slice(4, 6)).toMatchObject([{ cost: leastDistance(8) }, { found: false, complete: true }]);
    expect(isQueensSolution(results[6].value, 24)).toBe(true);
    expect(results[7].value[1]).toBe(shop);
    expect(results[8].stoppedBy).toBe('timeout');
    expect(workers).toContain(2);
    await until(async () => (await everlastingKeys(redis)).length === 0);
  });

  test('says that it has no workers, waits for one, and shows no password', async () => {
    const password = 'open sesame/42';
    const redis = await startRedis({ password });
    const file = join(scratchFolder(), 'search.json');
    const run = launchTremaux(`count queens 14 --json --checkpoint ${file}`, { TREMAUX_QUEUE: redis.url });
    await until(() => run.said().includes('no worker'));
    const worker = await startWorker(redis.url);
    const { stdout, stderr } = await run.ended;
    expect(JSON.parse(stdout).value).toBe('365596');
    const refused = await launchTremaux(`count queens 8 --queue ${redis.url.replace('42', '43')}`).ended;
    expect(refused).toMatchObject({ status: 4, stderr: expect.stringContaining('WRONGPASS') });
    expect([stdout, stderr, worker.said(), refused.stderr, readFileSync(file)].join()).not.toContain(
      'sesame',
    );
  });

  test('the same command reattaches to its search', async () => {
    const { url: queue } = await startRedis();
    await startWorker(queue);
    const stopping = new AbortController();
    const onProgress = ({ share }) => share > 0.05 && stopping.abort();
    const first = await count(queens(18), { queue, signal: stopping.signal, onProgress });
    expect(first.complete).toBe(false);
    expect((await count(queens(18), { queue, timeout: 0 })).value).toBe(first.value);
    expect((await count(queens(18), { queue })).value).toBe(QUEENS[18]);
    expect((await count(queens(18), { queue, timeout: 0 })).value).toBe(0n);
  });

  test('serve works in the library until its signal', async () => {
    const { url: queue } = await startRedis();
    const stopping = new AbortController();
    const serving = serve({ queue, threads: 1, signal: stopping.signal });
    expect((await count(queens(12), { queue })).value).toBe(QUEENS[12]);
    stopping.abort();
    await serving;
  });

  thoroughTest("a callback's failure on a worker fails the search", async () => {
    const { url } = await startRedis();
    await startWorker(url, MODULE);
    const run = launchTremaux(['count', ...moduleWith({ n: 8, failsAt: [7, 5, 3] }), '--queue', url]);
    expect(await run.ended).toMatchObject({
      status: 4,
      stdout: '',
      stderr: expect.stringContaining('a planted fault'),
    });
  });

  test('a worker serves only the modules on its own command line', async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const run = launchTremaux(['count', ...moduleWith({ n: 4 }), '--queue', url, '--timeout', '1500ms']);
    expect(await run.ended).toMatchObject({ status: 3, stderr: expect.stringContaining('no worker') });
  });

  test("a worker refuses a module whose data differs from the submitter's", async () => {
    const { url } = await startRedis();
    const source = `import { readFileSync } from 'node:fs';
      import { Model } from 'tremaux';
      const banned = Number(readFileSync(new URL('banned.txt', import.meta.url)));
      export default new Model((m) => {
        const digits = m.array(4, () => m.int(0, 9));
        m.require(m.sum(digits).ne(banned));
        return digits;
      });`;
    const [mine, theirs] = ['36', '35'].map((banned) => {
      const module = scratchFile('digits.mjs', source);
      writeFileSync(join(module, '../banned.txt'), banned);
      return module;
    });
    await startWorker(url, theirs);
    const { status, stdout, stderr } = await launchTremaux(['count', mine, '--queue', url]).ended;
    expect([status, stdout, stderr]).toEqual([4, '', expect.stringContaining('a different search tree')]);
  });

  test('a worker refuses code, another scheme and nonsense, and serves on', async () => {
    const { url, client } = await startRedis();
    await startWorker(url);
    const mark = join(scratchFolder(), 'ran');
    const code = scratchFile(
      'code.mjs',
      `(await import('node:fs')).writeFileSync(${JSON.stringify(mark)}, '');`,
    );
    const settings = { connection: { url }, prefix: 'tremaux-1' };
    const queue = new Queue('built-in-2', settings);
    // By default BullMQ reads only the events after its first request, and a quick reply can come before that.
    const events = new QueueEvents('built-in-2', { ...settings, lastEventId: '0' });
    const request = pack({ task: { from: [], to: null }, budget: { ms: 10, nodes: 10, solutions: 10 } });
    const sound = {
      factory: 'queens',
      args: [8],
      question: { verb: 'count' },
      scheme: 'queens/0',
      shape: '',
    };
    const cases = [
      [{ ...sound, factory: 'fromModule', args: [pathToFileURL(code).href] }, request, /does not serve/],
      [{ ...sound, factory: 'constructor' }, request, /does not serve/],
      [sound, request, /has the scheme/],
      [{ ...sound, args: ['eight'] }, request, /whole number/],
      [{ ...sound, question: { verb: 'list' } }, request, /damaged/],
      [sound, pack({ task: { from: [-1], to: null } }), /damaged/],
      [sound, 'nonsense', /JSON/],
    ];
    for (const [search, [briefing, sent, reason]] of cases.entries()) {
      await client.set(`tremaux-1:search:${search}:problem-2`, pack(briefing));
      const reply = await (await queue.add('slice', { search, request: sent })).waitUntilFinished(events);
      expect(parse(reply)).toEqual({
        kind: 'refusal',
        reason: expect.stringMatching(reason),
      });
    }
    await Promise.all([queue.close(), events.close()]);
    expect(existsSync(mark)).toBe(false);
    expect((await count(queens(8), { queue: url })).value).toBe(92n);
  });

  describeWithGpu('with a GPU', () => {
    test('a worker counts on it', async () => {
      const { url } = await startRedis();
      const worker = await startWorker(url, '--threads', '0', '--gpu');
      expect((await count(queens(13), { queue: url })).value).toBe(QUEENS[13]);
      worker.child.kill('SIGTERM');
      expect(await worker.ended).toMatchObject({
        status: 143,
        stderr: expect.stringContaining('0 threads and'),
      });
    });
  });
});
