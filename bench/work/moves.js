// Searches whose states repeat, and the programs that one would write for them by hand.
import { pathToFileURL } from 'node:url';
import { best, cycles, find, paths } from 'tremaux';
import { load } from './learning.js';
import { range, rng } from './random.js';

export async function byEngine(file, name) {
  const { default: make } = await load(file);
  return () => (name === 'oddSum' ? find(make({ name })).found : best(make({ name })).cost);
}

const beside = (n) =>
  range(n * n).map((z) =>
    [z >= n && z - n, z % n > 0 && z - 1, z % n < n - 1 && z + 1, z + n < n * n && z + n].filter(
      (to) => to !== false,
    ),
  );

function breadthFirst(neighbors, from, to) {
  const distances = new Map([[from, 0]]);
  for (const [vertex, distance] of distances) {
    if (vertex === to) return distance;
    for (const next of neighbors(vertex)) if (!distances.has(next)) distances.set(next, distance + 1);
  }
}

export function eightByHand() {
  const near = beside(3);
  const slide = (board) =>
    near[board.indexOf('0')].map((to) =>
      [...board].map((tile) => (tile === '0' ? board[to] : tile === board[to] ? '0' : tile)).join(''),
    );
  return breadthFirst(slide, '867254301', '123456780');
}

/** Among 150,000 made-up words of five letters. */
export function ladder(by) {
  const [r, letters] = [rng(1), [...'abcdefghijklmnop']];
  const words = new Set([
    'aaaaa',
    'ppppp',
    ...range(150_000).map(() =>
      range(5)
        .map(() => letters[r(0, 15)])
        .join(''),
    ),
  ]);
  const changes = (word) =>
    range(5)
      .flatMap((place) => letters.map((letter) => word.slice(0, place) + letter + word.slice(place + 1)))
      .filter((other) => words.has(other));
  return () =>
    by === 'hand'
      ? breadthFirst(changes, 'aaaaa', 'ppppp')
      : best(paths(changes, { from: 'aaaaa', to: 'ppppp' })).cost;
}

export function fifteenByHand() {
  const [near, board] = [beside(4), [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]];
  const distance = (tile, at) => Math.abs((tile >> 2) - (at >> 2)) + Math.abs((tile & 3) - (at & 3));
  function search(blank, last, left, moves) {
    if (left === 0 || left > moves) return left === 0;
    return near[blank].some((to) => {
      if (to === last) return false;
      const tile = board[to];
      board[blank] = tile;
      board[to] = 0;
      const isSolved = search(to, blank, left + distance(tile, blank) - distance(tile, to), moves - 1);
      board[to] = tile;
      board[blank] = 0;
      return isSolved;
    });
  }
  const left = board.reduce((sum, tile, at) => sum + (tile && distance(tile, at)), 0);
  for (let moves = left; ; moves += 2) if (search(11, -1, left, moves)) return moves;
}

export async function stallsByHand(helpers) {
  const r = (await import(pathToFileURL(helpers))).rng(1);
  const [earnings, known] = [range(12).map((town) => (town % 3 ? r(2, 25) : 0)), new Map()];
  function most(at, days, open) {
    const key = (open * 64 + days) * 16 + at;
    if (days === 0 || known.has(key)) return known.get(key) ?? 0;
    const walks = [1, 5, 11].map((step) => most((at + step) % 12, days - 1, open));
    const opening =
      earnings[at] && !((open >> at) & 1)
        ? earnings[at] * (days - 1) + most(at, days - 1, open | (1 << at))
        : 0;
    return known.set(key, Math.max(opening, ...walks)).get(key);
  }
  return () => most(0, 40, 0);
}

const leaps = (square) =>
  range(64).filter((other) => Math.abs(((square >> 3) - (other >> 3)) * ((square % 8) - (other % 8))) === 2);
const apart = (own) => range(24).filter((other) => other !== own && (own > 12 || other > 12));

export const openTour = () =>
  find(paths({ adjacency: range(64).map(leaps) }, { from: 0, hamiltonian: true })).found;
export const closedTour = () =>
  find(cycles({ adjacency: range(64).map(leaps) }, { hamiltonian: true, undirected: true })).found;
export const noSeating = () => find(cycles({ adjacency: range(24).map(apart) }, { hamiltonian: true })).found;
