import { count, estimate, fromModule, permutations, profile, queens, trace, tree } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { expectRefusal, ROOT, tremaux } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { QUEENS } from '../support/queens.js';

test('each queens strategy does its textbook amount of work', () => {
  const of = (strategy) => profile(queens(8, { strategy })).value;
  expect(of('brute-force').depths[8]).toMatchObject({ tried: 16_777_216, solved: 92 });
  expect(of('permutations').depths[8]).toMatchObject({ tried: 40_320, solved: 92 });
  expect(of('backtracking')).toMatchObject({ tried: 15_720, entered: 2056, pruned: 13_664, solved: 92 });
  expect(of('bitboard').depths.map(({ entered }) => entered)).toEqual([
    0, 8, 42, 140, 344, 568, 550, 312, 92,
  ]);
});

test('every strategy gives the same solutions, blocked squares and all', () => {
  const board = {
    blocked: [
      [0, 0],
      [3, 2],
    ],
    placed: [[6, 4]],
  };
  for (const strategy of ['brute-force', 'permutations', 'backtracking', 'bitboard']) {
    expect([...queens(7, { ...board, strategy })]).toEqual([...queens(7, board)]);
    expect(count(queens(7, { strategy, unique: true })).value).toBe(6n);
  }
});

test('a trace is lazy, labeled and in order', () => {
  const events = trace(queens(2, { strategy: 'backtracking' }));
  expect([...events].map(({ type, depth, label }) => `${type} ${depth} ${label}`).slice(0, 5)).toEqual([
    'enter 1 row 0, column 0',
    'prune 2 row 1, column 0',
    'prune 2 row 1, column 1',
    'leave 1 row 0, column 0',
    'enter 1 row 0, column 1',
  ]);
  expect(events).toMatchObject({ complete: true, value: 0n, stats: { nodes: 2 } });

  let visits = 0;
  const [first] = trace(
    tree({ root: 0, children: (n) => [n + 1], isSolution: () => visits++ < 0, label: (_, n) => `to ${n}` }),
  );
  expect([first, visits]).toEqual([{ type: 'enter', depth: 1, label: 'to 1' }, 2]);
});

test('optimize shows what the bound prunes', async () => {
  const trip = await fromModule(`${ROOT}/examples/salesman.ts`, {
    points: Array.from({ length: 8 }, (_, i) => [i * i, (i * 29) % 31]),
  });
  const [plain, bounded] = [profile(trip).value, profile(trip, { optimize: true }).value];
  expect([plain.pruned, plain.solved]).toEqual([0, 5040]);
  expect(bounded.entered).toBeLessThan(plain.entered / 2);
  expect([...trace(trip, { optimize: true })].filter(({ type }) => type === 'prune')).toHaveLength(
    bounded.pruned,
  );
});

const expectNear = ({ mean, standardError }, truth) => {
  expect(Math.abs(mean - Number(truth))).toBeLessThan(4 * standardError);
  expect(standardError).toBeLessThan(0.2 * mean);
};

test('estimates hold the truth within their uncertainty', () => {
  const walked = estimate(queens(16, { strategy: 'bitboard' }), { probes: 20_000 }).value;
  expect(walked).toMatchObject({ probes: 20_000, exact: false, reliable: true });
  expectNear(walked.nodes, 1_141_190_302);
  expectNear(walked.solutions, QUEENS[16]);
  expectNear(estimate(queens(19), { probes: 8000 }).value.solutions, QUEENS[19]);
  expectNear(estimate(queens(21), { probes: 4000 }).value.solutions, 314_666_222_712);
});

test('a quick count is measured, not guessed', () => {
  expect(estimate(queens(6)).value).toMatchObject({
    exact: true,
    nodes: { mean: 152, standardError: 0 },
    solutions: { mean: 4 },
  });
});

test('an estimate says when it cannot be trusted', () => {
  // Each step down a spine has a dead end beside it, so probes almost never reach the bulk at its foot.
  const lopsided = tree({
    root: 0,
    children: (n) => (n < 0 || n > 80 ? [] : [n + 1, n < 40 ? -1 : n + 1]),
    isSolution: () => false,
  });
  const doubted = estimate(lopsided, { probes: 2000 });
  expect([doubted.value.reliable, doubted.notes[0]]).toEqual([
    false,
    expect.stringMatching(/disagree|the count has already/),
  ]);
  const huge = estimate(permutations(Array(200).keys(), { prune: () => false }), { probes: 2 });
  expect([huge.value.reliable, huge.notes[0]]).toEqual([false, expect.stringContaining('1e308')]);
});

test('tremaux/async has them all, and can abort them', async () => {
  expect((await asyncVerbs.profile(queens(10))).value).toEqual(profile(queens(10)).value);
  expect(await collect(asyncVerbs.trace(queens(5)))).toEqual([...trace(queens(5))]);
  const stopped = { complete: false, stoppedBy: 'signal' };
  expect(await asyncVerbs.profile(queens(20), { signal: AbortSignal.timeout(20) })).toMatchObject(stopped);
  expect(
    await asyncVerbs.estimate(queens(20), { timeout: 1e5, signal: AbortSignal.timeout(20) }),
  ).toMatchObject(stopped);
  const events = asyncVerbs.trace(queens(20), { signal: AbortSignal.timeout(20) });
  for await (const _ of events);
  expect([events.complete, events.stoppedBy]).toEqual([false, 'signal']);
});

test('the command prints a profile, a trace and an estimate', () => {
  expect(tremaux('profile queens 8 --strategy backtracking').stdout).toMatch(
    /\n +6 +4,544 +3,994 +550 +0 +█+░+\n(.*\n){2}total +15,720 +13,664 +2,056 +92\n$/,
  );
  expect(tremaux('trace subsets a').stdout).toBe('  solution []\nenter a\n  solution ["a"]\nleave a\n');
  expect(tremaux('estimate queens 22 --timeout 300ms')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^nodes .* ± .*\nsolutions .*\ntime /),
  });
  expect(JSON.parse(tremaux('estimate queens 8 --json').stdout).value.solutions).toEqual({
    mean: 92,
    standardError: 0,
  });
  expectRefusal('profile queens 8 --threads 2', /profile takes no --threads/);
});
