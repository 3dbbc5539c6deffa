import { readFileSync } from 'node:fs';
import { count, cycles, paths, reachable } from 'tremaux';
import { parseGraph } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

/** Each path of one edge from a, then from b, with its weight. */
const stepsOf = (graph, starts = ['a', 'b']) =>
  starts
    .flatMap((from) => [...paths(graph, { from, minLength: 1, maxLength: 1, edges: true })])
    .map(([step]) => `${step.from}>${step.to} ${step.weight}`);

const KEYS = '<key id="d0" for="edge" attr.name="weight"><default>2</default></key>';
const graphml = (body, edgedefault = 'directed') =>
  `<?xml version="1.0"?>\n<graphml>${KEYS}\n<graph edgedefault="${edgedefault}">\n${body}</graph></graphml>`;
const NODES = '<node id="a"/><node id="b"/><node id="c"/>';

test.each([
  'a b 1.5\nb c 2\n',
  '# comment\n\n  a\tb\t1.5\r\n% another\r\nb\tc\t2 # last\r\n',
  'a -> b 1,5\nb->c 2',
  "a b {'weight': 1.5}\nb c {'color': 'red', 'weight': 2}",
  'Roads of the old county\nfrom to weight\n"a" "b" 1.5\nb c 2',
  'from,to,weight\na,b,1.5\nb,c,2\n',
  '\ufeffFROM;To;Weight\r\n\r\n"a";"b";1,5\r\n;;\r\nb;c;2\r\n',
  'sep=;\nRoads, 2024;;\n;;\nSource;Target;Cost\na;b;1,50\nb;c;2',
  'Exported,2024-01-05\nid,Target_ID,note,Source_ID,distance\n1,b,"x,\ny",a,"1,5"\n2,c,,b,2',
  ',,,\n,from,to,weight\n,a, "b" ,1.5\n,from,to,weight\n,b,c,2',
  'a,b,1.5\rb,c,2',
  'a|b|1.5\nb|c|2',
  '{"a": {"b": 1.5}, "b": {"c": {"weight": 2}}}',
  '{"a": [["b", 1.5]], "b": [{"to": "c", "weight": 2}]}',
  '[["a", "b", 1.5], {"from": "b", "to": "c", "weight": 2}]',
  '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": [{"source": "a", "target": "b", "weight": 1.5}, {"source": "b", "target": "c", "weight": 2}]}',
  '{"nodes": [{"name": "c"}, {"name": "b"}, {"name": "a"}], "links": [{"source": 2, "target": 1, "weight": 1.5}, {"source": 1, "target": 0, "weight": 2}]}',
  '{"options": {}, "nodes": [{"key": "a"}, {"key": "b"}, {"key": "c"}], "edges": [{"source": "a", "target": "b", "attributes": {"weight": 1.5}}, {"source": "b", "target": "c", "attributes": {"weight": 2}}]}',
  '{"directed": true, "graph": [], "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "adjacency": [[{"id": "b", "weight": 1.5}], [{"id": "c", "weight": 2}], []]}',
  '/* roads */ DiGraph "my roads" { edge [weight=2]; a:p:n -> "b" [weight=1.5]; subgraph s { b -> c } }',
  graphml(
    `${NODES}<edge source="a" target="b"><data key="d0"> 1.5 </data></edge><edge source="b" target="c"/>`,
  ),
])('reads %j', async (text) => {
  expect(stepsOf(await parseGraph(text))).toEqual(['a>b 1.5', 'b>c 2']);
});

test('DOT chains, subgraphs and names', async () => {
  const graph = await parseGraph(
    'digraph { s -> { 007 7 } -> subgraph x { "a \\"b\\"" -> "c" + "d" }; lone }',
  );
  expect(graph.vertices).toEqual(['s', '007', '7', 'a "b"', 'cd', 'lone']);
  expect(count(paths(graph, { from: 's', to: 'cd' })).value).toBe(4n);
  expect([
    ...paths(await parseGraph('digraph { b; c; a -> c; a -> b }'), { from: 'a', minLength: 1 }),
  ]).toEqual([
    ['a', 'c'],
    ['a', 'b'],
  ]);
});

test.each([
  'graph { a -- b -- c -- a }',
  'c a triangle\np edge 3 3\ne 1 2\ne 2 3\ne 3 1',
  graphml(
    `${NODES}<edge source="a" target="b"/><edge source="c" target="b"/><edge source="a" target="c"/>`,
    'undirected',
  ),
  '{"directed": false, "nodes": [1, 2, 3], "edges": [[1, 2], [3, 2], [1, 3]]}',
])('knows that %j is undirected', async (text) => {
  const graph = await parseGraph(text);
  expect([graph.directed, count(cycles(graph)).value]).toEqual([false, 1n]);
});

test('007 and 7 are different vertices', async () => {
  for (const text of ['007 7\n7 7.0', 'from,to\n007,7\n7,7.0'])
    expect([...reachable(await parseGraph(text), { from: '007' })]).toEqual(['007', '7', '7.0']);
});

test('a header never silently becomes an edge, nor an edge a header', async () => {
  const edgesOf = async (text, options) => (await parseGraph(text, options)).edges.map(String);
  await expect(parseGraph('Boss,Report\nAda,Bo\nBo,Cy')).rejects.toThrow(
    /line 1: .*header: true } or { header: false/,
  );
  await expect(parseGraph('start,end\nstart,a\na,end')).rejects.toThrow(/could be a header or an edge/);
  expect(await edgesOf('Boss,Report\nAda,Bo', { header: true })).toEqual(['Ada,Bo']);
  expect(await edgesOf('Boss,Report\nAda,Bo', { columns: ['report', 'boss'] })).toEqual(['Bo,Ada']);
  expect(await edgesOf('start,end\nstart,end\nend,a', { header: false })).toHaveLength(3);
  expect(await edgesOf('start,a\nstart,end\na,end')).toHaveLength(3);
  expect(await edgesOf('Von,Nach,km\nAda,Bo,3')).toEqual(['Ada,Bo,3']);
});

test('thousands and decimal marks', async () => {
  const weightsOf = async (first, second, options) =>
    stepsOf(await parseGraph(`from;to;cost\na;b;${first}\nb;c;${second}`, options)).map((step) =>
      step.slice(4),
    );
  expect(await weightsOf('1.234', '2,5')).toEqual(['1234', '2.5']);
  expect(await weightsOf('1,234', '1,000.5')).toEqual(['1234', '1000.5']);
  expect(await weightsOf('1,234', '2', { decimal: ',' })).toEqual(['1.234', '2']);
  await expect(weightsOf('1,234', '2')).rejects.toThrow(
    /line 2: the weight 1,234 could be 1234 or 1.234.*decimal: /,
  );
  await expect(weightsOf('1.5', '2,5')).rejects.toThrow(/line 3/);
});

test.each([
  ['', /line 1: the input is empty/],
  ['from,to\na,b\nb,c,d', /line 3: this row has 3 fields/],
  ['from,to\na,b\na,c\n"a\n",b\nc,d\n"b,c', /line 7: a quoted field/],
  ['from,to\na,b\n,c', /line 3: this edge has no start/],
  ['from,to,cost\na,b,1\nb,c,far', /line 3: the weight "far" is not a number/],
  ['id,line,here,there\n1,x,a,b', /line 1: .*which two of these 4 columns.*columns: /],
  ['1 2\n2 3\n2 3 4 5', /line 3: .* these 4 columns/],
  ['{\n"a": ["b"],\n"b": [c]\n}', /line 3: this is not valid JSON: .* column 7/],
  ['['.repeat(100_000), /line 1: this is not valid JSON/],
  ['{\n"a": ["b"]\n"b": []\n}', /line 3: this is not valid JSON/],
  ['[[0, 1], [1, 0]]', /could be edges or neighbor lists/],
  ['{"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "x"}]}', /edge 1 mentions "x"/],
  ['digraph {\n a -> b;\n -> }', /line 3: syntax error/],
  [`digraph {${'{'.repeat(100_000)}`, /line 1: subgraphs may nest 500 deep/],
  [graphml(`${NODES}\n<edge source="a" target="x"/>`), /line 5: no node has the id "x"/],
  [graphml('<node id="a">'), /line 4/],
  [graphml('<a>'.repeat(5000)), /nest 1000 deep/],
  ['p edge 2 1\ne 1 3', /line 2: a vertex must be a number from 1 to 2/],
  ['p edge 99999999999 1', /16,000,000 vertices/],
])('refuses fault %#', async (text, message) => {
  await expect(parseGraph(text)).rejects.toThrow(message);
});

const ROADS = 'from,to,km\na,b,1\nb,c,1\na,c,5\nc,a,1\nc,"x, y",1\n';

test.each([
  ['list paths - --from a --to c', 'a -> b -> c\na -> c\n'],
  ['list paths - --from a --to b,c --max-length 1 --json', '["a","b"]\n["a","c"]\n'],
  ['list paths - --from a --to c --avoid b --edges --weight km', 'a -[2]-> c\n'],
  ['count paths - --from a --through b --min-length 2', '2\n'],
  ['count paths - --from a --to c --weight km --max-weight 2', '1\n'],
  ['best paths - --from a --to c --weight km --goal maximize', 'a -> c\ncost: 5\n'],
  ['find paths - --from b --hamiltonian --columns to,from --undirected', 'b -> a -> c -> x, y\n'],
  ['list cycles -', 'a -> b -> c -> a\na -> c -> a\n'],
  ['count cycles - --undirected', '1\n'],
  ['list reachable - --from b', 'b\nc\na\nx, y\n'],
])('tremaux %s', (args, stdout) => {
  expect(tremaux(args, ROADS)).toEqual({ status: 0, stdout, stderr: '' });
});

test('the command names the file, the line and the cause', () => {
  expectRefusal(
    ['count', 'cycles', scratchFile('g.csv', 'from,to\na,b,c')],
    /g.csv:2: this row has 3 fields/,
  );
  expectRefusal('count paths - --from aa', /no vertex "aa"; did you mean "a"/, ROADS);
  expectRefusal('count cycles - --weight miles', /no column is named "miles"/, ROADS);
  expect(tremaux(['count', 'paths', '-', '--from', 'a', '--to', 'x, y'], ROADS).stdout).toBe('2\n');
});

test('--format dot marks the answers, and names stay text', async () => {
  const hostile = ['"]; x -> y [a="', 'ends\\', '\\N &amp; <b>', 'two\nlines'];
  const input = JSON.stringify({
    edges: [...hostile.map((name, i) => [hostile[i - 1] ?? 's', name]), ['s', 'aside']],
  });
  const { stdout } = tremaux(
    ['best', 'paths', '-', '--from', 's', '--to', hostile[3], '--format', 'dot'],
    input,
  );
  const drawn = await parseGraph(stdout);
  expect([drawn.vertices.length, drawn.edges.length, stdout.match(/label="#1"/g).length]).toEqual([6, 5, 4]);
  const { instance } = await import('@viz-js/viz');
  const svg = (await instance()).renderString(stdout, { format: 'svg' });
  for (const shown of ['>ends\\<', '>\\N &amp;amp; &lt;b&gt;<']) expect(svg).toContain(shown);
});

describeWithCorpus('published graphs', () => {
  const load = (filename, options?) =>
    parseGraph(readFileSync(corpusPath('graphs', filename), 'utf8'), { filename, ...options });

  test.each([
    ['count paths bcdfs-counterexample-X.dot --from A --to E --max-length 4', 3],
    ['count cycles Petersen.dot', 57],
    ['count cycles miserables.graphml --undirected --max-length 3', 467],
    ['count cycles miserables.json --undirected --max-length 3', 467],
    ['count paths flights-airport.csv --from ABE --to SFO --max-length 2', 8],
    ['count paths flights-airport.csv --from ABE --to SFO --max-length 3', 344],
  ])('%s', (command, total) => {
    const args = command.split(' ');
    expect(tremaux(args.with(2, corpusPath('graphs', args[2])))).toEqual({
      status: 0,
      stdout: `${total}\n`,
      stderr: '',
    });
  });

  test.each([
    ['miserables.graphml', 77, 254],
    ['miserables.json', 77, 254],
    ['lanl_routes.edgelist', 1358, 1363],
    ['unix.dot', 41, 49],
    ['fsm.dot', 9, 14],
  ])('%s has its size', async (name, vertices, edges) => {
    const graph = await load(name);
    const ends = graph.edges.flatMap((edge) =>
      Array.isArray(edge) ? edge.slice(0, 2) : [edge.from, edge.to],
    );
    expect([new Set([...graph.vertices, ...ends]).size, graph.edges.length]).toEqual([vertices, edges]);
  });

  test('vertices can go by their labels', async () => {
    expect((await load('miserables.graphml', { names: 'label' })).vertices).toContain('Valjean');
  });
});

test('a long table with quoted line breaks is read whole', async () => {
  const edges = Array.from({ length: 80_000 }, (_, v) => [`"v"\n${v}`, `w, ${v}`]);
  const rows = edges.map((edge) => edge.map((name) => `"${name.replaceAll('"', '""')}"`).join());
  expect((await parseGraph(`from,to\n${rows.join('\n')}`, { format: 'csv' })).edges).toEqual(edges);
});

test('names that look alike get a note', async () => {
  expect((await parseGraph('from,to\nAda,Bo\nBO,Cy')).notes).toEqual([
    '"Bo" and "BO" look alike, but are read as different vertices',
  ]);
});
