// Weights are read, or asked about, by one rule wherever the edges come from.
import Graphology from 'graphology';
import { best, count, cycles, paths, ranked, trace } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { parseGraph } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { expectRefusal, tremaux } from '../support/command.js';

/** The way round weighs 5 and the direct road 9, under each of the names. */
const ROADS = [
  ['a', 'b', 2],
  ['b', 'c', 3],
  ['a', 'c', 9],
];
const fields = (names, weight) => Object.fromEntries(names.map((name) => [name, weight]));
const objects = (names) => ROADS.map(([from, to, weight]) => ({ from, to, ...fields(names, weight) }));
const lines = (write) => ROADS.map(([from, to, weight]) => write(from, to, weight)).join('\n');
const table = (names) =>
  `from,to,${names}\n${lines((from, to, weight) => [from, to, ...names.map(() => weight)])}`;
const adjacency = (names, key) =>
  Object.fromEntries(
    ['a', 'b'].map((vertex) => [
      vertex,
      objects(names).flatMap(({ from, to, ...rest }) => (from === vertex ? { [key]: to, ...rest } : [])),
    ]),
  );

const FILES = {
  'a table': table,
  'JSON edges': (names) => JSON.stringify(objects(names)),
  'JSON neighbors': (names) => JSON.stringify(adjacency(names, 'neighbor')),
  'JSON under "graph"': (names) => JSON.stringify({ graph: adjacency(names, 'node') }),
  NetworkX: (names) => lines((from, to, weight) => `${from} ${to} ${JSON.stringify(fields(names, weight))}`),
  DOT: (names) =>
    `digraph { ${lines((from, to, weight) => `${from} -> ${to} [penwidth=2 ${names.map((name) => `"${name}"=${weight}`)}]`)} }`,
  GraphML: (names) =>
    `<graphml>${names.map((name, id) => `<key id="k${id}" attr.name="${name}"/>`).join('')}<graph edgedefault="directed"><node id="a"/><node id="b"/><node id="c"/>${lines((from, to, weight) => `<edge source="${from}" target="${to}">${names.map((_, id) => `<data key="k${id}">${weight}</data>`).join('')}</edge>`)}</graph></graphml>`,
};
const OBJECTS = {
  'edge objects': (names) => ({ edges: objects(names) }),
  'neighbor objects': (names) => adjacency(names, 'to'),
  graphology(names) {
    const graph = new Graphology({ type: 'directed' });
    for (const { from, to, ...attributes } of objects(names)) graph.mergeEdge(from, to, attributes);
    return graph;
  },
};
const ENDS = { from: 'a', to: 'c' };
const SOURCES = [
  ...Object.entries(FILES).map(([name, write]) => [
    name,
    async (names, options?) => paths(await parseGraph(write(names), options), ENDS),
  ]),
  ...Object.entries(OBJECTS).map(([name, make]) => [
    name,
    async (names, options?) => paths(make(names), { ...ENDS, ...options }),
  ]),
];

describe.each(SOURCES)('%s', (_, problemWith) => {
  test('has its plain weights read', async () => {
    for (const names of [
      ['km'],
      ['Miles'],
      ['minutes'],
      ['price'],
      ['Distance (km)'],
      ['travelTime'],
      ['lanes', 'cost'],
      ['km', 'weight'],
      ['id', 'w'],
    ])
      expect([names, best(await problemWith(names)).cost]).toEqual([names, 5]);
  });

  test('asks about other numbers where weights matter, and only there', async () => {
    for (const names of [['year'], ['km', 'minutes'], ['km', 'time'], ['km/h'], ['price per km']]) {
      const problem = await problemWith(names);
      const settings = [
        ...names.map((value) => ({ option: 'weight', value })),
        { option: 'unweighted', value: true },
      ];
      for (const ask of [
        () => best(problem),
        () => ranked(problem),
        () => trace(problem, { optimize: true }),
      ])
        expect(ask).toThrow(expect.objectContaining({ doubt: expect.objectContaining({ settings }) }));
      expect(count(problem).value).toBe(2n);
      expect(best(await problemWith(names, { weight: names[0] })).cost).toBe(5);
      expect(best(await problemWith(names, { unweighted: true })).cost).toBe(1);
    }
  });

  test('can have plain weights left out, and needs no word on identifiers', async () => {
    expect(best(await problemWith(['weight'], { unweighted: true })).cost).toBe(1);
    expect(best(await problemWith(['edge_id'])).cost).toBe(1);
  });
});

test('whatever else rests on unread numbers asks too, and no cost is shown for them', async () => {
  const graph = { edges: [...objects(['year']), { from: 'c', to: 'a', year: 1 }] };
  expect(() => paths(graph, { ...ENDS, maxWeight: 3 })).toThrow(/under "year"/);
  expect(() => best(cycles(graph))).toThrow(/under "year"/);
  await expect(asyncVerbs.best(paths(graph, ENDS), { threads: 2 })).rejects.toThrow(/under "year"/);
  expect(JSON.stringify([...trace(paths(graph, ENDS))])).not.toContain('"cost"');
  expect(() => paths(graph, { ...ENDS, weight: 'year', unweighted: true })).toThrow(/not both/);
});

test('a plain name that some edges lack is a doubt', () => {
  expect(() => best(paths({ edges: [...objects(['km']), { from: 'c', to: 'd' }] }, ENDS))).toThrow(
    /under "km"/,
  );
});

test('the command names the flags', () => {
  const ask = 'paths - --from a --to c';
  for (const words of [`best ${ask}`, `count ${ask} --max-weight 3`, `list ${ask} --edges --json`])
    expectRefusal(words, /use --weight year or --unweighted$/m, table(['year']));
  expect(tremaux(`count ${ask}`, table(['year']))).toEqual({ status: 0, stdout: '2\n', stderr: '' });
  expect(tremaux(`best ${ask} --unweighted`, table(['km']))).toEqual({
    status: 0,
    stdout: 'a -> c\ncost: 1\n',
    stderr: '',
  });
});

test('a count that release 0.2 began, without reading these weights, goes on', () => {
  const resume = {
    format: 1,
    scheme: 'paths/1',
    fingerprint: ':221726b1288f2446',
    tasks: [{ from: [1, 1, 4], to: null }],
    count: '20',
    share: 0.272,
  };
  const complete = (size) => {
    const vertices = [...Array(size).keys()];
    const edges = vertices.flatMap((from) =>
      vertices.flatMap((to) => (from === to ? [] : { from, to, km: from + to })),
    );
    return paths({ edges }, { from: 0, to: 5 });
  };
  // 1 + 4 + 4·3 + 4·3·2 + 4·3·2·1 paths lead through the other four vertices.
  expect(count(complete(6), { resume })).toMatchObject({ value: 65n, complete: true });
  expect(() => count(complete(7), { resume })).toThrow(/another search/);
});
