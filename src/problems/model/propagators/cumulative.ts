import type { Domains } from '../state/domains.js';
import { BOUNDS } from '../state/propagation-queue.js';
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
    domains.detail = this.buildProfile(domains);
    if (!domains.setMin(this.capacity, this.peakHeight)) return false;
    const capacity = domains.max(this.capacity);
    for (let task = 0; task < starts.length; task++) {
      const room = capacity - domains.min(demands[task]);
      if (this.peakHeight <= room || domains.min(durations[task]) <= 0) continue;
      if (room < 0) return false;
      domains.detail = task;
      if (domains.isFixed(starts[task])) continue;
      if (!this.pushLater(domains, task, room) || !this.pushEarlier(domains, task, room)) return false;
    }
    return true;
  }

  override explain(reason: Reason): boolean {
    const { view, reached, detail: task } = reason;
    if (reason.isFailure) return false;
    const capacity = -reason.low(2 * this.capacity + 1);
    if (view === 2 * this.capacity && !this.starts.includes(this.capacity)) {
      if (task < 0) return true;
      const time = reason.low(2 * this.starts[task >> 1]) + reason.low(2 * this.durations[task >> 1]) - 1;
      return this.addLoad(reason, -1, time, time + 1, reason.needed);
    }
    if (view >> 1 !== this.starts[task] || view >> 1 === this.capacity) return false;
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

  /** Returns an event that ends a highest stretch, or -1 if nothing surely runs. */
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
        peak = event;
      }
      height += (1 - 2 * (event & 1)) * domains.min(demands[event >> 1]);
      heights[count - 1] = height;
    }
    this.stretches = Math.max(0, count - 1);
    return peak;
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
