import fc from 'fast-check';
import { colorings, find, paths } from 'tremaux';
import { parseGraph } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { effort } from '../support/effort.js';
import { MANNERS, WRITERS } from './writers.js';

const NAMES = [
  ...[
    'a',
    'b',
    'c',
    'Köln',
    '東京',
    'src/a.js',
    '007',
    '7',
    '1',
    'e',
    'p',
    'graph',
    'constructor',
    '__proto__',
  ],
  ...[
    'Gate 1',
    'Gate 2',
    'New York',
    'Le Havre',
    'Paris, TX',
    'x;y',
    'x|y',
    '(0, 1)',
    'a: b',
    'a - b',
    'a->b',
  ],
  ...[
    '#a',
    '# 1',
    '%1',
    '//x',
    '5" pipe',
    '"q"',
    "o'k",
    'two\nlines',
    'a\tb',
    'back\\',
    '<b>',
    '&amp;',
    '~41',
    '{x}',
    '\x1b[1m',
  ],
];

/** A path through the first three vertices makes sure that some name recurs, as in any real graph. */
const graphs = (allowed) =>
  fc
    .record({
      names: fc
        .shuffledSubarray(allowed, { minLength: 3, maxLength: 6 })
        .chain((names) => fc.shuffledSubarray(names, { minLength: names.length })),
      more: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(1, 2, 2.5, 40, -3)), { maxLength: 8 }),
      directed: fc.boolean(),
    })
    .map(({ names, more, directed }) => {
      const all = [
        [0, 1, 5],
        [1, 2, 1.5],
        ...more.map(([from, to, weight]) => [from % names.length, to % names.length, weight]),
      ];
      const pairOf = ([from, to]) => String(directed ? [from, to] : [from, to].sort());
      const edges = all.filter(
        (edge, place) =>
          edge[0] !== edge[1] && all.findIndex((other) => pairOf(other) === pairOf(edge)) === place,
      );
      return { names, edges, directed };
    });

/** The vertices and arcs as a search sees them. */
function contentOf(graph) {
  const vertices = [...find(colorings(graph, { colors: 9 })).value.keys()];
  const steps = vertices.flatMap((from) => [
    ...paths(graph, { from, minLength: 1, maxLength: 1, edges: true }),
  ]);
  return {
    vertices: vertices.map(String).sort(),
    arcs: steps.map(([{ from, to, weight }]) => `${from} | ${to} | ${weight}`).sort(),
  };
}

test.each(WRITERS)('a graph comes back from $name', async (writer) => {
  const { write, allows = /^/, options, saysDirection, hasVertices, hasNoWeights, firstNumber } = writer;
  await fc.assert(
    fc.asyncProperty(
      graphs(NAMES.filter((name) => allows.test(name))),
      fc.constantFrom(...MANNERS),
      fc.constantFrom('\n', '\r\n'),
      async (given, save, newline) => {
        const graph = { ...given, directed: given.directed || !saysDirection };
        const names = graph.names.map((name, place) =>
          firstNumber === undefined ? name : String(place + firstNumber),
        );
        const arcs = graph.edges.flatMap(([from, to, weight]) =>
          graph.directed
            ? [[from, to, weight]]
            : [
                [from, to, weight],
                [to, from, weight],
              ],
        );
        const text = save(write(graph).replaceAll('\n', newline));
        // A name such as "# 1" that only starts an edge could be a row that was commented out, which is asked about.
        const settle = (error) => {
          if (!/looks like a comment/.test(error.message)) throw error;
          const [{ option, value }] = error.doubt.settings;
          return parseGraph(text, { ...options, [option]: value });
        };
        const read = await parseGraph(text, options).catch(settle).then(contentOf, String);
        expect(read, text).toEqual({
          vertices: names
            .filter((_, place) => hasVertices || arcs.some((arc) => arc[0] === place || arc[1] === place))
            .sort(),
          arcs: arcs
            .map(([from, to, weight]) => `${names[from]} | ${names[to]} | ${hasNoWeights ? 1 : weight}`)
            .sort(),
        });
      },
    ),
    { numRuns: effort(150) },
  );
});
