import { comparePoints, type Outcome, type Point, type Task } from './job.js';

/** A task that is still to do. Its identity is its ticket: it can be retired once. */
export interface Entry {
  readonly task: Task;
  readonly cut: Point | null;
}

/** A stretch that was searched, and whose solutions wait for their turn. */
export interface Batch<Solution> {
  readonly task: Task;
  readonly solutions: Solution[];
}

/**
 * The account of a search. Every stretch of the work is either open or in the totals, never both and
 * never neither: an entry is only ever replaced by stretches that tile it.
 */
export class Ledger<Solution> {
  /** In order. */
  readonly open: Entry[];
  /** In order. */
  readonly batches: Batch<Solution>[] = [];
  /** For `best`, in place of batches. Then `count` is the number of improvements. */
  incumbent: { readonly score: number; readonly point: Point; readonly solution: Solution } | undefined;
  count: bigint;
  share: number;
  nodes = 0;

  constructor(tasks: readonly Task[], count: bigint, share: number) {
    this.open = tasks.map((task) => ({ task, cut: null }));
    this.count = count;
    this.share = share;
  }

  /**
   * Closes an entry, adds its totals and opens its remainder, in one step. Returns false, and changes
   * nothing, for an entry that is no longer open: work may be delivered twice, but counts once.
   */
  retire(entry: Entry, outcome: Outcome<Solution>): boolean {
    const index = this.open.indexOf(entry);
    if (index < 0) return false;
    const { from, to } = entry.task;
    const { reached, cut, solutions, best } = outcome;
    const points = outcome.isDetour ? [from, cut] : [from, reached, cut];
    requireAscending([...points.filter((point) => point !== null), to]);

    this.open.splice(index, 1, ...(reached ? [{ task: { from: reached, to }, cut }] : []));
    this.nodes += outcome.nodes;
    this.share += outcome.share;
    // Another thread may have done better in the meantime.
    if (best && this.incumbent && best.score >= this.incumbent.score) return true;
    this.count += outcome.count;
    if (best) this.incumbent = { ...best, solution: solutions[0] };
    else if (solutions.length > 0) {
      const before = this.batches.findLastIndex(({ task }) => comparePoints(task.from, from) < 0);
      this.batches.splice(before + 1, 0, { task: { from, to: reached ?? to }, solutions });
    }
    return true;
  }

  /** Divides an open entry at its cut, if it has one. Returns the first part. */
  split(entry: Entry): Entry {
    const index = this.open.indexOf(entry);
    if (index < 0 || entry.cut === null) return entry;
    const first: Entry = { task: { from: entry.task.from, to: entry.cut }, cut: null };
    this.open.splice(index, 1, first, { task: { from: entry.cut, to: entry.task.to }, cut: null });
    return first;
  }

  /** Whether the first batch comes before all open work, so that its solutions are next in order. */
  hasBatchDue(): boolean {
    return (
      this.batches.length > 0 && comparePoints(this.batches[0].task.from, this.open[0]?.task.from ?? null) < 0
    );
  }

  /** All that is open or waiting, in order, with neighbors joined. */
  remaining(): Task[] {
    const tasks = [...this.open, ...this.batches].map(({ task }) => task);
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
