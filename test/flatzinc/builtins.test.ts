// Each constraint alone, on small random domains, beside its definition in the specification.
import { best, count, find } from 'tremaux';
import { parseFlatZinc } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';

const range = (length, from = 0) => Array.from({ length }, (_, step) => from + step);
const total = (values, weights = []) =>
  values.reduce((sum, value, at) => sum + value * (weights[at] ?? 1), 0);
const areDistinct = (values) => new Set(values).size === values.length;
const COMPARISONS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  le: (a, b) => a <= b,
  lt: (a, b) => a < b,
};

// The types of arguments: i and b are variables, and n a number. A capital is an array of three, and s is a set.
// p is a place, and z a size.
const RELATIONS = [
  ...Object.entries(COMPARISONS).flatMap(([name, holds]) => [
    [`int_${name}`, 'ii', holds],
    [`bool_${name}`, 'bb', holds],
  ]),
  ...['eq', 'ne', 'le'].map((name) => [
    `int_lin_${name}`,
    'NIn',
    (as, bs, c) => COMPARISONS[name](total(bs, as), c),
  ]),
  ['bool_lin_eq', 'NBi', (as, bs, c) => total(bs, as) === c],
  ['bool_lin_le', 'NBn', (as, bs, c) => total(bs, as) <= c],
  ['bool_clause', 'BB', (as, bs) => as.includes(1) || bs.includes(0)],
  ['bool_xor', 'bb', (a, b) => a !== b],
  ['bool_not', 'bb', (a, b) => a !== b],
  ['array_bool_xor', 'B', (as) => total(as) % 2 === 1],
  ['set_in', 'is', (x, set) => set.includes(x)],
];
const LOGIC = [
  ['bool_and', 'bb', (a, b) => a + b === 2],
  ['bool_or', 'bb', (a, b) => a + b > 0],
  ['bool_xor', 'bb', (a, b) => a !== b],
  ['array_bool_and', 'B', (as) => !as.includes(0)],
  ['array_bool_or', 'B', (as) => as.includes(1)],
];
const element = (index, items, result) => items[index - 1] === result;
const isRunning = (starts, durations, task, time) =>
  starts[task] <= time && time < starts[task] + durations[task];
const fits = (starts, durations, demands, capacity) =>
  range(12, -4).every(
    (time) =>
      total(
        range(3).map((task) => isRunning(starts, durations, task, time)),
        demands,
      ) <= capacity,
  );
const withFlag =
  (suffix, agrees) =>
  ([name, types, holds]) => [
    name + suffix,
    `${types}b`,
    (...args) => agrees(args.pop(), Number(holds(...args))),
  ];
const CONSTRAINTS = [
  ...RELATIONS,
  ...RELATIONS.map(withFlag('_reif', (flag, truth) => flag === truth)),
  ...LOGIC.map(withFlag('', (flag, truth) => flag === truth)),
  ...[...RELATIONS, ...LOGIC].map(withFlag('_imp', (flag, truth) => flag <= truth)),
  ['bool2int', 'bi', (a, b) => a === b],
  ['int_abs', 'ii', (a, b) => Math.abs(a) === b],
  ['int_plus', 'iii', (a, b, c) => a + b === c],
  ['int_times', 'iii', (a, b, c) => a * b === c],
  ['int_div', 'iii', (a, b, c) => Math.trunc(a / b) === c],
  ['int_mod', 'iii', (a, b, c) => a % b === c],
  ['int_pow', 'iii', (a, b, c) => Math.trunc(a ** b) === c],
  ['int_pow_fixed', 'ini', (a, b, c) => Math.trunc(a ** b) === c],
  ['int_max', 'iii', (a, b, c) => Math.max(a, b) === c],
  ['int_min', 'iii', (a, b, c) => Math.min(a, b) === c],
  ['array_int_maximum', 'iI', (m, xs) => Math.max(...xs) === m],
  ['array_int_minimum', 'iI', (m, xs) => Math.min(...xs) === m],
  ['array_int_element', 'pNi', element],
  ['array_var_int_element', 'pIi', element],
  ['array_bool_element', 'pBb', element],
  ['array_var_bool_element', 'pBb', element],
  ['fzn_all_different_int', 'I', areDistinct],
  ['tremaux_all_different_except', 'In', (xs, except) => areDistinct(xs.filter((x) => x !== except))],
  ['tremaux_disjunctive', 'IZ', (starts, durations) => fits(starts, durations, [1, 1, 1], 1)],
  ['tremaux_cumulative', 'ZZZz', fits],
  ['tremaux_inverse', 'PP', (xs, ys) => xs.every((x, place) => ys[x - 1] === place + 1)],
  // Any permutation of three has one cycle at most.
  ['tremaux_subcircuit', 'P', (next) => next.toSorted().join() === '1,2,3'],
];

/** A model of one constraint. An argument may be a constant, or a variable that has come before. */
function randomCase(name, types, random) {
  const variables = [];
  function term(type) {
    if (type === 'n') return { text: String(random(7) - 3) };
    const all = { b: [0, 1], i: range(7, -3), p: range(5), z: range(3) }[type];
    const write = (value) => String(type === 'b' ? value === 1 : value);
    const earlier = variables.filter((variable) => variable.type === type);
    if (random(8) === 0) return { text: write(all[random(all.length)]) };
    if (earlier.length > 0 && (random(8) === 0 || variables.length > 5))
      return earlier[random(earlier.length)];
    const values = type === 'b' ? all : all.filter(() => random(4) > 0).slice(0, types.length > 2 ? 5 : 4);
    variables.push({ type, text: `x${variables.length}`, values });
    return variables.at(-1);
  }
  const args = [...types].map((type) => {
    if (type === 's')
      return range(random(5), random(5) - 3)
        .filter(() => random(4) > 0)
        .map((value) => ({ text: String(value) }));
    return type === type.toLowerCase() ? term(type) : range(3).map(() => term(type.toLowerCase()));
  });
  const written = args.map((arg, place) => {
    const text = [arg]
      .flat()
      .map((each) => each.text)
      .join(', ');
    return types[place] === 's' ? `{${text}}` : Array.isArray(arg) ? `[${text}]` : text;
  });
  const defines = variables.length > 0 && random(2) === 0 ? ` :: defines_var(${variables.at(-1).text})` : '';
  const text = [
    ...variables.map(
      ({ type, text, values }) => `var ${type === 'b' ? 'bool' : `{${values}}`}: ${text} :: output_var;`,
    ),
    `constraint ${name}(${written.join(', ')})${defines};`,
  ].join('\n');
  const valuesIn = (row) => {
    const read = (arg) => (arg.values ? row[variables.indexOf(arg)] : Number(JSON.parse(arg.text)));
    return args.map((arg) => (Array.isArray(arg) ? arg.map(read) : read(arg)));
  };
  const rows = variables.reduce(
    (all, { values }) => all.flatMap((row) => values.map((value) => [...row, value])),
    [[]],
  );
  return { text, rows, valuesIn, variables };
}

test.each(CONSTRAINTS)('%s(%s)', (name, types, holds) => {
  let solved = 0;
  for (let seed = 0; seed < effort(100); seed++) {
    const { text, rows, valuesIn, variables } = randomCase(name, types, seededRandom(seed));
    const expected = rows.filter((row) => holds(...valuesIn(row)));
    const problem = parseFlatZinc(`${text}\nsolve satisfy;`);
    const rowOf = (solution) => Object.values(solution).map(Number).join();
    expect([...problem].map(rowOf).sort(), text).toEqual(expected.map(String).sort());
    expect(count(problem).value, text).toBe(BigInt(expected.length));
    expect(find(problem).found, text).toBe(expected.length > 0);
    solved += Number(expected.length > 0);
    if (variables.length === 0 || expected.length === 0) continue;
    const place = seed % variables.length;
    expect(best(parseFlatZinc(`${text}\nsolve maximize x${place};`)).cost, text).toBe(
      Math.max(...expected.map((row) => row[place])),
    );
  }
  expect(solved).toBeGreaterThan(0);
});
