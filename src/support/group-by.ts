/** Sorts items by group, keeping their order otherwise. Returns each group's start and the items in their new order. */
export function groupBy(groupOf: ArrayLike<number>, size: number): [starts: Int32Array, order: Int32Array] {
  const starts = new Int32Array(size + 1);
  for (let item = 0; item < groupOf.length; item++) starts[groupOf[item] + 1]++;
  for (let group = 0; group < size; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const order = new Int32Array(groupOf.length);
  for (let item = 0; item < groupOf.length; item++) order[next[groupOf[item]]++] = item;
  return [starts, order];
}
