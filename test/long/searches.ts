import { scratchFile } from '../support/command.js';
import { naiveQueens, QUEENS } from '../support/queens.js';

export const MODULE = 'test/long/row-queens.js';
export const moduleWith = (params) => [MODULE, '--params', JSON.stringify(params)];

export const distance = (columns) => columns.reduce((sum, column, row) => sum + Math.abs(column - row), 0);
export const leastDistance = (n) => Math.min(...naiveQueens(n).map(distance));

const upTo = (count) => [...Array(count).keys()];

function gridPaths(width, height) {
  const edges = upTo(width * height).flatMap((cell) => [
    ...(cell % width < width - 1 ? [`${cell} ${cell + 1}`] : []),
    ...(cell + width < width * height ? [`${cell} ${cell + width}`] : []),
  ]);
  const file = scratchFile('grid.edges', edges.join('\n'));
  return ['paths', file, '--undirected', '--from', '0', '--to', String(width * height - 1)];
}

function langfordCover(n) {
  const items = [...upTo(n).map((k) => `k${k}`), ...upTo(2 * n).map((slot) => `s${slot}`)];
  const options = upTo(n).flatMap((k) =>
    upTo(2 * n - k - 2).map((slot) => `k${k} s${slot} s${slot + k + 2}`),
  );
  return ['cover', scratchFile('langford.dlx', [items.join(' '), ...options].join('\n'))];
}

/** Searches of about a second or more, with counts from OEIS A000170, A064298 and A014552 (doubled for mirror images). */
export const LONG_SEARCHES = {
  'the queens kernel': () => ({ args: ['queens', '18'], expected: QUEENS[18] }),
  // A depth limit keeps the count from a sweep, which would be over at once.
  paths: () => ({ args: [...gridPaths(6, 6), '--max-depth', '100'], expected: 1_262_816 }),
  'a cover': () => ({ args: langfordCover(12), expected: 2 * 108_144 }),
  'a module': () => ({ args: moduleWith({ n: 12 }), expected: QUEENS[12] }),
};
