import { InputError, show } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';

/** An immutable description of a search. Iterating over it lists its solutions. */
export interface Problem<Solution> extends Tree<Solution>, Iterable<Solution> {}

export function requireTree(tree: Tree<unknown>): void {
  if (tree instanceof Promise) throw new InputError('this problem is still loading: await it first');
  if (typeof tree?.open !== 'function') {
    throw new InputError(`expected a problem, such as queens(8) or problem({ ... }), not ${show(tree)}`);
  }
}
