import { readdirSync, readFileSync } from 'node:fs';
import { best, checkProblem, count, find, fromModule, permutations, sudoku } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { ROOT, tremaux } from '../support/command.js';
import { someOf } from '../support/effort.js';

const example = (name, params?) => fromModule(`${ROOT}/examples/${name}.ts`, params);

test.each(someOf(readdirSync(`${ROOT}/examples`).filter((name) => name.endsWith('.ts'))))(
  '%s runs as its heading says',
  async (name) => {
    const [, command] = /^\/\/ +tremaux (.*)$/m.exec(readFileSync(`${ROOT}/examples/${name}`, 'utf8'));
    const args = command.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ''));
    expect(tremaux(args)).toEqual({ status: 0, stdout: expect.stringMatching(/\S/), stderr: '' });
    const loaded = await fromModule(`${ROOT}/examples/${name}`);
    if (/^(defined|backtrack)/.test(loaded.scheme))
      expect(checkProblem(loaded, { maxNodes: 3000 }).value).toEqual([]);
  },
);

test('subset sum', async () => {
  expect([...(await example('subset-sum'))]).toEqual([
    [8, 7],
    [6, 9],
    [7, 5, 3],
    [5, 10],
  ]);
});

test('knapsack', async () => {
  expect(best(await example('knapsack'))).toMatchObject({
    value: ['stove', 'tent'],
    cost: 220,
    complete: true,
  });
});

test("knight's tour", async () => {
  expect(new Set(find(await example('knights-tour')).value.map(String)).size).toBe(64);
  // OEIS A165134 counts 1,728 tours of this board, of which 304 start in a given corner.
  expect((await asyncVerbs.count(example('knights-tour', { size: 5 }), { threads: 2 })).value).toBe(304n);
});

test('word search', async () => {
  expect([...(await example('word-search', { word: 'SEE' }))]).toEqual([
    [
      [1, 3],
      [2, 3],
      [2, 2],
    ],
  ]);
  expect(find(await example('word-search', { word: 'ABCB' })).found).toBe(false);
});

test('parentheses', async () => {
  expect([...(await example('parentheses'))]).toEqual(['((()))', '(()())', '(())()', '()(())', '()()()']);
  const hundredthCatalan = 896519947090131496687170070074100632420837521538745909320n;
  expect(count(await example('parentheses', { pairs: 100 })).value).toBe(hundredthCatalan);
});

test('dominoes', async () => {
  const result = count(await example('dominoes'));
  expect(result.value).toBe(12_988_816n);
  expect(result.stats.nodes).toBeLessThan(10_000);
  expect((await asyncVerbs.count(example('dominoes', { width: 12, height: 12 }), { threads: 2 })).value).toBe(
    53060477521960000n,
  );
});

test('salesman', async () => {
  const points = Array.from({ length: 8 }, (_, i) => [(i * 37) % 101, (i * i * 17) % 89]);
  const leg = ([x, y], [u, v]) => Math.round(Math.hypot(x - u, y - v));
  const lengths = [...permutations(points.slice(1))].map((order) =>
    [...order, points[0]].reduce((sum, point, i) => sum + leg(point, order[i - 1] ?? points[0]), 0),
  );
  expect(best(await example('salesman', { points })).cost).toBe(Math.min(...lengths));
  expect((await asyncVerbs.best(example('salesman'), { threads: 2 })).cost).toBe(
    best(await example('salesman')).cost,
  );
});

test('pentominoes', () => {
  const params = ['examples/pentominoes.ts', '--params', '{"height": 3, "width": 20}'];
  // Two tilings, each in four orientations.
  expect(tremaux(['count', ...params]).stdout).toBe('8\n');
  const drawing = tremaux(['find', ...params]).stdout;
  expect(drawing).toMatch(/^(([A-Z] ){19}[A-Z]\n){3}$/);
  for (const piece of 'FILNPTUVWXYZ') expect(drawing.split(piece)).toHaveLength(6);
});

test('Langford pairs', () => {
  expect(tremaux('list examples/langford.ts').stdout.trim().split('\n').sort()).toEqual([
    '2 3 4 2 1 3 1 4',
    '4 1 3 1 2 4 3 2',
  ]);
});

test('word square', async () => {
  const words = ['low', 'are', 'bet', 'lab', 'ore', 'wet', 'cat'];
  const squares = [...(await example('word-square', { words }))];
  expect(squares.map((square) => square.map(({ word }) => word).join(' ')).sort()).toEqual([
    'lab low ore are wet bet',
    'low lab are ore bet wet',
  ]);
});

test('shifts', async () => {
  // The cheapest staff for each day alone costs 170, 60, 170, 60 and 360, and is fair.
  expect(best(await example('shifts'))).toMatchObject({ cost: 820, complete: true });
});

test('sudoku generator', async () => {
  const [[first], [again], [other]] = await Promise.all(
    [1, 1, 2].map(async (seed) => find(await example('sudoku-generator', { seed })).value),
  );
  expect([again === first, other === first]).toEqual([true, false]);
  expect(count(sudoku(first)).value).toBe(1n);
  expect(first.replaceAll('.', '').length).toBeLessThan(30);
});
