/** `least <= sum <= most`, with whole numbers throughout. One side may be infinite. */
export class Row {
  readonly columns: readonly number[];
  readonly coefficients: readonly number[];
  least: number;
  most: number;
  /** What its terms and sides can add up to, whatever their signs. It is set when the row joins a simplex. */
  magnitude = 0;
  /** The factor by which the simplex has it. It is 0 while the row is not there. */
  scale = 0;
  /** How often in a row it was found not to bind the solution. */
  idleness = 0;

  constructor(columns: readonly number[], coefficients: readonly number[], least: number, most: number) {
    this.columns = columns;
    this.coefficients = coefficients;
    this.least = least;
    this.most = most;
  }

  sumAt(point: Float64Array): number {
    const { columns, coefficients } = this;
    let sum = 0;
    for (let term = 0; term < columns.length; term++) sum += coefficients[term] * point[columns[term]];
    return sum;
  }

  /** How far the point is on the wrong side of it, or 0. */
  distanceTo(point: Float64Array): number {
    const sum = this.sumAt(point);
    const excess = Math.max(sum - this.most, this.least - sum);
    if (excess < 1e-6) return 0;
    return excess / Math.sqrt(this.coefficients.reduce((squares, each) => squares + each * each, 0));
  }
}

/** By column. */
export interface Box {
  readonly mins: Float64Array;
  readonly maxs: Float64Array;
}
