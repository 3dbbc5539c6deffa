// Nothing can see into a function, so a problem that holds one is known by what its user says that it depends on.
import { InputError } from '../core/errors.js';
import { digest } from './hash.js';

/** An option of every problem that can be given a function. */
export interface Identified {
  /**
   * Plain data that stands for all that the functions depend on, such as their input and a version. Stored work is resumed
   * only with an equal identity.
   */
  readonly identity?: unknown;
}

/** Spells out what JSON would lose or confuse. */
function tagged(this: Record<string, unknown>, key: string): unknown {
  const value = this[key];
  if (typeof value === 'function' || typeof value === 'symbol')
    throw new TypeError(`it holds a ${typeof value}`);
  if (typeof value !== 'object' || value === null) return `${typeof value} ${value}`;
  if (value instanceof Date || value instanceof RegExp || value instanceof URL)
    return `text ${value.valueOf()}`;
  return Array.isArray(value) || !(Symbol.iterator in value)
    ? value
    : { items: [...(value as Iterable<unknown>)] };
}

export function readIdentity(identity: unknown): string | undefined {
  try {
    return identity === undefined ? undefined : digest(JSON.stringify(identity, tagged));
  } catch (cause) {
    throw new InputError(`identity must be plain data: ${(cause as Error).message.split('\n')[0]}`, {
      cause,
    });
  }
}
