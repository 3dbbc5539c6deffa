import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';
import { sortByKey } from './sort-by-key.js';
import { placeOf } from './sorted-values.js';

/** A task is moved past a stretch in steps of its own length, which have weaker reasons, unless that takes more steps than this. */
const MOST_STEPS = 8;

/**
 * The tasks in progress never need more than the capacity. It reasons by the timetable: a task surely runs from its
 * latest start to its earliest end, and no task fits where those parts leave too little (Schutt, Feydy, Stuckey and
 * Wallace, 2011). Each task counts for its least duration and demand.
 */
export class Cumulative extends Propagator {
  private readonly starts: Int32Array;
  private readonly durations: Int32Array;
  private readonly demands: Int32Array;
  private readonly capacity: number;
  /** The rest is scratch. Event 2t is where the sure part of task t begins, and 2t + 1 where it ends. */
  private readonly eventTimes: Float64Array;
  private readonly events: Int32Array;
  /** The profile: stretch k has its height from `times[k]` up to `times[k + 1]`. */
  private readonly times: Float64Array;
  private readonly heights: Float64Array;
  private stretches = 0;
  private peakHeight = 0;

  constructor(
    starts: readonly number[],
    durations: readonly number[],
    demands: readonly number[],
    capacity: number,
  ) {
    super([...starts, ...durations, ...demands, capacity], BOUNDS);
    [this.starts, this.durations, this.demands] = [starts, durations, demands].map((list) =>
      Int32Array.from(list),
    );
    this.capacity = capacity;
    this.isCostly = true;
    [this.eventTimes, this.times, this.heights] = [0, 1, 1].map(
      (more) => new Float64Array(2 * starts.length + more),
    );
    this.events = Int32Array.from(this.eventTimes.keys());
  }

  propagate(domains: Domains): boolean {
    const { starts, durations, demands } = this;
    domains.detail = starts.length + 1 + this.buildProfile(domains);
    if (!domains.setMin(this.capacity, this.peakHeight)) return false;
    const capacity = domains.max(this.capacity);
    for (let task = 0; task < starts.length; task++) {
      const room = capacity - domains.min(demands[task]);
      if (domains.min(durations[task]) <= 0) continue;
      if (!domains.isFixed(demands[task]) || room < 0) {
        domains.detail = ~task;
        if (!domains.setMax(demands[task], capacity - this.heightBeside(domains, task))) return false;
      }
      if (this.peakHeight <= room || domains.isFixed(starts[task])) continue;
      domains.detail = task;
      if (!this.pushLater(domains, task, room) || !this.pushEarlier(domains, task, room)) return false;
    }
    return true;
  }

  /** The detail is a task that was moved, the complement of one whose demand was capped, or past the tasks for the capacity. */
  override explain(reason: Reason): boolean {
    const { view, reached, detail: task } = reason;
    const capacity = -reason.low(2 * this.capacity + 1);
    if (task < 0) return this.explainDemand(reason, ~task, capacity);
    if (task >= this.starts.length) {
      const peak = task - this.starts.length - 1;
      if (peak < 0) return true;
      const time = reason.low(2 * this.starts[peak]) + reason.low(2 * this.durations[peak]) - 1;
      return this.addLoad(reason, -1, time, time + 1, reason.needed);
    }
    const length = reason.low(2 * this.durations[task]);
    const demand = reason.low(2 * this.demands[task]);
    // Wherever else the task started, it would meet this span.
    const span = Math.max(1, reached - reason.low(view) - length + 1);
    const first = (view & 1) === 0 ? reached - span : length - reached;
    reason.add(view, reached - span - length + 1);
    reason.add(2 * this.durations[task], length);
    reason.add(2 * this.demands[task], demand);
    reason.add(2 * this.capacity + 1, -capacity);
    return this.addLoad(reason, task, first, first + span, capacity - demand + 1);
  }

  /** The demand is capped by the capacity, less what the others need at some moment when the task surely runs. */
  private explainDemand(reason: Reason, task: number, capacity: number): boolean {
    const { starts, durations } = this;
    const load = capacity + reason.needed;
    const length = load > 0 ? reason.low(2 * durations[task]) : 1;
    reason.add(2 * this.capacity + 1, -capacity);
    reason.add(2 * durations[task], length);
    if (load <= 0) return true;
    const [first, end] = [-reason.low(2 * starts[task] + 1), reason.low(2 * starts[task]) + length];
    const moments = Array.from(starts, (start) => -reason.low(2 * start + 1));
    const time = moments.find(
      (moment) => moment >= first && moment < end && this.loadAt(reason, task, moment) >= load,
    );
    if (time === undefined) return false;
    reason.add(2 * starts[task] + 1, -time);
    reason.add(2 * starts[task], time + 1 - length);
    return this.addLoad(reason, task, time, time + 1, load);
  }

  private loadAt(reason: Reason, own: number, time: number): number {
    let load = 0;
    for (const [task, start] of this.starts.entries())
      if (
        task !== own &&
        -reason.low(2 * start + 1) <= time &&
        reason.low(2 * start) + reason.low(2 * this.durations[task]) > time
      )
        load += reason.low(2 * this.demands[task]);
    return load;
  }

  /** Adds tasks, other than the own one, that surely run all through a span and together need this much. */
  private addLoad(reason: Reason, own: number, first: number, end: number, load: number): boolean {
    const { starts, durations, demands } = this;
    let missing = load;
    for (let task = 0; task < starts.length && missing > 0; task++) {
      const start = 2 * starts[task];
      if (task === own || -reason.low(start + 1) > first) continue;
      const length = reason.low(2 * durations[task]);
      const demand = reason.low(2 * demands[task]);
      if (demand <= 0 || reason.low(start) + length < end) continue;
      reason.add(start + 1, -first);
      reason.add(start, end - length);
      reason.add(2 * durations[task], length);
      reason.add(2 * demands[task], demand);
      missing -= demand;
    }
    return missing <= 0;
  }

  /** Returns a task whose sure part ends with a highest stretch, or -1 if nothing surely runs. */
  private buildProfile(domains: Domains): number {
    const { starts, durations, demands, eventTimes, events, times, heights } = this;
    for (let task = 0; task < starts.length; task++) {
      const latestStart = domains.max(starts[task]);
      eventTimes[2 * task] = latestStart;
      eventTimes[2 * task + 1] = Math.max(
        latestStart,
        domains.min(starts[task]) + domains.min(durations[task]),
      );
    }
    sortByKey(events, eventTimes, events.length);
    let [count, height, peak] = [0, 0, -1];
    this.peakHeight = 0;
    for (let place = 0; place < events.length; place++) {
      const event = events[place];
      if (eventTimes[event] === eventTimes[event ^ 1]) continue;
      if (count === 0 || times[count - 1] < eventTimes[event]) times[count++] = eventTimes[event];
      if (count > 1 && (event & 1) === 1 && heights[count - 2] > this.peakHeight) {
        this.peakHeight = heights[count - 2];
        peak = event >> 1;
      }
      height += (1 - 2 * (event & 1)) * domains.min(demands[event >> 1]);
      heights[count - 1] = height;
    }
    this.stretches = Math.max(0, count - 1);
    return peak;
  }

  /** The most that the other tasks surely need while this one surely runs. */
  private heightBeside(domains: Domains, task: number): number {
    const { times, heights, eventTimes } = this;
    let height = 0;
    if (eventTimes[2 * task] === eventTimes[2 * task + 1]) return 0;
    for (
      let stretch = placeOf(times, eventTimes[2 * task], this.stretches);
      times[stretch] < eventTimes[2 * task + 1];
      stretch++
    )
      height = Math.max(height, heights[stretch] - domains.min(this.demands[task]));
    return height;
  }

  private isOwn(task: number, stretch: number): boolean {
    return (
      this.times[stretch] >= this.eventTimes[2 * task] && this.times[stretch] < this.eventTimes[2 * task + 1]
    );
  }

  private pushLater(domains: Domains, task: number, room: number): boolean {
    const { times, heights, stretches } = this;
    const start = this.starts[task];
    const length = domains.min(this.durations[task]);
    let earliest = domains.min(start);
    for (
      let stretch = Math.max(0, placeOf(times, earliest + 1, stretches) - 1);
      stretch < stretches && times[stretch] < earliest + length;
      stretch++
    ) {
      if (heights[stretch] <= room || this.isOwn(task, stretch)) continue;
      for (const end = times[stretch + 1]; earliest < end; earliest = domains.min(start)) {
        if (
          !domains.setMin(
            start,
            end - earliest > MOST_STEPS * length ? end : Math.min(end, earliest + length),
          )
        )
          return false;
      }
    }
    return true;
  }

  private pushEarlier(domains: Domains, task: number, room: number): boolean {
    const { times, heights, stretches } = this;
    const start = this.starts[task];
    const length = domains.min(this.durations[task]);
    let latest = domains.max(start);
    for (
      let stretch = placeOf(times, latest + length, stretches) - 1;
      stretch >= 0 && times[stretch + 1] > latest;
      stretch--
    ) {
      if (heights[stretch] <= room || this.isOwn(task, stretch)) continue;
      for (const last = times[stretch] - length; latest > last; latest = domains.max(start)) {
        if (
          !domains.setMax(start, latest - last > MOST_STEPS * length ? last : Math.max(last, latest - length))
        )
          return false;
      }
    }
    return true;
  }
}
