/** Fills `order` with the numbers below `length`, by ascending key. By insertion, since `sort` allocates. */
export function sortByKey(order: Int32Array, keys: Float64Array, length: number): void {
  for (let next = 0; next < length; next++) {
    let place = next;
    for (; place > 0 && keys[order[place - 1]] > keys[next]; place--) order[place] = order[place - 1];
    order[place] = next;
  }
}
