// Mixed-integer rounding (Marchand and Wolsey, 2001), in whole numbers throughout. On a row of the tableau it gives Gomory's cut.
import { commonDivisor } from '../../support/common-divisor.js';
import { MOST_EXACT } from './proof.js';
import { type Box, Row } from './row.js';

/** A divisor is brought down to this many steps before it is used. */
export const DIVISOR_STEPS: number = 2 ** 18;
/** A cut's coefficients are brought down to this. */
const MOST_COEFFICIENT = 2 ** 13;
/** A remainder nearer than this part to 0 or to the divisor gives a weak or an ill-conditioned cut. */
const LEAST_REMAINDER = 0.02;

/** How far a column is from one of its bounds, or a row's sum from one of its sides. It is whole, and from 0 to `range`. */
interface Distance {
  readonly of: number | Row;
  /** The distance is `sign * (what it is of - origin)`. */
  readonly sign: number;
  readonly origin: number;
  readonly range: number;
  /** At the point that is to be cut off. */
  readonly value: number;
}

/** The coefficients times the distances add up to at most the limit. */
export interface Base {
  readonly distances: readonly Distance[];
  readonly coefficients: readonly number[];
  readonly limit: number;
}

/** The same with about a `unit`th of each number. A coefficient that is rounded up costs the limit all that this could add. */
function coarsened({ distances, coefficients: given, limit: givenLimit }: Base, unit: number): Base {
  let limit = givenLimit;
  const coefficients = given.map((coefficient, term) => {
    const { range, value } = distances[term];
    const floor = Math.floor(coefficient / unit);
    const down = coefficient - floor * unit;
    if (down === 0 || (unit - down) * (range - value) > Math.max(down * value, unit / 16)) return floor;
    limit += (unit - down) * range;
    return floor + 1;
  });
  return { distances, coefficients, limit: Math.floor(limit / unit) };
}

function rounded(given: Base, givenDivisor: number): Base | undefined {
  const unit = Math.ceil(givenDivisor / DIVISOR_STEPS);
  const { distances, coefficients, limit } = unit > 1 ? coarsened(given, unit) : given;
  const divisor = Math.round(givenDivisor / unit);
  const remainder = limit - Math.floor(limit / divisor) * divisor;
  const gap = divisor - remainder;
  if (remainder < LEAST_REMAINDER * divisor || gap < (LEAST_REMAINDER * divisor) / 4) return undefined;
  const round = (number: number): number => {
    const times = Math.floor(number / divisor);
    return times * gap + Math.max(0, number - times * divisor - remainder);
  };
  return { distances, coefficients: coefficients.map(round), limit: round(limit) };
}

function efficacyOf({ distances, coefficients, limit }: Base): number {
  let [excess, squares] = [-limit, 1e-9];
  for (let term = 0; term < distances.length; term++) {
    excess += coefficients[term] * distances[term].value;
    squares += coefficients[term] ** 2;
  }
  return excess / Math.sqrt(squares);
}

/** Makes cuts against one point. */
export class Rounder {
  /** Numbers read, in all. */
  work = 0;
  private readonly box: Box;
  private readonly point: Float64Array;
  private readonly dense: Float64Array;
  private pattern: number[] = [];

  constructor(box: Box, point: Float64Array) {
    this.box = box;
    this.point = point;
    this.dense = new Float64Array(point.length);
  }

  /** The sum of some rows, each times a whole number, with the distances from their nearer sides. The rows' magnitudes must keep it exact. */
  baseOf(rows: readonly Row[], factors: readonly number[]): Base {
    const slacks: Distance[] = [];
    const coefficients: number[] = [];
    let limit = 0;
    for (const [place, row] of rows.entries()) {
      const factor = factors[place];
      if (factor === 0) continue;
      const sum = row.sumAt(this.point);
      const [origin, sign] = row.most - sum <= sum - row.least ? [row.most, -1] : [row.least, 1];
      this.addRow(row, factor);
      limit += factor * origin;
      if (row.least === row.most) continue;
      slacks.push({
        of: row,
        sign,
        origin,
        range: row.most - row.least,
        value: Math.max(0, sign * (sum - origin)),
      });
      coefficients.push(-sign * factor);
    }
    const own = this.shifted(limit);
    return {
      distances: own.distances.concat(slacks),
      coefficients: own.coefficients.concat(coefficients),
      limit: own.limit,
    };
  }

  /** The best cut that these divisors give. */
  cutFrom(base: Base, divisors: readonly number[]): Row | undefined {
    let [best, bestEfficacy]: [Base | undefined, number] = [undefined, 1e-4];
    for (const divisor of divisors) {
      const cut = rounded(base, divisor);
      const efficacy = cut ? efficacyOf(cut) : 0;
      if (efficacy > bestEfficacy) [best, bestEfficacy] = [cut, efficacy];
    }
    this.work += 4 * divisors.length * base.distances.length;
    const limit = best && this.spread(best);
    if (limit === undefined) return undefined;
    const plain = this.shifted(limit);
    const largest = plain.coefficients.reduce(
      (most, coefficient) => Math.max(most, Math.abs(coefficient)),
      0,
    );
    const common = plain.coefficients.reduce(commonDivisor, 0);
    if (largest === 0) return undefined;
    const most = this.spread(
      coarsened(plain, largest / common <= MOST_COEFFICIENT ? common : Math.ceil(largest / MOST_COEFFICIENT)),
    );
    if (most === undefined) return undefined;
    const [columns, coefficients] = this.take();
    return new Row(columns, coefficients, -Infinity, most);
  }

  private add(column: number, coefficient: number): void {
    if (this.dense[column] === 0) this.pattern.push(column);
    this.dense[column] += coefficient;
  }

  private addRow({ columns, coefficients }: Row, factor: number): void {
    for (let term = 0; term < columns.length; term++) this.add(columns[term], factor * coefficients[term]);
    this.work += 2 * columns.length;
  }

  private take(): [columns: number[], coefficients: number[]] {
    const [columns, coefficients]: number[][] = [[], []];
    for (const column of this.pattern) {
      if (this.dense[column] !== 0) coefficients[columns.push(column) - 1] = this.dense[column];
      this.dense[column] = 0;
    }
    this.work += 8 * this.pattern.length;
    this.pattern = [];
    return [columns, coefficients];
  }

  /** Takes the terms that have been added, each as the distance from its column's nearer bound. */
  private shifted(givenLimit: number): Base {
    const { mins, maxs } = this.box;
    const [columns, given] = this.take();
    const [distances, coefficients] = [[] as Distance[], [] as number[]];
    let limit = givenLimit;
    for (const [term, column] of columns.entries()) {
      const value = this.point[column];
      const [origin, sign] =
        value - mins[column] <= maxs[column] - value ? [mins[column], 1] : [maxs[column], -1];
      limit -= given[term] * origin;
      if (mins[column] === maxs[column]) continue;
      distances.push({
        of: column,
        sign,
        origin,
        range: maxs[column] - mins[column],
        value: Math.max(0, sign * (value - origin)),
      });
      coefficients.push(sign * given[term]);
    }
    return { distances, coefficients, limit };
  }

  /** Adds a base's terms as terms on the columns, and returns their limit. It adds nothing, and returns undefined, if they would not be exact. */
  private spread({ distances, coefficients, limit: given }: Base): number | undefined {
    const { mins, maxs } = this.box;
    const magnitude = distances.reduce(
      (sum, { of }, term) =>
        sum +
        Math.abs(coefficients[term]) *
          (typeof of === 'number' ? 2 * Math.max(-mins[of], maxs[of]) : of.magnitude),
      Math.abs(given),
    );
    if (!(magnitude < MOST_EXACT)) return undefined;
    let limit = given;
    for (const [term, { of, sign, origin }] of distances.entries()) {
      const factor = sign * coefficients[term];
      if (factor === 0) continue;
      limit += factor * origin;
      if (typeof of === 'number') this.add(of, factor);
      else this.addRow(of, factor);
    }
    return limit;
  }
}

/** The coefficients of a few distances that are not 0, and their halves, are the divisors that tend to work. */
export function divisorsFor({ distances, coefficients }: Base): number[] {
  const own = coefficients.filter(
    (_, term) => distances[term].value > 1e-4 && typeof distances[term].of === 'number',
  );
  const sizes = [...new Set(own.map(Math.abs))].sort((a, b) => b - a).slice(0, 6);
  return [...new Set(sizes.flatMap((size) => [size, Math.round(size / 2)]))].filter((size) => size > 1);
}
