// Tells the kinds of JSON value apart.
import type { Name } from '../data.js';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isName = (value: unknown): value is Name =>
  typeof value === 'string' || typeof value === 'number';

/** A list of objects or of lists, and so not a list of neighbors. */
export const isRecordList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && !value.some(isName);

/** A list is one of NetworkX's tuples, and is spelled as NetworkX spells it in other formats: `(0, 1)`. */
export function toName(value: unknown, depth = 0): Name | undefined {
  if (isName(value)) return value;
  if (!Array.isArray(value) || value.length === 0 || depth > 8) return undefined;
  const parts = value.map((part) =>
    typeof part === 'string' ? `'${part.replace(/['\\]/g, '\\$&')}'` : toName(part, depth + 1),
  );
  return parts.includes(undefined) ? undefined : `(${parts.join(', ')}${parts.length === 1 ? ',' : ''})`;
}
