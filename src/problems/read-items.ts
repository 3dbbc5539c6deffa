import { InputError, show } from '../core/errors.js';

const MAX_ITEMS = 1_000_000;

/** Copies a user's list, and refuses one that is endless. */
export function readItems<Item>(name: string, items: Iterable<Item>): Item[] {
  if (typeof items?.[Symbol.iterator] !== 'function')
    throw new InputError(`${name} must be a list, not ${show(items)}`);
  const copy: Item[] = [];
  for (const item of items) {
    if (copy.push(item) > MAX_ITEMS)
      throw new InputError(`${name} may hold ${MAX_ITEMS.toLocaleString('en-US')} items at most`);
  }
  return copy;
}
