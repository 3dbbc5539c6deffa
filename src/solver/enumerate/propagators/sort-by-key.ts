/** Past this many moves for each index, insertion gives way to a sort that is never quadratic. */
const MOST_MOVES_EACH = 16;

/** Sorts the first indices of `order` by their keys, stably. By insertion, which allocates nothing and is quick if little has moved. */
export function sortByKey(order: Int32Array, keys: Float64Array, length: number): void {
  let moves = 0;
  for (let next = 1; next < length; next++) {
    if (moves > MOST_MOVES_EACH * length) {
      order.subarray(0, length).sort((a, b) => keys[a] - keys[b]);
      return;
    }
    const index = order[next];
    const key = keys[index];
    let place = next;
    for (; place > 0 && keys[order[place - 1]] > key; place--) order[place] = order[place - 1];
    order[place] = index;
    moves += next - place;
  }
}
