import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { best, colorings, count, estimate, find } from 'tremaux';
import { parseGraph } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { expectRefusal, tremaux } from '../support/command.js';
import { conforms, runChaotically } from '../support/conformance.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';
import { effort } from '../support/effort.js';
import { jobOf, questionOf } from '../support/jobs.js';

const range = (length) => [...Array(length).keys()];
const TRIANGLE = { a: ['b'], b: ['c'], c: ['a'] };
const isProper = (coloring, edges) => edges.every(([a, b]) => a === b || coloring.get(a) !== coloring.get(b));

/** Edges join only vertices of one part. */
function randomGraph(random, size, parts) {
  const percent = 20 + random(70);
  const pairs = range(size).flatMap((a) => range(a).map((b) => (random(2) ? [a, b] : [b, a])));
  return {
    vertices: range(size),
    edges: pairs.filter(([a, b]) => a % parts === b % parts && random(100) < percent),
  };
}

function* naiveColorings({ vertices, edges }, colors, chosen = []) {
  const next = chosen.length;
  if (next === vertices.length) return yield new Map(chosen.entries());
  const taken = edges.filter((edge) => edge.includes(next)).map(([a, b]) => chosen[a + b - next]);
  for (const color of range(colors))
    if (!taken.includes(color)) yield* naiveColorings({ vertices, edges }, colors, [...chosen, color]);
}

conforms(
  'colorings',
  fc.nat().map((seed) => {
    const random = seededRandom(seed);
    const [graph, colors] = [randomGraph(random, random(6), 1 + (random(4) >> 1)), random(4)];
    const problem = colorings(graph, { colors });
    const sorted = (list) => list.map((coloring) => String([...coloring])).sort();
    expect(sorted([...problem])).toEqual(sorted([...naiveColorings(graph, colors)]));
    return { problem, expected: [...problem], costOf: (coloring) => new Set(coloring.values()).size };
  }),
  { runs: 60, threadedRuns: 2 },
);

test('best is the chromatic number, however it is cut up, and find agrees', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const parts = 1 + random(3);
      const graph = randomGraph(random, 9 * parts, parts);
      const partOf = (part) => ({
        vertices: range(9),
        edges: graph.edges
          .filter(([a]) => a % parts === part)
          .map((edge) => edge.map((end) => Math.floor(end / parts))),
      });
      const chromatic = Math.max(
        ...range(parts).map((part) =>
          range(10).find((colors) => !naiveColorings(partOf(part), colors).next().done),
        ),
      );
      const { value, cost } = best(colorings(graph));
      expect([cost, new Set(value.values()).size, isProper(value, graph.edges)]).toEqual([
        chromatic,
        chromatic,
        true,
      ]);
      const { incumbent } = runChaotically(() => jobOf(colorings(graph), questionOf('best', {})), random);
      expect(incumbent.score).toBe(chromatic);
      expect([chromatic - 1, chromatic].map((colors) => find(colorings(graph, { colors })).found)).toEqual([
        false,
        true,
      ]);
    }),
    { numRuns: effort(150) },
  );
});

test('a hard part is not searched again for each coloring of an easy one', () => {
  const groetzsch = range(5).flatMap((i) => [
    [i, (i + 1) % 5],
    [i + 5, (i + 1) % 5],
    [i + 5, (i + 4) % 5],
    [i + 5, 10],
  ]);
  const bipartite = range(900).map((k) => [`left ${k % 30}`, `right ${Math.floor(k / 30)}`]);
  const graph = { edges: [...bipartite, ...groetzsch] };
  expect(best(colorings(graph), { maxNodes: 2000 })).toMatchObject({ cost: 4, complete: true });
  expect(find(colorings(graph, { colors: 3 }), { maxNodes: 2000 })).toMatchObject({
    found: false,
    complete: true,
  });
});

test('colorings are labeled', () => {
  expect(count(colorings(TRIANGLE, { colors: 3 })).value).toBe(6n);
  expect(count(colorings(TRIANGLE, { colors: 1_000_000 })).value).toBe(1_000_000n * 999_999n * 999_998n);
  expect(estimate(colorings(TRIANGLE, { colors: 5 }), { probes: 10 }).value.solutions.mean).toBe(60);
  expect([...find(colorings(TRIANGLE, { colors: ['red', 'green', 'blue'] })).value.values()].sort()).toEqual([
    'blue',
    'green',
    'red',
  ]);
});

test('a self-loop is ignored, with a note', () => {
  expect(count(colorings({ a: ['a', 'b'], b: ['a'] }, { colors: 2 }))).toMatchObject({
    value: 2n,
    notes: ['self-loops are ignored, at 1 of the vertices'],
  });
});

test('the command', () => {
  expect(tremaux('count colorings - --colors 3', 'a b\nb c\nc a\n').stdout).toBe('6\n');
  expect(tremaux('best colorings -', 'graph { a -- b }').stdout).toBe('a\t0\nb\t1\ncost: 2\n');
  expect(tremaux('find colorings - --colors 1', 'a b\n').status).toBe(1);
  for (const verb of ['count', 'list', 'find', 'estimate'])
    expectRefusal(`${verb} colorings -`, /--colors/, 'a b\n');
});

describeWithCorpus('published graphs', () => {
  const NUMBERS = {
    myciel3: 4,
    myciel4: 5,
    queen5_5: 5,
    queen6_6: 7,
    queen7_7: 7,
    anna: 11,
    jean: 10,
    games120: 9,
    miles250: 8,
    homer: 13,
  };
  test.each(Object.entries(NUMBERS))('%s needs %i colors', async (name, cost) => {
    const graph = await parseGraph(readFileSync(corpusPath('coloring', `${name}.col`), 'utf8'));
    const result = best(colorings(graph));
    expect(result).toMatchObject({ cost, complete: true });
    expect(isProper(result.value, graph.edges)).toBe(true);
  });
});
