/** The place of the first of some ascending values that is at least this one, or their number if none is. */
export function placeOf(values: ArrayLike<number>, least: number, length: number = values.length): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
