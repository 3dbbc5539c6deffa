// The record of a count, as a graph of sums and products (Darwiche and Marquis, 2002). A gate stands for a set of partial
// solutions. A sum joins two sets that have no member in common, and a product joins two that share no variable.
import type { Steps } from '../../core/steps.js';
import { add, bytesOf, constant, multiply, type Polynomial, timesTerm, ZERO } from './polynomial.js';

const GATE_BYTES = 100;
const NO_NUMBERS: readonly number[] = [];

export interface Gate {
  /** A `fixing` adds some values to each member of its input, and a `range` is one variable at each of its values. */
  readonly kind: 'leaf' | 'sum' | 'product' | 'fixing' | 'range';
  readonly counts: Polynomial;
  /** Its place in its diagram, or -1. */
  readonly place: number;
  readonly left: Gate | undefined;
  readonly right: Gate | undefined;
  /** For a fixing, pairs of a variable and its value. For a range, the variable and its least and greatest value. */
  readonly numbers: readonly number[];
  /** What a fixing adds to the exponents. */
  readonly shift: number;
}

const leafOf = (counts: Polynomial): Gate => ({
  kind: 'leaf',
  counts,
  place: -1,
  left: undefined,
  right: undefined,
  numbers: NO_NUMBERS,
  shift: 0,
});

/** The empty set, and the set whose one member has no variables. */
export const NONE: Gate = leafOf(ZERO);
export const UNIT: Gate = leafOf(constant(1n));

export class Diagram {
  /** Each comes after its inputs. Undefined if it keeps only counts. */
  gates: Gate[] | undefined;
  /** The memory that its gates have taken, and roughly how many numbers were read to make them. */
  bytes = 0;
  work = 0;
  /** Partial solutions with a greater exponent are dropped. No shift may then be negative. */
  readonly mostExponent: number;

  constructor(keepsGates: boolean, mostExponent: number = Infinity) {
    this.gates = keepsGates ? [] : undefined;
    this.mostExponent = mostExponent;
  }

  sum(left: Gate, right: Gate): Gate {
    if (left === NONE || right === NONE) return left === NONE ? right : left;
    return this.gate('sum', add(left.counts, right.counts), left, right);
  }

  *product(left: Gate, right: Gate): Steps<Gate> {
    if (left === UNIT || right === UNIT) return left === UNIT ? right : left;
    this.work += left.counts.counts.length * right.counts.counts.length;
    return this.gate('product', yield* multiply(left.counts, right.counts, this.mostExponent), left, right);
  }

  fixing(input: Gate, values: readonly number[], shift: number): Gate {
    if (shift === 0 && (values.length === 0 || !this.gates)) return input;
    const counts = timesTerm(input.counts, shift, 1n, this.mostExponent);
    return this.gate('fixing', counts, input, undefined, values, shift);
  }

  range(variable: number, min: number, max: number): Gate {
    return this.gate('range', constant(BigInt(max - min + 1)), undefined, undefined, [variable, min, max]);
  }

  private gate(
    kind: Gate['kind'],
    counts: Polynomial,
    left: Gate | undefined,
    right: Gate | undefined,
    numbers: readonly number[] = NO_NUMBERS,
    shift = 0,
  ): Gate {
    const { gates } = this;
    this.work += 4 + counts.counts.length;
    if (counts.counts.length === 0) return NONE;
    if (!gates) return leafOf(counts);
    const gate = { kind, counts, place: gates.length, left, right, numbers, shift };
    this.bytes += GATE_BYTES + 8 * numbers.length + (counts === left?.counts ? 0 : bytesOf(counts));
    gates.push(gate);
    return gate;
  }
}

/** A finished count. Its solutions are the root's members whose exponents it accepts. */
export interface Counted {
  readonly diagram: Diagram;
  readonly root: Gate;
  accepts(exponent: number): boolean;
}

export const totalOf = (
  { root, accepts }: Counted,
  { exponents, counts }: Polynomial = root.counts,
): bigint => counts.reduce((total, count, term) => (accepts(exponents[term]) ? total + count : total), 0n);
