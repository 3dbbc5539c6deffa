// Queens as a user would write it, which is slow enough to interrupt. The cost is the distance from the diagonal.
// Stored positions know this module by its text, so never change it.
import { problem } from 'tremaux';

export default function rowQueens({ n, failsAt }) {
  const columns = [...Array(n).keys()];
  return problem({
    start: () => [],
    choices(placed) {
      if (failsAt && String(placed) === String(failsAt)) throw new Error('a planted fault');
      return columns;
    },
    allows: (placed, next) =>
      placed.every((column, row) => column !== next && Math.abs(column - next) !== placed.length - row),
    apply: (placed, next) => placed.push(next),
    undo: (placed) => placed.pop(),
    isSolution: (placed) => placed.length === n,
    cost: (placed) => placed.reduce((sum, column, row) => sum + Math.abs(column - row), 0),
  });
}
