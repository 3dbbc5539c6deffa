import fc from 'fast-check';
import { count, find, InputError, solutions, sudoku } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { coversInOrder } from '../cover/naive.js';
import { conforms } from '../support/conformance.js';

const range = (length) => [...Array(length).keys()];

function housesOf(size, boxHeight, row, column) {
  const box = `${Math.floor(row / boxHeight)},${Math.floor((column * boxHeight) / size)}`;
  return [`row ${row}`, `column ${column}`, `box ${box}`];
}

function isSolved(rows, boxHeight) {
  const size = rows.length;
  const met = rows.flatMap((cells, row) =>
    cells.flatMap((value, column) =>
      housesOf(size, boxHeight, row, column).map((house) => `${house} ${value}`),
    ),
  );
  return new Set(met).size === 3 * size * size && rows.flat().every((value) => value >= 1 && value <= size);
}

/** The cover that docs/sudoku.md describes, for a 4 by 4 grid. */
function naiveSudoku(rows) {
  const houses = ['row', 'column', 'box'].flatMap((kind) =>
    (kind === 'box' ? ['0,0', '0,1', '1,0', '1,1'] : range(4)).map((place) => `${kind} ${place}`),
  );
  const options = range(64)
    .map((data) => ({ data, row: data >> 4, column: (data >> 2) & 3, value: (data & 3) + 1 }))
    .filter(({ row, column, value }) => [0, value].includes(rows[row][column]))
    .map(({ data, row, column, value }) => ({
      data,
      items: [`cell ${data >> 2}`, ...housesOf(4, 2, row, column).map((house) => `${house} ${value}`)],
    }));
  const primary = [
    ...range(16).map((cell) => `cell ${cell}`),
    ...houses.flatMap((house) => range(4).map((step) => `${house} ${step + 1}`)),
  ];
  return coversInOrder({ primary, secondary: [], options }).map((chosen) =>
    range(4).map((row) => chosen.slice(4 * row, 4 * row + 4).map((data) => (data & 3) + 1)),
  );
}

conforms(
  'sudoku',
  fc.nat().map((seed) => {
    const random = seededRandom(seed);
    const rows = range(4).map(() => [0, 0, 0, 0]);
    for (let value = 1; value <= 4; value++) rows[random(4)][random(4)] = random(6) ? value : 1;
    return { problem: sudoku(rows), expected: naiveSudoku(rows) };
  }),
  { runs: 12, threadedRuns: 2 },
);

/** A shuffled full grid with so many blanks that it has a few solutions, and sometimes a wrong given that leaves none. */
function randomPuzzle(seed, blanks) {
  const random = seededRandom(seed);
  const rows = solutions(sudoku('.'.repeat(81)), { seed }).next().value;
  for (let blank = 0; blank < blanks; blank++) rows[random(9)][random(9)] = 0;
  if (random(3) === 0) rows[random(9)][random(9)] = 1 + random(9);
  return rows;
}

// The listing is a walk of the cover, which shares no search code with the bitboards that count and find.
conforms(
  'a 9 by 9 sudoku',
  fc.nat().map((seed) => {
    const problem = sudoku(randomPuzzle(seed, 75));
    return { problem, expected: [...problem] };
  }),
  { runs: 12, threadedRuns: 2 },
);

test('bitboards count what the cover lists, however sparse the puzzle', () => {
  for (let seed = 0; seed < 300; seed++) {
    const problem = sudoku(randomPuzzle(seed, 60 + (seed % 70)));
    const limit = 2000;
    expect(count(problem, { limit }).value).toBe(BigInt([...solutions(problem, { limit })].length));
  }
});

test("Norvig's impossible puzzle is refuted in few nodes", () => {
  const puzzle = sudoku('.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........');
  expect(count(puzzle, { maxNodes: 20_000 })).toMatchObject({ value: 0n, complete: true });
});

test('there are 288 grids of size 4 (OEIS A107739)', () => {
  expect(count(sudoku('.'.repeat(16))).value).toBe(288n);
});

test.each([
  [4, 2],
  [6, 2],
  [6, 3],
  [9, 3],
  [12, 3],
  [12, 4],
  [16, 4],
  [25, 5],
])('fills an empty grid of size %i with boxes %i high', (size, boxHeight) => {
  for (const seed of [undefined, 1])
    expect(isSolved(find(sudoku('0'.repeat(size * size), { boxHeight }), { seed }).value, boxHeight)).toBe(
      true,
    );
});

test('clashing givens are named', () => {
  expect(count(sudoku('1... .1.. .... ....'))).toMatchObject({
    value: 0n,
    complete: true,
    notes: [expect.stringContaining('(row 1, column 1) and (row 2, column 2) are equal and share a box')],
  });
});

test.each([
  [() => sudoku('.'.repeat(80)), /has 80 cells/],
  [() => sudoku(`5${'.'.repeat(15)}`), /"5" at row 1, column 1 is not a symbol from 1 to 4/],
  [() => sudoku([[1], [2], [3], [4]]), /row 1 must be a list of 4/],
  [() => sudoku(7), /a string or a list of rows/],
  [() => sudoku('.'.repeat(36), { boxHeight: 4 }), /do not fill 6 rows/],
])('refuses bad input: %s', (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});
