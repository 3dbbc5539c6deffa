import { InputError, show } from './errors.js';
import { comparePoints, type Point, type Task } from './job.js';

export const POSITION_FORMAT = 1;
export const MAX_SHARDS = 10_000;

/** One of so many parts of a search, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Where a stopped search stands, as plain JSON. Pass it back as `resume`. */
export interface Position {
  readonly format: number;
  readonly scheme: string;
  readonly fingerprint: string;
  /** The work that remains. */
  readonly tasks: readonly Task[];
  /** What `count` has counted so far, in decimal digits. */
  readonly count: string;
  /** Roughly what part of the search is done. */
  readonly share: number;
  /** Where `best` found its best solution so far, and its cost, negated if the goal is to maximize. */
  readonly best?: { readonly point: Point; readonly score: string };
  readonly shard?: Shard;
  /** A hash of where the search was cut into shards. */
  readonly division?: string;
}

export function isPoint(value: unknown): value is Point {
  return (
    Array.isArray(value) &&
    value.every((index: number) => Number.isInteger(index) && index >= 0 && index < 2 ** 30)
  );
}

export function areDisjointTasks(tasks: readonly Task[]): boolean {
  return tasks.every(
    (task, index) =>
      isPoint(task?.from) &&
      (task.to === null || isPoint(task.to)) &&
      comparePoints(task.from, task.to) < 0 &&
      (index === 0 || comparePoints(tasks[index - 1].to, task.from) <= 0),
  );
}

/** Checks a position that may have been anywhere since it was made. */
export function readPosition(position: Position): Position {
  const { format, scheme, fingerprint, tasks, count, share, best, shard, division } = position;
  if (typeof format !== 'number')
    throw new InputError(`resume takes a result's position, not ${show(position)}`);
  if (format > POSITION_FORMAT) throw new InputError('the position comes from a newer version of Tremaux');
  const isWhole =
    format === POSITION_FORMAT &&
    typeof scheme === 'string' &&
    typeof fingerprint === 'string' &&
    typeof count === 'string' &&
    /^\d{1,100000}$/.test(count) &&
    typeof share === 'number' &&
    share >= 0 &&
    (best === undefined || (isPoint(best?.point) && typeof best.score === 'string')) &&
    (shard === undefined ||
      (isPoint([shard?.index, shard?.count]) &&
        shard.index >= 1 &&
        shard.index <= shard.count &&
        shard.count <= MAX_SHARDS &&
        typeof division === 'string')) &&
    Array.isArray(tasks) &&
    areDisjointTasks(tasks);
  if (!isWhole) throw new InputError('the position is damaged');
  return position;
}
