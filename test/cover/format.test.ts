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
