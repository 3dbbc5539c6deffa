// Counting arguments. Clauses cannot see that 20 places will not hold 21 shifts, but a weighted sum of the linear
// constraints can. An inexact method proposes the weights. They are rounded to whole numbers, and the sum is then
// worked out exactly, so it is valid whatever proposed it.
import { type Lazy, lazily, type Steps } from '../../core/steps.js';
import type { Compiled } from '../learning/encode/compile.js';
import { boundOf } from '../learning/facts.js';
import type { Store } from '../learning/store.js';
import type { Inequality } from '../learning/sums.js';
import { GIVEN, type Trail } from '../learning/trail.js';
import { MAX_MAGNITUDE } from '../program/program.js';
import { PrimalDual } from './primal-dual.js';
import { rowsOf } from './rows.js';

/** What the largest weight, or the objective's, is rounded to. The coarsest that works uses the fewest rows. */
const SCALES = [1, 2, 3, 4, 6, 12, 60, 1000, 100_000];
/** Entries of the matrix that are read in the time of one unit of a trail's work. */
const ENTRIES_PER_WORK = 4;

/** A weighted sum of rows, the conditions that it rests on, and its limit less the least that it can be. */
interface Combination extends Omit<Inequality, 'condition'> {
  readonly conditions: readonly number[];
  readonly slack: number;
}

export class Relaxation {
  /** Must first be asked for at the root. */
  readonly rows: Lazy<Inequality[]>;
  private readonly store: Store;
  private readonly trail: Trail;

  constructor({ store, encoder }: Compiled) {
    this.store = store;
    this.trail = store.trail;
    this.rows = lazily(() => rowsOf(store, encoder.ladders));
  }

  /** Fails in the trail if it can show, within this much work, that the rows cannot hold under the present bounds. */
  *refute(work: number): Steps<void> {
    const { trail, store } = this;
    const rows = this.bindingRows();
    const method = new PrimalDual(trail, rows, undefined);
    for (const stopAt = trail.work + work; trail.work < stopAt; ) {
      yield* this.improve(method, rows);
      if (method.growth.every((growth) => growth < 1e-9)) return;
      const proof =
        (yield* this.disproof(rows, method.growth)) ?? (yield* this.disproof(rows, method.weights));
      if (!proof) continue;
      store.given.size = 0;
      for (const view of proof.views) store.given.push(view, trail.lows[view]);
      for (const condition of proof.conditions) store.given.push(condition, boundOf(condition));
      trail.fail(GIVEN, 0);
      return;
    }
  }

  /**
   * At the root. `objective` says that some terms add up to at most the score, which is the view `goal`. Returns an
   * inequality that raises the score's bound, if it finds one within this much work.
   */
  *bound(objective: Inequality, goal: number, work: number): Steps<Combination | undefined> {
    const { trail } = this;
    const rows = this.bindingRows();
    const method = new PrimalDual(trail, rows, {
      views: objective.views.slice(1),
      weights: objective.weights.slice(1),
    });
    const all = [...rows, objective];
    const weights = new Float64Array(all.length).fill(1);
    const boundBy = (scale: number): [bound: number, cut: Combination | undefined] => {
      const cut = this.combine(all, weights, scale);
      const weight = cut?.weights[cut.views.indexOf(goal ^ 1)];
      if (!cut || weight === undefined) return [-Infinity, undefined];
      return [-trail.lows[goal ^ 1] - Math.floor(cut.slack / weight), cut];
    };
    let [bound, best]: [number, Combination | undefined] = [trail.lows[goal], undefined];
    for (const stopAt = trail.work + work; trail.work < stopAt && bound <= -trail.lows[goal ^ 1]; ) {
      yield* this.improve(method, rows);
      weights.set(method.weights);
      if (boundBy(SCALES[SCALES.length - 1])[0] <= bound) continue;
      for (const [reached, cut] of SCALES.map(boundBy)) if (reached > bound) [bound, best] = [reached, cut];
    }
    return best;
  }

  private *improve(method: PrimalDual, rows: readonly Inequality[]): Steps<void> {
    yield;
    this.trail.work +=
      (method.run() * (method.entries + rows.length + this.trail.variables)) / ENTRIES_PER_WORK;
  }

  private *disproof(rows: readonly Inequality[], weights: Float64Array): Steps<Combination | undefined> {
    const largest = weights.reduce((most, weight) => Math.max(most, weight), Number.MIN_VALUE);
    for (const scale of [SCALES[SCALES.length - 1], ...SCALES]) {
      yield;
      const sum = this.combine(rows, weights, scale / largest);
      const isProof = sum !== undefined && sum.slack < 0;
      // The finest rounding only says whether the coarse ones are worth trying.
      if (scale === SCALES[SCALES.length - 1] && !isProof) return undefined;
      if (isProof && scale !== SCALES[SCALES.length - 1]) return sum;
    }
    return this.combine(rows, weights, SCALES[SCALES.length - 1] / largest);
  }

  /** The rows that are in force, and that some point within the bounds would break. */
  private bindingRows(): Inequality[] {
    const { trail } = this;
    trail.work += this.rows().length;
    return this.rows().filter(
      ({ views, weights, limit, condition }) =>
        trail.isTrue(condition) &&
        views.reduce((most, view, term) => most - weights[term] * trail.lows[view ^ 1], 0) > limit,
    );
  }

  /** Undefined if the numbers grow too large to be exact. */
  private combine(
    rows: readonly Inequality[],
    proposed: Float64Array,
    scale: number,
  ): Combination | undefined {
    const { trail } = this;
    const coefficients = new Float64Array(trail.variables);
    const conditions: number[] = [];
    let [limit, magnitude] = [0, 0];
    for (const [row, { views, weights, limit: own, condition }] of rows.entries()) {
      const factor = Math.round(proposed[row] * scale);
      if (factor === 0) continue;
      limit += factor * own;
      magnitude += factor * Math.abs(own);
      conditions.push(condition);
      for (let term = 0; term < views.length; term++) {
        const view = views[term];
        coefficients[view >> 1] += (1 - 2 * (view & 1)) * factor * weights[term];
        magnitude += factor * weights[term] * Math.max(1, -trail.rootLows[view], -trail.rootLows[view ^ 1]);
      }
      trail.work += views.length >> 1;
    }
    if (!(magnitude <= MAX_MAGNITUDE)) return undefined;
    const views = [...coefficients.keys()]
      .filter((variable) => coefficients[variable] !== 0)
      .map((variable) => 2 * variable + Number(coefficients[variable] < 0));
    const weights = views.map((view) => Math.abs(coefficients[view >> 1]));
    const slack = views.reduce((left, view, term) => left - weights[term] * trail.lows[view], limit);
    return { views, weights, limit, conditions, slack };
  }
}
