import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DancingLinks } from 'dancing-links';
import { count, exactCover, find, queens, solutions, sudoku } from 'tremaux';
import { parseQueens } from 'tremaux/formats';

const range = (n) => [...Array(n).keys()];

// A problem here is { primaries, secondaries, options }, with items as numbers and the primary ones first.

const PENTOMINOES =
  '.##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. #.#/### ###/#../#.. ##./.##/..# .#./###/.#. ####/.#.. ##./.#./.##';

function orientations(picture) {
  let cells = picture
    .split('/')
    .flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? [[y, x]] : [])));
  const shapes = new Map();
  for (let turn = 0; turn < 8; turn++) {
    cells = cells.map(([y, x]) => (turn === 4 ? [x, y] : [x, -y]));
    const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
    const shape = cells.map(([y, x]) => [y - top, x - left]).sort();
    shapes.set(String(shape), shape);
  }
  return [...shapes.values()];
}

function pentominoes(height, width) {
  const options = PENTOMINOES.split(' ').flatMap((picture, piece) =>
    orientations(picture).flatMap((shape) =>
      range(height * width)
        .map((corner) => shape.map(([y, x]) => [y + (corner % height), x + Math.floor(corner / height)]))
        .filter((cells) => cells.every(([y, x]) => y < height && x < width))
        .map((cells) => [piece, ...cells.map(([y, x]) => 12 + x * height + y)]),
    ),
  );
  return { primaries: 12 + height * width, secondaries: 0, options };
}

function langford(n) {
  const options = range(n).flatMap((k) =>
    range(2 * n - k - 2).map((slot) => [k, n + slot, n + slot + k + 2]),
  );
  return { primaries: 3 * n, secondaries: 0, options };
}

/** The two copies of each k stand k places apart. */
function skolem(n) {
  const options = range(n).flatMap((k) =>
    range(2 * n - k - 1).map((slot) => [k, n + slot, n + slot + k + 1]),
  );
  return { primaries: 3 * n, secondaries: 0, options };
}

export function dominoes(n) {
  const options = range(n * n).flatMap((v) => [
    ...(v % n < n - 1 ? [[v, v + 1]] : []),
    ...(v < n * n - n ? [[v, v + n]] : []),
  ]);
  return { primaries: n * n, secondaries: 0, options };
}

/** In the format of Knuth's programs. */
export function toDlx({ primaries, secondaries, options }) {
  const items = range(primaries + secondaries);
  const header = secondaries === 0 ? items : items.toSpliced(primaries, 0, '|');
  return [header, ...options].map((line) => `${line.join(' ')}\n`).join('');
}

function queensCover(n, isBlocked = () => false) {
  const squares = range(n * n).map((square) => [Math.floor(square / n), square % n]);
  const options = squares
    .filter(([y, x]) => !isBlocked(y, x))
    .map(([y, x]) => [y, n + x, 2 * n + y + x, 5 * n - 2 + y - x]);
  return { primaries: 2 * n, secondaries: 4 * n - 2, options };
}

function sudokuCover(puzzle) {
  const options = range(729).flatMap((choice) => {
    const [cell, value] = [Math.floor(choice / 9), choice % 9];
    const [y, x] = [Math.floor(cell / 9), cell % 9];
    const box = y - (y % 3) + Math.floor(x / 3);
    const isAllowed = puzzle[cell] === '.' || Number(puzzle[cell]) === value + 1;
    return isAllowed ? [[cell, 81 + 9 * y + value, 162 + 9 * x + value, 243 + 9 * box + value]] : [];
  });
  return { primaries: 324, secondaries: 0, options };
}

/** Tiles a strip with pieces 1 to 4 long. */
function strip(optionCount) {
  const length = optionCount / 4;
  const options = range(optionCount).map((k) => range(1 + (k % 4)).map((step) => ((k >> 2) + step) % length));
  return { primaries: length, secondaries: 0, options };
}

export const PROBLEMS = {
  pentominoes: () => pentominoes(6, 10),
  langford: () => langford(12),
  queens: () => queensCover(12),
  queens14: () => queensCover(14),
  skolem: () => skolem(12),
  dominoes: () => dominoes(8),
};

export const ours = ({ primaries, secondaries, options }) =>
  exactCover({
    primary: range(primaries),
    secondary: range(primaries + secondaries).slice(primaries),
    options,
  });

/** The peer's fastest mode: sparse constraints, added in one batch. Returns what is to be timed. */
function theirs({ primaries, secondaries, options }) {
  const constraints = options.map((items, data) => ({
    data,
    columnIndices:
      secondaries === 0
        ? items
        : {
            primary: items.filter((item) => item < primaries),
            secondary: items.filter((item) => item >= primaries).map((item) => item - primaries),
          },
  }));
  const shape =
    secondaries === 0 ? { columns: primaries } : { primaryColumns: primaries, secondaryColumns: secondaries };
  return () => new DancingLinks().createSolver(shape).addSparseConstraints(constraints);
}

export function listOurs(name) {
  const problem = PROBLEMS[name]();
  return () => [...solutions(ours(problem))].length;
}

export function countOurs(name, memoMegabytes) {
  const problem = PROBLEMS[name]();
  return () => count(ours(problem), { memoMegabytes: Number(memoMegabytes) }).value;
}

export function listTheirs(name) {
  const solver = theirs(PROBLEMS[name]());
  return () => solver().findAll().length;
}

const SUDOKU_PASSES = 10;

function puzzlesIn(corpus) {
  const puzzles = readFileSync(join(corpus, 'sudoku/top95.txt'), 'utf8').trim().split('\n');
  return range(SUDOKU_PASSES).flatMap(() => puzzles);
}

export function proveOurs(corpus) {
  const puzzles = puzzlesIn(corpus);
  return () => puzzles.filter((puzzle) => count(sudoku(puzzle), { limit: 2 }).value === 1n).length;
}

export function proveTheirs(corpus) {
  const solvers = puzzlesIn(corpus).map((puzzle) => theirs(sudokuCover(puzzle)));
  return () => solvers.filter((solver) => solver().find(2).length === 1).length;
}

const blockedBoards = (corpus) =>
  readdirSync(join(corpus, 'queens'))
    .filter((name) => name.startsWith('blocked'))
    .map((name) => parseQueens(readFileSync(join(corpus, 'queens', name), 'utf8')));

export function placeOurs(corpus) {
  const boards = blockedBoards(corpus);
  return () => boards.filter(({ n, blocked }) => find(queens(n, { blocked })).found).length;
}

export function placeTheirs(corpus) {
  const solvers = blockedBoards(corpus).map(({ n, blocked }) => {
    const squares = new Set(blocked.map(String));
    return theirs(queensCover(n, (y, x) => squares.has(`${y},${x}`)));
  });
  return () => solvers.filter((solver) => solver().findOne().length === 1).length;
}

export function tileStrip(optionCount) {
  const problem = strip(Number(optionCount));
  return () => find(ours(problem)).found;
}
