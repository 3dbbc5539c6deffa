// What variables are called in messages and traces, and what `element` and `map` give.
import { Model, trace } from 'tremaux';
import { expect, test } from 'vitest';

const namesIn = (model) =>
  new Set([...trace(model)].flatMap(({ label }) => (label ? label.replace(/ = .*/, '') : [])));

test.each([
  [
    'two records with the same keys',
    (m) => [0, 1].map(() => m.record(['ann', 'bob'], () => m.int(0, 1)))[1],
    ['ann', 'bob', 'ann (2)', 'bob (2)'],
  ],
  [
    'records within a record',
    (m) => m.record(['ann', 'bob'], () => m.record(['mon'], () => m.array(1, () => m.int(0, 1)))) && [],
    ['ann.mon[0]', 'bob.mon[0]'],
  ],
  [
    'places that read alike',
    (m) => ({ 'a.b': m.int(0, 1), a: { b: m.int(0, 1) }, 'a.b (2)': m.int(0, 1) }),
    ['a.b', 'a.b (3)', 'a.b (2)'],
  ],
])('%s have names of their own', (_, describe, names) => {
  expect(namesIn(new Model(describe))).toEqual(new Set(names));
});

test.each([
  [(m, { ann }) => m.require(ann), /not "the variable ann"/],
  [(_, { ann }) => ann + 1, /^the variable ann has no value yet/],
  [(m, { ann }) => m.choice([1]).in([ann]), /not the variable ann/],
  [(m) => m.sum([m.record(['room'], () => m.choice(['a'])).room]), /the variable room is a choice/],
  [(m, { ann }) => m.sum([[ann]]), /\.flat\(\)/],
  [(m) => m.any([[m.bool()]]), /\.flat\(\)/],
  [(m) => m.element([1, 2], m.choice(['a'])), /only if its values are whole numbers/],
  [(m) => m.choice(['a']).map(() => 'b'), /for "a" it gave "b"/],
])('the message for %s', (state, message) => {
  expect(
    () =>
      new Model((m) => [
        state(
          m,
          m.record(['ann'], () => m.int(0, 3)),
        ),
      ]),
  ).toThrow(message);
});

test('a choice maps to truths and variables, and may be an index', () => {
  const model = new Model((m) => {
    const [size, extra, flag] = [m.choice([2, 0]), m.int(7, 7), m.bool()];
    m.require(m.element([true, false, flag], size));
    return {
      flag,
      isLarge: size.map((own) => own > 0),
      mixed: size.map((own) => own > 0 || flag),
      cost: size.map((own) => (own > 0 ? extra : 0.5)),
      color: size.map((own) => m.choice([own > 0 ? 'red' : 'blue'])),
      cell: m.element([[1], [2], [3]], size, 0),
    };
  });
  const small = { isLarge: false, cost: 0.5, color: 'blue', cell: 1 };
  expect([...model]).toEqual([
    { flag: true, isLarge: true, mixed: true, cost: 7, color: 'red', cell: 3 },
    { flag: false, mixed: false, ...small },
    { flag: true, mixed: true, ...small },
  ]);
});
