// A wide sum, as in "exactly 12 of these", would join all its variables into one part. So it is taken out of the program, and
// each part counts its solutions by their share of it. Several sums are the digits of one exponent.
import { commonDivisor } from '../../support/common-divisor.js';
import { type Comparison, type Constraint, type Program, type Sum, scale } from '../program/program.js';

const LEAST_TERMS = 10;
/** A sum must be on this part of the variables that make a solution, since a shorter one prunes more than it joins. */
const LEAST_COVERAGE = 1 / 4;
const MOST_SUMS = 3;
/** The most values of the first sum, and of all together. */
const [MOST_VALUES, MOST_JOINT_VALUES] = [2 ** 16, 2 ** 13];

/** The sum is `least + unit * digit`, where the digit is below `values`. */
interface Digit {
  readonly sum: Sum;
  readonly least: number;
  readonly unit: number;
  readonly values: number;
  /** The rules that `sign * sum + constant` must keep. */
  readonly rules: { readonly kind: Comparison['kind']; readonly sign: number; readonly constant: number }[];
}

function digitOf(sum: Sum, { mins, maxs }: Program): Digit {
  let [least, span, unit] = [sum.constant, 0, 0];
  for (const [term, variable] of sum.variables.entries()) {
    const coefficient = sum.coefficients[term];
    least += coefficient * (coefficient > 0 ? mins : maxs)[variable];
    span += Math.abs(coefficient) * (maxs[variable] - mins[variable]);
    unit = commonDivisor(unit, Math.abs(coefficient));
  }
  return { sum, least, unit: unit || 1, values: span / (unit || 1) + 1, rules: [] };
}

/** The greatest digit that its rules could allow. */
const mostOf = ({ least, unit, values, rules }: Digit): number =>
  rules.reduce(
    (most, { kind, sign, constant }) =>
      kind === 'equal' || (kind === 'atMost' && sign > 0)
        ? Math.min(most, Math.floor((-sign * constant - least) / unit))
        : most,
    values - 1,
  );

export class CarriedSums {
  /** The constraints that it stands for. */
  readonly constraints: Set<Constraint> = new Set();
  /** A variable adds `base + slope * value` to the exponent, which is never negative. Values count from the variable's least. */
  readonly slopes: Float64Array;
  readonly bases: Float64Array;
  readonly isCarried: Uint8Array;
  readonly mostExponent: number;
  /** False if exponents would not be exact. */
  readonly isExact: boolean;
  /** The lowest first. */
  private readonly digits: Digit[];

  /** `tallied` is a sum that is under no rule, but whose values are wanted. */
  constructor(program: Program, isDetermined: Uint8Array, shown: number, tallied: Sum | undefined) {
    const { mins, maxs } = program;
    const candidates = new Map<string, { digit: Digit; constraints: Constraint[] }>();
    for (const constraint of program.definitions.concat(program.rules)) {
      if (!('coefficients' in constraint)) continue;
      const { kind, variables, coefficients, constant } = constraint;
      if (variables.length < Math.max(LEAST_TERMS, LEAST_COVERAGE * shown)) continue;
      if (!variables.every((variable) => isDetermined[variable])) continue;
      const sign = Math.sign(coefficients[0]);
      const sum = { ...scale(constraint, sign), constant: 0 };
      const key = `${variables} ${sum.coefficients}`;
      const candidate = candidates.get(key) ?? { digit: digitOf(sum, program), constraints: [] };
      candidate.digit.rules.push({ kind, sign, constant });
      candidate.constraints.push(constraint);
      candidates.set(key, candidate);
    }
    const digits: Digit[] = [];
    let joint = 1;
    const widthOf = ({ digit }: { digit: Digit }): number => digit.sum.variables.length;
    for (const { digit, constraints } of [...candidates.values()].sort((a, b) => widthOf(b) - widthOf(a))) {
      const values = digits.length > 0 ? digit.values : Math.max(1, mostOf(digit) + 1);
      if (
        digits.length === MOST_SUMS ||
        joint * values > (digits.length > 0 ? MOST_JOINT_VALUES : MOST_VALUES)
      )
        continue;
      joint *= values;
      digits.unshift(digit);
      for (const constraint of constraints) this.constraints.add(constraint);
    }
    if (tallied) digits.unshift(digitOf(tallied, program));
    this.digits = digits;
    this.slopes = new Float64Array(mins.length);
    this.bases = new Float64Array(mins.length);
    this.isCarried = new Uint8Array(mins.length);
    let [radix, most] = [1, 0];
    for (const digit of digits) {
      for (const [term, variable] of digit.sum.variables.entries()) {
        const slope = (radix * digit.sum.coefficients[term]) / digit.unit;
        this.slopes[variable] += slope;
        this.bases[variable] -= Math.min(0, slope * (maxs[variable] - mins[variable]));
        this.isCarried[variable] = 1;
      }
      most = radix * (mostOf(digit) + 1) - 1;
      radix *= digit.values;
    }
    this.mostExponent = most;
    this.isExact = radix <= 2 ** 52;
  }

  accepts(exponent: number): boolean {
    let rest = exponent;
    return this.digits.every(({ least, unit, values, rules }) => {
      const digit = rest % values;
      rest = (rest - digit) / values;
      return rules.every(({ kind, sign, constant }) => {
        const side = sign * (least + unit * digit) + constant;
        return kind === 'atMost' ? side <= 0 : (side === 0) === (kind === 'equal');
      });
    });
  }

  talliedAt(exponent: number): number {
    const [{ least, unit, values }] = this.digits;
    return least + unit * (exponent % values);
  }
}
