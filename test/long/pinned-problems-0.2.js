// The problems behind stored/pinned-0.2.json, which commit 9338b19 wrote. A position knows its problem by a
// fingerprint, so never change one of these.
import * as tremaux from 'tremaux';
import { parseFlatZinc } from 'tremaux/formats';
import { PROBLEMS as EARLIER } from './pinned-problems.js';

const { backtrack, colorings, combinations, cycles, fromModule, Model, paths, subsets, sudoku } = tremaux;

const upTo = (count) => [...Array(count).keys()];
const grid = (side) => ({
  edges: upTo(side * side).flatMap((v) => [
    ...((v + 1) % side > 0 ? [[v, v + 1]] : []),
    ...(v + side < side * side ? [[v, v + side]] : []),
  ]),
  directed: false,
});

/** Five numbers under some rules, with a cost that takes some search. */
const model =
  (addRules, { least = 0, most = 4, ...options } = {}) =>
  () =>
    new Model((m) => {
      const x = m.array(5, () => m.int(least, most));
      const shown = addRules(m, x);
      m.maximize(m.sum(x, [3, -2, 5, -1, 4]).minus(x[0].times(x[2])));
      return options.distinct ? shown : x;
    }, options);

const FLAT = `
  var 1..5: a :: output_var; var 1..5: b :: output_var; var 1..5: c :: output_var; var 1..5: hidden;
  var int: cost; var bool: low;
  constraint fzn_all_different_int([a, b, c, hidden]);
  constraint int_le_reif(a, 2, low) :: defines_var(low);
  constraint int_lin_eq([3, -2, 5, 4, -1], [a, b, c, low, cost], 0) :: defines_var(cost);`;

/** These are too large to list, and are only counted. */
export const SWEPT = {
  'paths, swept': () => paths(grid(8), { from: 0, to: 63 }),
  'cycles, swept': () => cycles(grid(8)),
  'colorings, swept': () => colorings(grid(8), { colors: 3 }),
};

export const PROBLEMS = {
  ...EARLIER,
  ...SWEPT,
  'sudoku, 9 by 9': () => sudoku(`${'.'.repeat(27)}859761423426853791713924856961537284287419635345286179`),
  'combinations, distinct': () => combinations([1, 1, 2, 2, 3, 3, 4, 5], 4, { distinct: true }),
  'subsets, distinct': () => subsets([1, 1, 2, 2, 3, 3, 4], { distinct: true }),
  'paths, through a vertex': () => paths(grid(4), { from: 0, to: 15, through: [6] }),
  'cycles, hamiltonian': () => cycles(grid(4), { hamiltonian: true }),
  'a function': (options) =>
    backtrack(
      ({ choose, check }) => {
        const dice = upTo(4).map(() => choose([1, 2, 3, 4]));
        check(dice.reduce((sum, die) => sum + die) === 11);
        return dice;
      },
      { cost: ([a, b, c]) => a * b - c, ...options },
    ),
  'a module that reads files': () => fromModule(new URL('./stored/modules/packing.js', import.meta.url)),
  'flat model': () => parseFlatZinc(`${FLAT} solve maximize cost;`),
  'flat model, annotated': () =>
    parseFlatZinc(`${FLAT} solve :: int_search([c, b], first_fail, indomain_median) minimize cost;`),
  'model: distinct': model((m, x) => m.allDifferent(x) && [x[1], x[0].plus(x[4])], { distinct: true }),
  'model: div and mod': model((m, x) => m.require([x[0].div(x[1]).le(1), x[2].mod(x[3]).ne(0)]), {
    least: -2,
    most: 2,
  }),
  'model: indices that nothing guards': model((m, x) => {
    const flags = x.slice(2).map((each) => each.ge(2));
    m.require(
      m
        .element(flags, x[0])
        .eq(1)
        .and(m.element([4, 1, 3], x[1]).between(2, 4)),
    );
    m.element([[1, 2, 3], [4, 5], [6]], x[2].minus(2), x[3]);
  }),
  'model: a guarded index that another rule confines': model((m, x) => {
    const price = m.element([4, 1, 3], x[0]);
    m.require([price.le(x[1]).or(x[2].eq(0)), x[3].div(x[4]).eq(1).implies(x[1].gt(1))]);
    m.require([price.ge(2), x[4].ne(0)]);
  }),
  'model: onlyIf': model((m, x) => m.allDifferent(x.slice(1)).onlyIf(x[0].ge(1))),
  'model: cumulative': model((m, x) =>
    m.cumulative(
      x
        .slice(1)
        .map((start, task) => ({ start, duration: 2, demand: 1 + (task % 2), present: x[0].ne(task) })),
      3,
    ),
  ),
  'model: noOverlap2d': model(
    (m, x) =>
      m.noOverlap2d(upTo(4).map((box) => ({ x: x[box], y: x[box + 1], width: 2, height: 1 + (box % 2) }))),
    { most: 3 },
  ),
  'model: circuit': model((m, x) => m.circuit(x, { optional: true })),
  'model: inverse': model((m, x) => m.inverse(x, [x[1], x[0], ...m.array(3, () => m.int(0, 4))])),
  'model: runs and automaton': model(
    (m, x) => {
      m.runs(x, 1, { min: 2, max: 3 });
      const transitions = upTo(9).map((step) => [step % 3, Math.floor(step / 3), (step * 2) % 3]);
      m.automaton(x, { start: 0, accepting: [0, 1], transitions });
    },
    { most: 2 },
  ),
};

/** The release searched these wrongly, so what it stored for them must be refused. */
export const MISREAD = {
  'model: a guarded index': model((m, x) => m.require(x[0].ge(3).or(m.element([4, 1, 3], x[0]).le(x[1])))),
  'model: a guarded divisor': model((m, x) => m.require(x[1].div(x[0]).ge(1)).onlyIf(x[0].gt(0))),
  'flat model with no bounds': () =>
    parseFlatZinc(`var 0..3: a :: output_var; var 0..3: b :: output_var; var int: t; var bool: late;
      constraint int_le_reif(1700000000, t, late); constraint int_lin_le([1, 1, -9], [a, b, late], 4); solve maximize a;`),
};

const LOTS = [
  10, 16, 10, 10, 12, 9, 13, 16, 6, 8, 6, 19, 15, 14, 15, 14, 13, 10, 6, 11, 11, 18, 11, 19, 7, 15, 10, 11,
  15, 18, 13, 14, 16, 8, 7, 13, 12, 12, 12, 8,
];
const USES = [
  23, 15, 29, 21, 20, 29, 27, 19, 21, 25, 12, 15, 29, 29, 15, 21, 15, 13, 16, 19, 16, 9, 18, 8, 8, 13, 10, 28,
  22, 13, 24, 30, 20, 21, 28, 13, 8, 18, 10, 28,
];
const PRICES = [
  57, 39, 55, 55, 48, 28, 58, 20, 12, 23, 19, 10, 59, 47, 58, 36, 15, 27, 16, 54, 38, 30, 51, 14, 60, 15, 55,
  54, 50, 42, 23, 21, 60, 42, 45, 10, 30, 59, 38, 44,
];
const STOCK_DAYS = [
  ...upTo(220).map(() => ({ lot: 99, use: 0, price: 1 })),
  ...LOTS.map((lot, day) => ({ lot, use: USES[day], price: PRICES[day] })),
];

/** Behind stored/stock-0.2.json: a running total that is bounded at every step, whose sums the solver shares. */
export const stock = () =>
  new Model((m) => {
    const buy = m.array(STOCK_DAYS.length, () => m.int(0, 5));
    let level = m.sum([20]);
    for (const [day, { lot, use }] of STOCK_DAYS.entries()) {
      level = level.plus(buy[day].times(lot), -use);
      m.require([level.ge(0), level.le(60)]);
    }
    m.minimize(
      m.sum(
        buy,
        STOCK_DAYS.map(({ price }) => price),
      ),
    );
    return buy;
  });

/** Behind stored/rectangles-0.2.json: too many to be kept apart pair by pair today. */
export const rectangles = () =>
  new Model((m) => {
    const boxes = m.array(4, () => ({ x: m.int(0, 2), y: m.int(0, 1), width: 1, height: 1 }));
    m.noOverlap2d([...boxes, ...upTo(160).map((x) => ({ x, y: 9, width: 1, height: 1 }))]);
    return boxes;
  });
