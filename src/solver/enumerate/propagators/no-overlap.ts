import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { explainEdges } from './explain-edges.js';
import { type Precedence, Propagator, type Reason } from './propagator.js';
import { sortByKey } from './sort-by-key.js';

/**
 * No two tasks share a moment. Each counts for its least duration, and a task of duration 0 never conflicts with another.
 * The rules below raise earliest starts; run again with time mirrored, they lower latest ends.
 */
export class NoOverlap extends Propagator {
  private readonly starts: readonly number[];
  private readonly durations: readonly number[];
  /** The rest is scratch, for the tasks that surely take time. */
  private count = 0;
  private readonly startOf: Int32Array;
  private readonly givenOf: Int32Array;
  private readonly byEarliest: Int32Array;
  private readonly byDeadline: Int32Array;
  private readonly lengths: Float64Array;
  private readonly earliest: Float64Array;
  private readonly deadlines: Float64Array;
  private readonly raised: Float64Array;
  private readonly finishes: Float64Array;

  constructor(starts: readonly number[], durations: readonly number[]) {
    super([...starts, ...durations], BOUNDS);
    this.starts = starts;
    this.durations = durations;
    this.effort = starts.length ** 2;
    this.givenOf = new Int32Array(starts.length);
    this.byDeadline = new Int32Array(starts.length);
    const scratch = (): Float64Array => new Float64Array(starts.length);
    [this.startOf, this.byEarliest] = [new Int32Array(starts.length), new Int32Array(starts.length)];
    [this.lengths, this.earliest, this.deadlines] = [scratch(), scratch(), scratch()];
    [this.raised, this.finishes] = [scratch(), scratch()];
  }

  propagate(domains: Domains): boolean {
    return this.sweep(domains, false) && this.sweep(domains, true);
  }

  override explain(reason: Reason): boolean {
    return explainEdges(this.starts, this.durations, reason);
  }

  override precedences(domains: Domains): Precedence[] {
    this.load(domains, false);
    const { startOf, lengths } = this;
    const tasks = [...Array(this.count).keys()];
    return tasks.flatMap((task) =>
      tasks
        .filter((other) => this.mustFollow(task, other))
        .map((other) => ({
          earlier: startOf[other],
          gap: lengths[other],
          later: startOf[task],
        })),
    );
  }

  private mustFollow(task: number, other: number): boolean {
    return (
      other !== task && this.earliest[task] + this.lengths[task] + this.lengths[other] > this.deadlines[other]
    );
  }

  private sweep(domains: Domains, isMirrored: boolean): boolean {
    const { startOf, lengths, raised } = this;
    this.load(domains, isMirrored);
    this.orderPairs();
    for (let place = 0, deadline = Number.NaN; place < this.count; place++) {
      if (this.deadlines[this.byDeadline[place]] === deadline) continue;
      deadline = this.deadlines[this.byDeadline[place]];
      if (!this.findEdges(deadline)) return false;
    }
    for (let task = 0; task < this.count; task++) {
      domains.detail = this.givenOf[task];
      const holds = isMirrored
        ? domains.setMax(startOf[task], -raised[task] - lengths[task])
        : domains.setMin(startOf[task], raised[task]);
      if (!holds) return false;
    }
    return true;
  }

  private load(domains: Domains, isMirrored: boolean): void {
    this.count = 0;
    for (let given = 0; given < this.starts.length; given++) {
      const start = this.starts[given];
      const length = domains.min(this.durations[given]);
      if (length <= 0) continue;
      const task = this.count++;
      this.startOf[task] = start;
      this.givenOf[task] = given;
      this.byEarliest[task] = this.byDeadline[task] = task;
      this.lengths[task] = length;
      this.earliest[task] = isMirrored ? -domains.max(start) - length : domains.min(start);
      this.deadlines[task] = isMirrored ? -domains.min(start) : domains.max(start) + length;
      this.raised[task] = this.earliest[task];
    }
    sortByKey(this.byEarliest, this.earliest, this.count);
    sortByKey(this.byDeadline, this.deadlines, this.count);
  }

  /** A task that cannot end before another starts must follow it. */
  private orderPairs(): void {
    const { count, lengths, earliest, raised } = this;
    let longest = 0;
    for (let task = 0; task < count; task++) longest = Math.max(longest, lengths[task]);
    for (let task = 0; task < count; task++) {
      for (let place = 0; place < count; place++) {
        const other = this.byDeadline[place];
        if (this.deadlines[other] >= earliest[task] + lengths[task] + longest) break;
        if (this.mustFollow(task, other))
          raised[task] = Math.max(raised[task], earliest[other] + lengths[other]);
      }
    }
  }

  /** Edge finding: a task that does not fit among some that are due by the deadline must follow them all. */
  private findEdges(deadline: number): boolean {
    const { count, byEarliest, lengths, earliest, deadlines, raised, finishes } = this;
    let work = 0;
    let finish = -Infinity;
    for (let place = count - 1; place >= 0; place--) {
      const task = byEarliest[place];
      if (deadlines[task] <= deadline) {
        work += lengths[task];
        finish = Math.max(finish, earliest[task] + work);
        if (finish > deadline) return false;
      }
      finishes[place] = finish;
    }
    let finishFromEarlier = -Infinity;
    for (let place = 0; place < count; place++) {
      const task = byEarliest[place];
      if (deadlines[task] <= deadline) {
        finishFromEarlier = Math.max(finishFromEarlier, earliest[task] + work);
        work -= lengths[task];
      } else if (finishFromEarlier + lengths[task] > deadline) raised[task] = Math.max(raised[task], finish);
      else if (earliest[task] + work + lengths[task] > deadline)
        raised[task] = Math.max(raised[task], finishes[place]);
    }
    return true;
  }
}
