import * as tremaux from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import * as formats from 'tremaux/formats';
import { expect, test } from 'vitest';

const { backtrack, count, find, InputError, Model, paths } = tremaux;
const SPARE = 'spare';
/** No function takes more than three, and the check comes before any other. */
const TOO_MANY = [undefined, undefined, undefined, SPARE];

const exported = [tremaux, asyncVerbs, formats].flatMap((entry) =>
  Object.entries(entry).filter(([name]) => /^[a-z]/.test(name)),
);

test.each(exported)('%s refuses an argument too many', async (name, call) => {
  await expect((async () => call(...TOO_MANY))()).rejects.toThrow(
    new RegExp(`^${name} takes .* would ignore "spare"`),
  );
});

function methodsOf(object) {
  const prototype = Object.getPrototypeOf(object);
  return prototype === null ? [] : [...Object.getOwnPropertyNames(object), ...methodsOf(prototype)];
}

test('so does each method that the declarations give a model', async () => {
  const { readFile } = await import('node:fs/promises');
  const api = await readFile(new URL('./api.txt', import.meta.url), 'utf8');
  const isPublic = (name) => new RegExp(`^ +${name}[(<]`, 'm').test(api);
  const lenient = [];
  new Model((m) => {
    for (const owner of [m, m.int(0, 1), m.bool(), m.choice('a'.split('')), m.require([])]) {
      for (const name of methodsOf(owner).filter(
        (each) => typeof owner[each] === 'function' && isPublic(each),
      )) {
        try {
          owner[name](...TOO_MANY);
        } catch (error) {
          if (!/would ignore "spare"/.test(error.message)) lenient.push(name);
        }
      }
    }
    return [];
  });
  // Those that are left take any number.
  expect([...new Set(lenient)].sort()).toEqual(['and', 'constructor', 'or', 'plus', 'valueOf']);
});

test.each([
  ['noOverlap', (m, x) => m.noOverlap([{ start: x, duration: 1 }], { gap: 1 })],
  ['maximize', (m, x) => m.maximize(x, x)],
  ['require', (m, x) => m.require(x.ge(1), x.le(2))],
  ['onlyIf', (m, x) => m.require(x.ge(1)).onlyIf(x.ge(0), x.le(2))],
  ['eq', (_, x) => x.eq(1, 2)],
  ['bool', (m) => m.bool('a name')],
])('%s does not drop its last argument', (_, state) => {
  expect(() => new Model((m) => [state(m, m.int(0, 3))])).toThrow(InputError);
});

test('nor do a Model, a plain function or a graph', () => {
  expect(() => new Model(() => [], {}, SPARE)).toThrow(/would ignore/);
  expect(() => count(backtrack(({ choose }) => choose([1], undefined, SPARE)))).toThrow(/would ignore/);
  expect(() => count(backtrack(({ check }) => check(true, false)))).toThrow(/one condition/);
  expect(() => count(backtrack(({ bound }) => bound(1, 2)))).toThrow(/would ignore/);
  for (const option of ['through', 'avoid'])
    expect(() => paths((v) => (v < 5 ? [v + 1] : []), { from: 0, [option]: (v) => v === 4 })).toThrow(
      /not a function/,
    );
});

test('a function may be handed to map or forEach', () => {
  expect(['Q.\n..'].map(formats.parseQueens)).toHaveLength(1);
  const model = new Model((m) => {
    const flags = Array.from({ length: 3 }, m.bool, m);
    flags.slice(1).forEach(m.require, m);
    new Set([flags[0].not()]).forEach(m.require, m);
    return flags;
  });
  expect([...model]).toEqual([[false, true, true]]);
  expect(count(backtrack(({ check }) => [true, true].forEach(check))).value).toBe(1n);
});

test('a part of a hint that has the wrong type is named', () => {
  const model = new Model((m) => ({
    desk: m.int(1, 50),
    floor: m.int(1, 9),
    days: [m.choice(['on', 'off']), m.bool()],
    more: [m.bool()],
  }));
  const { value, notes } = find(model, { hint: { desk: '42', floor: 7, days: ['On', 'true'], more: true } });
  expect(value.floor).toBe(7);
  expect(notes).toEqual([
    'parts of the hint are left out: desk is "42", not a whole number; more is true, not a list; days[0] is "On", not one of ["on","off"]; days[1] is "true", not true or false',
  ]);
  expect(find(model, { hint: { desk: null, floor: 7, days: [] } }).notes).toEqual([]);
  const flat = formats.parseFlatZinc(
    'var 1..3: a; var 1..3: b; array [1..2] of var int: x :: output_array([1..2]) = [a, b]; solve satisfy;',
  );
  expect(find(flat, { hint: { x: [3, '2'] } }).notes).toEqual([expect.stringContaining('x[2] is "2"')]);
});
