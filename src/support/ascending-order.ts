import { isTimeToYield, type Steps } from '../core/steps.js';

function merge(
  keys: Float64Array,
  from: Int32Array,
  to: Int32Array,
  start: number,
  middle: number,
  end: number,
): void {
  for (let place = start, left = start, right = middle; place < end; place++)
    to[place] =
      right === end || (left < middle && keys[from[left]] <= keys[from[right]])
        ? from[left++]
        : from[right++];
}

/** The indices of the keys, from the least key up, with ties in their own order. It is a merge sort, which can pause. */
export function* ascendingOrder(keys: Float64Array): Steps<Int32Array> {
  const { length } = keys;
  let [order, merged] = [new Int32Array(length), new Int32Array(length)];
  for (let index = 0; index < length; index++) order[index] = index;
  for (let width = 1; width < length; width *= 2) {
    for (let start = 0; start < length; start += 2 * width) {
      const end = Math.min(start + 2 * width, length);
      merge(keys, order, merged, start, Math.min(start + width, length), end);
      if (isTimeToYield(end - 1)) yield;
    }
    [order, merged] = [merged, order];
  }
  return order;
}
