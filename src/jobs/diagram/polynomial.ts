// Counts of solutions by the value of a sum: each exponent is a value, and its coefficient a count.
import type { Steps } from '../../core/steps.js';

/** Exponents ascend, and no count is 0. */
export interface Polynomial {
  readonly exponents: readonly number[];
  readonly counts: readonly bigint[];
}

export const TERMS_BETWEEN_PAUSES = 20_000;
const CONSTANT = [0];

export const ZERO: Polynomial = { exponents: [], counts: [] };

export const constant = (count: bigint): Polynomial => ({ exponents: CONSTANT, counts: [count] });

export function add(first: Polynomial, second: Polynomial): Polynomial {
  const [ours, theirs] = [first.exponents, second.exponents];
  if (ours === theirs)
    return { exponents: ours, counts: first.counts.map((count, term) => count + second.counts[term]) };
  if (ours.length === 0 || theirs.length === 0) return ours.length === 0 ? second : first;
  const exponents: number[] = [];
  const counts: bigint[] = [];
  for (let own = 0, other = 0; own < ours.length || other < theirs.length; ) {
    const lead = own === ours.length ? 1 : other === theirs.length ? -1 : ours[own] - theirs[other];
    exponents.push(lead <= 0 ? ours[own] : theirs[other]);
    if (lead === 0) counts.push(first.counts[own++] + second.counts[other++]);
    else counts.push(lead < 0 ? first.counts[own++] : second.counts[other++]);
  }
  return { exponents, counts };
}

/** Multiplies by one term, and drops the exponents above `most`. */
export function timesTerm(given: Polynomial, shift: number, factor: bigint, most: number): Polynomial {
  let { exponents, counts } = given;
  if (shift !== 0) {
    exponents = exponents.map((exponent) => exponent + shift);
    const length = exponents.findLastIndex((exponent) => exponent <= most) + 1;
    if (length < counts.length) [exponents, counts] = [exponents.slice(0, length), counts.slice(0, length)];
  } else if (factor === 1n) return given;
  return { exponents, counts: factor === 1n ? counts : counts.map((count) => count * factor) };
}

export function* multiply(first: Polynomial, second: Polynomial, most: number): Steps<Polynomial> {
  const [short, long] = first.counts.length < second.counts.length ? [first, second] : [second, first];
  let product = ZERO;
  for (let term = 0, terms = 0; term < short.counts.length; term++) {
    product = add(product, timesTerm(long, short.exponents[term], short.counts[term], most));
    terms += product.counts.length;
    if (terms < TERMS_BETWEEN_PAUSES) continue;
    terms = 0;
    yield;
  }
  return product;
}

/** The place of the term with this exponent, or -1. */
export function termOf({ exponents }: Polynomial, exponent: number): number {
  let [low, high] = [0, exponents.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (exponents[middle] < exponent) low = middle + 1;
    else high = middle;
  }
  return exponents[low] === exponent ? low : -1;
}

export const countAt = (polynomial: Polynomial, exponent: number): bigint =>
  polynomial.counts[termOf(polynomial, exponent)] ?? 0n;

/** An upper estimate of its memory. */
export function bytesOf({ counts }: Polynomial): number {
  const middle = counts[counts.length >> 1] ?? 0n;
  return 100 + counts.length * (48 + (middle < 2n ** 64n ? 0 : middle.toString(32).length));
}
