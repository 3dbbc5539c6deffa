import fc from 'fast-check';
import { count, find, queens } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { EVERYTHING } from '../../src/core/job.js';
import { seededRandom } from '../../src/core/random.js';
import { Walk } from '../../src/core/walk.js';
import { openSquares } from '../../src/problems/queens/board.js';
import { ColorSplit } from '../../src/problems/queens/split/color-split.js';
import { runChaotically } from '../support/conformance.js';
import { effort, IS_THOROUGH } from '../support/effort.js';
import { jobOf, questionOf } from '../support/jobs.js';
import { QUEENS, squaresWhere } from '../support/queens.js';

const NO_BUDGET = { ms: Infinity, nodes: Infinity, solutions: Infinity };
const COUNT = questionOf('count', {});
const kernelFor = (n, blocked = [], placed = []) => new ColorSplit(openSquares({ n, blocked, placed }));
const total = (job) => job.run(EVERYTHING, NO_BUDGET).count;
const walked = (n, blocked, placed = []) => total(new Walk(queens(n, { blocked, placed }), COUNT));

test('the kernel gives the published counts', () => {
  expect(QUEENS.slice(0, 18).map((_, n) => total(kernelFor(n)))).toEqual(QUEENS.slice(0, 18));
});

test('the kernel is exact however it is cut up', () => {
  for (const n of [9, 10, 11, 12])
    expect(runChaotically(() => kernelFor(n), seededRandom(n)).count).toBe(QUEENS[n]);
});

test('the kernel agrees with the cursor on random blocked boards', () => {
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 14 }), fc.nat(), fc.nat(2), (n, seed, queenCount) => {
      const random = seededRandom(seed);
      const percent = (n > 12 ? 20 : 1) + random(40);
      const blocked = squaresWhere(n, () => random(100) < percent);
      const placed = Array.from({ length: queenCount }, () => [random(n), random(n)]);
      expect(total(kernelFor(n, blocked, placed))).toBe(walked(n, blocked, placed));
    }),
    { numRuns: effort(150) },
  );
});

test.each([19, 20, 21, 22, 23, 24, 25, 26, 27, 28])(
  'the kernel agrees with the cursor on a heavily blocked board of %i',
  (n) => {
    // Squares of a known solution's color stay open, and of both colors in six rows, so there is much to count.
    const random = seededRandom(n);
    const known = find(queens(n), { seed: n }).value;
    const isOpen = (row, column) =>
      column === known[row] || ((row % 5 === 1 || (column - known[row]) % 2 === 0) && random(n) < 8);
    const blocked = squaresWhere(n, (row, column) => !isOpen(row, column));
    const expected = walked(n, blocked);
    expect(expected).toBeGreaterThan(0n);
    expect(total(kernelFor(n, blocked))).toBe(expected);
  },
);

test('the kernel takes a board whose queens are nearly all of one color', () => {
  const known = find(queens(25)).value;
  const blocked = squaresWhere(
    25,
    (row, column) =>
      ((row + column) % 2 === 1 && column !== known[row]) || (row < 14 && column !== known[row]),
  );
  expect(total(kernelFor(25, blocked))).toBe(walked(25, blocked));
});

test('count picks the kernel for open boards and the cursor for sparse ones', () => {
  const schemeOf = (n, isBlocked) => jobOf(queens(n, { blocked: squaresWhere(n, isBlocked) }), COUNT).scheme;
  expect(schemeOf(18, () => false)).toContain('color-split');
  expect(schemeOf(18, (row, column) => row === column)).toContain('color-split');
  expect(schemeOf(28, (row, column) => (row * 7 + column) % 9 > 0)).toBe('queens/rows/1');
});

test.runIf(IS_THOROUGH)('a count passes 2^32, on threads', async () => {
  expect(await asyncVerbs.count(queens(19), { threads: 2 })).toMatchObject({
    value: QUEENS[19],
    complete: true,
  });
});

test('a total passes 2^53 without losing a unit', async () => {
  const { position } = count(queens(13), { limit: 2000 });
  expect(position.scheme).toContain('color-split');
  const head = 2n ** 53n - 40_001n;
  const resume = { ...position, count: String(BigInt(position.count) + head) };
  expect(count(queens(13), { resume }).value).toBe(head + QUEENS[13]);
  expect((await asyncVerbs.count(queens(13), { resume, threads: 2 })).value).toBe(head + QUEENS[13]);
});

test('a limit caps the kernel, and a timeout leaves a position that finishes the count', () => {
  expect(count(queens(15), { limit: 5000 })).toMatchObject({
    value: 5000n,
    complete: false,
    stoppedBy: 'limit',
  });
  expect(count(queens(14, { unique: true }), { limit: 45_753 })).toMatchObject({
    value: 45_752n,
    complete: true,
  });
  let result;
  do result = count(queens(15), { timeout: 5, resume: result?.position });
  while (!result.complete);
  expect(result.value).toBe(QUEENS[15]);
});
