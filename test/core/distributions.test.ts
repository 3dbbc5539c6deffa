import {
  count,
  cycles,
  exactCover,
  histogram,
  marginals,
  paths,
  permutations,
  queens,
  sample,
  subsets,
} from 'tremaux';
import { expect, test } from 'vitest';
import { coversByDefinition, randomCover } from '../cover/naive.js';
import { forSeeds, tally } from '../support/seeds.js';
import { expectUniform } from '../support/uniform.js';

const range = (length) => [...Array(length).keys()];

test('the marginals of any problem have the shape of its solutions, and its own objects are values', () => {
  expect([...marginals(queens(8)).value[0].values()]).toEqual([4n, 8n, 16n, 18n, 18n, 16n, 8n, 4n]);
  const people = ['ann', 'bob', 'cy'].map((name) => ({ name }));
  expect(marginals(permutations(people)).value[2].get(people[1])).toBe(2n);
  expect(() => marginals(subsets('ab'))).toThrow(/of one shape/);
  expect(() => histogram(queens(4))).toThrow(/no cost/);
  expect(() => marginals(queens(4), { resume: null })).toThrow(/cannot be saved/);
});

test.each([false, true])(
  'covers are weighed as trying every set of options does it, with multiplicities: %s',
  (hasTimes) => {
    forSeeds(1000, (random) => {
      const small = randomCover(random, { hasTimes, hasCosts: true });
      const covers = coversByDefinition(small);
      // Pairs of spare options multiply the covers, so that they cannot be gone through.
      const spare = range(30 * random(2)).map((place) => `spare${place}`);
      const times = 2n ** BigInt(spare.length);
      const problem = exactCover({
        ...small,
        primary: [...small.primary, ...spare],
        options: [...small.options, ...[...spare, ...spare].map((item) => ({ items: [item], data: -1 }))],
      });
      const { total, value } = marginals(problem);
      expect([total, count(problem).value]).toEqual([BigInt(covers.length) * times, total]);
      expect(value.slice(0, small.options.length)).toEqual(
        small.options.map(
          ({ data }) => times * BigInt(covers.filter((cover) => cover.includes(data)).length),
        ),
      );
      const costs = covers.map((cover) => cover.reduce((sum, option) => sum + small.options[option].cost, 0));
      expect([...histogram(problem).value]).toEqual(tally(costs, times));
      const draws = sample(problem, { draws: 8 * covers.length, seed: 1 }).value;
      expectUniform(
        draws.map((cover) => cover.filter((option) => option >= 0)),
        covers,
      );
    });
  },
);

test('16 kings fit on a chessboard in 281,571 ways, also when resumed (OEIS A018807)', () => {
  const blocksOf = (line) => [line - 1, line].filter((own) => own >= 0 && own < 7);
  const kings = () =>
    exactCover({
      primary: [{ name: 'king', times: 16 }],
      secondary: range(49),
      options: range(64).map((square) => ({
        items: [
          'king',
          ...blocksOf(square >> 3).flatMap((row) => blocksOf(square % 8).map((column) => 7 * row + column)),
        ],
        cost: Number(square === 0),
      })),
    });
  expect(count(kings(), { maxNodes: 100_000 })).toMatchObject({ value: 281_571n, complete: true });
  const { position } = count(kings(), { maxNodes: 400 });
  expect(count(kings(), { resume: position, maxNodes: 1_000_000 }).value).toBe(281_571n);
  const { value } = marginals(kings());
  expect(value.reduce((a, b) => a + b)).toBe(16n * 281_571n);
  expect([...histogram(kings()).value]).toEqual([
    [0, 281_571n - value[0]],
    [1, value[0]],
  ]);
  expect(sample(kings()).value[0]).toHaveLength(16);
});

/** A grid with some edges missing. It has enough routes that they are swept, or counted by their keys. */
function randomGrid(random, kind, rows, columns) {
  const unit = [1, 10, 0.25][random(3)];
  const edges = range(rows * columns)
    .flatMap((from) => [
      from % columns < columns - 1 && [from, from + 1],
      from < (rows - 1) * columns && [from, from + columns],
    ])
    .filter((edge) => edge && (edge[0] < 2 || edge[1] > rows * columns - 3 || random(25) > 0))
    .map((edge) => [...edge, unit * random(4)]);
  const mirrors = edges.map(([from, to, weight]) => [
    to,
    from,
    kind === 'uneven' ? unit * random(4) : weight,
  ]);
  return { edges: ['even', 'uneven'].includes(kind) ? [...edges, ...mirrors] : edges, unit };
}

test.each([
  ['paths', 'undirected', 5, 5],
  ['paths', 'even', 5, 5],
  ['paths', 'uneven', 5, 5],
  ['paths', 'acyclic', 8, 9],
  ['paths', 'undirected', 3, 3],
  ['cycles', 'undirected', 5, 5],
  ['cycles', 'uneven', 4, 5],
  ['cycles', 'uneven', 2, 3],
])('the %s of a grid that is %s, %i by %i, are weighed as their listing is', (name, kind, rows, columns) => {
  forSeeds(30, (random) => {
    const { edges, unit } = randomGrid(random, kind, rows, columns);
    const undirected = kind === 'undirected';
    const limits = [
      {},
      { maxLength: 2 * (rows + columns) },
      name === 'paths' ? { maxWeight: 24 * unit } : {},
    ][random(3)];
    const make = (more) =>
      name === 'paths'
        ? paths({ edges }, { from: 0, to: rows * columns - 1, undirected, ...limits, ...more })
        : cycles({ edges }, { undirected, ...limits, ...more });
    const routes = [...make({ edges: true })];
    const uses = edges.map(() => 0n);
    for (const { index } of routes.flat()) uses[index]++;
    const { total, value } = marginals(make());
    const ends = (...pair) => (undirected ? pair.sort() : pair);
    expect([total, count(make()).value]).toEqual([BigInt(routes.length), total]);
    expect(value.map((edge) => [ends(edge.from, edge.to), edge.count])).toEqual(
      edges.map(([from, to], place) => [ends(from, to), uses[place]]),
    );
    expect([...histogram(make()).value]).toEqual(
      tally(routes.map((steps) => steps.reduce((sum, { weight }) => sum + weight, 0))),
    );
  });
});

test('the paths across a 10 by 10 grid, by edge, by length and within a weight', () => {
  const edges = range(100).flatMap((from) => [
    ...(from % 10 < 9 ? [[from, from + 1, 5]] : []),
    ...(from < 90 ? [[from, from + 10, 5]] : []),
  ]);
  const across = (more) => paths({ edges }, { from: 0, to: 99, undirected: true, ...more });
  const total = 41_044_208_702_632_496_804n;
  const byWeight = [...histogram(across()).value];
  const byEdge = marginals(across()).value;
  expect([byEdge[0].count, byWeight[0]]).toEqual([total / 2n, [90, 48_620n]]);
  expect(byWeight.reduce((sum, [, paths]) => sum + paths, 0n)).toBe(total);
  expect(byEdge.reduce((sum, edge) => sum + 5n * edge.count, 0n)).toBe(
    byWeight.reduce((sum, [weight, paths]) => sum + BigInt(weight) * paths, 0n),
  );
  expect(count(across({ maxWeight: 204 })).value).toBe(
    byWeight.reduce((sum, [weight, paths]) => (weight <= 204 ? sum + paths : sum), 0n),
  );
});
