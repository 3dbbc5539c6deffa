import fc from 'fast-check';
import { best, count, estimate, find, ranked, sample, solutions } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { parseFlatZinc } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { scratchFile, tremaux } from '../support/command.js';
import { effort } from '../support/effort.js';

const ints = (names) => [...names].map((name) => `var int: ${name} :: output_var;`).join(' ');
const flat = (declared, constraints, goal = 'satisfy') =>
  `${declared} ${constraints.map((each) => `constraint ${each};`).join(' ')} solve ${goal};`;
const model = (...parts) => parseFlatZinc(flat(...parts));
const UNPROVED = {
  complete: false,
  stoppedBy: 'range',
  position: null,
  notes: [expect.stringMatching(/no bounds.* x/)],
};

test('an integer gets the bounds that its constraints imply', () => {
  const scaled = model(
    `var 0..9: x; ${ints('y')}`,
    ['int_lin_eq([1000000000000, -1], [x, y], 0)'],
    'maximize y',
  );
  expect(best(scaled)).toMatchObject({ cost: 9e12, complete: true, notes: [] });
  const squares = ['int_times(x, x, p)', 'int_pow(y, 2, q)', 'int_lin_eq([1, 1], [p, q], 169)'];
  expect(count(model(ints('xypq'), squares))).toMatchObject({ value: 12n, complete: true });
  expect(count(model(ints('xy'), ['int_times(x, y, 12)']))).toMatchObject({ value: 12n, complete: true });
  const halved = model('var 0..10000000000000000: x :: output_var;', ['int_div(x, 2, 600000000)']);
  expect([...halved]).toEqual([{ x: 1_200_000_000 }, { x: 1_200_000_001 }]);
});

test('a timestamp in milliseconds is in range, whatever other variables are multiplied by', () => {
  const rules = ['int_le_reif(1700000000000, x, late)', 'int_lin_le([-1000000000], [y], -5)'];
  expect(best(model(`var bool: late; ${ints('xy')}`, rules, 'maximize late'))).toMatchObject({
    cost: 1,
    complete: true,
    notes: [],
  });
});

test('an optimum is proved if any better solution would lie within the range', () => {
  const rules = [
    'int_le(0, x)',
    'int_le(0, y)',
    'int_lin_le([-1500000, -2500000], [x, y], -11000000)',
    'int_lin_eq([3, 4, -1], [x, y, z], 0)',
  ];
  const budget = model(ints('xyz'), rules, 'minimize z');
  expect(best(budget)).toMatchObject({ value: { x: 1, y: 4 }, bound: 19, complete: true });
  expect([...ranked(budget, { limit: 3 })].map(({ cost }) => cost)).toEqual([19, 20, 20]);
});

test('no solution is proved if only differences matter, and is not if products do', () => {
  const circle = model(ints('xy'), ['int_lt(x, y)', 'int_lt(y, x)']);
  expect([find(circle).complete, count(circle).complete]).toEqual([true, true]);
  // Its solutions start at 10^18.
  const far = model(ints('xy'), ['int_le(1000000000, x)', 'int_times(x, x, y)']);
  expect(find(far)).toMatchObject({ ...UNPROVED, found: false });
  expect(count(far)).toMatchObject({ ...UNPROVED, value: 0n });
});

test('every verb says when its answer rests on the range', async () => {
  const text = flat(`${ints('x')} var 3..3: r;`, ['int_le(0, x)', 'int_mod(x, 7, r)'], 'maximize x');
  const endless = parseFlatZinc(text);
  expect(best(endless)).toMatchObject({ ...UNPROVED, found: true, bound: null });
  const ranking = ranked(endless);
  expect([[...ranking], ranking.stoppedBy]).toEqual([[], 'range']);
  expect(sample(endless)).toMatchObject({ value: [], stoppedBy: 'range' });
  // Only the first few powers are in range.
  const few = model(ints('xy'), ['int_le(0, x)', 'int_pow(x, 9, y)']);
  const listing = solutions(few);
  expect([[...listing].at(2), listing.stoppedBy, estimate(few).value.exact]).toEqual([
    { x: 2, y: 512 },
    'range',
    false,
  ]);

  const parts = [1, 2].map((index) => `${scratchFile('part', '')}-${index}`);
  for (const [place, checkpoint] of parts.entries())
    await asyncVerbs.best(endless, { shard: `${place + 1}/2`, checkpoint });
  expect(await asyncVerbs.merge(parts)).toMatchObject({ ...UNPROVED, bound: null });
  expect(tremaux(['merge', ...parts]).status).toBe(3);
  expect(tremaux(['best', 'flatzinc', '-'], text)).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/not proved optimal/),
  });
});

test('random sums with large coefficients never overflow, and no proof excludes a planted solution far out of range', () => {
  const verdicts = new Set();
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      // The cube may lie past 10^15.
      const x = BigInt(1 + random(2)) * 10n ** BigInt(random(7));
      const planted = [x, x ** 2n, x ** 3n];
      const rules = [`int_le(${x}, x)`, 'int_times(x, x, y)', 'int_times(x, y, z)'];
      for (let more = random(3); more > 0; more--) {
        const weights = planted.map(() => (random(3) - 1) * 10 ** random(9));
        const total = planted.reduce((sum, value, place) => sum + value * BigInt(weights[place]), 0n);
        if (total <= 0n) rules.push(`int_lin_le([${weights}], [x, y, z], ${random(5)})`);
      }
      const { found, complete } = find(model(ints('xyz'), rules), { maxNodes: 2000 });
      expect(found || !complete).toBe(true);
      verdicts.add(found);
    }),
    { numRuns: effort(400) },
  );
  expect(verdicts.size).toBe(2);
});
