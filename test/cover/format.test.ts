import { parseCover } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, tremaux } from '../support/command.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

const SHIFTS = '| two days\nmon 1:2|tue | room\nmon room:east |3\nmon tue room:west |4\ntue room:east |2\n';

test('reads items, multiplicities, colors and costs', () => {
  expect(parseCover(SHIFTS)).toMatchObject({
    primary: ['mon', { name: 'tue', times: [1, 2] }],
    secondary: ['room'],
    options: [
      { items: ['mon', 'room'], colors: { room: 'east' }, cost: 3 },
      { items: ['mon', 'tue', 'room'], colors: { room: 'west' }, cost: 4 },
      { items: ['tue', 'room'], colors: { room: 'east' }, cost: 2 },
    ],
  });
});

test.each([
  ['Windows line ends', SHIFTS.replaceAll('\n', '\r\n')],
  ['tabs', SHIFTS.replaceAll(' ', '\t')],
  ['empty lines and indents', SHIFTS.replaceAll('\n', '\n\n  ')],
  ['comments', SHIFTS.replaceAll('\n', ' // why\n')],
  ['a byte order mark', `\ufeff${SHIFTS}`],
])('%s change nothing', (_, text) => {
  expect(parseCover(text)).toEqual(parseCover(SHIFTS));
});

test('the command prints an option a line', () => {
  expect(tremaux('list cover -', SHIFTS).stdout).toBe(
    'mon room:east |3\ntue room:east |2\n\nmon tue room:west |4\n',
  );
  expect(tremaux('best cover -', SHIFTS).stdout).toBe('mon tue room:west |4\ncost: 4\n');
  expect(tremaux('best cover - --goal maximize', SHIFTS).stdout).toMatch(/cost: 5\n$/);
  expect(tremaux('find cover -', 'a b\na\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no option covers the item "b"'),
  });
});

test.each([
  ['a b\n\na\nb c\n', /:4: unknown item "c"/],
  ['a b\na b a\n', /:2: the item "a" is repeated/],
  ['a | x\na:red x\n', /:2: the item "a" is primary/],
  ['My puzzle\na b\na\n', /:2: .*line 1 is read as the list of items/],
  ['a b\na,b\n', /:2: .*spaces separate/],
  ['a|x\n', /:1: .*needs a space on each side/],
  ['', /empty/],
])('refuses %j', (text, cause) => expectRefusal('count cover -', cause, text));

describeWithCorpus('published covers', () => {
  test.each([
    ['knuth-dlx1-example.dlx', 1],
    ['knuth-dlx2-example.dlx', 1],
    ['knuth-dlx3-example.dlx', 1],
    ['langford8.txt', 150],
    ['dodecahedron.txt', 300],
  ])('%s has %i', (name, expected) => {
    expect(tremaux(['count', 'cover', corpusPath('cover', name)]).stdout).toBe(`${expected}\n`);
  });
});

const BITS = [
  [1, 0, 0, 1],
  [0, 1, 1, 0],
  [1, 1, 0, 0],
];
const matrix = (separator, write = (row, _place) => row) =>
  BITS.map((row, place) => write(row, place).join(separator)).join('\n');

test.each([
  ...[',', ';', '\t', ' ', ', ', ''].map((separator) => [matrix(separator), '1234']),
  [JSON.stringify(BITS), '1234'],
  [`3 4\n${matrix(' ')}`, '1234'],
  [matrix(' ', (row) => row.map((bit) => `${bit}.000000e+00`)), '1234'],
  [matrix(',', (row) => [...row, '']), '1234'],
  [`\`\`\`\n${matrix(',')}\n\`\`\`\n`, '1234'],
  [`Tiles, 2 of them\n\n4,3,,\n${matrix(',')}\n,,,\n`, '1234'],
  [`A B C D\n${matrix(' ')}`, 'ABCD'],
  [`"A","B","C","D"\r\n${matrix(',')}`, 'ABCD'],
  [`0,1,2,3\n${matrix(',')}`, '0123'],
  [`,A,B,C,D\n${matrix(',', (row, place) => [place, ...row])}`, 'ABCD'],
  [
    `Set;A;B;C;D\n${matrix(';', (row, place) => [`s${place}`, ...row.map((bit) => (bit ? 'x' : ''))])}`,
    'ABCD',
  ],
])('reads the matrix %j', (text, names) => {
  const { primary, options } = parseCover(text);
  expect(primary).toEqual([...names]);
  expect(options.map(({ items }) => [...names].map((name) => Number(items.includes(name))))).toEqual(BITS);
});

test('a matrix may label and price its options', () => {
  expect(tremaux('best cover -', 'set,A,B,cost\nboth,1,1,5\nleft,1,0,1\nright,0,1,2').stdout).toBe(
    'left\nright\ncost: 3\n',
  );
});

test.each([
  [`4 4\n${matrix(' ')}`, /line 1: this states 4 and 4, but the matrix has 3 rows/],
  [`1,2,0,1\n${matrix(',')}`, /line 1: an entry of the matrix must be 0 or 1, not "2"/],
  [`#DIV/0!,1,0,1\n${matrix(',')}`, /line 1: an entry of the matrix must be 0 or 1, not "#DIV/],
  [`${matrix(',')}\n1,,0,1`, /an entry of the matrix must be 0 or 1, not ""/],
  [`1,0,1\n${matrix(',')}`, /line 1: this row of the matrix has 3 entries/],
  [`A,B,A,C\n${matrix(',')}`, /two columns are named "A"/],
  ['0 1\n1 0', /could be a matrix, or the items 0 and 1/],
])('refuses the matrix %j', (text, message) => {
  expect(() => parseCover(text)).toThrow(message);
});
