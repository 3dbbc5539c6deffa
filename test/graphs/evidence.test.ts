// Files as other tools and people write them: each is read rightly, or refused with the way to settle the doubt.
import { readFileSync } from 'node:fs';
import { colorings, count, cycles, paths } from 'tremaux';
import { parseGraph } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

function spell(graph) {
  const edges =
    graph.edges ?? [...graph.adjacency].flatMap(([from, list]) => list.map((to) => [from, to].flat()));
  return edges
    .map((edge) => {
      const [from, to, weight] = Array.isArray(edge) ? edge : [edge.from, edge.to, edge.weight];
      return `${from}${graph.directed === false || edge.undirected ? '=' : '>'}${to}${weight === undefined ? '' : `:${weight}`}`;
    })
    .join(' ');
}

test.each([
  ['Gate 1 -> Gate 2\nGate 2 -> Gate 3', 'Gate 1>Gate 2 Gate 2>Gate 3'],
  ['Gate 1 -> Gate 2 5\nGate 2 -> Gate 3 7', 'Gate 1>Gate 2:5 Gate 2>Gate 3:7'],
  ['Paris, TX -> Austin, TX\nAustin, TX -> Waco, TX', 'Paris, TX>Austin, TX Austin, TX>Waco, TX'],
  ['a -> b: 5\nb -> c: 7', 'a>b:5 b>c:7'],
  ['a -> b;\nc <- b;\nc <-> a;', 'a>b b>c c=a'],
  ['a\t->\tb\nb\t->\tNew York', 'a>b b>New York'],
  ['a -> b\t5\nb -> c\t6', 'a>b:5 b>c:6'],
  ['from -> to weight\na -> York 6.5\nYork -> b 2', 'a>York:6.5 York>b:2'],
  ['C: -> D: 7\nD: -> C: 2', 'C:>D::7 D:>C::2'],
  ['a\t"b c" # note\n"b c"\td', 'a>b c b c>d'],
  ['Roads, by hand\na b', 'a>b', /read as a title/],
  ['graph\ta\na\t7\ngraph\t7', 'graph>a a>7 graph>7'],
  ['graph\t{x}\n{x}\ta', 'graph>{x} {x}>a'],
  ['2 5 9\n0 1 1\n1 0 1\n0 1 0', '2>5:9 0>1:1 1>0:1 0>1:0'],
  ['Roads from a to d\na b\nb c\nc d', 'a>b b>c c>d', /read as a title/],
  ['a b c d\nb c\nc d\nd', 'a>b a>c a>d b>c c>d'],
  ['a => b\nb => c', 'a>b b>c'],
  ['a--b\nb--c', 'a=b b=c'],
  ['btn--big btn\nbtn btn--small', 'btn--big>btn btn>btn--small'],
  ['#a #b\n#b c\n# c a', '#a>#b #b>c'],
  ['0,0 0,1\n0,1 1,1', '0,0>0,1 0,1>1,1'],
  ['(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}', '(0, 0)>(0, 1) (0, 1)>(1, 1)'],
  ['Road\tFrom\tTo\tCost\nM1\tA\tB\t5\n\tB\tC\t7', 'A>B:5 B>C:7'],
  ['Road\tFrom\tTo\tNote\nM1\tA\tB\n\tB\tC\tslow', 'A>B B>C'],
  ['a\t\tb\nlongname\ta\nb\t\t\tc', 'a>b longname>a b>c'],
  ['a\t#b\n#b\ta->c\na->c\ta', 'a>#b #b>a->c a->c>a'],
  ['a\tb\n# b\tc\nb\td', 'a>b b>d'],
  ['from,to,tags\na,b,x;y\nb,c,x;z', 'a>b b>c'],
  ['Doe, J;Roe, A\nRoe, A;Poe, E', 'Doe, J>Roe, A Roe, A>Poe, E'],
  ['sep=:\nfrom:to\na,1:b;2', 'a,1>b;2'],
  ['| from | to |\n|---|---|\n| a | b |', 'a>b'],
  ['To city,From city\na,b', 'b>a'],
  ['Start date,End date,Origin airport,Destination airport\n1,2,a,b', 'a>b'],
  ['Roads from east to west\na b\nb c', 'a>b b>c', /line 1: read as a title/],
  ['end,start,5\nstart,a,6', 'end>start:5 start>a:6'],
  ['Source,Target,Type\na,b,Undirected\nb,c,Directed', 'a=b b>c'],
  ['from,to,directed\na,b,FALSE', 'a=b'],
  ['from,to,type\na,b,friend', 'a>b'],
  ['# Undirected graph: x\n# Nodes: 3, Edges: 2\n1,2\n2,3', '1=2 2=3'],
  ['# Directed graph (each unordered pair of nodes is saved once)\n1\t2', '1>2'],
  ['# made from an undirected graph\n1 2', '1>2', /undirected: true/],
  ['% bip unweighted\n1 1\n1 2', 'L1=R1 L1=R2', /two separate sets/],
  ['3 2\n1 2\n2 3', '1>2 2>3', /is read as the numbers/],
  ['3 4\n1 2\n2 3\n3 1\n1 3', '1>2 2>3 3>1 1>3', /is read as the numbers/],
  ['3 2\n1 2 5\n2 3 6', '1>2:5 2>3:6', /is read as the numbers/],
  ['1 2 5\n2 3 7\n3 1 9', '1>2:5 2>3:7 3>1:9'],
  ['a b c\nb c a\nc a b', 'a>b a>c b>c b>a c>a c>b'],
  ['a -> b, c\nb -> c\nc', 'a>b a>c b>c'],
  ['a: b c\nb: c d', 'a>b a>c b>c b>d'],
  ['A matrix\n  a b\nb 2 0\na 0 3', 'a>b:3 b>a:2', /symmetric/],
  [';a;b;c\na;0;0;inf\nb;inf;0;1,5\nc;inf;inf;0', 'a>b:0 b>c:1.5'],
  ['1\t2,4\t3,9\n2\t3,2', '1>2:4 1>3:9 2>3:2'],
  ['Roads by length\n1 2,4 3,9\n2 3,2\n3', '1>2:4 1>3:9 2>3:2'],
  ...[
    'a: b,4 c,9\nb: c,2',
    'a: (b,4), (c,9)\nb: (c,2)\nc:',
    "a: [('b', 4), ('c', 9)]\nb: [('c', 2)]",
    'a: b 4, c 9\nb: c 2',
    'a b:4 c:9\nb c:2',
    'a -> b(4), c(9)\nb -> c(2)',
    'a;b,4;c,9\nb;c,2',
    'a,b,4,c,9\nb,c,2\nc',
  ].map((text) => [text, 'a>b:4 a>c:9 b>c:2']),
  ['a -> b (5)\nb -> c (6)', 'a>b:5 b>c:6'],
  ['Surface,Town A,Town B,km\ntar,Ash,Elm,2\ntar,Elm,Oak,3', 'Ash>Elm:2 Elm>Oak:3'],
  ['Person 1,Person 2\nAl,Bo\nBo,Cy', 'Al>Bo Bo>Cy'],
  ['Gate 1,Gate 2,5\nHall,Exit,6', 'Gate 1>Gate 2:5 Hall>Exit:6'],
  ['id,u,v\n1,1,2\n2,2,3', '1>2 2>3'],
  ['from,to,price\na,b,€ 5\nb,c,€ 6.50', 'a>b:5 b>c:6.5'],
  ['Roads (undirected)\na b 1\nb c 2', 'a=b:1 b=c:2', /read as a title/],
  ['3\n2\n1 2\n2 3', '1>2 2>3', /is read as the numbers/],
  ['4\n0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0', '0>1:1 1>2:1 2>3:1 3>0:1', /adjacency matrix/],
  ['Survey data\n*Vertices 3\n*Arcs\n1 2\n2 3', '1>2 2>3'],
  ['*Vertices 3 1\n1 "p"\n2 "q"\n3 "r"\n*Matrix\n1 2', 'p=q:1 p=r:2'],
  ['My graph\np edge 2 1\ne 1 2\ne 2 1', '1=2 2=1'],
  [
    '<gexf><graph><nodes><node id="a"/></nodes><edges><edge source="a" target="a" timestamp="1"/></edges></graph></gexf>',
    'a=a',
    /changes over time/,
  ],
  ['{"graph":{"nodes":{"a":{},"b":{}},"dependencies":{"a":[{"source":"a","target":"b"}],"b":[]}}}', 'a>b'],
  ['{"graph":[["a","b"],["b","c"]]}', 'a>b b>c'],
  ['[{"town_a":"a","town_b":"b","km":3}]', 'a>b:3'],
  [
    '{"name":"m","dependencies":{"x":{"resolved":"file:x","dependencies":{"y":{}}},"y":{"resolved":"file:y","dependencies":{"x":{}}}}}',
    'm>x m>y x>y y>x',
  ],
  [
    '{"name":"m","dependencies":{"x":{"version":"1","extraneous":true,"dependencies":{"y":{"version":"1"}}}}}',
    'x>y',
    /1 of the packages are extraneous/,
  ],
  ['c x\np tw 3 2\n1 2\n2 3', '1=2 2=3'],
  ['p ocr 1 2 2\n1 2\n1 3', '1=2 1=3'],
  ['%%MatrixMarket matrix array real skew-symmetric\n2 2\n5', '2>1:5 1>2:-5'],
  ['*Vertices 3\n*Edgeslist\n1 2 3\n*Arcs\n2 3 c Red\n*Partition p\n*Vertices 3\n1\n1\n2', '1=2 1=3 2>3'],
  [
    'graph [ node [ id 0 label "5" ] node [ id 1 label "0" ] edge [ source 0 target 1 ] ]',
    '5=0',
    /by the numbers in their labels/,
  ],
  ['digraph { "%a" -> "%b" [dir=none]; "\0" -> "%a" }', '%a>%b \0>%a', /have a dir/],
  [
    '{"directed":false,"elements":{"nodes":[{"data":{"id":"1"}},{"data":{"id":"0"}},{"data":{"id":"2"}}],"edges":[{"data":{"source":1,"target":2}}]}}',
    '1=2',
  ],
  ['{"nodes":[{"id":[0,0]},{"id":[0,"a"]}],"edges":[{"source":[0,0],"target":[0,"a"]}]}', "(0, 0)>(0, 'a')"],
  ['{"graph":{"directed":false,"nodes":{"a":{},"b":{}},"edges":[{"source":"a","target":"b"}]}}', 'a=b'],
  ['{"type":"undirected","edges":[["a","b"]]}', 'a=b'],
  ['{"source":["a","b"],"target":["b","c"]}', 'a>b b>c'],
  ['{"edges":[[9007199254740993,9007199254740992]]}', '9007199254740993>9007199254740992'],
  [
    '{"name":"app","dependencies":{"a":{"version":"1","dependencies":{"b":{"version":"2"},"gone":{}}},"b":{"version":"1","dependencies":{"a":{"version":"1"}}}}}',
    'app>a app>b@1 a>b@2 b@1>a',
    /1 of the dependencies are not installed/,
  ],
])('reads %j', async (text, edges, note?) => {
  const graph = await parseGraph(text);
  expect([spell(graph), graph.notes.join('\n')]).toEqual([edges, note ? expect.stringMatching(note) : '']);
});

test.each([
  ['M1 a b\nM2 b c\nM3 c a', { columns: [2, 3] }, 'a>b b>c c>a'],
  ['a likes b\nb knows c', { format: 'sif' }, 'a>b b>c'],
  ['a b c\nb d e\nc f g', { format: 'adjlist' }, 'a>b a>c b>d b>e c>f c>g'],
  ['1 2 3\n2 3\n3', { format: 'adjlist' }, '1>2 1>3 2>3'],
  ['0 2 0\n0 0 3\n4 0 0', { format: 'matrix' }, '0>1:2 1>2:3 2>0:4'],
  ['[[0,1,0],[0,0,1],[0,0,0]]', { format: 'matrix' }, '0>1:1 1>2:1'],
  ['From city,To city,From land,To land\na,b,x,y', { columns: ['From land', 'To land'] }, 'x>y'],
  ['a b knows\nb c likes', { columns: [1, 2] }, 'a>b b>c'],
  ['a\tpp\tb\nb\tpp\tc', { format: 'sif' }, 'a>b b>c'],
  ['1 2 3\n2 3 1\n3 1 2', { columns: [1, 2] }, '1>2:3 2>3:1 3>1:2'],
  ['1 2 3\n2 3 1\n3 1 2', { format: 'adjlist' }, '1>2 1>3 2>3 2>1 3>1 3>2'],
  ['0 1 1\n1 0 2\n1 2 0', { columns: [1, 2] }, '0>1:1 1>0:2 1>2:0'],
  ['0,1,0\n0,0,1\n1,0,0', { format: 'matrix' }, '0>1:1 1>2:1 2>0:1'],
  ['a,b,c\n0,1,0\n0,0,1\n0,0,0', { format: 'matrix' }, 'a>b:1 b>c:1'],
  ['3,2\n1,2\n2,3', { header: true }, '1>2 2>3'],
  ['7\n1 2\n2 3', { header: true }, '1>2 2>3'],
  ['9 5\n1 2\n2 3', { header: false }, '9>5 1>2 2>3'],
  ['Boss Report\nAda Bo', { header: false }, 'Boss>Report Ada>Bo'],
  ['x,y;1\nz,w;2', { separator: ',', header: false }, 'x>y;1 z>w;2'],
  ['from,to\na,b\n#b,c\nb,d', { columns: [1, 2] }, 'a>b #b>c b>d'],
  ['{"nodes":[{"id":"1"},{"id":"0"}],"links":[{"source":0,"target":1}]}', { names: 'index' }, '1>0'],
  ['{"nodes":[{"id":"1"},{"id":"0"}],"links":[{"source":0,"target":1}]}', { names: 'id' }, '0>1'],
  ['Boss,Report\nAda,Bo', { header: true }, 'Ada>Bo'],
])('asks about %j, and offers what settles it', async (text, options, edges) => {
  const error = await parseGraph(text).catch((thrown) => thrown);
  const [[option, value]] = Object.entries(options);
  expect(error.doubt?.settings).toContainEqual({ option, value });
  expect(error.message).not.toContain('--');
  expect(spell(await parseGraph(text, options))).toBe(edges);
});

test.each([
  'graph TD\n  A[Start] --> B\n  B --> A',
  '@startuml\na -> b\n@enduml',
  'a:\n  - b\nb:\n  - a',
  'name: app\nversion: one',
  'host = a\nport = b',
  '- a\n- b',
  '1. a -> b\n2. b -> a',
  '1 One\n2 Two\n#\n1 2',
  'nodedef>name VARCHAR\na\nedgedef>node1 VARCHAR,node2 VARCHAR\na,a',
  'dl n=2\ndata:\n1 2',
  '<urn:a> <urn:p> <urn:b> .',
  '<html><body>a b</body></html>',
  '<svg width="1"><g/></svg>',
  'edge(1,2).\nedge(2,1).',
  '(1, 2)\n(2, 1)',
  'a b;\nb a;',
  'a b x\nc - d',
  'It was a bright cold day in April\nand the clocks were all striking\nThe end',
  'app@1 /app\n├── a@1\n└── b@2',
  'a\0 \0b\0\n\0',
  'p tw 5 4\n1 2\n2 3',
  'p edge 3 1\ne 1 2\ne 2 3',
  'digraph { a -> b } digraph { b -> a }',
  '4 5\n1 2 7\n1 4 3\n2 3 1',
  '1: 2(4), 3\n2: 3',
  'a b\nb c\nEOF',
  'from,to\na,"b,c"\nb,c',
  'from,to,km\na,b,1\nTotal,,1',
  '# nothing but a comment',
  'p cnf 2 1\n1 -2 0',
  '%%MatrixMarket matrix coordinate real general\n2 3 1\n1 3 1',
  '%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1',
  '{"name":"app","dependencies":{"a":"^1"}}',
  '{"nodes":[1,2],"arcs":[[1,2]]}',
  'from,to,type\na,b,Undirected\nb,c,Undirected\nc,a,Undirceted',
])('refuses %j', async (text) => {
  await expect(parseGraph(text)).rejects.toMatchObject({
    name: expect.stringMatching(/InputError|ParseError/),
  });
});

test('a line of counts promises vertices that no edge mentions', async () => {
  expect(count(colorings(await parseGraph('4 1\n1 2'), { colors: 2 })).value).toBe(8n);
});

test('the command gives advice as flags', () => {
  expectRefusal('count cycles -', /use --header or --no-header$/m, 'Boss,Report\nAda,Bo');
  expectRefusal('count cycles -', /--columns 1,3 or .* --input-format sif/, 'a likes b\nb knows c');
  expectRefusal('count colorings -', /use --colors$/m, 'a b\nb c');
  expectRefusal('count paths - --from a', /use --names label/, 'graph [ node [ id 1 label "a" ] ]');
  expect(tremaux('count cycles -', ',a,b\na,0,1\nb,1,0').stderr).toMatch(/use --undirected/);
  expect(tremaux('count cycles - --undirected', ',a,b\na,0,1\nb,1,0').stderr).toBe('');
  const module = scratchFile(
    'm.js',
    "import { colorings } from 'tremaux'; export default colorings({ a: ['b'] });",
  );
  expectRefusal(['count', module], /use the option colors/);
});

test('a tuple is one vertex on the command line', () => {
  expect(tremaux('list paths - --from 0,0 --to [0,1]', '{"edges":[[[0,0],[0,1]]]}').stdout).toBe(
    '(0, 0) -> (0, 1)\n',
  );
});

test.each([
  ['Aston', undefined],
  ['corby', 'Corby'],
  ['Crobyy', undefined],
  ['Croby', 'Corby'],
  ['Koln', 'Köln'],
  ['a.js', 'src/a.js'],
  ['y', undefined],
  ['13', undefined],
])('for %s, suggests %s', (from, name) => {
  const graph = { Corby: ['Köln', 'src/a.js', 'x', '12'] };
  expect(() => paths(graph, { from })).toThrow(name ? `did you mean "${name}"?` : /no vertex "\w+"$/);
});

describeWithCorpus('published networks', () => {
  test('GML gives the answers of GraphML', async () => {
    for (const filename of ['Colt.gml', 'Colt.graphml']) {
      const graph = await parseGraph(readFileSync(corpusPath('networks', filename), 'utf8'));
      expect([count(paths(graph, { from: 95, to: 59 })).value, count(cycles(graph)).value]).toEqual([
        30_600n,
        2440n,
      ]);
    }
  });
});

test('a labelled matrix with a row of totals is refused', async () => {
  await expect(parseGraph(',a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\nTotal,1,1,1')).rejects.toThrow(
    /as many rows as columns/,
  );
});
