import fc from 'fast-check';
import { best, count, explain, Model } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';

const PRICES = [5, 7, 9];
const valuesUnder = (least, most, state) => [
  ...new Model((m) => {
    const i = m.int(least, most);
    state(m, i);
    return i;
  }),
];

test.each([
  ['ifElse', [-1, 0], (m, i) => m.require(m.ifElse(i.ge(0), m.element(PRICES, i), 0).le(5))],
  ['onlyIf', [-1], (m, i) => m.require(m.element(PRICES, i).le(4)).onlyIf(i.ge(0))],
  ['or', [1, 2, 3], (m, i) => m.require(i.eq(3).or(m.element(PRICES, i).ge(7)))],
  ['implies', [-1, 2], (m, i) => m.require(i.ge(0).implies(m.element(PRICES, i).eq(9)))],
  ['not', [-1, 1, 2, 3], (m, i) => m.require(m.element(PRICES, i).eq(5).not())],
  ['ne', [1, 2], (m, i) => m.require(m.element(PRICES, i).ne(5))],
  ['a divisor', [-1, 0, 3], (m, i) => m.require(m.ifElse(i.eq(0), 0, m.sum([12]).div(i)).le(4))],
  ['a modulus', [0, 3], (m, i) => m.require(i.eq(0).or(m.sum([14]).mod(i).eq(2)))],
  ['a divisor that is always 0', [2], (m, i) => m.require(i.eq(2).or(i.mod(m.int(0, 0)).ge(0)))],
  [
    'the branch that is taken',
    [-1, 0, 1, 2],
    (m, i) => m.minimize(m.ifElse(i.ge(0), m.element(PRICES, i), 0)),
  ],
  ['nothing', [0, 1, 2], (m, i) => m.element(PRICES, i)],
  [
    'a choice',
    [-1, 1],
    (m, i) => m.require(i.lt(0).or(m.element([m.choice(['a']), m.choice(['b'])], i).ne('a'))),
  ],
  [
    'a task that is absent',
    [-1, 1, 2],
    (m, i) =>
      m.noOverlap([
        { start: m.element(PRICES, i), duration: 1, present: i.ge(0) },
        { start: 5, duration: 1 },
      ]),
  ],
])('an undefined value under %s', (_, expected, state) => {
  expect(valuesUnder(-1, 3, state).sort((a, b) => a - b)).toEqual(expected);
});

test('a returned value must be defined, and a returned condition need not be', () => {
  const price = (m) => m.element(PRICES, m.int(-1, 3));
  expect([...new Model(price)]).toEqual(PRICES);
  expect([...new Model((m) => price(m).ge(7))]).toEqual([false, false, true, true, false]);
});

test('only a divisor that nothing guards gets a note', () => {
  const notesOf = (use) => new Model((m) => use(m, m.int(0, 3))).notes;
  expect(notesOf((m, n) => m.sum([12]).div(n))).toEqual([expect.stringMatching(/divisor could be 0/)]);
  expect(notesOf((m, n) => m.ifElse(n.eq(0), 0, m.sum([12]).div(n)))).toEqual([]);
});

/** Each step builds on any earlier ones, so one value is used in several places, guarded and not. A term is [made, evaluate]. */
function tangledModel(random) {
  const pick = (list) => list[list.length - 1 - random(Math.min(list.length, 1 + random(8)))];
  const rules = [];
  const problem = new Model((m) => {
    const xs = m.array(3, () => m.int(-1, 2));
    const ints = xs.map((x, place) => [x, (values) => values[place]]);
    const conditions = [[xs[0].ge(0), (values) => values[0] >= 0]];
    const over = (list, terms, make, evaluate) =>
      list.push([
        make(...terms.map(([made]) => made)),
        (values) => evaluate(...terms.map(([, of]) => of(values))),
      ]);
    const [int, condition] = [() => pick(ints), () => pick(conditions)];
    const steps = [
      () =>
        over(
          ints,
          [int()],
          (i) => m.element([2, 0, 1], i),
          (i) => [2, 0, 1][i] ?? NaN,
        ),
      () =>
        over(
          ints,
          [int(), int(), int()],
          (i, ...list) => m.element(list, i),
          (i, a, b) => ([a, b][i] ?? NaN) + 0 * a * b,
        ),
      () =>
        over(
          ints,
          [int(), int()],
          (x, y) => x.div(y),
          (x, y) => (y ? Math.trunc(x / y) : NaN),
        ),
      () =>
        over(
          ints,
          [int(), int()],
          (x, y) => x.mod(y),
          (x, y) => x % y,
        ),
      () =>
        over(
          ints,
          [int(), int()],
          (x, y) => x.minus(y),
          (x, y) => x - y,
        ),
      () =>
        over(
          ints,
          [condition(), int(), int()],
          (...all) => m.ifElse(...all),
          (c, x, y) => (c ? x : y),
        ),
      () => over(ints, [condition()], (c) => c.plus(0), Number),
      () =>
        over(
          conditions,
          [int()],
          (x) => x.eq(1),
          (x) => x === 1,
        ),
      () =>
        over(
          conditions,
          [int()],
          (x) => x.ne(1),
          (x) => x < 1 || x > 1,
        ),
      () =>
        over(
          conditions,
          [int(), int()],
          (x, y) => x.le(y),
          (x, y) => x <= y,
        ),
      () =>
        over(
          conditions,
          [condition()],
          (c) => c.not(),
          (c) => !c,
        ),
      () =>
        over(
          conditions,
          [condition(), condition()],
          (a, b) => a.and(b),
          (a, b) => a && b,
        ),
      () =>
        over(
          conditions,
          [condition(), condition()],
          (a, b) => a.or(b),
          (a, b) => a || b,
        ),
    ];
    for (let step = 0; step < 12; step++) steps[random(steps.length)]();
    // A value that is never used must be defined, so each is put inside a condition.
    for (const [made] of ints) made.ge(0);
    for (let name = 0; name < 3; name++) {
      const [[rule, holds], [guard, isOn]] = [condition(), random(2) ? condition() : [undefined, () => true]];
      const posted = m.require(rule).named(String(name));
      if (guard) posted.onlyIf(guard);
      rules.push((values) => !isOn(values) || holds(values));
    }
    m.maximize(m.sum(xs, [1, 4, 16]));
    return xs;
  });
  const everything = Array.from({ length: 64 }, (_, code) =>
    [0, 2, 4].map((shift) => ((code >> shift) & 3) - 1),
  );
  return {
    problem,
    meeting: (names) => everything.filter((values) => names.every((name) => rules[name](values))),
  };
}

test('values that are shared between guarded and bare uses agree with an evaluator that knows undefined', () => {
  let conflicts = 0;
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { problem, meeting } = tangledModel(seededRandom(seed));
      const expected = meeting([0, 1, 2]);
      expect([...problem].map(String).sort()).toEqual(expected.map(String).sort());
      expect([count(problem).value, best(problem).value]).toEqual([BigInt(expected.length), expected.at(-1)]);
      const { found, value: names = [] } = explain(problem);
      expect(found).toBe(expected.length === 0);
      if (found) expect(meeting(names)).toEqual([]);
      for (const spared of names) expect(meeting(names.filter((name) => name !== spared))).not.toEqual([]);
      conflicts += Number(found);
    }),
    { numRuns: effort(4000) },
  );
  expect(conflicts).toBeGreaterThan(0);
});
