import type { Inequality } from '../learning/sums.js';
import type { Trail } from '../learning/trail.js';

/** The iterates start again from their average after this many rounds, which makes them converge far sooner (Applegate and others, 2021). */
const ROUNDS_PER_RESTART = 40;

/**
 * Proposes weights for some inequalities, by the primal-dual hybrid gradient method with diagonal scaling (Chambolle and
 * Pock, 2011). It minimizes the costs over the present bounds, each scaled to run from 0 to 1. If no point meets all the
 * rows, the weights grow in a direction that shows it. Nothing here is exact, and nothing needs to be.
 */
export class PrimalDual {
  readonly entries: number;
  /** By row: the weights, and how much they grew in the last run. */
  readonly weights: Float64Array;
  readonly growth: Float64Array;
  private readonly firsts: Int32Array;
  private readonly columns: Int32Array;
  private readonly coefficients: Float64Array;
  private readonly limits: Float64Array;
  private readonly rowSteps: Float64Array;
  private readonly weightTotals: Float64Array;
  /** By variable. */
  private readonly costs: Float64Array;
  private readonly columnSteps: Float64Array;
  private readonly point: Float64Array;
  private readonly pointTotals: Float64Array;
  private readonly extrapolated: Float64Array;
  private readonly gradient: Float64Array;

  constructor(
    trail: Trail,
    rows: readonly Inequality[],
    objective: Pick<Inequality, 'views' | 'weights'> | undefined,
  ) {
    const perRow = (): Float64Array => new Float64Array(rows.length);
    const perColumn = (): Float64Array => new Float64Array(trail.variables);
    [this.weights, this.growth, this.limits, this.rowSteps, this.weightTotals] = [
      perRow(),
      perRow(),
      perRow(),
      perRow(),
      perRow(),
    ];
    [this.costs, this.columnSteps, this.point] = [perColumn(), perColumn(), perColumn().fill(0.5)];
    [this.pointTotals, this.extrapolated, this.gradient] = [perColumn(), perColumn(), perColumn()];
    this.firsts = new Int32Array(rows.length + 1);
    this.columns = new Int32Array(rows.reduce((sum, { views }) => sum + views.length, 0));
    this.coefficients = new Float64Array(this.columns.length);
    const signed = (view: number, weight: number): number => ((view & 1) === 0 ? weight : -weight);
    let entry = 0;
    for (const [row, { views, weights, limit }] of rows.entries()) {
      const largest = views.reduce((most, view, term) => Math.max(most, weights[term] * trail.span(view)), 1);
      this.limits[row] = limit;
      for (const [term, view] of views.entries()) {
        const size = weights[term] * trail.span(view);
        this.limits[row] -= signed(view, weights[term]) * trail.lows[view & ~1];
        if (size === 0) continue;
        this.columns[entry] = view >> 1;
        this.coefficients[entry++] = signed(view, size);
        this.rowSteps[row] += size * largest;
        this.columnSteps[view >> 1] += size / largest;
      }
      this.rowSteps[row] = 1 / Math.max(1, this.rowSteps[row]);
      this.firsts[row + 1] = entry;
    }
    this.entries = entry;
    let [total, terms] = [0, 0];
    for (const [term, view] of objective?.views.entries() ?? []) {
      this.costs[view >> 1] += signed(view, (objective?.weights[term] ?? 0) * trail.span(view));
      total += Math.abs(this.costs[view >> 1]);
      terms += Number(trail.span(view) > 0);
    }
    // The weights are about as large as the costs, so their steps are too.
    const balance = total > 0 ? total / terms : 1;
    for (const row of rows.keys()) this.rowSteps[row] *= balance;
    for (const [column, sum] of this.columnSteps.entries())
      this.columnSteps[column] = 1 / (balance * Math.max(sum, 1e-3));
  }

  /** Runs up to the next restart. Returns the rounds that it took. */
  run(): number {
    const { weights, growth, point, weightTotals, pointTotals } = this;
    growth.set(weights);
    weightTotals.fill(0);
    pointTotals.fill(0);
    for (let round = 0; round < ROUNDS_PER_RESTART; round++) {
      this.movePoint();
      this.moveWeights();
    }
    for (let column = 0; column < point.length; column++)
      point[column] = pointTotals[column] / ROUNDS_PER_RESTART;
    for (let row = 0; row < weights.length; row++) {
      weights[row] = weightTotals[row] / ROUNDS_PER_RESTART;
      growth[row] = Math.max(0, weights[row] - growth[row]);
    }
    return ROUNDS_PER_RESTART;
  }

  private movePoint(): void {
    const {
      firsts,
      columns,
      coefficients,
      weights,
      gradient,
      point,
      extrapolated,
      columnSteps,
      pointTotals,
    } = this;
    gradient.set(this.costs);
    for (let row = 0; row < weights.length; row++) {
      const weight = weights[row];
      if (weight === 0) continue;
      for (let entry = firsts[row]; entry < firsts[row + 1]; entry++)
        gradient[columns[entry]] += weight * coefficients[entry];
    }
    for (let column = 0; column < point.length; column++) {
      const moved = Math.min(1, Math.max(0, point[column] - columnSteps[column] * gradient[column]));
      extrapolated[column] = 2 * moved - point[column];
      point[column] = moved;
      pointTotals[column] += moved;
    }
  }

  private moveWeights(): void {
    const { firsts, columns, coefficients, weights, extrapolated, limits, rowSteps, weightTotals } = this;
    for (let row = 0; row < weights.length; row++) {
      let excess = -limits[row];
      for (let entry = firsts[row]; entry < firsts[row + 1]; entry++)
        excess += coefficients[entry] * extrapolated[columns[entry]];
      weights[row] = Math.max(0, weights[row] + rowSteps[row] * excess);
      weightTotals[row] += weights[row];
    }
  }
}
