import type { Steps } from '../../core/steps.js';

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

/** The different sequences of k of the items. Items are the same as they are to a Set. */
export function* distinctOrders(items: readonly unknown[], k: number): Steps<bigint> {
  const copies = new Map<unknown, number>();
  for (const item of items) copies.set(item, (copies.get(item) ?? 0) + 1);
  const repeated = [...copies.values()].filter((amount) => amount > 1);
  if (k >= items.length) {
    const twinOrders = repeated.flatMap((amount) => Array.from({ length: amount }, (_, index) => index + 1));
    return (yield* falling(items.length, k)) / (yield* multiplyAll(twinOrders));
  }

  // ways[length] counts the sequences of the kinds taken so far, starting with all those that occur once.
  const singles = copies.size - repeated.length;
  const ways = [1n];
  for (let length = 1; length <= k; length++) {
    ways.push(ways[length - 1] * BigInt(Math.max(0, singles - length + 1)));
    yield;
  }
  for (const amount of repeated) {
    for (let length = k; length > 0; length--) {
      let places = 1n;
      for (let used = 1; used <= Math.min(amount, length); used++) {
        places = (places * BigInt(length - used + 1)) / BigInt(used);
        ways[length] += ways[length - used] * places;
      }
      yield;
    }
  }
  return ways[k];
}
