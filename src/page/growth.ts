import { once } from '../core/once.js';
import { estimate } from '../inspect/estimate.js';
import { profile } from '../inspect/profile.js';
import { queens } from '../problems/queens/index.js';
import type { QueensScene } from '../problems/scene.js';

const SIZES = [4, 5, 6, 7, 8, 9, 10, 11];
/** Backtracking on a board that takes more is estimated. */
const MOST_NODES = 200_000;

/** The squares that each strategy tries, to find all solutions of a board. */
export interface SquaresTried {
  readonly n: number;
  readonly bruteForce: number;
  readonly permutations: number;
  readonly backtracking: number;
  readonly isEstimate: boolean;
}

export interface Growth {
  readonly emptyBoards: readonly SquaresTried[];
  readonly current: SquaresTried;
}

function nodesWith(n: number, childrenAt: (row: number) => number): number {
  let nodes = 0;
  for (let row = n - 1; row >= 0; row--) nodes = childrenAt(row) * (1 + nodes);
  return nodes;
}

/** Backtracking is run. The others prune nothing, so their figures follow from n. */
function measure({ n, placed, blocked }: Omit<QueensScene, 'kind'>): SquaresTried {
  const problem = queens(n, { placed, blocked, strategy: 'backtracking' });
  const { value, complete } = profile(problem, { maxNodes: MOST_NODES });
  const nodes = complete ? value.entered : estimate(problem, { probes: 2000, seed: 1 }).value.nodes.mean;
  return {
    n,
    bruteForce: nodesWith(n, () => n),
    permutations: nodesWith(n, (row) => n - row),
    backtracking: complete ? value.tried : (nodes * value.tried) / value.entered,
    isEstimate: !complete,
  };
}

const emptyBoards = once(() => SIZES.map((n) => measure({ n, placed: [], blocked: [] })));

export const measureGrowth = (board: QueensScene): Growth => ({
  emptyBoards: emptyBoards(),
  current: measure(board),
});
