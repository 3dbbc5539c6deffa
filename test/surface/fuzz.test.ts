// Damaged files. Each is read or refused with an InputError, and what is read can be searched.
import fc from 'fast-check';
import { count, cycles, exactCover, InputError, queens, sudoku } from 'tremaux';
import { parseCover, parseGraph, parseQueens, parseSudoku } from 'tremaux/formats';
import { expect, test } from 'vitest';

const RUNS = Number(process.env.TREMAUX_FUZZ_RUNS ?? 1000);
const PIECES = [
  ...'\n\r\t ,;:|"\'{}[]<>/#%*.-+=0129aQx\0\u00a0\ufeff',
  '\r\n',
  '1e999',
  '99999999999',
  '__proto__',
  'null',
  '->',
];

const graph = (options) => async (text) => cycles(await parseGraph(text, options));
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
  ['an edge list', graph(), '# roads\na b 1.5\nb c 2\nc a 3\n'],
  ['a table', graph(), 'Roads\nFrom;To;Cost\na;b;"1,5"\nb;c;2\nc;a;3\n'],
  ['adjacency', graph(), '{"a": ["b"], "b": {"c": 2}, "c": [["a", 3]]}'],
  [
    'node-link JSON',
    graph(),
    '{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "weight": 2}]}',
  ],
  ['DIMACS', graph({ format: 'dimacs' }), 'c note\np edge 3 3\ne 1 2\ne 2 3\ne 3 1\n'],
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
