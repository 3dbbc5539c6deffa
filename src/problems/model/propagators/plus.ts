import type { Sum } from '../program.js';
import type { Domains } from '../state/domains.js';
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

  /** Mends one bound at a time, until none needs it. */
  override propagate(domains: Domains): boolean {
    const { x, y, z, shift } = this;
    for (;;) {
      const xMin = domains.min(x);
      const xMax = domains.max(x);
      const yMin = domains.min(y) + shift;
      const yMax = domains.max(y) + shift;
      const zMin = domains.min(z);
      const zMax = domains.max(z);
      let holds: boolean;
      if (xMin + yMin > zMin) holds = domains.setMin(z, xMin + yMin);
      else if (xMax + yMax < zMax) holds = domains.setMax(z, xMax + yMax);
      else if (xMin + yMax < zMin) holds = domains.setMin(x, zMin - yMax);
      else if (xMax + yMin > zMax) holds = domains.setMax(x, zMax - yMin);
      else if (yMin + xMax < zMin) holds = domains.setMin(y, zMin - xMax - shift);
      else if (yMax + xMin > zMax) holds = domains.setMax(y, zMax - xMin - shift);
      else return true;
      if (!holds) return false;
    }
  }
}
