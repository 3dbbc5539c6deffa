// Writes a graph as each tool or person would. A graph is `{ names, edges: [from, to, weight][], directed }`, by places in `names`.

const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
const cell = (separator) => (text) => (text.includes(separator) || /["\n]/.test(text) ? quoted(text) : text);
const escaped = (name) => name.replace(/[^\w ]/gu, (character) => `&#${character.codePointAt(0)};`);
const ends = ({ names, edges }) => edges.map(([from, to, weight]) => [names[from], names[to], weight]);
const lines = (rows) => `${rows.join('\n')}\n`;
const table = (separator, rows) =>
  lines(rows.map((row) => row.map(String).map(cell(separator)).join(separator)));
const entry = ({ edges, directed }, row, column) =>
  edges.find(
    ([from, to]) => (from === row && to === column) || (!directed && from === column && to === row),
  )?.[2] ?? 0;
const neighbors = (graph, name) =>
  ends(graph)
    .filter(([from]) => from === name)
    .map(([, to]) => to);
const kind = ({ directed }) => (directed ? 'directed' : 'undirected');

const ONE_LINE = /^[^\n]*$/;
const IN_XML = /^[\P{Cc}\n\t]*$/u;
const PLAIN = /^[\p{L}\d][\p{L}\d./]*$/u;
const SPACED = /^[\p{L}\d][\p{L}\d./ ]*$/u;

const spreadsheets = [',', ';', '\t', '|'].flatMap((separator) => [
  {
    name: `a table with ${JSON.stringify(separator)}`,
    write: (graph) => table(separator, [['From city', 'To city', 'Cost'], ...ends(graph)]),
  },
  ...['#', '', 'Road'].map((corner) => ({
    name: `a table with ${JSON.stringify(separator)}, gaps, and ${JSON.stringify(corner)} first`,
    write: (graph) =>
      table(separator, [
        [corner, 'Target', 'Tags', 'Source', 'Weight'],
        ...ends(graph).map(([from, to, weight], row) => [
          ['', '# 2', '#3'][row % 3],
          to,
          ['x;y,z|w', '', 'a -> b'][row % 3],
          from,
          weight,
        ]),
      ]),
  })),
  {
    name: `Gephi with ${JSON.stringify(separator)}`,
    saysDirection: true,
    write: (graph) =>
      `sep=${separator}\n${table(separator, [['Source', 'Target', 'Type', 'Weight'], ...ends(graph).map(([from, to, weight]) => [from, to, kind(graph), weight])])}`,
  },
  {
    name: `a labeled matrix with ${JSON.stringify(separator)}`,
    hasVertices: true,
    write: (graph) =>
      table(separator, [
        ['', ...graph.names],
        ...graph.names.map((name, row) => [
          name,
          ...graph.names.map((_, column) => entry(graph, row, column) || (row % 2 ? '' : 0)),
        ]),
      ]),
  },
]);

const json = (name, make, more = {}) => ({
  name,
  saysDirection: true,
  hasVertices: true,
  write: (graph) => JSON.stringify(make(graph), null, 1),
  ...more,
});
const numbered = (name, write) => ({ name, write, saysDirection: true, hasVertices: true, firstNumber: 1 });
const byNumber = ({ edges }, prefix = '') =>
  edges.map(([from, to, weight]) => `${prefix}${from + 1} ${to + 1} ${weight}`);

export const WRITERS = [
  ...spreadsheets,
  {
    name: 'words',
    allows: PLAIN,
    write: (graph) => lines(ends(graph).map((edge) => edge.join(' '))),
    options: { header: false },
  },
  {
    name: 'quoted words',
    allows: ONE_LINE,
    write: (graph) =>
      lines([
        'from to weight',
        ...ends(graph).map(([from, to, weight]) => `${quoted(from)}  ${quoted(to)} ${weight}`),
      ]),
  },
  {
    name: 'aligned tabs',
    allows: SPACED,
    write: (graph) =>
      lines([
        'from\t\tto\tweight',
        ...ends(graph).map(
          ([from, to, weight]) => `${from}${from.length > 4 ? '\t' : '\t\t'}${to}\t${weight}`,
        ),
      ]),
  },
  {
    name: 'arrows',
    allows: SPACED,
    hasNoWeights: true,
    write: (graph) => lines(ends(graph).map(([from, to]) => `${from} -> ${to}`)),
  },
  {
    name: 'arrows or dashes, with weights',
    allows: SPACED,
    saysDirection: true,
    write: (graph) =>
      lines(ends(graph).map(([from, to, weight]) => `${from} ${graph.directed ? '→' : '-'} ${to} ${weight}`)),
  },
  {
    name: 'SNAP',
    allows: PLAIN,
    saysDirection: true,
    hasNoWeights: true,
    write: (graph) =>
      lines([
        `# ${kind(graph)} graph: x.txt`,
        '# FromNodeId\tToNodeId',
        ...ends(graph).map(([from, to]) => `${from}\t${to}`),
      ]),
  },
  {
    name: 'KONECT',
    saysDirection: true,
    firstNumber: 1,
    write: (graph) =>
      lines([
        `% ${graph.directed ? 'asym' : 'sym'} posweighted`,
        ...byNumber(graph).map((row) => `${row} 1700000000`),
      ]),
  },
  {
    name: 'SIF',
    allows: SPACED,
    hasNoWeights: true,
    options: { filename: 'g.sif' },
    write: (graph) => lines(ends(graph).map(([from, to]) => `${from}\tbinds to\t${to}`)),
  },
  {
    name: 'adjacency lists',
    allows: PLAIN,
    hasNoWeights: true,
    hasVertices: true,
    options: { filename: 'g.adjlist' },
    write: (graph) => lines(graph.names.map((name) => [name, ...neighbors(graph, name)].join(' '))),
  },
  {
    name: 'lists after colons',
    allows: SPACED,
    hasNoWeights: true,
    hasVertices: true,
    write: (graph) => lines(graph.names.map((name) => `${name}: ${neighbors(graph, name).join(', ')}`)),
  },
  {
    name: 'a bare matrix',
    hasVertices: true,
    firstNumber: 0,
    options: { format: 'matrix' },
    write: (graph) =>
      lines(graph.names.map((_, row) => graph.names.map((_, column) => entry(graph, row, column)).join(' '))),
  },
  numbered('DIMACS', (graph) =>
    lines([
      `p sp ${graph.names.length} ${graph.edges.length}`,
      ...byNumber(graph, graph.directed ? 'a ' : 'e '),
    ]),
  ),
  numbered('Matrix Market', (graph) =>
    lines([
      `%%MatrixMarket matrix coordinate real ${graph.directed ? 'general' : 'symmetric'}`,
      `${graph.names.length} ${graph.names.length} ${graph.edges.length}`,
      ...byNumber(graph),
    ]),
  ),
  {
    name: 'Pajek',
    allows: /^[^\n"]*$/,
    saysDirection: true,
    hasVertices: true,
    write: (graph) =>
      lines([
        `*Vertices ${graph.names.length}`,
        ...graph.names.map((name, place) => `${place + 1} "${name}" 0.1 0.2`),
        graph.directed ? '*Arcs' : '*edges',
        ...byNumber(graph),
      ]),
  },
  {
    name: 'GML',
    saysDirection: true,
    hasVertices: true,
    options: { names: 'label' },
    write: ({ names, edges, directed }) =>
      lines([
        'Creator "x"',
        'graph',
        '[',
        directed ? 'directed 1' : '',
        ...names.map((name, id) => `node [ id ${id} graphics [ id 9 ] label "${escaped(name)}" ]`),
        ...edges.map(([from, to, weight]) => `edge [ source ${from} target ${to} weight ${weight} ]`),
        ']',
      ]),
  },
  {
    name: 'GEXF',
    allows: IN_XML,
    saysDirection: true,
    hasVertices: true,
    write: (graph) =>
      `<gexf xmlns="urn:gexf"><graph${graph.directed ? ' defaultedgetype="directed"' : ''}><nodes>${graph.names.map((name) => `<node id="${escaped(name)}"/>`).join('\n')}</nodes><edges>${ends(
        graph,
      )
        .map(
          ([from, to, weight]) =>
            `<edge source="${escaped(from)}" target="${escaped(to)}" weight="${weight}"/>`,
        )
        .join('\n')}</edges></graph></gexf>`,
  },
  {
    name: 'GraphML from yEd',
    allows: IN_XML,
    saysDirection: true,
    hasVertices: true,
    options: { names: 'label' },
    write: (graph) =>
      `<graphml xmlns:y="urn:y"><key id="w" attr.name="weight"/><graph edgedefault="${kind(graph)}">${graph.names.map((name, id) => `<node id="n${id}"><data key="d"><y:key id="w"/><y:ShapeNode><y:NodeLabel>${escaped(name)}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>`).join('\n')}${graph.edges.map(([from, to, weight]) => `<edge source="n${from}" target="n${to}"><data key="w">${weight}</data></edge>`).join('\n')}</graph></graphml>`,
  },
  {
    name: 'DOT',
    allows: /^[^\\]*$/,
    saysDirection: true,
    hasVertices: true,
    write(graph) {
      const id = (name) => `"${name.replaceAll('"', '\\"')}"`;
      const edges = ends(graph).map(
        ([from, to, weight]) =>
          `${id(from)} ${graph.directed ? '->' : '--'} ${id(to)} [tail=0, "head" = x, weight=${weight}]`,
      );
      return lines([
        `${graph.directed ? 'di' : ''}graph { layout=dot`,
        ...graph.names.map((name) => `${id(name)} [name=X, label=<<b>}</b>>]`),
        ...edges,
        '}',
      ]);
    },
  },
  json('node-link JSON', (graph) => ({
    directed: graph.directed,
    nodes: graph.names.map((id) => ({ id })),
    links: ends(graph).map(([source, target, weight]) => ({ source, target, weight })),
  })),
  json('graphology', (graph) => ({
    options: { type: kind(graph) },
    nodes: graph.names.map((key) => ({ key, attributes: { id: 7 } })),
    edges: ends(graph).map(([source, target, weight]) => ({
      source,
      target,
      attributes: { weight, source: 'a survey', undirected: true },
    })),
  })),
  json('graphlib', (graph) => ({
    options: { directed: graph.directed },
    nodes: graph.names.map((v) => ({ v, value: { label: 'x' } })),
    edges: ends(graph).map(([v, w, value]) => ({ v, w, value })),
  })),
  json(
    'flat Cytoscape',
    (graph) => [
      ...ends(graph).map(([source, target, weight]) => ({ data: { source, target, weight } })),
      ...graph.names.map((id) => ({ data: { id, source: 'a survey' } })),
    ],
    { saysDirection: false },
  ),
  json(
    "Gephi's rows in JSON",
    (graph) => ends(graph).map(([Source, Target, Weight]) => ({ Source, Target, Type: kind(graph), Weight })),
    { hasVertices: false },
  ),
  json(
    'dependency-cruiser',
    (graph) => ({
      modules: graph.names.map((source) => ({
        source,
        dependencies: neighbors(graph, source).map((resolved) => ({ resolved })),
      })),
      summary: {},
    }),
    { saysDirection: false, hasNoWeights: true },
  ),
];

/** Ways of saving that change nothing. */
export const MANNERS = [
  (text) => text,
  (text) => `\ufeff${text}`,
  (text) => `${text}\n\n`,
  (text) => text.replace(/\n+$/, ''),
];
