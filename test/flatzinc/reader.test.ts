import { count, find, InputError } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { parseFlatZinc } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, scratchFolder, tremaux } from '../support/command.js';
import { QUEENS } from './models.js';

const DIGITS = `var 1..3: x; var 1..3: y; var bool: b :: output_var = true;
array [1..2] of var int: a :: output_array([1..1, 0..1]) = [x, y];
constraint int_lt(x, y);`;

test('solutions hold the output variables, with arrays in their shapes', () => {
  expect([...parseFlatZinc(`${DIGITS} solve satisfy;`)]).toEqual(
    [
      [1, 2],
      [1, 3],
      [2, 3],
    ].map((row) => ({ b: true, a: [row] })),
  );
});

test('a variable that is not output does not multiply the count', () => {
  const text = 'var 1..3: x :: output_var; var 1..9: y; constraint int_le(y, x); solve satisfy;';
  expect(count(parseFlatZinc(text)).value).toBe(3n);
});

test('comments, other bases, line ends and unknown annotations change nothing', () => {
  const text = `\ufeff% a title\r\npredicate own(var int: a, array [int] of var bool: b);\r\n
    set of int: odd = {1, 0x3, 0o5}; array [1..2] of int: weights = [1, -1]; % why not
    var 0..0xF: x :: output_var :: mzn_path("a \\"b\\"; c") :: own([1.5, {1}], inner(2..3));
    var 0..9: y; constraint set_in(x, odd) :: domain;
    constraint int_lin_eq(weights, [x, y], weights[1]);
    solve :: restart_luby(100) satisfy;`;
  expect([...parseFlatZinc(text)]).toEqual([{ x: 1 }, { x: 3 }, { x: 5 }]);
});

test.each([
  ['input_order, indomain_min', [1, 2]],
  ['input_order, indomain_max', [2, 3]],
  ['input_order, indomain_reverse_split', [2, 3]],
  ['largest, indomain_min', [1, 2]],
])('find follows int_search(%s)', (how, row) => {
  const text = `${DIGITS} solve :: seq_search([int_search(a, ${how}, complete)]) satisfy;`;
  expect(find(parseFlatZinc(text)).value.a).toEqual([row]);
});

test('a warm start and a hint give the first answer', () => {
  expect(find(parseFlatZinc(`${DIGITS} solve :: warm_start(a, [1, 3]) satisfy;`)).value.a).toEqual([[1, 3]]);
  expect(find(parseFlatZinc(`${DIGITS} solve satisfy;`), { hint: { a: [[2, 3]] } }).value.a).toEqual([
    [2, 3],
  ]);
});

test.each([
  ['var 0.0..1.0: f; solve satisfy;', /line 1: f is a float/],
  ['var set of 1..3: s; solve satisfy;', /s is a set/],
  ['var 1..2: x;\nconstraint float_lt(x, 1.5); solve satisfy;', /line 2: float_lt: .*only integers/],
  ['var 1..2: x; constraint gecode_own(x); solve satisfy;', /gecode_own: this constraint is not known/],
  ['var 1..2: x; constraint int_le(x); solve satisfy;', /takes 2 arguments, not 1/],
  ['var 1..2: x; constraint int_le(x, y); solve satisfy;', /"y" has not been declared/],
  ['var 1..2: x; constraint int_lin_le([1, 2], [x], 0); solve satisfy;', /an array of 2 items/],
  ['var 1..2: x; var 1..2: x; solve satisfy;', /declared twice/],
  ['var 1..2: x; constraint int_le(x, 1);', /cut short/],
  ['var 1..2: x; solve satisfy; constraint int_le(x, 1);', /nothing after the solve item/],
  ['var 1..2: x; constraint x < 2; solve satisfy;', /flatten|minizinc/i],
  [`solve :: own(${'['.repeat(100_000)}) satisfy;`, /nested 100 deep/],
  ['array [1..999999999] of var bool: a; solve satisfy;', /variables at most/],
])('%#: what cannot be read is refused by name', (text, cause) => {
  expect(() => parseFlatZinc(text)).toThrow(cause);
  expect(() => parseFlatZinc(text)).toThrow(InputError);
});

test('it counts on threads', async () => {
  expect((await asyncVerbs.count(parseFlatZinc(QUEENS), { threads: 2 })).value).toBe(92n);
});

test('the command gives it every verb, checkpoints and the page', () => {
  const [file, saved] = [scratchFile('queens.fzn', QUEENS), `${scratchFolder()}/saved.json`];
  expect(tremaux(['count', 'flatzinc', file, '--checkpoint', saved, '--max-nodes', '100']).status).toBe(3);
  expect(tremaux(['count', 'flatzinc', file, '--checkpoint', saved])).toMatchObject({
    status: 0,
    stdout: '92\n',
  });
  expect(tremaux(['list', 'flatzinc', file, '--limit', '1', '--json']).stdout).toBe(
    '{"q":[1,5,8,6,3,7,2,4]}\n',
  );
  expect(tremaux('best flatzinc - --json', `${DIGITS} solve maximize x;`).stdout).toContain('"cost":2');
  expect(tremaux(['view', 'flatzinc', file]).stdout).toMatch(/^<!doctype html>/);
  expectRefusal('find flatzinc -', /f is a float/, 'var float: f; solve satisfy;');
});
