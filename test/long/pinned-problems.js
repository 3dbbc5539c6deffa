// The problems behind stored/pinned.json, which commit 9d6714e wrote. A position knows its problem by a
// fingerprint, so never change one of these.
import * as tremaux from 'tremaux';

const { colorings, combinations, cycles, exactCover, fromModule, Model, paths, permutations } = tremaux;
const { problem, product, queens, reachable, subsets, sudoku } = tremaux;

const upTo = (count) => [...Array(count).keys()];
const pairs = (size) => upTo(size).flatMap((v) => upTo(v).map((u) => [u, v]));
const clique = (size, weigh = (u, v) => ((u * 7 + v * 3) % 10) + 1) => ({
  edges: pairs(size).map(([u, v]) => [u, v, weigh(u, v)]),
  directed: false,
});
const wheel = (spokes) => ({
  edges: upTo(spokes).flatMap((v) => [
    [v, (v + 1) % spokes],
    [v, 'hub'],
  ]),
});
const module = (name, params) => () => fromModule(new URL(name, import.meta.url), params);
const startsEven = (prefix) => prefix[0] % 2 === 0;

/** Five numbers from 0 to 4 under some rules, with a cost that takes some search. */
const model =
  (addRules, most = 4) =>
  () =>
    new Model((m) => {
      const x = m.array(5, () => m.int(0, most));
      addRules(m, x);
      m.maximize(m.sum(x, [3, -2, 5, -1, 4]).minus(x[0].times(x[2])));
      return x;
    });

/** No solution, and propagation alone cannot tell. */
const pigeons = (addRules) => () =>
  new Model((m) => {
    const x = m.array(6, () => m.int(1, 5));
    for (const [u, v] of pairs(6)) m.require(x[u].ne(x[v]));
    addRules(m, x);
    return x;
  });

export const PROBLEMS = {
  queens: () => queens(8),
  'queens by the kernel': () => queens(13),
  'queens, unique': () => queens(13, { unique: true }),
  'queens, placed and blocked': () => queens(10, { placed: [[0, 3]], blocked: [[4, 4]] }),
  'queens, blocked, by the kernel': () => queens(13, { blocked: [[4, 4]] }),
  ...Object.fromEntries(
    ['brute-force', 'permutations', 'backtracking', 'bitboard'].map((strategy) => [
      `queens by ${strategy}`,
      () => queens(6, { strategy }),
    ]),
  ),
  paths: () => paths(clique(7), { from: 0, to: 6 }),
  'paths, heaviest': () => paths(clique(7), { from: 0, to: [5, 6], goal: 'maximize' }),
  'paths in tenths': () =>
    paths(
      clique(7, (u, v) => (v - u) ** 2 / 10),
      { from: 0, to: 6 },
    ),
  'paths under rules': () =>
    paths(clique(7), { from: 0, through: [3], maxWeight: 20, maxLength: 5, edges: true }),
  'paths, hamiltonian': () => paths(clique(7), { from: 0, hamiltonian: true }),
  'paths, acyclic': () => paths({ edges: pairs(9) }, { from: 0, to: 8 }),
  cycles: () => cycles(clique(6)),
  'cycles, directed': () =>
    cycles(
      {
        edges: pairs(5).flatMap(([u, v]) => [
          [u, v],
          [v, u],
        ]),
      },
      { maxLength: 4, goal: 'maximize' },
    ),
  reachable: () => reachable(clique(30), { from: 0 }),
  cover: () => exactCover({ primary: upTo(8), options: pairs(8) }),
  'cover with none': () => exactCover({ primary: upTo(9), options: pairs(9) }),
  'cover with costs': () =>
    exactCover({
      primary: upTo(10),
      options: pairs(10).map(([u, v]) => ({ items: [u, v], cost: (u * u + 3 * v) % 7 })),
    }),
  'cover with colors and multiplicities': () =>
    exactCover({
      primary: upTo(5).map((name) => ({ name, times: [1, 2] })),
      secondary: ['s'],
      options: pairs(5).map(([u, v]) => ({ items: [u, v], colors: u === 0 ? { s: v % 2 } : {} })),
    }),
  sudoku: () => sudoku('.'.repeat(16)),
  colorings: () => colorings(wheel(7), { colors: ['red', 'green', 'blue', 'gold'] }),
  'colorings with none': () => colorings(wheel(9), { colors: 3 }),
  permutations: () => permutations(upTo(6)),
  'permutations, distinct': () => permutations([1, 1, 2, 2, 3, 3], { k: 5, distinct: true }),
  'permutations, pruned': () => permutations(upTo(6), { prune: startsEven }),
  combinations: () => combinations(upTo(9), 4),
  'combinations, pruned': () => combinations(upTo(9), 4, { prune: startsEven }),
  subsets: () => subsets(upTo(7)),
  'subsets, pruned': () => subsets(upTo(7), { prune: startsEven }),
  product: () => product([upTo(3), upTo(4), upTo(5)]),
  'product, pruned': () => product([upTo(4), upTo(4), upTo(5)], { prune: startsEven }),
  'a definition': () =>
    problem({
      start: () => [],
      choices: (digits) => (digits.length < 5 ? [0, 1, 2] : []),
      apply: (digits, digit) => digits.push(digit),
      undo: (digits) => digits.pop(),
      isSolution: (digits) => digits.length === 5 && digits[0] > 0,
      cost: (digits) => digits.reduce((sum, digit, place) => sum + Math.abs(digit - (place % 3)), 0),
    }),
  'a module': module('./row-queens.js', { n: 7 }),
  'a module with keys': module('./stored/modules/stairs.js', { height: 10 }),
  'a module with a model': module('./stored/modules/rota.js', { days: 4 }),
  'a module with a predicate': module('./stored/modules/rota.js', { days: 4, hasPredicate: true }),
  'model: sums': model((m, x) =>
    m.require([m.sum(x).eq(9), m.sum(x, [1, 2, 0, 1, 3]).le(14), x[0].plus(x[1]).ne(x[2])]),
  ),
  'model: plus and same': model((m, x) => m.require([x[0].plus(x[1]).eq(x[2]), x[3].eq(x[4].plus(1))])),
  'model: sets': model((m, x) => m.require([x[0].in([0, 3]), x[1].in([1, 2]).not(), x[2].between(1, 3)])),
  'model: logic': model((m, x) =>
    m.require([x[0].eq(x[1]).or(x[2].gt(x[3])), x[4].lt(2).implies(x[0].in([1, 4]))]),
  ),
  'model: abs, min and max': model((m, x) =>
    m.require([x[0].minus(x[1]).abs().ge(2), m.max(x).minus(m.min(x)).le(3)]),
  ),
  'model: count': model((m, x) =>
    m.cardinalities(x, [
      [0, 1],
      [3, [1, 2]],
    ]),
  ),
  'model: element': model((m, x) =>
    m.require([m.element(x.slice(1), x[0]).eq(2), m.element([4, 1, 3, 1, 0], x[1]).le(x[2])]),
  ),
  'model: allDifferent': model((m, x) => m.allDifferent(x)),
  'model: allDifferent by bounds': model(
    (m, x) =>
      m.allDifferent(
        x.map((each, place) => each.plus(place)),
        { bounds: true },
      ),
    3,
  ),
  'model: allowed': model((m, x) => m.allowed(x.slice(1, 3), pairs(5))),
  'model: forbidden': model((m, x) => m.forbidden(x.slice(2, 4), pairs(5))),
  'model: noOverlap': model(
    (m, x) =>
      m.noOverlap(x.slice(1).map((start, task) => ({ start, duration: task ? 1 + (task % 2) : x[0] }))),
    6,
  ),
  'model: lexicographic': model((m, x) => m.lexicographic(x.slice(0, 2), x.slice(2, 4), { strict: true })),
  'model: predicate': model((m, x) => m.predicate(x.slice(0, 3), (a, b, c) => (a + b * c) % 3 === 1)),
  'model: propagator': model((m, x) =>
    m.propagator(x.slice(0, 2), ([a, b]) => a.setMax(b.max - 1) && b.setMin(a.min + 1)),
  ),
  'model: branch': model((m, x) => {
    m.allDifferent(x);
    m.branch(x.slice(3), { pick: 'input-order', values: 'descending' });
    m.branch(x.slice(1), { pick: 'smallest-value', values: 'split' });
  }),
  'model: wide ranges': model(
    (m, x) => m.require(x.map((each, place) => each.in([place, 9000 + place, 70_000]))),
    100_000,
  ),
  'model: creeping bounds': () =>
    new Model((m) => {
      const number = m.int(0, 21_000);
      m.require(number.in(upTo(20_990).map((value) => value + 11)).not());
      return number;
    }),
  'model with none': pigeons(() => {}),
  'model with none, branched': pigeons((m, x) => m.branch(x, { pick: 'input-order' })),
};
