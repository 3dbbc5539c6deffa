/** The greatest whole number that divides both, or 0 if both are 0. */
export function commonDivisor(first: number, second: number): number {
  let [a, b] = [Math.abs(first), Math.abs(second)];
  while (b > 0) [a, b] = [b, a % b];
  return a;
}
