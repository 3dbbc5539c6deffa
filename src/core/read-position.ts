// Checks positions and tasks that come from outside.
import { InputError, show } from './errors.js';
import { comparePoints, type Point, type Task } from './job.js';
import { MAX_SHARDS, POSITION_FORMAT, type Position } from './position.js';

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
  const { format, scheme, fingerprint, tasks, count, share, best, bound, shard, division, stalledMs } =
    position;
  if (typeof format !== 'number')
    throw new InputError(`resume takes a result's position, not ${show(position)}`);
  if (format > POSITION_FORMAT) throw new InputError('the position comes from a newer version of Tremaux');
  const isWhole =
    format === POSITION_FORMAT &&
    typeof scheme === 'string' &&
    typeof fingerprint === 'string' &&
    typeof count === 'string' &&
    /^\d+$/.test(count) &&
    typeof share === 'number' &&
    share >= 0 &&
    (bound === undefined || (typeof bound === 'string' && Number.isFinite(Number(bound)))) &&
    (stalledMs === undefined || Number.isFinite(stalledMs)) &&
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
