import Graphology from 'graphology';
import { best, count, cycles, fromModule, InputError, paths, reachable } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command.js';
import { collect } from '../support/conformance.js';
import { thoroughTest } from '../support/some-tests.js';

const LISTS = { 1: [2, 4], 2: [3, 4], 3: [], 4: [5], 5: [] };
const EDGES = [
  [1, 2],
  [1, 4],
  [2, 3],
  [2, 4],
  [4, 5],
];

test.each([
  ['an object', LISTS],
  ['a Map', new Map(Object.entries(LISTS).map(([vertex, list]) => [Number(vertex), new Set(list)]))],
  ['edges', { edges: EDGES }],
  ['edge objects', { edges: EDGES.map(([source, target]) => ({ source, target })) }],
  ['an adjacency', { adjacency: LISTS }],
  ['an adjacency array', { adjacency: [[], ...Object.values(LISTS)] }],
  ['weight maps', { 1: { 2: 1, 4: 1 }, 2: { 3: 1, 4: 1 }, 4: { 5: 1 } }],
  ['a function', (vertex) => LISTS[vertex]],
])('numbers stay numbers in %s', (_, graph) => {
  expect([...paths(graph, { from: 1, to: 5 })]).toEqual([
    [1, 2, 4, 5],
    [1, 4, 5],
  ]);
  expect([...reachable(graph, { from: 1 })]).toEqual([1, 2, 3, 4, 5]);
});

test('text stays text, whatever it spells', () => {
  expect([...paths({ 1: ['007', '7'] }, { from: '1' })]).toEqual([['1'], ['1', '007'], ['1', '7']]);
  expect([
    ...paths({ edges: ['adjacency'], adjacency: ['__proto__'] }, { from: 'edges', minLength: 2 }),
  ]).toEqual([['edges', 'adjacency', '__proto__']]);
});

test('graphology graphs, of each type', () => {
  const triangle = (type) => {
    const graph = new Graphology({ type });
    for (const [a, b, km] of [
      [1, 2, 5],
      [2, 3, 5],
      [1, 3, 20],
    ])
      graph.mergeEdge(a, b, { km });
    return graph;
  };
  expect(best(paths(triangle('directed'), { from: 1, to: 3, weight: 'km' }))).toMatchObject({
    value: ['1', '2', '3'],
    cost: 10,
  });
  expect([[...cycles(triangle('directed'))], [...cycles(triangle('undirected'))]]).toEqual([
    [],
    [['1', '2', '3']],
  ]);
  const mixed = triangle('mixed');
  mixed.mergeUndirectedEdge(4, 3);
  expect(count(paths(mixed, { from: 1, to: 4 })).value).toBe(2n);
  expect(() => cycles(mixed)).toThrow(/both directed and undirected/);
});

thoroughTest('an endless graph of coordinates needs only a length bound', () => {
  const lattice = ([x, y]) => [
    [x + 1, y],
    [x, y + 1],
    [x - 1, y],
    [x, y - 1],
  ];
  // OEIS A001411.
  expect(count(paths(lattice, { from: [0, 0], minLength: 10, maxLength: 10 })).value).toBe(44_100n);
  expect(count(paths(lattice, { from: [0, 0], to: [1, 1], maxLength: 4, avoid: [[1, 0]] })).value).toBe(3n);
  expect(count(paths(lattice, { from: [0, 0], to: [9, 9], maxLength: 4 })).notes[0]).toContain(
    'cannot reach [9,9]',
  );
  expect(() => paths((n) => [n + 1], { from: 0 })).toThrow(/over 2,000,000 vertices: bound the search/);
});

test('threads hand back the original vertices', async () => {
  const [a, b] = [{ name: 'a' }, { name: 'b' }];
  const [[first, second]] = await collect(
    asyncVerbs.solutions(paths(new Map([[a, [b]]]), { from: a, to: b }), { threads: 2 }),
  );
  expect([first === a, second === b]).toEqual([true, true]);
});

test('the source as a target, self-loops, parallel edges and an unreachable target', () => {
  const graph = {
    vertices: ['a', 'b', 'z'],
    edges: [
      ['a', 'a'],
      ['a', 'b', 5],
      ['a', 'b', 2],
      ['b', 'a'],
    ],
  };
  expect([...paths(graph, { from: 'a', to: 'a' })]).toEqual([['a']]);
  expect(count(paths(graph, { from: 'a', to: 'a' })).notes.join()).toMatch(
    /2 of the edges have no weight.*use cycles/,
  );
  expect(best(paths(graph, { from: 'a', to: 'b' }))).toMatchObject({ value: ['a', 'b'], cost: 2 });
  expect([...paths(graph, { from: 'a', to: 'b', edges: true })]).toEqual([
    [{ from: 'a', to: 'b', weight: 5, index: 1 }],
    [{ from: 'a', to: 'b', weight: 2, index: 2 }],
  ]);
  expect(count(paths(graph, { from: 'a', to: 'z' }))).toMatchObject({ value: 0n, complete: true });
  expect([...cycles(graph)]).toEqual([['a'], ['a', 'b']]);
});

test('an undirected triangle is one cycle, and a lone edge is none, however it is listed', () => {
  for (const edges of [false, true]) {
    expect(count(cycles({ a: ['b', 'c'], b: ['c', 'a'], c: ['b'] }, { undirected: true, edges })).value).toBe(
      1n,
    );
    expect(count(cycles({ a: ['b'], b: ['a'] }, { undirected: true, edges })).value).toBe(0n);
  }
  expect([...paths({ a: ['b'], b: ['c', 'a'] }, { from: 'b', minLength: 1, undirected: true })]).toEqual([
    ['b', 'c'],
    ['b', 'a'],
  ]);
});

test('negative weights, and fractions at the limit', () => {
  const graph = {
    s: [
      ['a', 9],
      ['t', 1],
    ],
    a: [['b', -6]],
    b: [
      ['a', -6],
      ['t', -5],
    ],
  };
  expect([...paths(graph, { from: 's', to: 't', maxWeight: 0 })]).toEqual([['s', 'a', 'b', 't']]);
  expect(best(paths(graph, { from: 's', to: 't' })).cost).toBe(-2);
  expect(count(paths({ a: { b: 0.1 }, b: { c: 0.2 } }, { from: 'a', to: 'c', maxWeight: 0.3 })).value).toBe(
    1n,
  );
});

test.each([
  [
    () => paths({ Paris: ['London', 'Lyon'] }, { from: 'Paris', to: 'londn' }),
    /to: the graph has no vertex "londn"; did you mean "London"\?/,
  ],
  [() => paths(LISTS, { from: 1, avoid: [9] }), /avoid: the graph has no vertex 9/],
  [() => paths(LISTS, { to: 5 }), /needs from/],
  [() => paths(LISTS, { from: 1, maxLen: 2 }), /no option "maxLen"/],
  [() => paths(LISTS, { from: 1, maxLength: -1 }), /maxLength must be/],
  [() => paths(EDGES, { from: 1 }), /pass \{ edges \} or \{ adjacency \}/],
  [
    () =>
      cycles({
        adjacency: [
          [0, 1, 1],
          [1, 0, 0],
          [1, 0, 0],
        ],
      }),
    /looks like a matrix/,
  ],
  [() => cycles({ edges: [[1, 2, 'far']] }), /must be a finite number/],
  [() => cycles({ edges: [[1]] }), /an edge must be/],
  [() => cycles({ edges: [{ from: 1, to: 2 }] }, { weight: 'km' }), /no edge has the property "km"/],
  [() => cycles({ a: 'bc' }), /must be a list/],
  [() => cycles(() => []), /somewhere to start/],
])('refusal %#', (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});

test('the examples', async () => {
  const example = (name) => fromModule(`${ROOT}/examples/${name}.ts`);
  expect(best(await example('flights'))).toMatchObject({ value: ['BOS', 'ORD', 'DEN', 'SFO'], cost: 330 });
  expect([...(await example('import-cycles'))]).toEqual([
    ['app.ts', 'router.ts', 'pages.ts'],
    ['store.ts', 'api.ts'],
  ]);
  expect(count(await example('maze')).value).toBe(2n);
});

test("a record's fields are not taken for neighbors", () => {
  for (const dependencies of [['b'], { b: '^1' }])
    expect(() => cycles({ a: { dependencies }, b: { dependencies } })).toThrow(/looks like a field/);
  expect([...cycles({ a: { b: { weight: 2 } }, b: { a: {} } })]).toEqual([['a', 'b']]);
});

test('a path is suggested for its last part', () => {
  expect(() => paths({ '': ['node_modules/ms'] }, { from: '', to: 'ms' })).toThrow('mean "node_modules/ms"');
});
