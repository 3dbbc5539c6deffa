import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { count, find, InputError, queens, solutions } from 'tremaux';
import { parseQueens } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { openSquares } from '../../src/problems/queens/board.js';
import { ColorSplit } from '../../src/problems/queens/split/color-split.js';
import { classCounter } from '../../src/problems/queens/unique.js';
import { conforms } from '../support/conformance.js';
import { corpusPath, describeWithCorpus } from '../support/corpus.js';
import { questionOf } from '../support/jobs.js';
import { isQueensSolution, naiveQueens, QUEENS, squaresWhere, UNIQUE_QUEENS } from '../support/queens.js';

const boards = fc
  .tuple(fc.nat(8), fc.nat(), fc.constantFrom(0, 0, 10, 30), fc.constantFrom(0, 0, 1, 2))
  .map(([n, seed, percent, queenCount]) => {
    const random = seededRandom(seed);
    const blocked = squaresWhere(n, () => random(100) < percent);
    return { n, blocked, placed: Array.from({ length: n && queenCount }, () => [random(n), random(n)]) };
  });

conforms(
  'queens',
  boards.map(({ n, ...squares }) => ({
    problem: queens(n, squares),
    expected: naiveQueens(n, squares),
    counters: [() => new ColorSplit(openSquares({ n, ...squares }))],
  })),
  { runs: 60 },
);

function firstOfEachClass(n) {
  const turn = (columns) => columns.map((_, row) => n - 1 - columns.indexOf(row));
  const seen = new Set();
  return naiveQueens(n).filter((solution) => {
    const isNew = !seen.has(String(solution));
    for (let turns = 0, image = solution; turns < 4; turns++, image = turn(image)) {
      seen.add(String(image)).add(String(image.toReversed()));
    }
    return isNew;
  });
}

conforms(
  'unique queens',
  fc.nat(8).map((n) => ({
    problem: queens(n, { unique: true }),
    expected: firstOfEachClass(n),
    counters:
      n > 1
        ? [() => classCounter(n, new ColorSplit(Array(n).fill(2 ** n - 1)), questionOf('count', {}))]
        : [],
  })),
  { runs: 20, threadedRuns: 2 },
);

conforms(
  'queens wider than a bitboard',
  fc.tuple(fc.integer({ min: 31, max: 36 }), fc.nat()).map(([n, seed]) => {
    const random = seededRandom(seed);
    const known = [seed, seed + 1].map((each) => find(queens(n), { seed: each }).value);
    const blocked = squaresWhere(
      n,
      (row, column) => known.every((columns) => columns[row] !== column) && random(100) > 1,
    );
    const squares = {
      blocked,
      placed: [
        [n - 2, known[0][n - 2]],
        [3, known[0][3]],
      ],
    };
    return { problem: queens(n, squares), expected: naiveQueens(n, squares) };
  }),
  { runs: 3, threadedRuns: 1 },
);

test('counts match the published ones', () => {
  expect(QUEENS.slice(0, 17).map((_, n) => count(queens(n)).value)).toEqual(QUEENS.slice(0, 17));
  expect(UNIQUE_QUEENS.map((_, n) => count(queens(n, { unique: true })).value)).toEqual(UNIQUE_QUEENS);
});

test('lists in lexicographic order', () => {
  expect([...queens(4)]).toEqual([
    [1, 3, 0, 2],
    [2, 0, 3, 1],
  ]);
  expect([...solutions(queens(12, { unique: true }))]).toHaveLength(1787);
});

test('find constructs a solution for every size', () => {
  for (const n of [...Array(400).keys(), 999_998, 999_999, 1_000_000].filter(
    (size) => size !== 2 && size !== 3,
  )) {
    expect(isQueensSolution(find(queens(n)).value, n), `n=${n}`).toBe(true);
  }
});

test('find with a seed gives each seed its own solution', () => {
  for (const n of [12, 20, 21, 50, 1000, 100_000]) {
    const found = [1, 2, 3].map((seed) => find(queens(n), { seed }).value);
    expect(found.every((columns) => isQueensSolution(columns, n))).toBe(true);
    expect(new Set(found.map(String)).size).toBe(3);
  }
});

test('a note names the queens that clash', () => {
  const result = count(
    queens(12, {
      placed: [
        [0, 0],
        [1, 7],
        [3, 3],
      ],
    }),
  );
  expect(result).toMatchObject({ value: 0n, complete: true });
  expect(result.notes[0]).toContain('(row 0, column 0) and (row 3, column 3) attack each other');
  expect(find(queens(40, { placed: [[1, 2]], blocked: [[1, 2]] })).notes[0]).toContain(
    'is on a blocked square',
  );
});

test.each([
  [() => queens(-1), /whole number, from 0 to 1,000,000, not -1/],
  [() => queens(2.5), /not 2.5/],
  [() => queens('8'), /not "8"/],
  [() => count(queens(29)), /0 to 28/],
  [() => queens(4, { placed: [[4, 0]] }), /row of a placed square/],
  [() => queens(4, { blocked: [1, 2] }), /\[row, column\] pairs/],
  [() => queens(4, { block: [] }), /no option "block"/],
  [() => queens(4, { unique: true, blocked: [[0, 0]] }), /empty boards only/],
])('refuses bad input: %s', (attempt, message) => {
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});

function expectCompletion(columns, { n, placed, blocked }) {
  expect(isQueensSolution(columns, n)).toBe(true);
  expect(placed.filter(([row, column]) => columns[row] !== column)).toEqual([]);
  expect(blocked.filter(([row, column]) => columns[row] === column)).toEqual([]);
}

test.each([30, 100, 300, 5000])('find completes a board %i wide that has a planted solution', (n) => {
  const random = seededRandom(n);
  const planted = find(queens(n), { seed: n }).value;
  const placed = [...planted.entries()].filter(() => random(3) === 0);
  const blocked = Array.from({ length: 5 * n }, () => [random(n), random(n)]).filter(
    ([row, column]) => planted[row] !== column,
  );
  expectCompletion(find(queens(n, { placed, blocked })).value, { n, placed, blocked });
});

describeWithCorpus('published boards', () => {
  const read = (name) => parseQueens(readFileSync(corpusPath('queens', name), 'utf8'));
  const load = (name) => {
    const { n, ...squares } = read(name);
    return queens(n, squares);
  };

  test("Nauck's board has two completions", () => {
    expect(count(load('nauck-1850.txt')).value).toBe(2n);
  });

  test('every board gets its answer', () => {
    const answers = readFileSync(corpusPath('queens', 'answers.tsv'), 'utf8').match(/^.*\t(yes|no)$/gm);
    expect(answers).toHaveLength(25);
    for (const [name, solvable] of answers.map((line) => line.split('\t'))) {
      const { found, value, complete } = find(load(name));
      expect({ found, complete }, name).toEqual({ found: solvable === 'yes', complete: true });
      if (found) expectCompletion(value, read(name));
      if (read(name).n <= 16) expect(count(load(name)).value > 0n, name).toBe(found);
    }
  });
});
