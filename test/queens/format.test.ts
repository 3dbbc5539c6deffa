import { parseQueens } from 'tremaux/formats';
import { expect, test } from 'vitest';

const BOARD = {
  n: 3,
  placed: [[0, 1]],
  blocked: [
    [2, 0],
    [2, 2],
  ],
};

test.each([
  '.Q.\n...\n*.*\n',
  '.q.\r\n...\r\n#.X',
  '\ufeff.Q.\r...\rx.x\r',
  '\n\n . Q . \n\n . . .\n\t* . *\n\n',
  'My board\n.Q.\n...\n*.*\nmade on Friday',
  '# three by three\n.Q.\n...\n#.#',
  '3\n.Q.\n...\n*.*',
  '.,Q,.\n.,.,.\n,,\n*,.,*,',
  ';Q;\n;;\n*;;*',
  '\tQ\t\n\t\t\n*\t\t*\n',
  '|.|Q|.|\n|.|.|.|\n|*|.|*|',
])('reads %j', (text) => {
  expect(parseQueens(text)).toEqual(BOARD);
});

test('one integer is n', () => {
  expect(parseQueens(' 8 \r\n\r\n')).toEqual({ n: 8, placed: [], blocked: [] });
});

test.each([
  ['', /line 1: the input is empty/],
  ['-3', /whole number, 0 or more, not -3/],
  ['2,5', /not 2,5/],
  ['...\n..\n...', /line 2: the grid is ragged/],
  ['...\n...', /line 2: the board must be square/],
  ['..\n..\n..\n..', /line 3: the board must be square/],
  ['...\n.K.\n...', /line 2: "K" is not a square/],
  ['.K.\n...\n...', /line 1: "K" is not a square/],
  ['0100\n0001\n1000\n0010', /"0" is not a square/],
  ['4\n...\n...\n...', /size is given as 4/],
  ['8\n9', /line 2/],
  [`${'.'.repeat(2001)}\n`, /2000 squares wide/],
  ['.\n'.repeat(1_000_000), /2000 rows at most/],
])('refuses fault %#', (text, message) => {
  expect(() => parseQueens(text)).toThrow(message);
});

test.each(['..o..\n....\n....\n....\n....', '....\n....\n....\n....\n.o..'])(
  'a mistyped row is no title: %j',
  (text) => {
    expect(() => parseQueens(text)).toThrow(/"o" is not a square/);
  },
);
