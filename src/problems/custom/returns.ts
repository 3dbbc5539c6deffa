// Checks of what a user's callbacks return. Each message goes on from the callback's name.
import { show } from '../../core/errors.js';
import type { Key } from '../../core/protocol.js';

const MAX_GENERATED_CHOICES = 10_000_000;

/** A forgotten `return` would prune everything, and a promise nothing. */
export function asVerdict(value: unknown): boolean {
  if (value !== undefined && !(value instanceof Promise)) return Boolean(value);
  throw new TypeError(`it must return true or false, but returned ${value ? 'a promise' : 'nothing'}`);
}

export function asList<Item>(value: Iterable<Item>): Item[] {
  if (typeof value?.[Symbol.iterator] !== 'function')
    throw new TypeError(`it must return a list, which may be empty, but returned ${show(value)}`);
  const list: Item[] = [];
  for (const choice of value) {
    if (list.push(choice) > MAX_GENERATED_CHOICES)
      throw new RangeError(`it may yield ${MAX_GENERATED_CHOICES.toLocaleString('en-US')} choices at most`);
  }
  return list;
}

export function asNumber(value: unknown): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new TypeError(`it must return a number, but returned ${show(value)}`);
}

export function asKey(value: unknown): Key | undefined {
  if (
    ['string', 'bigint', 'undefined'].includes(typeof value) ||
    (typeof value === 'number' && !Number.isNaN(value))
  )
    return value as Key;
  throw new TypeError(`it must return a string, a number or a bigint, but returned ${show(value)}`);
}

/** Lets JSON write sets, maps and bigints. */
export function jsonReplacer(_name: string, part: unknown): unknown {
  if (part instanceof Set || part instanceof Map) return [...part];
  return typeof part === 'bigint' ? String(part) : part;
}

/** As much of a value as JSON can tell, and nothing for one that refers to itself. */
export function asText(value: unknown): string {
  try {
    return JSON.stringify(value, jsonReplacer);
  } catch {
    return '';
  }
}
