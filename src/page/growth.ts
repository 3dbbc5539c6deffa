import { profile } from '../inspect/profile.js';
import { queens } from '../problems/queens/index.js';

const SIZES = [4, 5, 6, 7, 8, 9, 10, 11];

/** The squares that each strategy tries, to find all solutions of an empty board. */
export interface Growth {
  readonly n: number;
  readonly bruteForce: number;
  readonly permutations: number;
  readonly backtracking: number;
}

function nodesWith(n: number, childrenAt: (row: number) => number): number {
  let nodes = 0;
  for (let row = n - 1; row >= 0; row--) nodes = childrenAt(row) * (1 + nodes);
  return nodes;
}

/** Backtracking is run. The others prune nothing, so their figures follow from n. */
export function measureGrowth(): Growth[] {
  return SIZES.map((n) => ({
    n,
    bruteForce: nodesWith(n, () => n),
    permutations: nodesWith(n, (row) => n - row),
    backtracking: profile(queens(n, { strategy: 'backtracking' })).value.tried,
  }));
}
