// Structured counts, as bounds on how many of some flags are true. Tremaux gets them as sums, and a peer as clauses.
import { count, exactCover, histogram, Model, marginals, paths, possible, sample } from 'tremaux';
import { load } from './learning.js';
import { range, rng } from './random.js';

const sides = (n) =>
  range(n * n).flatMap((c) => [
    ...(c % n < n - 1 ? [[c, c + 1]] : []),
    ...(c + n < n * n ? [[c, c + n]] : []),
  ]);
const blocks = (n) =>
  range(n * n).flatMap((c) => (c % n < n - 1 && c + n < n * n ? [[c, c + 1, c + n, c + n + 1]] : []));
const edgesAt = (n) =>
  range(n * n).map((c) => sides(n).flatMap((side, edge) => (side.includes(c) ? edge : [])));
const within = (least, most) => (flags) => [flags, least, most];

/** Each gives its rules, as `[flags, least, most]`. */
export const FAMILIES = {
  'independent sets, 12×12': () => sides(12).map(within(0, 1)),
  'kings, 12×12': () => blocks(12).map(within(0, 1)),
  '12 kings, 10×10': () => [...blocks(10).map(within(0, 1)), [range(100), 12, 12]],
  'dominoes, 10×10': () => edgesAt(10).map(within(1, 1)),
  'matchings, 10×10': () => edgesAt(10).map(within(0, 1)),
  'dominating sets, 7×7': () =>
    range(49).map((c) => [
      [
        ...new Set(
          sides(7)
            .filter((side) => side.includes(c))
            .flat(),
        ),
      ],
      1,
      5,
    ]),
  '3 colors, 8×8': () => [
    ...range(64).map((c) => [range(3).map((color) => 3 * c + color), 1, 1]),
    ...sides(8).flatMap((side) => range(3).map((color) => [side.map((c) => 3 * c + color), 0, 1])),
  ],
  'no plain block, 10×10': () => blocks(10).map(within(1, 3)),
  '40 shifts in 84 days': () => [
    ...range(78).map((day) => [range(7).map((step) => day + step), 2, 5]),
    [range(84), 40, 40],
  ],
  'local rules on 300 flags': (r = rng(1)) =>
    range(290).map((first) => [[first, first + r(1, 4), first + r(5, 10)], r(0, 1), 2]),
};

const flagsIn = (rules) => 1 + Math.max(...rules.flatMap(([flags]) => flags));

export const family = (name) => () => {
  const rules = FAMILIES[name]();
  return count(
    new Model((m) => {
      const all = m.array(flagsIn(rules), () => m.bool());
      for (const [flags, least, most] of rules)
        m.require(m.sum(flags.map((flag) => all[flag])).between(least, most));
      return all;
    }),
  ).value;
};

const subsetsOf = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, place) =>
        subsetsOf(items.slice(place + 1), size - 1).map((rest) => [item, ...rest]),
      );

/** A long rule gets a sequential counter (Sinz, 2005) whose variables are defined both ways, so that the count stays the same. */
export function toDimacs(rules) {
  const truth = flagsIn(rules) + 1;
  const clauses = [[truth]];
  let variables = truth;
  for (const [flags, least, most] of rules) {
    const literals = flags.map((flag) => flag + 1);
    if (flags.length < 10) {
      clauses.push(
        ...subsetsOf(
          literals.map((each) => -each),
          most + 1,
        ),
        ...subsetsOf(literals, flags.length - least + 1),
      );
      continue;
    }
    let atLeast = range(most + 2).map((number) => (number === 0 ? truth : -truth));
    for (const literal of literals)
      atLeast = atLeast.map((before, number, all) => {
        if (number === 0) return truth;
        const [now, fewer] = [++variables, all[number - 1]];
        clauses.push([-before, now], [-fewer, -literal, now], [-now, before, literal], [-now, fewer]);
        return now;
      });
    clauses.push([atLeast[least]], [-atLeast[most + 1]]);
  }
  return `p cnf ${variables} ${clauses.length}\n${clauses.map((clause) => `${clause.join(' ')} 0\n`).join('')}`;
}

export async function ask(verb, file, params, options = '{}') {
  const { default: make } = await load(file);
  return () => {
    const { complete } = { count, sample, marginals }[verb](make(JSON.parse(params)), JSON.parse(options));
    return complete;
  };
}

/** The time of the slowest of 15 clicks. */
export async function clicks(file, seed) {
  const model = (await load(file)).default({ seed: Number(seed) });
  const [given, r] = [[], rng(Number(seed))];
  let [{ value }, ms] = [possible(model), 0];
  count(model);
  for (const feature of range(15).map((click) => (7 * click) % 30)) {
    given[feature] = value[feature][r(0, value[feature].length - 1)];
    const start = performance.now();
    ({ value } = possible(model, { given }));
    count(model, { given });
    ms = Math.max(ms, performance.now() - start);
  }
  return { ms };
}

export const gridPaths = (verb) => () =>
  ({ count, marginals, histogram })[verb](paths({ edges: sides(10) }, { from: 0, to: 99, undirected: true }))
    .complete;

export const kings = (least, most) => () =>
  count(
    exactCover({
      primary: [{ name: 'king', times: [Number(least), Number(most)] }],
      secondary: range(49),
      options: range(64).map((c) => [
        'king',
        ...blocks(8).flatMap((block, place) => (block.includes(c) ? place : [])),
      ]),
    }),
  ).value;

/** The mean time to prove a newspaper's puzzle proper. */
export function givenClues() {
  const grid = new Model((m) => {
    const cells = m.array(81, () => m.int(1, 9));
    for (const unitOf of [
      (c) => c % 9,
      (c) => Math.floor(c / 9),
      (c) => 3 * Math.floor(c / 27) + Math.floor((c % 9) / 3),
    ])
      for (const unit of range(9)) m.allDifferent(cells.filter((_, c) => unitOf(c) === unit));
    return cells;
  });
  const given = [...'.5.3.6..7....85.24.9842.6.39.1..32.6.3.....1.5.726.9.84.5.9.38..1.57...28..1.4.7.'].map(
    (clue) => Number(clue) || undefined,
  );
  const start = performance.now();
  for (let call = 0; call < 2000; call++)
    if (count(grid, { given, limit: 2 }).value !== 1n) throw new Error('it is not proper');
  return { ms: (performance.now() - start) / 2000 };
}

export const queensModel = (memoMegabytes) => () =>
  count(
    new Model((m) => {
      const columns = m.array(12, () => m.int(0, 11));
      for (const slope of [-1, 0, 1]) m.allDifferent(columns.map((column, row) => column.plus(slope * row)));
      return columns;
    }),
    { memoMegabytes: Number(memoMegabytes) },
  ).value;
