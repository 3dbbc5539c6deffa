import { requireRunningClock } from '../core/clock.js';
import { InputError, requireInteger, requireKnownKeys, show } from '../core/errors.js';
import type { Position } from '../core/position.js';
import type { Question } from '../core/question.js';

const DEFAULT_MEMO_MEGABYTES = 512;

/** Options of every verb. */
export interface BaseOptions {
  /** Stop after this many milliseconds. */
  readonly timeout?: number;
  /** Try children in a repeatable shuffled order. The first solution is then not a fair draw: for that, use `sample`. */
  readonly seed?: number;
  /** Fail, rather than go deeper than this. For your own problems the default is 2,000,000. */
  readonly maxDepth?: number;
  /** For a `Model`: a part of a solution, in the shape that it returns, which binds. `undefined` leaves a part open. */
  readonly given?: unknown;
  /** For a `Model`: the names of constraints to leave out. */
  readonly without?: readonly string[];
}

/** Options of the verbs that walk through the tree. */
export interface WalkOptions extends BaseOptions {
  /** Stop at this many solutions. */
  readonly limit?: number | bigint;
  /** Stop after entering this many nodes. */
  readonly maxNodes?: number;
}

/** Options of `count`, `solutions`, `find` and `best`. */
export interface Options extends WalkOptions {
  /** Go on from the `position` of an earlier result. */
  readonly resume?: Position | null;
}

export const BASE_OPTION_NAMES: readonly string[] = ['timeout', 'seed', 'maxDepth', 'given', 'without'];
export const WALK_OPTION_NAMES: readonly string[] = ['limit', 'maxNodes', ...BASE_OPTION_NAMES];
export const SEARCH_OPTION_NAMES: readonly string[] = [...WALK_OPTION_NAMES, 'resume'];

/** What it takes to read a verb's options. */
export interface Verb {
  /** As the command and stored files have it. */
  readonly name: string;
  /** The library's name for it, if that differs. */
  readonly functionName?: string;
  readonly optionNames: readonly string[];
  readonly wants: Question['wants'];
}

export const ASYNC_OPTION_NAMES: readonly string[] = [
  'signal',
  'onProgress',
  'onNote',
  'threads',
  'background',
  'gpu',
  'checkpoint',
  'checkpointEvery',
  'beforeSave',
  'shard',
  'queue',
];

function readLimit(name: string, value: unknown): number {
  if (value === undefined || value === Infinity) return Infinity;
  return requireInteger(name, typeof value === 'bigint' ? Number(value) : value, 0);
}

export function readQuestion(
  verb: Verb,
  options: Options & { readonly memoMegabytes?: number },
  moreNames: readonly string[] = [],
): Question {
  const isKnown = (name: string): boolean => verb.optionNames.includes(name) || moreNames.includes(name);
  // Tiny searches skip the full check when their options are plainly in order.
  if (options?.constructor !== Object || !Object.keys(options).every(isKnown)) {
    const misplaced = ASYNC_OPTION_NAMES.find((name) => moreNames.length === 0 && Object(options)[name]);
    if (misplaced)
      throw new InputError(`${misplaced} is an option of tremaux/async: import the verb from there`);
    requireKnownKeys(verb.functionName ?? verb.name, options, [...verb.optionNames, ...moreNames]);
  }
  const { limit, timeout = Infinity, seed, maxDepth, memoMegabytes = DEFAULT_MEMO_MEGABYTES } = options;
  if (typeof timeout !== 'number' || !(timeout >= 0)) {
    throw new InputError(`timeout must be a number of milliseconds, 0 or more, not ${show(timeout)}`);
  }
  if (timeout < Infinity) requireRunningClock('a timeout');
  if (seed !== undefined && !Number.isFinite(seed))
    throw new InputError(`seed must be a number, not ${show(seed)}`);
  return {
    verb: verb.name,
    wants: verb.wants,
    limit: typeof limit === 'bigint' && limit >= 0n ? limit : readLimit('limit', limit),
    timeout,
    maxNodes: readLimit('maxNodes', options.maxNodes),
    seed,
    maxDepth: maxDepth === undefined ? undefined : readLimit('maxDepth', maxDepth),
    memoMegabytes: requireInteger('memoMegabytes', memoMegabytes, 0),
  };
}
