// Drives the kernel, in the units of the rows that it is given. Nothing here is exact, and nothing needs to be.
import { mix } from '../../core/random.js';
import { kernelMaker } from '../../support/wasm.js';
import { binary } from './kernel.wasm.js';
import type { Box, Row } from './row.js';

/** In the kernel's order. */
const STATUSES = ['optimal', 'infeasible', 'cut off', 'paused', 'failed'] as const;
export type Status = (typeof STATUSES)[number];

/**
 * Costs are changed a little, which keeps ties from stalling the method: by a small part of a unit of the objective, but
 * within these parts of the largest cost.
 */
const [PERTURBATION, LEAST_PERTURBATION, MOST_PERTURBATION] = [3e-4, 2e-8, 2e-6];

type Arrays = 'lower' | 'upper' | 'costs' | 'values' | 'reducedCosts' | 'inverseRow';

interface Kernel
  extends Record<Arrays | 'isBasic' | 'isDropped' | 'objective' | 'iterations', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  setUp(columns: number, mostRows: number): void;
  work(): number;
  invalidate(): void;
  addEntry(column: number, value: number): void;
  closeRow(least: number, most: number): void;
  dropRows(): void;
  invertFor(variable: number, sign: number): void;
  solve(cutoff: number, work: number, iterations: number): number;
}

type Views = Record<Arrays, Float64Array> & Record<'isBasic' | 'isDropped', Uint8Array>;

const makeKernel = kernelMaker<Kernel>(binary);
const nearestPower = (size: number): number => 2 ** Math.round(Math.log2(size));

/** By column, the unit that brings its entries nearest to the others of their rows. */
export function unitsFor(rows: readonly Row[], count: number): Float64Array {
  const units = new Float64Array(count).fill(1);
  for (let pass = 0; pass < 2; pass++) {
    const [smallest, largest] = [new Float64Array(count).fill(Infinity), new Float64Array(count)];
    for (const { columns, coefficients } of rows) {
      let [least, most] = [Infinity, 0];
      for (let term = 0; term < columns.length; term++) {
        least = Math.min(least, Math.abs(coefficients[term]) * units[columns[term]]);
        most = Math.max(most, Math.abs(coefficients[term]) * units[columns[term]]);
      }
      for (let term = 0; term < columns.length; term++) {
        const size = Math.abs(coefficients[term]) / Math.sqrt(least * most);
        smallest[columns[term]] = Math.min(smallest[columns[term]], size);
        largest[columns[term]] = Math.max(largest[columns[term]], size);
      }
    }
    for (let column = 0; column < count; column++)
      if (largest[column] > 0)
        units[column] = nearestPower(1 / Math.sqrt(smallest[column] * largest[column]));
  }
  return units;
}

export class Simplex {
  rows: Row[] = [];
  readonly mostRows: number;
  /** By column, as of the last solve. */
  readonly point: Float64Array;
  private readonly kernel = makeKernel();
  private readonly units: Float64Array;
  private readonly root: Box;
  /** Infinite if there are no costs, which makes the objective 0. */
  private costScale = 1;
  /** By column, the change to its cost, and what those changes add to the objective at `point`. */
  private readonly noises: Float64Array;
  private distortion = 0;
  private madeViews: Views | undefined;

  /** No bounds that it is given later may be wider than the root's were when a row was added. */
  constructor(units: Float64Array, root: Box, mostRows: number) {
    this.units = units;
    this.root = root;
    this.mostRows = mostRows;
    this.point = new Float64Array(units.length);
    this.noises = new Float64Array(units.length);
    this.kernel.setUp(units.length, mostRows);
  }

  /** Numbers read, in all. */
  get work(): number {
    return this.kernel.work();
  }

  get iterations(): number {
    return this.kernel.iterations.value;
  }

  /** Whatever the status, no point within the rows and bounds costs much less. */
  get objective(): number {
    return (this.kernel.objective.value - this.distortion) / this.costScale;
  }

  /** They are perturbed by this part of the usual amount. */
  setCosts(given: Float64Array, perturbation = 1): void {
    const { units, root } = this;
    const { costs } = this.views;
    const largest = given.reduce((most, cost, column) => Math.max(most, Math.abs(cost) * units[column]), 0);
    this.costScale = 1 / nearestPower(largest);
    const size =
      largest === 0
        ? 1
        : Math.max(LEAST_PERTURBATION, Math.min(MOST_PERTURBATION, PERTURBATION * this.costScale));
    for (const [column, unit] of units.entries()) {
      const cost = given[column] && given[column] * unit * this.costScale;
      const range = Math.max(1, (root.maxs[column] - root.mins[column]) / unit / 16);
      this.noises[column] =
        (perturbation * (cost < 0 ? -size : size) * (1.5 + mix(1, column) / 2 ** 32)) / range;
      costs[column] = cost + this.noises[column];
    }
    this.kernel.invalidate();
  }

  setBounds({ mins, maxs }: Box): void {
    const { units } = this;
    const { lower, upper } = this.views;
    for (let column = 0; column < units.length; column++) {
      lower[column] = mins[column] / units[column];
      upper[column] = maxs[column] / units[column];
    }
  }

  setColumnBounds(column: number, min: number, max: number): void {
    this.views.lower[column] = min / this.units[column];
    this.views.upper[column] = max / this.units[column];
  }

  /** There must be room. A side that is infinite becomes what the root's bounds imply. */
  add(row: Row): void {
    const { units, root, kernel } = this;
    const { columns, coefficients } = row;
    let [least, most, largest] = [0, 0, 0];
    row.magnitude = Math.max(...[row.least, row.most].filter(Number.isFinite).map(Math.abs));
    for (const [term, column] of columns.entries()) {
      const [low, high] = [coefficients[term] * root.mins[column], coefficients[term] * root.maxs[column]];
      least += Math.min(low, high);
      most += Math.max(low, high);
      row.magnitude += Math.max(Math.abs(low), Math.abs(high), Math.abs(coefficients[term]));
      largest = Math.max(largest, Math.abs(coefficients[term]) * units[column]);
    }
    row.scale = 1 / nearestPower(largest || 1);
    row.idleness = 0;
    for (const [term, column] of columns.entries())
      kernel.addEntry(column, coefficients[term] * units[column] * row.scale);
    kernel.closeRow(
      row.scale * (Number.isFinite(row.least) ? row.least : Math.min(least, row.most) - 1),
      row.scale * (Number.isFinite(row.most) ? row.most : Math.max(most, row.least) + 1),
    );
    this.rows.push(row);
  }

  /** Removes the rows that have not bound the solution at more than so many calls in a row. Equations stay. */
  dropIdleRows(patience: number): void {
    const { isDropped } = this.views;
    const { length } = this.rows;
    this.rows = this.rows.filter((row, place) => {
      row.idleness = this.binds(place) || row.least === row.most ? 0 : row.idleness + 1;
      isDropped[place] = Number(row.idleness > patience);
      if (isDropped[place]) row.scale = 0;
      return !isDropped[place];
    });
    if (this.rows.length < length) this.kernel.dropRows();
  }

  solve(cutoff: number, work: number, iterations: number = Infinity): Status {
    return STATUSES[this.kernel.solve(cutoff * this.costScale + this.distortion, work, iterations)];
  }

  /** Brings `point` up to date. */
  readPoint(): void {
    const { point, units, noises } = this;
    const { values } = this.views;
    let distortion = 0;
    for (let column = 0; column < point.length; column++) {
      point[column] = values[column] * units[column];
      distortion += values[column] * noises[column];
    }
    this.distortion = distortion;
  }

  isBasic(column: number): boolean {
    return this.views.isBasic[column] === 1;
  }

  binds(place: number): boolean {
    return !this.isBasic(this.units.length + place);
  }

  reducedCost(column: number): number {
    return this.views.reducedCosts[column] / this.units[column] / this.costScale;
  }

  /** By row, its weight in the proof of the objective's bound. One above 0 is for the row's `most`, and one below for its `least`. */
  duals(): number[] {
    const { reducedCosts } = this.views;
    return this.rows.map(
      ({ scale }, place) => (reducedCosts[this.units.length + place] * scale) / this.costScale,
    );
  }

  /** Likewise, for the proof that there is no point. */
  ray(): number[] {
    const { inverseRow } = this.views;
    return this.rows.map(({ scale }, place) => -inverseRow[place] * scale);
  }

  /** The weights that add the rows up to one in which this basic column has the coefficient 1, and the other basic ones none. */
  weightsFor(column: number): number[] {
    this.kernel.invertFor(column, -this.units[column]);
    return this.ray();
  }

  /** Growing memory leaves the earlier views empty. */
  private get views(): Views {
    if (this.madeViews?.lower.length) return this.madeViews;
    const { kernel, mostRows } = this;
    const { buffer } = kernel.memory;
    const size = this.units.length + mostRows;
    const numbers = (name: Arrays, length = size): Float64Array =>
      new Float64Array(buffer, kernel[name].value, length);
    this.madeViews = {
      lower: numbers('lower'),
      upper: numbers('upper'),
      costs: numbers('costs'),
      values: numbers('values'),
      reducedCosts: numbers('reducedCosts'),
      inverseRow: numbers('inverseRow', mostRows),
      isBasic: new Uint8Array(buffer, kernel.isBasic.value, size),
      isDropped: new Uint8Array(buffer, kernel.isDropped.value, mostRows),
    };
    return this.madeViews;
  }
}
