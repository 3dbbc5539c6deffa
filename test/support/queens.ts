/** OEIS A000170. */
export const QUEENS = [
  1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
  4968057848,
].map(BigInt);

/** OEIS A002562, with the empty board first. */
export const UNIQUE_QUEENS = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752].map(BigInt);

export function naiveQueens(n, { placed = [], blocked = [] } = {}) {
  const closed = new Set(blocked.map(String));
  const found = [];
  const extend = (columns) => {
    const row = columns.length;
    if (row === n) found.push(columns);
    for (let column = 0; row < n && column < n; column++) {
      if (closed.has(`${row},${column}`) || placed.some(([r, c]) => r === row && c !== column)) continue;
      if (columns.every((c, r) => c !== column && Math.abs(c - column) !== row - r))
        extend([...columns, column]);
    }
  };
  extend([]);
  return found;
}

export function isQueensSolution(columns, n) {
  const areDistinct = (line) => new Set(columns.map(line)).size === n;
  return (
    columns.length === n &&
    columns.every((column) => Number.isInteger(column) && column >= 0 && column < n) &&
    areDistinct((column) => column) &&
    areDistinct((column, row) => column + row) &&
    areDistinct((column, row) => column - row)
  );
}

export function squaresWhere(n, isWanted) {
  return Array.from({ length: n * n }, (_, i) => [Math.floor(i / n), i % n]).filter(([row, column]) =>
    isWanted(row, column),
  );
}
