import { InputError, requireInteger, requireKnownKeys, show } from '../core/errors.js';
import type { Position } from '../core/position.js';
import type { Question, Verb } from '../core/question.js';

const DEFAULT_MEMO_MEGABYTES = 256;

/** Options of every verb. */
export interface BaseOptions {
  /** Stop after this many milliseconds. */
  readonly timeout?: number;
  /** Try children in a repeatable shuffled order. */
  readonly seed?: number;
  /** Fail, rather than go deeper than this. For your own problems the default is 2,000,000. */
  readonly maxDepth?: number;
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

/** Options of `count`. */
export interface CountOptions extends Options {
  /** The most memory, on each thread, for remembering counts by `key`. The default is 256. */
  readonly memoMegabytes?: number;
}

/** Options of `best`. */
export interface BestOptions<Solution> extends Options {
  /** Called with each solution that is better than all before it. */
  readonly onImprove?: (solution: Solution, cost: number) => void;
}

const BASE = ['timeout', 'seed', 'maxDepth'];
const WALK = ['limit', 'maxNodes', ...BASE];

const OPTION_NAMES: Readonly<Record<Verb, readonly string[]>> = {
  count: [...WALK, 'resume', 'memoMegabytes'],
  list: [...WALK, 'resume'],
  find: [...WALK, 'resume'],
  best: [...WALK, 'resume', 'onImprove'],
  estimate: [...BASE, 'probes'],
  profile: [...WALK, 'optimize'],
  trace: [...WALK, 'optimize'],
  check: ['maxNodes', ...BASE],
  explain: ['maxNodes', ...BASE],
};

export const ASYNC_OPTION_NAMES: readonly string[] = [
  'signal',
  'onProgress',
  'onNote',
  'threads',
  'gpu',
  'checkpoint',
  'checkpointEvery',
  'beforeSave',
  'shard',
  'queue',
];

/** Whether a verb's work can be divided: among threads, or between a call and its resumption. */
export const isDivisible = (verb: Verb): boolean => OPTION_NAMES[verb].includes('resume');

function readLimit(name: string, value: unknown): number {
  if (value === undefined || value === Infinity) return Infinity;
  return requireInteger(name, typeof value === 'bigint' ? Number(value) : value, 0);
}

export function readQuestion(verb: Verb, options: CountOptions, moreNames: readonly string[] = []): Question {
  const misplaced = ASYNC_OPTION_NAMES.find((name) => moreNames.length === 0 && Object(options)[name]);
  if (misplaced)
    throw new InputError(`${misplaced} is an option of tremaux/async: import the verb from there`);
  requireKnownKeys(verb === 'list' ? 'solutions' : verb, options, [...OPTION_NAMES[verb], ...moreNames]);
  const { limit, timeout = Infinity, seed, maxDepth, memoMegabytes = DEFAULT_MEMO_MEGABYTES } = options;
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
    maxDepth: maxDepth === undefined ? undefined : readLimit('maxDepth', maxDepth),
    memoMegabytes: requireInteger('memoMegabytes', memoMegabytes, 0),
  };
}
