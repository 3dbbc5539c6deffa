/** Sorts the first indices of `order` by their keys. By insertion, which allocates nothing and is quick if little has moved. */
export function sortByKey(order: Int32Array, keys: Float64Array, length: number): void {
  for (let next = 1; next < length; next++) {
    const index = order[next];
    const key = keys[index];
    let place = next;
    for (; place > 0 && keys[order[place - 1]] > key; place--) order[place] = order[place - 1];
    order[place] = index;
  }
}
