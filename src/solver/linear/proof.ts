// Floating point only proposes. The simplex's weights are scaled and rounded to whole numbers, and the rows are then added up
// exactly. The one inequality that comes of it is valid whatever the simplex got wrong (Perron, Didier and Gay, 2023).

import type { Fact } from '../learning/facts.js';
import { DECISION, SHARED } from '../learning/kernel/codes.js';
import type { Store } from '../learning/store.js';
import type { LinearForm } from './linearize.js';
import type { Box, Row } from './row.js';

/** Sums stay within this, so that they and their differences are exact. */
export const MOST_EXACT: number = 2 ** 51;

/** A power of two by which these weights can be multiplied and rounded, with the sum of the rows still exact. It is 0 if there is none. */
export function scaleFor(rows: readonly Row[], weights: readonly number[], extra: number): number {
  let [weighted, plain] = [extra, 0];
  for (let place = 0; place < rows.length; place++) {
    if (weights[place] === 0) continue;
    weighted += Math.abs(weights[place]) * rows[place].magnitude;
    plain += rows[place].magnitude;
  }
  return plain < MOST_EXACT && weighted > 0 && weighted < Infinity
    ? 2 ** Math.floor(Math.log2(MOST_EXACT / 2 / weighted))
    : 0;
}

/** An inequality on the columns that follows from the rows, and from the limit on the score. */
export class Proof {
  private readonly store: Store;
  private readonly form: LinearForm;
  private readonly goal: number | undefined;
  private readonly costMagnitude: number;
  /** By column. Times the columns, they add up to at most the limit. */
  private readonly coefficients: Float64Array;

  constructor(store: Store, form: LinearForm, { mins, maxs }: Box, goal: number | undefined) {
    const { trail } = store;
    this.store = store;
    this.form = form;
    this.goal = goal;
    this.coefficients = new Float64Array(form.variables.length);
    this.costMagnitude = form.costs.reduce(
      (sum, cost, column) => sum + Math.abs(cost) * Math.max(-mins[column], maxs[column]),
      1 +
        Math.abs(form.constant) +
        (goal === undefined ? 0 : Math.max(-trail.low(goal), -trail.low(goal ^ 1))),
    );
  }

  /** Fails in the trail if the rows, so weighted, cannot hold within the bounds. */
  refute(rows: readonly Row[], weights: readonly number[], box: Box): void {
    const slack = this.combine(rows, weights, scaleFor(rows, weights, 0), 0, box);
    if (slack < 0) this.fail(-slack - 1, false);
  }

  /** Fails if the score must pass its limit, and otherwise caps each column that would take it there. At the root it raises the score too. */
  bound(rows: readonly Row[], weights: readonly number[], box: Box): void {
    const { trail, shared } = this.store;
    const { coefficients, form } = this;
    const goal = this.goal as number;
    const scale = scaleFor(rows, weights, this.costMagnitude);
    if (scale < 1) return;
    const most = -trail.low(goal ^ 1);
    const slack = this.combine(rows, weights, scale, scale, box) + scale * (most - form.constant);
    if (slack < 0) {
      this.fail(-slack - 1, true);
      return;
    }
    if (trail.level === 0) trail.raise(goal, most - Math.floor(slack / scale), DECISION, 0);
    const capped: number[] = [];
    let spare = Infinity;
    for (let column = 0; column < coefficients.length; column++) {
      const weight = Math.abs(coefficients[column]);
      if (weight * (box.maxs[column] - box.mins[column]) <= slack) continue;
      capped.push(column);
      spare = Math.min(spare, weight - (slack % weight) - 1);
    }
    if (capped.length === 0) return;
    const detail = shared.add(this.explain(spare, true));
    for (const column of capped) {
      const view = 2 * form.variables[column] + Number(coefficients[column] < 0);
      const low = coefficients[column] > 0 ? box.mins[column] : -box.maxs[column];
      if (
        !trail.raise(view ^ 1, 0 - low - Math.floor(slack / Math.abs(coefficients[column])), SHARED, detail)
      )
        return;
    }
  }

  /** Returns the limit less the least that the terms can add up to. */
  private combine(
    rows: readonly Row[],
    weights: readonly number[],
    scale: number,
    costFactor: number,
    { mins, maxs }: Box,
  ): number {
    const { coefficients: sums } = this;
    const { costs } = this.form;
    let [slack, work] = [0, 2 * sums.length + rows.length];
    for (let column = 0; column < sums.length; column++) sums[column] = costFactor * costs[column];
    for (let place = 0; place < rows.length; place++) {
      const factor = Math.round(weights[place] * scale);
      const { columns, coefficients, least, most } = rows[place];
      const side = factor > 0 ? most : least;
      if (!factor || !Number.isFinite(side)) continue;
      slack += factor * side;
      work += columns.length;
      for (let term = 0; term < columns.length; term++) sums[columns[term]] += factor * coefficients[term];
    }
    for (let column = 0; column < sums.length; column++)
      slack -= sums[column] * (sums[column] > 0 ? mins : maxs)[column];
    this.store.trail.work += work >> 3;
    return slack;
  }

  private fail(spare: number, restsOnScore: boolean): void {
    const { shared, trail } = this.store;
    trail.fail(SHARED, shared.add(this.explain(spare, restsOnScore)));
  }

  /** The bounds that it rests on. What is to spare goes on leaving out those that add least, and then on weakening the rest. */
  private explain(givenSpare: number, restsOnScore: boolean): Fact[] {
    const { coefficients, form, goal } = this;
    const { trail } = this.store;
    const terms: { view: number; weight: number; gain: number }[] = [];
    for (let column = 0; column < coefficients.length; column++) {
      const view = 2 * form.variables[column] + Number(coefficients[column] < 0);
      const weight = Math.abs(coefficients[column]);
      if (weight > 0 && trail.low(view) > trail.rootLow(view))
        terms.push({ view, weight, gain: weight * (trail.low(view) - trail.rootLow(view)) });
    }
    const reason: Fact[] = [];
    let spare = givenSpare;
    for (const { view, weight, gain } of terms.sort((a, b) => a.gain - b.gain)) {
      const steps = Math.floor(Math.min(gain, spare) / weight);
      spare -= steps * weight;
      if (steps * weight < gain) reason.push([view, trail.low(view) - steps]);
    }
    if (restsOnScore && goal !== undefined) reason.push([goal ^ 1, trail.low(goal ^ 1)]);
    trail.work += (coefficients.length >> 3) + 2 * terms.length;
    return reason;
  }
}
