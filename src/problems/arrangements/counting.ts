import type { Steps } from '../../core/steps.js';
import { kindsOf, Multisets } from './multisets.js';

/** A product of this many factors is too quick to be worth interrupting. */
const FEW_FACTORS = 64;

/** Multiplies by halves, so that the factors stay of like size and a long product takes near-linear time. */
function* productOf(factorAt: (index: number) => number, first: number, end: number): Steps<bigint> {
  if (end - first <= FEW_FACTORS) {
    let product = 1n;
    for (let index = first; index < end; index++) product *= BigInt(factorAt(index));
    return product;
  }
  const middle = (first + end) >>> 1;
  const [left, right] = [yield* productOf(factorAt, first, middle), yield* productOf(factorAt, middle, end)];
  yield;
  return left * right;
}

export function multiplyAll(factors: readonly number[]): Steps<bigint> {
  return productOf((index) => factors[index], 0, factors.length);
}

/** n (n - 1) ... (n - k + 1) */
export function* falling(n: number, k: number): Steps<bigint> {
  return k > n ? 0n : yield* productOf((index) => n - index, 0, k);
}

export function* choose(n: number, k: number): Steps<bigint> {
  if (k > n) return 0n;
  const fewer = Math.min(k, n - k);
  return (yield* falling(n, fewer)) / (yield* falling(fewer, fewer));
}

/** The different sequences of k of the items. */
export function* distinctOrders(items: readonly unknown[], k: number): Steps<bigint> {
  if (k < items.length) return yield* new Multisets(items, k, true).count();
  const twinOrders = kindsOf(items).flatMap((positions) => positions.map((_, copy) => copy + 1));
  return (yield* falling(items.length, k)) / (yield* multiplyAll(twinOrders));
}

/** The different selections of k of the items, or with no k, of any size. */
export function* distinctSelections(items: readonly unknown[], k: number | undefined): Steps<bigint> {
  if (k === undefined) return yield* multiplyAll(kindsOf(items).map((positions) => positions.length + 1));
  return k > items.length ? 0n : yield* new Multisets(items, Math.min(k, items.length - k), false).count();
}
