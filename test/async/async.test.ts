import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'rolldown';
import * as sync from 'tremaux';
import { problem, queens } from 'tremaux';
import { count, find, solutions } from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { QUEENS } from '../support/queens.js';
import { thoroughTest } from '../support/some-tests.js';

const endless = (onApply = () => {}) =>
  problem({
    start: () => ({ depth: 0 }),
    choices: (s) => (s.depth < 60 ? [0, 1] : []),
    apply: (s) => onApply(s.depth++),
    undo: (s) => void s.depth--,
    isSolution: () => false,
  });

describe.each([1, 3, 'auto'])('with threads: %s', (threads) => {
  test('the kernel and the cursor count alike', async () => {
    expect((await count(queens(16), { threads })).value).toBe(QUEENS[16]);
    const walked = await count(queens(12), { threads, maxNodes: 1e9 });
    expect(walked).toMatchObject({ value: QUEENS[12], stats: { nodes: 856_188 } });
  });

  test('a listing keeps the one-thread order', async () => {
    expect((await collect(solutions(queens(13), { threads }))).join(' ')).toBe([...queens(13)].join(' '));
  });

  test('an abort resolves with a position that finishes the count', async () => {
    const controller = new AbortController();
    const onProgress = ({ solutions: found }) => found > 0n && controller.abort();
    const part = await count(queens(18), { threads, signal: controller.signal, onProgress });
    expect(part).toMatchObject({ complete: false, stoppedBy: 'signal' });
    expect(part.value).toBeGreaterThan(0n);
    expect((await count(queens(18), { threads: 2, resume: part.position })).value).toBe(QUEENS[18]);
  });

  test('limits hold', async () => {
    expect(await count(queens(26), { threads, timeout: 200 })).toMatchObject({
      complete: false,
      stoppedBy: 'timeout',
    });
    expect(await count(queens(20), { threads, maxNodes: 3e6 })).toMatchObject({
      stoppedBy: 'maxNodes',
      stats: { nodes: 3e6 },
    });
    expect(await count(queens(20), { threads, limit: 1e8 })).toMatchObject({
      value: 100_000_000n,
      stoppedBy: 'limit',
    });
    expect(await find(queens(8), { threads, signal: AbortSignal.abort() })).toMatchObject({
      found: false,
      stoppedBy: 'signal',
    });
  });

  thoroughTest('a listing resumes with no gap or repeat, however it was stopped', async () => {
    const pages = [];
    let listing;
    for (let page = 0; !listing?.complete; page++) {
      const controller = new AbortController();
      const stop = [{ limit: 2500 }, { maxNodes: 100_000 }, {}, {}][page % 4];
      listing = solutions(queens(12), {
        ...stop,
        threads,
        signal: controller.signal,
        resume: listing?.position,
      });
      for await (const solution of listing) {
        pages.push(solution);
        if (listing.value === 2100n && page % 4 === 2) break;
        if (listing.value === 77n && page % 4 === 3) controller.abort();
      }
    }
    expect(pages.join(' ')).toBe([...queens(12)].join(' '));
  });

  test('a slow reader holds the search back', async () => {
    let found = 0n;
    const onProgress = (progress) => {
      found = progress.solutions;
    };
    const listing = solutions(queens(15), { threads, onProgress });
    for await (const _ of listing) {
      if (listing.value % 1000n === 0n) await sleep(20);
      if (listing.value === 40_000n) break;
    }
    expect(found).toBeGreaterThanOrEqual(40_000n);
    expect(found).toBeLessThan(
      40_000n + 2048n * 10n * BigInt(threads === 'auto' ? availableParallelism() : threads),
    );
  });
});

test('timers run during a search on the calling thread', async () => {
  expect(await find(endless(), { signal: AbortSignal.timeout(30) })).toMatchObject({
    found: false,
    complete: false,
    stoppedBy: 'signal',
  });
});

test('progress rises to 1', async () => {
  const shares = [];
  await count(queens(17), { onProgress: ({ share }) => shares.push(share) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

test('overlapping calls of next are served in order', async () => {
  const listing = solutions(queens(6));
  const steps = await Promise.all(Array.from({ length: 5 }, () => listing.next()));
  expect(steps.map((step) => step.value)).toEqual([...sync.solutions(queens(6)), undefined]);
});

test('return ends a listing that is waiting', async () => {
  const listing = solutions(endless());
  const waiting = listing.next();
  await listing.return();
  expect(await waiting).toEqual({ done: true, value: undefined });
  expect(listing.complete).toBe(false);
});

test('errors reject', async () => {
  const failing = endless(() => {
    throw new Error('boom');
  });
  await expect(count(failing)).rejects.toThrow('boom');
  await expect(collect(solutions(failing))).rejects.toThrow('boom');
  await expect(count(endless(), { threads: 2 })).rejects.toThrow(/cannot cross to threads/);
  await expect(count(queens(4), { threads: 0 })).rejects.toThrow(/threads must be/);
});

test('an abandoned threaded listing lets the process end', () => {
  const script = `
    import { queens } from 'tremaux';
    import { solutions } from 'tremaux/async';
    console.log(String((await solutions(queens(17), { threads: 2 }).next()).value.length));`;
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: ROOT,
      encoding: 'utf8',
      timeout: 60_000,
    }),
  ).toBe('17\n');
});

test('it bundles for a browser, where it counts and refuses threads', async () => {
  const input = `${ROOT}/test/async/browser-entry.js`;
  const { output } = await build({
    input,
    platform: 'browser',
    write: false,
    output: { format: 'iife', name: 'bundle' },
  });
  expect(output[0].imports).toEqual([]);
  const bundle = new Function('process', 'setImmediate', 'Buffer', `${output[0].code}; return bundle;`)();
  expect((await bundle.count(bundle.queens(13))).value).toBe(QUEENS[13]);
  await expect(bundle.count(bundle.queens(13), { threads: 2 })).rejects.toThrow(/needs Node/);
});
