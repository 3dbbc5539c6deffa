import type { Sum } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { SumEqual } from './sum-equal.js';

/** x + y + shift = z: the commonest sum, without the loops. */
export class Plus extends SumEqual {
  private readonly x: number;
  private readonly y: number;
  private readonly z: number;
  private readonly shift: number;

  static suits({ coefficients }: Sum): boolean {
    const isUnit = coefficients.every((coefficient) => Math.abs(coefficient) === 1);
    return isUnit && coefficients.length === 3 && new Set(coefficients).size === 2;
  }

  constructor(sum: Sum) {
    super(sum);
    const { variables, coefficients, constant } = sum;
    const sign = coefficients[0] + coefficients[1] + coefficients[2];
    this.z = variables[coefficients.indexOf(-sign)];
    [this.x, this.y] = variables.filter((variable) => variable !== this.z);
    this.shift = sign * constant + 0;
    this.isIdempotent = true;
  }

  /** One round reaches the fixed point, unless a new bound falls in a hole and so moves further. */
  override propagate(domains: Domains): boolean {
    const { x, y, z, shift } = this;
    for (let hasSkipped = true; hasSkipped; ) {
      hasSkipped = false;
      const xMin = domains.min(x);
      const xMax = domains.max(x);
      const yMin = domains.min(y) + shift;
      const yMax = domains.max(y) + shift;
      const zMin = domains.min(z);
      const zMax = domains.max(z);
      if (xMin + yMin > zMin) {
        if (!domains.setMin(z, xMin + yMin)) return false;
        hasSkipped ||= domains.min(z) !== xMin + yMin;
      }
      if (xMax + yMax < zMax) {
        if (!domains.setMax(z, xMax + yMax)) return false;
        hasSkipped ||= domains.max(z) !== xMax + yMax;
      }
      if (xMin + yMax < zMin) {
        if (!domains.setMin(x, zMin - yMax)) return false;
        hasSkipped ||= domains.min(x) !== zMin - yMax;
      }
      if (xMax + yMin > zMax) {
        if (!domains.setMax(x, zMax - yMin)) return false;
        hasSkipped ||= domains.max(x) !== zMax - yMin;
      }
      if (yMin + xMax < zMin) {
        if (!domains.setMin(y, zMin - xMax - shift)) return false;
        hasSkipped ||= domains.min(y) !== zMin - xMax - shift;
      }
      if (yMax + xMin > zMax) {
        if (!domains.setMax(y, zMax - xMin - shift)) return false;
        hasSkipped ||= domains.max(y) !== zMax - xMin - shift;
      }
    }
    return true;
  }
}
