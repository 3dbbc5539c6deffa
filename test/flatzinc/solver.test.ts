// fzn-tremaux, alone and behind MiniZinc.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseFlatZinc } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { ROOT, scratchFile } from '../support/command.js';
import { someOf } from '../support/effort.js';
import { describeWith } from '../support/programs.js';
import { flatten } from './current-minizinc.js';
import { QUEENS } from './models.js';

const MSC = `${ROOT}/minizinc/tremaux.msc`;
const run = (command, args) => spawnSync(command, args, { encoding: 'utf8', timeout: 100_000 });
const solver = (text, ...flags) =>
  run(process.execPath, [`${ROOT}/dist/cli/fzn/main.js`, ...flags, scratchFile('model.fzn', text)]);
const minizinc = (text, ...flags) =>
  run('minizinc', ['--solver', MSC, ...flags, scratchFile('model.mzn', `include "globals.mzn";\n${text}`)]);
const solutionsIn = ({ stdout }) => stdout.split('----------\n').slice(0, -1);

const CLIMB =
  'var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) maximize x;';
const shown = (...values) => values.map((value) => `x = ${value};\n----------\n`).join('');

test.each([
  [QUEENS, [], 'q = array1d(1..8, [1, 5, 8, 6, 3, 7, 2, 4]);\n----------\n'],
  [CLIMB, [], `${shown(3)}==========\n`],
  [CLIMB, ['-f', '-p', '2', '-r', '-7'], `${shown(3)}==========\n`],
  [CLIMB, ['-i'], `${shown(1, 2, 3)}==========\n`],
  [CLIMB, ['-a', '-r', '5'], `${shown(1, 2, 3)}==========\n`],
  [QUEENS, ['-r', '5'], 'q = array1d(1..8, [1, 5, 8, 6, 3, 7, 2, 4]);\n----------\n'],
  [CLIMB, ['-a'], `${shown(1, 2, 3)}==========\n`],
  [CLIMB, ['-n', '2'], shown(1, 2)],
  ['var 1..2: x :: output_var; solve satisfy;', ['-n', '3'], `${shown(1, 2)}==========\n`],
  ['var 1..2: x; constraint int_lt(x, 1); solve minimize x;', [], '=====UNSATISFIABLE=====\n'],
  ['var int: x :: output_var; solve maximize x;', ['-f'], shown(1e15)],
  [QUEENS, ['-t', '1'], '=====UNKNOWN=====\n'],
])('%#: the output and status lines', (text, flags, stdout) => {
  expect(solver(text, ...flags)).toMatchObject({ status: 0, stdout });
});

test('-a lists each solution once, -n stops early, and -s adds statistics', () => {
  const all = solver(QUEENS, '-a', '-s', '-f');
  expect([solutionsIn(all).length, new Set(solutionsIn(all)).size]).toEqual([92, 92]);
  expect(all.stdout).toMatch(
    /==========\n%%%mzn-stat: solutions=92\n(%%%mzn-stat: \w+=[\d.]+\n)+%%%mzn-stat-end\n$/,
  );
  expect(solver(QUEENS, '-n', '5').stdout).toMatch(/^(q = .*\n----------\n){5}$/);
});

test.each([
  ['var float: f; solve satisfy;', [], /f is a float/],
  [QUEENS, ['-n', 'few'], /-n must be/],
  [QUEENS, ['-x'], /-x/],
])('%#: bad input gets a message and no verdict', (text, flags, cause) => {
  expect(solver(text, ...flags)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test("the configuration has the package's version", () => {
  const versionIn = (file) => JSON.parse(readFileSync(file, 'utf8')).version;
  expect(versionIn(MSC)).toBe(versionIn(`${ROOT}/package.json`));
});

const X = 'array[0..3] of var 0..3: x;';
const SIZES = 'array[1..3] of var 0..2: s; array[1..3] of var 0..2: d;';

const GRAPH = `array[1..5] of 1..4: from = [1, 2, 3, 3, 4]; array[1..5] of 1..4: to = [2, 3, 1, 4, 3];
  array[1..4] of var bool: ns; array[1..5] of var bool: es;`;

const GLOBALS = [
  `${X} constraint all_different(x);`,
  `${X} constraint alldifferent_except_0(x);`,
  `${X} constraint circuit(x);`,
  `${X} constraint subcircuit(x);`,
  `${X} array[1..4] of var 0..3: y; constraint inverse(y, array1d(0..3, [v + 1 | v in x]));`,
  `${X} constraint table(array1d(x), [|0, 1, 2, 3|3, 3, 0, 0|4, 0, 0, 0|]);`,
  'array[1..2] of var bool: b; constraint table(b, [|true, false|false, false|]);',
  `${X} constraint lex_less([x[0], x[1]], [x[2], x[3], 1]);`,
  `${X} constraint lex_lesseq([x[0], x[1], 1], [x[2], x[3]]);`,
  'array[1..4] of var bool: b; constraint lex_less(b[1..2], b[3..4]) /\\ lex_lesseq(b[2..3], b[1..2]);',
  'array[1..5] of var 1..2: w; constraint regular(w, 3, 2, [|1, 2|3, 0|1, 3|], 1, {1, 3});',
  'array[1..5] of var 3..4: w; constraint regular(w, 3, 3..4, array2d(1..3, 3..4, [1, 2, 3, 0, 1, 3]), 1, {1, 3});',
  `${SIZES} constraint disjunctive(s, d);`,
  `${SIZES} constraint disjunctive_strict(s, d);`,
  'array[1..3] of var opt 0..3: s; constraint disjunctive(s, [1, 2, 0]);',
  `${SIZES} constraint cumulative(s, d, [1, 2, d[1]], 2);`,
  `${SIZES} constraint diffn(s, d, [1, 2, s[1]], [2, 1, 1]);`,
  `${X} var bool: b; constraint b <-> all_different(x); constraint x[0] < 2 -> x[1] != x[2] div 2;`,
  `${X} constraint alldifferent_except(x, {1, 3});`,
  `${GRAPH} constraint connected(from, to, ns, es);`,
  `${GRAPH} var 1..4: r; constraint tree(from, to, r, ns, es);`,
  `${GRAPH} var 1..4: r; constraint tree(4, 5, from, to, r, ns, es);`,
  `${GRAPH} var 1..4: s; var 1..4: t; constraint path(from, to, s, t, ns, es);`,
  `${GRAPH} var 1..4: t; constraint path(4, 5, from, to, 2, t, ns, es);`,
  'array[0..2] of var bool: ns; array[1..2] of var bool: es; constraint tree([0, 1], [1, 2], 0, ns, es);',
];
/** The decomposition of MiniZinc 2.6 fails on this. */
const OVER_AN_ENUM =
  'enum N = {a, b, c}; array[N] of var bool: ns; array[1..2] of var bool: es; constraint connected([a, b], [b, c], ns, es);';
/** Each accepts a 2 and then any 1s and 2s. The letters 0 and 3 are not in its alphabet. */
const REIFIED = ['2', '1..2'].map(
  (alphabet) =>
    `array[1..3] of var 0..3: w; var bool: b; constraint b <-> regular(w, 2, ${alphabet}, [|0, 2|2, 2|], 1, {2});`,
);

describe('flattened by the current MiniZinc', () => {
  const flatOf = (text, ...flags) => flatten(`include "globals.mzn";\n${text} solve satisfy;`, flags);
  // The parts of an optional variable get names that depend on the library.
  const listed = (flat) => [...parseFlatZinc(flat)].map((each) => JSON.stringify(Object.values(each))).sort();

  test.each(someOf(someOf([...GLOBALS, OVER_AN_ENUM])))('%s', async (text) => {
    const [ours, standard] = [await flatOf(text), await flatOf(text, '-G', 'std')];
    expect(listed(ours)).not.toEqual([]);
    expect(listed(ours)).toEqual(listed(standard));
    if (!text.includes('<->')) expect(ours).toMatch(/^constraint (tremaux_|fzn_all_different_int)/m);
  });

  test.each(someOf(REIFIED))('%s', async (text) => {
    const all = [...parseFlatZinc(await flatOf(text))];
    expect(all).toHaveLength(64);
    for (const { w, b } of all) expect(b).toBe(/^2[12]*$/.test(w.join('')));
  });
});

describeWith('minizinc')('through MiniZinc', () => {
  // With -G std, MiniZinc uses its own decompositions, which share nothing with our library's mappings.
  test.each(someOf(GLOBALS))('%s', (text) => {
    const [ours, standard] = [[], ['-G', 'std']].map((flags) =>
      minizinc(`${text} solve satisfy;`, '-a', ...flags),
    );
    expect(ours.stdout, ours.stderr).toMatch(/----------\n==========\n$/);
    expect(solutionsIn(ours).sort()).toEqual(solutionsIn(standard).sort());
  });

  test('a machine that guesses accepts each word with a 1 in it once', () => {
    const text =
      'array[1..5] of var 1..2: w; constraint regular_nfa(w, 2, 2, [|{1, 2}, {1}|{2}, {2}|], 1, {2});';
    expect(solutionsIn(minizinc(`${text} solve satisfy;`, '-a'))).toHaveLength(31);
  });

  test('a machine can be negated', () => {
    const text =
      'array[1..2] of var 0..2: x; constraint x[1] = 0 /\\ not regular(x, 1, 2, [|1, 1|], 1, {1}); solve satisfy;';
    expect(solutionsIn(minizinc(text, '-a'))).toHaveLength(3);
  });

  test('set variables', () => {
    expect(
      solutionsIn(minizinc('var set of 1..5: s; constraint card(s) = 2; solve satisfy;', '-a')),
    ).toHaveLength(10);
  });

  test('the shortest Golomb ruler with 7 marks is 25 long', () => {
    const text = `array[1..7] of var 0..49: m; constraint m[1] = 0 /\\ strictly_increasing(m);
      constraint all_different([m[j] - m[i] | i, j in 1..7 where i < j]);
      solve minimize m[7]; output ["\\(m[7])\\n"];`;
    expect(minizinc(text, '-f').stdout).toBe('25\n----------\n==========\n');
  });

  test('a float is an error', () => {
    const { stdout, stderr } = minizinc('var 0.0..1.0: f; constraint f * f > 0.5; solve satisfy;');
    expect({ stdout, stderr }).toEqual({
      stdout: '=====ERROR=====\n',
      stderr: expect.stringMatching(/is a float/),
    });
  });
});
