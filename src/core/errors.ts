import { adviceOn, type Doubt } from './doubt.js';
import type { Result } from './result.js';

/** The caller's input or options are wrong. The message names the cause. */
export class InputError extends Error {
  override name = 'InputError';
  /** Present if an option would settle the matter. The message ends with the same advice in words. */
  declare readonly doubt?: Doubt;

  constructor(message = '', options?: ErrorOptions & { doubt?: Doubt }) {
    super(message + adviceOn(options?.doubt), options);
    if (options?.doubt) this.doubt = options.doubt;
  }
}

export const misplacedError = (): Error => new InputError('the position is not a place in this problem');

/** Shows a value in a message, briefly and on one line. */
export function show(value: unknown): string {
  let text: string;
  try {
    text = typeof value === 'string' || typeof value === 'object' ? JSON.stringify(value) : String(value);
  } catch {
    text = Object.prototype.toString.call(value);
  }
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Names a user's value in a trace. */
export const labelOf = (value: unknown): string => (typeof value === 'string' ? value : show(value));

export function requireInteger(name: string, value: unknown, least: number, most?: number): number {
  const inRange = typeof value === 'number' && value >= least && value <= (most ?? Infinity);
  if (inRange && Number.isInteger(value)) return value;
  const range = most === undefined ? `${least} or more` : `from ${least} to ${most.toLocaleString('en-US')}`;
  throw new InputError(`${name} must be a whole number, ${range}, not ${show(value)}`);
}

export function requireOneOf<Name extends string>(name: string, given: Name, known: readonly Name[]): Name {
  if (known.includes(given)) return given;
  throw new InputError(`${name} must be one of ${known.map(show).join(', ')}, not ${show(given)}`);
}

/** A misspelled option would otherwise be ignored, and the answer be to another question. */
export function requireKnownKeys(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new InputError(`${owner} takes an object, not ${show(options)}`);
  }
  for (const key of Object.keys(options)) {
    if (!known.includes(key) && Reflect.get(options, key) !== undefined) {
      throw new InputError(`${owner} has no option ${show(key)}; it takes ${known.join(', ')}`);
    }
  }
}

/** A search failed: a callback threw (see `cause`), the depth limit was met, or the GPU failed. */
export class SearchError extends Error {
  override name = 'SearchError';
  /** The choices that led to the failure. Empty for the depth limit. */
  readonly path: readonly unknown[];
  /** From `count`, `find` and `best` in `tremaux/async`: the work that was finished, with a position to go on from. */
  declare partial?: Result<unknown>;
  /** Present if an option would avoid the failure. The message ends with the same advice in words. */
  declare doubt?: Doubt;

  constructor(message: string, path: readonly unknown[], options?: ErrorOptions) {
    super(message, options);
    this.path = path;
  }
}

/** Shows a path of choices on one line, leaving out the middle of a long one. */
export function showPath(path: readonly unknown[]): string {
  if (path.length === 0) return 'the start';
  if (path.length <= 24) return `[${path.map(show).join(', ')}]`;
  return `[${[...path.slice(0, 10).map(show), `(${path.length - 20} more)`, ...path.slice(-10).map(show)].join(', ')}]`;
}

export function callbackError(callback: string, path: readonly unknown[], cause: unknown): SearchError {
  const reason = cause instanceof Error ? cause.message : show(cause);
  return new SearchError(`${callback} failed at ${showPath(path)}: ${reason}`, path, { cause });
}

export interface DepthLimit {
  readonly levels: number;
  /** The mistakes that have been noticed in the problem, which are the likely cause of an endless descent. */
  readonly suspects: readonly string[];
}

export function depthError({ levels, suspects }: DepthLimit): SearchError {
  const fact = `the search went deeper than ${levels.toLocaleString('en-US')} levels`;
  if (suspects.length > 0) return new SearchError(`${fact}: ${suspects.join('; ')}`, []);
  const doubt = { purpose: 'if it is meant to go so deep', settings: [{ option: 'maxDepth' }] };
  const message = `${fact}, as when choices never run out${adviceOn(doubt)}`;
  return Object.assign(new SearchError(message, []), { doubt });
}

export function requireFunction(name: string, value: unknown, isOptional = false): void {
  if (typeof value !== 'function' && !(isOptional && value === undefined)) {
    throw new InputError(`${name} must be a function, not ${show(value)}`);
  }
}
