import { boundOf, type FactList, grown } from './facts.js';
import { Lists } from './lists.js';
import { IN_SUMS, SUM, type Trail } from './trail.js';

/** The sum of each view times its weight, which is above 0, is at most the limit, while the condition is true. */
export interface Inequality {
  readonly views: readonly number[];
  readonly weights: readonly number[];
  readonly limit: number;
  readonly condition: number;
}

/** A longer sum is not read again for each of its entries in one conflict. Minimizing must not ask for its reasons. */
export const MOST_REREAD_TERMS = 16;

/** Linear inequalities. Each keeps its slack up to date, and its terms are read only when the slack is less than one of them can span. */
export class Sums {
  /** By sum. */
  private readonly firsts: number[] = [0];
  private readonly limits: number[] = [];
  private conditions: Int32Array = new Int32Array(16);
  /** The limit less the least that the terms can add up to, by the entries that have been counted. */
  private slacks: Float64Array = new Float64Array(16);
  private widest: Float64Array = new Float64Array(16);
  private isWaiting: Uint8Array = new Uint8Array(16);
  /** By term. A sum's terms are in descending order of what they could span at the start. */
  private views: Int32Array = new Int32Array(64);
  private weights: Float64Array = new Float64Array(64);
  private spans: Float64Array = new Float64Array(64);
  private owners: Int32Array = new Int32Array(64);
  /** By view, pairs of a sum and a weight. A condition has the weight 0. */
  private readonly uses = new Lists(new Float64Array(256));
  private waiting: Int32Array = new Int32Array(16);
  private taken = 0;
  private added = 0;
  /** Of the last reason that was given for a term of a long sum: the slack that its facts leave, and the entry that they all precede. */
  private readonly lastReason = { sum: -1, slack: 0, end: 0 };
  private readonly trail: Trail;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  get count(): number {
    return this.limits.length;
  }

  makeRoomFor(views: number): void {
    this.uses.makeRoomFor(views);
  }

  /** At the root, with no entry counted yet. No variable may come twice. */
  add({ views, weights, limit, condition }: Inequality): void {
    const { trail } = this;
    const sum = this.limits.push(limit) - 1;
    const spans = views.map((view, term) => weights[term] * trail.span(view));
    this.makeRoomForTerms(this.firsts[sum] + views.length);
    let [term, slack] = [this.firsts[sum], limit];
    for (const place of [...views.keys()].sort((a, b) => spans[b] - spans[a])) {
      this.views[term] = views[place];
      this.weights[term] = weights[place];
      this.spans[term] = spans[place];
      this.owners[term++] = sum;
      slack -= weights[place] * trail.rootLows[views[place]];
      this.addUse(views[place], sum, weights[place]);
    }
    this.firsts.push(term);
    this.slacks[sum] = slack;
    this.widest[sum] = this.spans[this.firsts[sum]];
    this.conditions[sum] = condition;
    if (condition !== trail.truth) this.addUse(condition, sum, 0);
    this.enqueue(sum);
  }

  inequality(sum: number): Inequality {
    const [first, end] = [this.firsts[sum], this.firsts[sum + 1]];
    return {
      views: [...this.views.subarray(first, end)],
      weights: [...this.weights.subarray(first, end)],
      limit: this.limits[sum],
      condition: this.conditions[sum],
    };
  }

  /** Counts a view's rise, and unless `isQuiet`, queues the sums that may now have something to say. */
  countRise(view: number, rise: number, isQuiet: boolean): void {
    const { slacks, widest, trail } = this;
    const { pool, extents } = this.uses;
    const end = extents[4 * view + 1];
    trail.work += (end - extents[4 * view]) >> 2;
    for (let place = extents[4 * view]; place < end; place += 2) {
      const sum = pool[place] | 0;
      const slack = slacks[sum] - pool[place + 1] * rise;
      slacks[sum] = slack;
      if (slack >= widest[sum] || this.isWaiting[sum] === 1 || isQuiet) continue;
      const condition = this.conditions[sum];
      if (slack < 0 ? !trail.isTrue(condition ^ 1) : trail.isTrue(condition)) this.enqueue(sum);
    }
  }

  uncountRise(view: number, rise: number): void {
    const { slacks } = this;
    const { pool, extents } = this.uses;
    for (let place = extents[4 * view], end = extents[4 * view + 1]; place < end; place += 2)
      slacks[pool[place] | 0] += pool[place + 1] * rise;
  }

  hasWaiting(): boolean {
    return this.taken < this.added;
  }

  clearWaiting(): void {
    while (this.taken < this.added) this.isWaiting[this.waiting[this.taken++]] = 0;
    this.taken = this.added = 0;
  }

  /** No term of the next waiting sum may rise above its least by more than the slack. */
  propagateNext(): boolean {
    const { trail, views, weights, spans } = this;
    const { lows } = trail;
    const sum = this.waiting[this.taken++];
    const slack = this.slacks[sum];
    this.isWaiting[sum] = 0;
    if (this.taken === this.added) this.taken = this.added = 0;
    if (slack < 0) return trail.raiseLiteral(this.conditions[sum] ^ 1, SUM, ~sum);
    if (!trail.isTrue(this.conditions[sum])) return true;
    let term = this.firsts[sum];
    for (const end = this.firsts[sum + 1]; term < end && spans[term] > slack; term++) {
      const view = views[term];
      const low = lows[view];
      if (weights[term] * (-lows[view ^ 1] - low) > slack)
        trail.raise(view ^ 1, 0 - low - Math.floor(slack / weights[term]), SUM, term);
    }
    trail.work += (term - this.firsts[sum]) >> 2;
    return true;
  }

  /** The terms of the sum that an entry with this detail came from. */
  sizeOf(detail: number): number {
    const sum = detail < 0 ? ~detail : this.owners[detail];
    return this.firsts[sum + 1] - this.firsts[sum];
  }

  /** The detail is the term that was capped, or the complement of a sum that made its condition false. */
  explain(entry: number, needed: number, reason: FactList): void {
    const { trail, views, weights } = this;
    const { rootLows } = trail;
    const own = trail.details[entry];
    const sum = own < 0 ? ~own : this.owners[own];
    const first = reason.size;
    if (own >= 0 && this.isExplainedAlready(sum, own, entry, needed)) return;
    // By how much the sum would be more than just over its limit, if the fact were false.
    let excess = (own < 0 ? 0 : weights[own] * (1 - needed)) - this.limits[sum] - 1;
    for (let term = this.firsts[sum + 1] - 1; term >= this.firsts[sum]; term--) {
      if (term === own) continue;
      const low = trail.lowBefore(views[term], entry);
      excess += weights[term] * low;
      if (low > rootLows[views[term]]) reason.push(term, low);
    }
    trail.work += (this.firsts[sum + 1] - this.firsts[sum]) >> 2;
    // The excess is spent on leaving facts out, and then on weakening the rest.
    const end = reason.size;
    reason.size = first;
    for (let place = first; place < end; place++) {
      const term = reason.views[place];
      const gain = weights[term] * (reason.bounds[place] - rootLows[views[term]]);
      if (gain <= excess) excess -= gain;
      else reason.push(term, reason.bounds[place]);
    }
    for (let place = first; place < reason.size; place++) {
      const term = reason.views[place];
      reason.views[place] = views[term];
      if (excess < weights[term]) continue;
      reason.bounds[place] -= Math.floor(excess / weights[term]);
      excess %= weights[term];
    }
    if (own < 0) return;
    reason.push(this.conditions[sum], boundOf(this.conditions[sum]));
    if (this.sizeOf(own) > MOST_REREAD_TERMS)
      this.noteReason(sum, weights[own] * (1 - needed - rootLows[views[own]]) - excess - 1, reason, first);
  }

  /** Must come before each analysis. */
  forgetReasons(): void {
    this.lastReason.sum = -1;
  }

  private noteReason(sum: number, slack: number, { views, bounds, size }: FactList, first: number): void {
    const { trail } = this;
    let end = 0;
    for (let place = first; place < size; place++)
      if (bounds[place] > trail.rootLows[views[place]])
        end = Math.max(end, trail.entryOf(views[place], bounds[place]) + 1);
    Object.assign(this.lastReason, { sum, slack, end });
  }

  /**
   * One pass over a long sum may cap thousands of terms, and an analysis meets them one after another. The facts that it was
   * given for the last are still part of its conflict, and usually cap this one too.
   */
  private isExplainedAlready(sum: number, term: number, entry: number, needed: number): boolean {
    const { lastReason, trail } = this;
    const view = this.views[term];
    return (
      sum === lastReason.sum &&
      entry >= lastReason.end &&
      trail.lowBefore(view, entry) === trail.rootLows[view] &&
      this.weights[term] * (1 - needed - trail.rootLows[view]) > lastReason.slack
    );
  }

  private enqueue(sum: number): void {
    if (this.added === this.waiting.length) this.waiting = grown(this.waiting, 0);
    this.waiting[this.added++] = sum;
    this.isWaiting[sum] = 1;
  }

  private addUse(view: number, sum: number, weight: number): void {
    const place = this.uses.append(view, 2);
    this.uses.pool[place] = sum;
    this.uses.pool[place + 1] = weight;
    this.trail.roles[view] |= IN_SUMS;
  }

  private makeRoomForTerms(terms: number): void {
    if (this.count > this.slacks.length) {
      this.conditions = grown(this.conditions, 0);
      this.slacks = grown(this.slacks, 0);
      this.widest = grown(this.widest, 0);
      this.isWaiting = grown(this.isWaiting, 0);
    }
    if (terms < this.views.length) return;
    this.views = grown(this.views, terms + 1);
    this.weights = grown(this.weights, terms + 1);
    this.spans = grown(this.spans, terms + 1);
    this.owners = grown(this.owners, terms + 1);
  }
}
