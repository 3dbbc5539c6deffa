import { InputError, show } from '../core/errors.js';
import type { Goal, Tree } from '../core/protocol.js';

/** Scores are costs with the sign that makes lower better. */
export const scoreOf = (cost: number, goal: Goal | undefined): number => (goal === 'maximize' ? -cost : cost);

/** The best score known. NaN while there is none, since nothing compares as worse than that. */
export interface Incumbent {
  score: number;
  /** Whether the space sees it too, and so allows for what it cuts off when learning from a subtree. */
  readonly isShared?: boolean;
}

export function requireGoal(goal: unknown): void {
  if (goal !== undefined && goal !== 'minimize' && goal !== 'maximize') {
    throw new InputError(`goal must be 'minimize' or 'maximize', not ${show(goal)}`);
  }
}

export function requireCost(tree: Tree<unknown>): void {
  if (tree.goal) return;
  throw (
    tree.costError?.() ?? new InputError('this problem has no cost, so no solution is better than another')
  );
}

/** Without the noise of rounding. */
export const showCost = (cost: number): string =>
  String(Number.isInteger(cost) ? cost : Number(cost.toPrecision(8)));
