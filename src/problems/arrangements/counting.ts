/** Multiplies by halves, so that the factors stay of like size and a long product takes near-linear time. */
function productOf(factorAt: (index: number) => number, first: number, end: number): bigint {
  if (end - first <= 1) return end > first ? BigInt(factorAt(first)) : 1n;
  const middle = (first + end) >>> 1;
  return productOf(factorAt, first, middle) * productOf(factorAt, middle, end);
}

export function multiplyAll(factors: readonly number[]): bigint {
  return productOf((index: number): number => factors[index], 0, factors.length);
}

/** n (n - 1) ... (n - k + 1) */
export function falling(n: number, k: number): bigint {
  return k > n ? 0n : productOf((index: number): number => n - index, 0, k);
}

export function choose(n: number, k: number): bigint {
  if (k > n) return 0n;
  const fewer = Math.min(k, n - k);
  return falling(n, fewer) / falling(fewer, fewer);
}

/** The sequences of length k that can be drawn from so many copies of each kind. */
export function distinctOrders(copies: readonly number[], k: number): bigint {
  const repeated = copies.filter((amount: number): boolean => amount > 1);
  const n = copies.reduce((sum: number, amount: number): number => sum + amount, 0);
  if (k >= n)
    return repeated.reduce(
      (ways: bigint, amount: number): bigint => ways / falling(amount, amount),
      falling(n, k),
    );

  // ways[length] counts the sequences of the kinds taken so far, starting with all those that occur once.
  const singles = copies.filter((amount: number): boolean => amount === 1).length;
  const ways = [1n];
  for (let length = 1; length <= k; length++)
    ways.push(ways[length - 1] * BigInt(Math.max(0, singles - length + 1)));
  for (const amount of repeated) {
    for (let length = k; length > 0; length--) {
      let places = 1n;
      for (let used = 1; used <= Math.min(amount, length); used++) {
        places = (places * BigInt(length - used + 1)) / BigInt(used);
        ways[length] += ways[length - used] * places;
      }
    }
  }
  return ways[k];
}
