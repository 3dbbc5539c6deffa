import type { Result } from '../core/result.js';

const FIELDS = ['value', 'complete', 'stoppedBy', 'stats', 'notes', 'position', 'saved', 'shard'] as const;

/** Gives an iterator the fields of a result, which are read afresh each time. */
export function showingResult<Items extends object>(
  items: Items,
  report: () => Result<bigint>,
): Items & Result<bigint> {
  for (const field of FIELDS) Object.defineProperty(items, field, { get: () => report()[field] });
  return items as Items & Result<bigint>;
}

/** A copy of those fields as they are now. */
export function fieldsOf(shown: Result<bigint>): Result<bigint> {
  return Object.fromEntries(FIELDS.map((field) => [field, shown[field]])) as unknown as Result<bigint>;
}
