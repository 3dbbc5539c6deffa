import { readFileSync } from 'node:fs';
import { parseSudoku } from 'tremaux/formats';
import { describe, expect, test } from 'vitest';
import { expectRefusal, tremaux } from '../support/command.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';

const SOLUTION = Array.from({ length: 81 }, (_, cell) => {
  const row = Math.floor(cell / 9);
  return ((3 * row + Math.floor(row / 3) + cell) % 9) + 1;
}).join('');
const PUZZLE = SOLUTION.replace(/./g, (digit, cell) => (cell % 4 === 0 || cell > 71 ? '.' : digit));
const ROWS = PUZZLE.match(/.{9}/g);
const drawn = (draw) => `${ROWS.map(draw).join('\n')}\n`;
const spaced = (row, space) => [...row].join(space);
const inBoxes = (row, bar) =>
  row
    .match(/.../g)
    .map((box) => spaced(box, ' '))
    .join(bar);
const puzzlesIn = (text, options?) => parseSudoku(text, options).map(({ puzzle }) => puzzle);

test.each([
  ['one line', PUZZLE],
  ['zeros', PUZZLE.replaceAll('.', '0')],
  ['underscores', drawn((row) => spaced(row.replaceAll('.', '_'), ' '))],
  ['a row of column numbers', `1,2,3,4,5,6,7,8,9\n${drawn((row) => spaced(row, ',').replaceAll('.', ''))}`],
  ["a data frame's labels", `,0,1,2,3,4,5,6,7,8\n${drawn((row, place) => `${place},${spaced(row, ',')}`)}`],
  [
    'labels on both sides',
    `  1 2 3 4 5 6 7 8 9\n${drawn((row, place) => `${'ABCDEFGHI'[place]} ${spaced(row, ' ')}`)}`,
  ],
  ['spaces for blanks', drawn((row) => row.replaceAll('.', ' '))],
  [
    'spaces for blanks and between cells',
    drawn((row) => `${spaced(row, ' ').replaceAll('.', ' ').trimEnd()} `),
  ],
  ['spaces for blanks in boxes', drawn((row) => inBoxes(row, ' | ').replaceAll('.', ' '))],
  ['JSON on one line', JSON.stringify({ id: 7, grid: ROWS.map((row) => [...row].map(Number)) })],
  ['JSON with its solution', JSON.stringify({ puzzle: PUZZLE, solution: SOLUTION }, null, 1)],
  ['X for a blank', PUZZLE.replaceAll('.', 'X')],
  ['a grid with x for a blank', drawn((row) => spaced(row.replaceAll('.', 'x'), ' '))],
  ['-1 for a blank', drawn((row) => spaced(row, ' ').replaceAll('.', '-1'))],
  ['lists with -1', drawn((row) => `[${spaced(row, ',').replaceAll('.', '-1')}],`)],
  ['an .sdk file', `[Puzzle]\n${ROWS.join('\n')}\n[State]\n${SOLUTION.match(/.{9}/g).join('\n')}\n`],
  ['a title and comments', `Grid 01\n# easy\n${drawn((row) => `${row} // a row`)}`],
  ['rules', drawn((row, y) => inBoxes(row, ' | ') + (y % 3 === 2 ? '\n------+-------+------' : ''))],
  ['box drawing', `┌───────┬───────┐\n${drawn((row) => `│ ${inBoxes(row, ' │ ')} │`)}`],
  ['gaps between bands', drawn((row, y) => inBoxes(row, '  ') + (y % 3 === 2 ? '\n' : ''))],
  ['CSV with empty cells', drawn((row) => `${spaced(row, ',').replaceAll('.', '')}\r`)],
  ['a data frame', drawn((row) => spaced(row, ',').replaceAll('.', '').replace(/\d/g, '$&.0'))],
  ['semicolons', drawn((row) => spaced(row, ';'))],
  ['a paste from a spreadsheet', drawn((row) => spaced(row, '\t').replaceAll('.', ''))],
  ['JSON', `[\n${drawn((row) => `[${spaced(row.replaceAll('.', '0'), ', ')}],`)}]`],
  ['a record with its solution', `id,puzzle,solution\n7,${PUZZLE},${SOLUTION}\n`],
])('reads %s', (_, text) => {
  expect(puzzlesIn(text)).toEqual([PUZZLE]);
  expect(puzzlesIn(`${text}\n${text}`.replace(/\n+$/, '\n'))).toEqual([PUZZLE, PUZZLE]);
});

test.each([
  ['1 to G', '123456789ABCDEFG'.split('')],
  ['0 to F', '0123456789abcdef'.split('')],
  ['letters', 'ABCDEFGHIJKLMNOP'.split('')],
  ['numbers', Array.from({ length: 16 }, (_, index) => String(index + 1))],
])('reads size 16 in %s, and answers in kind', (_, symbols) => {
  const text = `${symbols.join(' ')}\n${`${'. '.repeat(16)}\n`.repeat(15)}`;
  expect(puzzlesIn(text)).toEqual([`123456789ABCDEFG${'.'.repeat(240)}`]);
  expect(tremaux('find sudoku -', text).stdout.trim().split(/\s+/).slice(0, 16)).toEqual(
    symbols.map((symbol) => symbol.toUpperCase()),
  );
});

test('X is a symbol only among 25 letters', () => {
  const [letters, digits] = ['AX', '1X'].map((start) => puzzlesIn(start.padEnd(625, '.'))[0].slice(0, 2));
  expect([letters, digits]).toEqual(['1O', '1.']);
});

test.each([
  [`\n${PUZZLE.slice(1)}\n`, /:2: this line has 80 cells/],
  [ROWS.slice(1).join('\n'), /:1: the grid that starts here has 8 rows/],
  [drawn((row, y) => (y === 4 ? row.slice(1) : row)), /:5: this line has 8 cells/],
  [drawn((row) => row.replaceAll('.', '*')), /:1: "\*" is not a cell/],
  [`${'1...'.repeat(4)}\n`.repeat(16), /give the size/],
  ['nothing\n', /there is no sudoku here/],
])('refuses %j', (text, cause) => expectRefusal('find sudoku -', cause, text));

describe('the command', () => {
  const MANY = `${PUZZLE}\n11${'.'.repeat(79)}\n${'.'.repeat(81)}\n`;

  test('answers in the layout that it was given', () => {
    expect(tremaux(['find', 'sudoku', PUZZLE]).stdout).toBe(`${SOLUTION}\n`);
    expect(tremaux('find sudoku -', ROWS.join('\n')).stdout).toMatch(/^1 2 3 4 5 6 7 8 9\n4 5 6/);
  });

  test.each(['1', '2'])('prints a line for each of many puzzles, on %s threads', (threads) => {
    expect(tremaux(`count sudoku - --limit 2 --threads ${threads}`, MANY)).toMatchObject({
      status: 0,
      stdout: '1\n0\n2\n',
      stderr: expect.stringMatching(/line 2: the givens.*\n.*reached --limit for 1 of the 3/),
    });
    expect(tremaux(`find sudoku - --threads ${threads}`, MANY)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(new RegExp(`^${SOLUTION}\nno solution\n\\d{81}\n$`)),
    });
  });

  test('a count that runs out of time is never printed as an answer', () => {
    expect(tremaux('count sudoku - --timeout 1500ms', MANY)).toMatchObject({ status: 3, stdout: '1\n0\n' });
  });

  test('other verbs take one puzzle', () => {
    expectRefusal('list sudoku -', /choose one with --puzzle/, MANY);
    expect(tremaux('list sudoku - --puzzle 1', MANY).stdout).toBe(`${SOLUTION}\n`);
  });
});

describeWithCorpus('published puzzles', () => {
  const answers = (verb, name, ...flags) =>
    tremaux([verb, 'sudoku', corpusPath('sudoku', name), ...flags])
      .stdout.trim()
      .split('\n');

  test.each([
    ['top95.txt', 95],
    ['17clue-first1000.txt', 1000],
  ])('those of %s are proper', (name, puzzles) => {
    expect(answers('count', name, '--limit', '2')).toEqual(Array(puzzles).fill('1'));
  });

  test("tdoku's get their counts and solutions", () => {
    const name = 'tdoku-test_puzzles.txt';
    const records = readFileSync(corpusPath('sudoku', name), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(':'));
    expect(answers('count', name)).toEqual(records.map(([, total]) => total));
    expect(answers('find', name)).toEqual(
      records.map(([, total, solution]) =>
        total === '0' ? 'no solution' : total === '1' ? solution : expect.stringMatching(/^\d{81}$/),
      ),
    );
  });
});

test('several grids may stand in JSON, under column numbers or with spaces for blanks', () => {
  const grid = ROWS.map((row) => [...row].map((cell) => Number(cell) || 0));
  const numbered = `1 2 3 4 5 6 7 8 9\n${drawn((row) => spaced(row, ' '))}`;
  const blanks = drawn((row) => row.replaceAll('.', ' '));
  for (const text of [
    JSON.stringify({ easy: grid, hard: grid }),
    JSON.stringify([grid, grid], null, 2),
    numbered + numbered,
    `${blanks}\n${blanks}`,
  ])
    expect(puzzlesIn(text)).toEqual([PUZZLE, PUZZLE]);
  expect(puzzlesIn(`123456789\n${'.........\n'.repeat(8)}`)).toEqual(['123456789'.padEnd(81, '.')]);
  expect(() => parseSudoku(JSON.stringify([grid, grid.slice(1)]))).toThrow(/line 1/);
});
