import type { Domains } from '../domains.js';
import { BOUNDS } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';
import { sortByKey } from './sort-by-key.js';

/** Follows links upward for as long as they rise. */
function top(links: Int32Array, start: number): number {
  let rank = start;
  while (links[rank] > rank) rank = links[rank];
  return rank;
}

function relink(links: Int32Array, start: number, end: number, target: number): void {
  for (let rank = start, next = 0; rank !== end; rank = next) {
    next = links[rank];
    links[rank] = target;
  }
}

/**
 * All-different by bounds: k items that lie within k values use them all up. The method is that of
 * López-Ortiz, Quimper, Tromp and van Beek (2003). The items' ends cut the values into ranked stretches.
 */
export class HallIntervals extends Propagator {
  private readonly offsets: Float64Array;
  /** Each item lies from its start up to, but not including, its end. */
  private readonly starts: Float64Array;
  private readonly ends: Float64Array;
  private readonly byStart: Int32Array;
  private readonly byEnd: Int32Array;
  private readonly startRanks: Int32Array;
  private readonly endRanks: Int32Array;
  /** By rank: the value, what is still free in the stretch below it, and links past full stretches and Hall intervals. */
  private readonly cuts: Float64Array;
  private readonly room: Float64Array;
  private readonly pastFull: Int32Array;
  private readonly pastHall: Int32Array;

  constructor(variables: readonly number[], offsets: Float64Array, atEveryNode: boolean) {
    super(variables, atEveryNode ? BOUNDS : undefined);
    this.isCostly = true;
    this.effort *= 10;
    this.offsets = offsets;
    const ranks = 2 * variables.length + 2;
    [this.starts, this.ends, this.cuts, this.room] = [0, 0, 0, 0].map(() => new Float64Array(ranks));
    [this.pastFull, this.pastHall] = [new Int32Array(ranks), new Int32Array(ranks)];
    [this.byStart, this.byEnd, this.startRanks, this.endRanks] = [0, 0, 0, 0].map(() =>
      Int32Array.from(variables.keys()),
    );
  }

  propagate(domains: Domains): boolean {
    const { variables, offsets, starts, ends } = this;
    if (variables.length === 0) return true;
    for (let item = 0; item < variables.length; item++) {
      starts[item] = domains.min(variables[item]) + offsets[item];
      ends[item] = domains.max(variables[item]) + offsets[item] + 1;
    }
    sortByKey(this.byStart, starts, variables.length);
    sortByKey(this.byEnd, ends, variables.length);
    const last = this.rankEnds();
    if (!this.sweep(domains, last, false)) return false;
    const { cuts } = this;
    for (let low = 0, high = last; low <= high; low++, high--) {
      const value = cuts[low];
      cuts[low] = -cuts[high];
      cuts[high] = -value;
    }
    return this.sweep(domains, last, true);
  }

  /** Finds a range of values that some items use up, and that the changed item, or one more item, needs too. */
  override explain(reason: Reason): boolean {
    const { variables, offsets } = this;
    const side = reason.isFailure ? 0 : reason.view & 1;
    const viewOf = (item: number): number => 2 * variables[item] + side;
    const shiftOf = (item: number): number => (side === 0 ? offsets[item] : -offsets[item]);
    const lows = variables.map((_, item) => reason.low(viewOf(item)) + shiftOf(item));
    const highs = variables.map((_, item) => shiftOf(item) - reason.low(viewOf(item) ^ 1));
    const own = reason.isFailure ? -1 : reason.detail;
    const latestFirst = [...variables.keys()]
      .filter((item) => item !== own)
      .sort((a, b) => lows[b] - lows[a]);
    for (const high of own < 0 ? new Set(highs) : [reason.reached - 1 + shiftOf(own)]) {
      const inside = latestFirst.filter((item) => highs[item] <= high);
      const last = inside.findIndex(
        (item, rank) => (own < 0 ? rank : lows[item] <= lows[own] ? rank + 1 : -1) > high - lows[item],
      );
      if (last < 0) continue;
      const low = lows[inside[last]];
      for (const item of inside.slice(0, last + 1)) {
        reason.add(viewOf(item), low - shiftOf(item));
        reason.add(viewOf(item) ^ 1, shiftOf(item) - high);
      }
      if (own >= 0) reason.add(reason.view, low - shiftOf(own));
      return true;
    }
    return false;
  }

  /** Merges the starts and ends, between two sentinels. Returns the last rank. */
  private rankEnds(): number {
    const { starts, ends, byStart, byEnd, cuts } = this;
    let rank = 0;
    cuts[0] = starts[byStart[0]] - 2;
    for (let started = 0, ended = 0; ended < byEnd.length; ) {
      const isStart = started < byStart.length && starts[byStart[started]] <= ends[byEnd[ended]];
      const item = isStart ? byStart[started++] : byEnd[ended++];
      const value = isStart ? starts[item] : ends[item];
      if (value !== cuts[rank]) cuts[++rank] = value;
      if (isStart) this.startRanks[item] = rank;
      else this.endRanks[item] = rank;
    }
    cuts[rank + 1] = cuts[rank] + 2;
    return rank + 1;
  }

  /** Gives each item, earliest end first, the lowest free value, and lifts its start past what is used up. */
  private sweep(domains: Domains, last: number, isMirrored: boolean): boolean {
    const { variables, offsets, startRanks, endRanks, cuts, room, pastFull, pastHall } = this;
    for (let rank = 1; rank <= last; rank++) {
      pastFull[rank] = pastHall[rank] = rank - 1;
      room[rank] = cuts[rank] - cuts[rank - 1];
    }
    for (let place = 0; place < variables.length; place++) {
      const item = isMirrored ? this.byStart[variables.length - 1 - place] : this.byEnd[place];
      const start = isMirrored ? last - endRanks[item] : startRanks[item];
      const end = isMirrored ? last - startRanks[item] : endRanks[item];
      let free = top(pastFull, start + 1);
      const below = pastFull[free];
      if (--room[free] === 0) {
        pastFull[free] = free + 1;
        free = top(pastFull, free + 1);
        pastFull[free] = below;
      }
      relink(pastFull, start + 1, free, free);
      const spare = room[free] - (cuts[free] - cuts[end]);
      if (spare < 0) return false;
      if (pastHall[start] > start) {
        const lifted = top(pastHall, start);
        relink(pastHall, start, lifted, lifted);
        domains.detail = item;
        const holds = isMirrored
          ? domains.setMax(variables[item], -cuts[lifted] - 1 - offsets[item])
          : domains.setMin(variables[item], cuts[lifted] - offsets[item]);
        if (!holds) return false;
      }
      if (spare === 0) {
        relink(pastHall, pastHall[end], below - 1, end);
        pastHall[end] = below - 1;
      }
    }
    return true;
  }
}
