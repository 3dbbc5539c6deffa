// A number with a few decimal places is worked with as a whole number of its smallest units.

export const MOST_DECIMALS = 6;

/** Whether a number is whole but for the error of a few operations in floating point, as `19.99 * 100` is. */
export const isNearlyWhole = (number: number): boolean =>
  Math.abs(number - Math.round(number)) <= 8 * Number.EPSILON * Math.abs(number);

/** The least power of ten that makes all the finite ones among these numbers whole. Undefined if they have too many places. */
export function scaleFor(numbers: ArrayLike<number>): number | undefined {
  let scale = 1;
  for (let place = 0; place < numbers.length; place++) {
    while (Number.isFinite(numbers[place]) && !isNearlyWhole(numbers[place] * scale)) {
      if (scale === 10 ** MOST_DECIMALS) return undefined;
      scale *= 10;
    }
  }
  return scale;
}
