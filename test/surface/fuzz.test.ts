// Damaged files. Each is read or refused with an InputError, and what is read can be searched.
import fc from 'fast-check';
import { count, cycles, exactCover, InputError, queens, sudoku } from 'tremaux';
import { parseCover, parseFlatZinc, parseGraph, parseQueens, parseSudoku } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { effort } from '../support/effort.js';

const RUNS = Number(process.env.TREMAUX_FUZZ_RUNS ?? 200 + effort(800));
const PIECES = [
  ...'\n\r\t ,;:|"\'{}[]<>/#%*.-+=0129aQx\0\u00a0\ufeff',
  '\r\n',
  '1e999',
  '99999999999',
  '__proto__',
  'null',
  '->',
];

const graph = (options) => async (text) => cycles(await parseGraph(text, options), { undirected: true });
const board = (text) => {
  const { n, ...squares } = parseQueens(text);
  return queens(n, squares);
};
const puzzle = (text) => {
  const [{ puzzle, boxHeight }] = parseSudoku(text);
  return sudoku(puzzle, { boxHeight });
};

const SAMPLES = [
  ['a board', board, 'A title\n.Q..\n....\n..x.\n....\n'],
  ['a board with commas', board, ',Q,,\n,,,\n,,#,\n,,,\n'],
  ['a sudoku grid', puzzle, 'Grid 01\n1 . | . 4\n. . | 1 .\n----+----\n. 1 | . .\n4 . | . 1\n'],
  ['sudoku lines', puzzle, '# two\n1..4..1..1..4..1\n0000000000000000\n'],
  ['a cover', (text) => exactCover(parseCover(text)), '| note\na 1:2|b c | x y\na x:1 |3\nb y\nb c x:1\nc\n'],
  [
    'FlatZinc',
    parseFlatZinc,
    `array [1..2] of int: w = [2, -1]; var 1..3: x; var {1, 4}: y; var int: z :: output_var; var bool: b;
    array [1..2] of var int: a :: output_array([1..2]) = [x, y]; constraint int_lin_le_reif(w, a, 0, b) :: defines_var(b);
    constraint array_var_int_element(x, a, z); constraint tremaux_cumulative(a, [1, 2], [1, x], 3);
    constraint tremaux_automaton(a, 1, [2], [1, 1, 2, 2, 4, 2]); constraint tremaux_table(a, [1, 4, 2, 1]);
    solve :: int_search(a, first_fail, indomain_max, complete) minimize z;`,
  ],
  [
    'a cover as a matrix',
    (text) => exactCover(parseCover(text)),
    'Tiles\n2,3\n,A,B,C,cost\np,1,0,1,2\nq,0,x,0,3\n',
  ],
  ['a sudoku with spaces', puzzle, '1  4\n  1\n 1\n4  1\n'],
  ['a sudoku with labels', puzzle, ',1,2,3,4\n1,1,,,4\n2,,,1,\n3,,1,,\n4,4,,,1\n'],
  ['sudokus in JSON', puzzle, '{"a":[[1,0,0,4],[0,0,1,0],[0,1,0,0],[4,0,0,1]],"b":"1..4..1..1..4..1"}'],
  ['neighbors with weights', graph(), '1\t2,4\t3,9\n2\t3,2\n3\t1,9\n'],
  ['paired headers', graph(), 'Town A,Town B,km,Surface\nAsh,Elm,2,tar\nElm,Ash,3,gravel\n'],
  ['Nx', graph(), '{"graph":{"nodes":{"a":{}},"dependencies":{"a":[{"source":"a","target":"a"}]}}}'],
  ['an edge list', graph(), '# roads\na b 1.5\nb c 2\nc a 3\n'],
  ['a table', graph(), 'Roads\nFrom;To;Cost\na;b;"1,5"\nb;c;2\nc;a;3\n'],
  ['adjacency', graph(), '{"a": ["b"], "b": {"c": 2}, "c": [["a", 3]]}'],
  [
    'node-link JSON',
    graph(),
    '{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "weight": 2}]}',
  ],
  ['DIMACS', graph({ format: 'dimacs' }), 'c note\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n'],
  ['PACE', graph(), 'c note\np tw 3 2\n1 2\n2 3\n'],
  ['arrows', graph(), 'Gate 1 -> Gate 2 5\nGate 2 <-> Gate 3 1\n"Gate 3" -> Gate 1 2\n'],
  ['pasted cells', graph(), '#\tFrom\tTo\tType\n1\t#a\t"b\nc"\tUndirected\n\tb\t#a\t\n'],
  ['counts and edges', graph(), '3 4\n1 2\n2 3\n3 1\n1 3\n'],
  ['KONECT', graph(), '% bip posweighted\n% 2 2 2\n1 1 5 1000\n2 1 4 1001\n'],
  ['adjacency lists', graph(), 'a b c\nb c\nc a b d\nd\n'],
  ['lists after colons', graph(), 'a: b, c\nb: [c]\nc:\n'],
  ['SIF', graph({ format: 'sif' }), 'a pp b c\nb pd c\nd\n'],
  ['a matrix', graph(), ',a,b,c\na,0,1.5,\nb,inf,0,1\nc,x,0,0\n'],
  ['a bare matrix', graph({ format: 'matrix' }), '[[0, 1, 0],\n [0, 0, 1],\n [1, 0, 0]]'],
  [
    'Matrix Market',
    graph(),
    '%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 2\n2 1 1.5\n3 1 2\n',
  ],
  ['dense Matrix Market', graph(), '%%MatrixMarket matrix array integer general\n2 2\n0\n1\n2\n0\n'],
  [
    'GML',
    graph(),
    'graph [ directed 1 node [ id 0 label "a" ]\nnode [ id 1 ] edge [ source 0 target 1 weight 2 ] ]',
  ],
  [
    'Pajek',
    graph(),
    '*Vertices 3\n1 "a b"\n2 b\n*Arcs\n1 2 1.5\n*Arcslist\n2 1 3\n*Matrix\n0 0 1\n0 0 0\n0 0 0\n',
  ],
  [
    'GEXF',
    graph(),
    '<gexf><graph defaultedgetype="directed"><nodes><node id="a"/></nodes><edges><edge source="a" target="a" weight="2"/></edges></graph></gexf>',
  ],
  [
    'Cytoscape',
    graph(),
    '[{"data": {"id": "a"}}, {"group": "edges", "data": {"source": "a", "target": "a"}}]',
  ],
  [
    'graphlib',
    graph(),
    '{"options": {"directed": false}, "nodes": [{"v": "a"}], "edges": [{"v": "a", "w": "a", "value": 2}]}',
  ],
  ['dependency-cruiser', graph(), '{"modules": [{"source": "a", "dependencies": [{"resolved": "b"}]}]}'],
  ['npm ls', graph(), '{"name": "a", "dependencies": {"b": {"version": "1", "dependencies": {"c": {}}}}}'],
  ['an .sdk file', puzzle, '[Puzzle]\n1XX4\nXX1X\nX1XX\n4XX1\n[State]\n12X4\nXX1X\nX1XX\n4XX1\n'],
  [
    'GraphML',
    graph(),
    '<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="directed"><node id="a"/><edge source="a" target="a"><data key="w">2</data></edge></graph></graphml>',
  ],
];

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.constantFrom('', ...PIECES)), {
  minLength: 1,
  maxLength: 5,
});
const edit = (text, [place, cut, piece]) =>
  text.slice(0, place % (text.length + 1)) + piece + text.slice((place % (text.length + 1)) + cut);

test.each(SAMPLES)('%s', async (_, read, sample) => {
  await read(sample);
  let refusals = 0;
  await fc.assert(
    fc.asyncProperty(
      edits.map((list) => list.reduce(edit, sample)),
      async (text) => {
        try {
          count(await read(text), { maxNodes: 50 });
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          refusals++;
        }
      },
    ),
    { numRuns: RUNS },
  );
  expect([refusals > 0, refusals < RUNS]).toEqual([true, true]);
});
