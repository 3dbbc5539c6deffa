import { callbackError } from '../../core/errors.js';

/** Return true to drop a prefix and everything that starts with it. The array is yours to keep. */
export type Prune<Item> = (prefix: Item[]) => boolean;

export const PRUNED = 'prune returns true for it';
export const REPEATED = 'an equal item has been tried in this place';

/** Asks `prune` about the first `length` items. */
export function isPruned<Item>(prune: Prune<Item>, items: readonly Item[], length: number): boolean {
  try {
    return Boolean(prune(items.slice(0, length)));
  } catch (error) {
    throw callbackError('prune', items.slice(0, length), error);
  }
}
