import { InputError, requireInteger, requireKnownKeys, show } from './errors.js';
import type { Position } from './position.js';

export type Verb = 'count' | 'list' | 'find';

/** Options of every verb. */
export interface Options {
  /** Stop at this many solutions. */
  readonly limit?: number | bigint;
  /** Stop after this many milliseconds. */
  readonly timeout?: number;
  /** Stop after entering this many nodes. */
  readonly maxNodes?: number;
  /** Try children in a repeatable shuffled order. */
  readonly seed?: number;
  /** Go on from the `position` of an earlier result. */
  readonly resume?: Position | null;
}

/** A verb with its checked options, as plain data that can cross to a thread. Infinity is no limit. */
export interface Question {
  readonly verb: Verb;
  readonly limit: number | bigint;
  readonly timeout: number;
  readonly maxNodes: number;
  readonly seed: number | undefined;
}

const OPTION_NAMES: readonly string[] = ['limit', 'timeout', 'maxNodes', 'seed', 'resume'];

export const ASYNC_OPTION_NAMES: readonly string[] = ['signal', 'onProgress', 'threads'];

function readLimit(name: string, value: unknown): number {
  if (value === undefined || value === Infinity) return Infinity;
  return requireInteger(name, typeof value === 'bigint' ? Number(value) : value, 0);
}

export function readQuestion(verb: Verb, options: Options, moreNames: readonly string[] = []): Question {
  const misplaced = ASYNC_OPTION_NAMES.find(
    (name: string): boolean => !moreNames.includes(name) && Object(options)[name],
  );
  if (misplaced)
    throw new InputError(`${misplaced} is an option of tremaux/async: import the verb from there`);
  requireKnownKeys(verb === 'list' ? 'solutions' : verb, options, [...OPTION_NAMES, ...moreNames]);
  const { limit, timeout = Infinity, seed } = options;
  if (typeof timeout !== 'number' || !(timeout >= 0)) {
    throw new InputError(`timeout must be a number of milliseconds, 0 or more, not ${show(timeout)}`);
  }
  if (seed !== undefined && !Number.isFinite(seed))
    throw new InputError(`seed must be a number, not ${show(seed)}`);
  return {
    verb,
    limit: typeof limit === 'bigint' && limit >= 0n ? limit : readLimit('limit', limit),
    timeout,
    maxNodes: readLimit('maxNodes', options.maxNodes),
    seed,
  };
}
