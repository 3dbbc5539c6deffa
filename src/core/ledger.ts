import { comparePoints, type Outcome, type Point, type Task } from './job.js';

/** A task that is still to do. Entries are compared by identity, so each can be retired only once. */
export interface Entry {
  readonly task: Task;
  readonly cut: Point | null;
  /** As the last outcome gave them. */
  readonly bound?: number;
  readonly resumeAt?: Point;
}

/**
 * The account of a search. Every stretch of the work is either open or done, never both and never neither:
 * an entry is only ever replaced by stretches that tile it.
 */
export class Ledger {
  /** In order. */
  readonly open: Entry[];
  share: number;
  nodes = 0;

  constructor(tasks: readonly Task[], share: number) {
    this.open = tasks.map((task) => ({ task, cut: null }));
    this.share = share;
  }

  /**
   * Closes an entry and opens its remainder, in one step. Returns false, and changes
   * nothing, for an entry that is no longer open: work may be delivered twice, but counts once.
   */
  retire(entry: Entry, outcome: Outcome<unknown>): boolean {
    const index = this.open.indexOf(entry);
    if (index < 0) return false;
    const { from, to } = entry.task;
    const { reached, cut, bound = entry.bound, resumeAt } = outcome;
    const points = outcome.isDetour ? [from, cut] : [from, reached, cut];
    requireAscending([...points.filter((point) => point !== null), to]);

    this.open.splice(index, 1, ...(reached ? [{ task: { from: reached, to }, cut, bound, resumeAt }] : []));
    this.nodes += outcome.nodes;
    this.share += outcome.share;
    return true;
  }

  /** Divides an open entry at its cut, if it has one. Returns the first part. */
  split(entry: Entry): Entry {
    const index = this.open.indexOf(entry);
    if (index < 0 || entry.cut === null) return entry;
    const first: Entry = { task: { from: entry.task.from, to: entry.cut }, cut: null, bound: entry.bound };
    this.open.splice(index, 1, first, {
      task: { from: entry.cut, to: entry.task.to },
      cut: null,
      bound: entry.bound,
    });
    return first;
  }

  /** All that is open, and any other tasks, in order, with neighbors joined. */
  remaining(others: readonly Task[] = []): Task[] {
    const tasks = [
      ...this.open.map(({ task, resumeAt }) => (resumeAt ? { ...task, from: resumeAt } : task)),
      ...others,
    ];
    const joined: Task[] = [];
    for (const task of tasks.sort((a, b) => comparePoints(a.from, b.from))) {
      const last = joined.at(-1);
      if (last && comparePoints(last.to, task.from) === 0)
        joined[joined.length - 1] = { ...last, to: task.to };
      else joined.push(task);
    }
    return joined;
  }
}

function requireAscending(points: readonly (Point | null)[]): void {
  for (let i = 1; i < points.length; i++) {
    if (comparePoints(points[i - 1], points[i]) >= 0)
      throw new Error('a job strayed outside its task, or stood still');
  }
}
