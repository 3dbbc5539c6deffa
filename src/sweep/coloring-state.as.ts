// The frontier of a coloring that is being chosen vertex by vertex. All that matters is which vertices share a color.
//
// A key has a byte for each slot: 0 if it is free, and otherwise its vertex's class. Classes are numbered from 1, in the
// order of their first slots, so that equal partitions have equal keys.

@unmanaged
class VertexStep {
  choices: i32;
  slot: i32;
  /** The slots of its neighbors, and those that are free after this step, as bits. */
  neighbors: i32;
  freed: i32;
}

/** Scratch: each class's new number. */
const RENAMED = <i32>memory.data(40, 8);

let slots = 0;
let colors = 0;

export function describeColorings(width: i32, colorCount: i32): void {
  slots = width;
  colors = colorCount;
}

/**
 * Turns a key into that of a child: the vertex joins the class with this number, or with 0 takes a color that the
 * frontier lacks. Returns how many colors that could be.
 */
export function coloringChild(address: i32, key: i32, choice: i32): i32 {
  const step = changetype<VertexStep>(<usize>address);
  let classes = 0;
  for (let slot = 0; slot < slots; slot++) {
    const own = <i32>load<u8>(key + slot);
    if (own === choice && ((step.neighbors >>> slot) & 1) === 1) return 0;
    classes = max(classes, own);
  }
  if (choice > classes || (choice === 0 && classes === colors)) return 0;
  store<u8>(key + step.slot, choice === 0 ? classes + 1 : choice);
  for (let at = 0; at < 40; at += 8) store<u64>(RENAMED + at, 0);
  for (let slot = 0, named = 0; slot < slots; slot++) {
    const own = ((step.freed >>> slot) & 1) === 1 ? 0 : <i32>load<u8>(key + slot);
    if (own !== 0 && load<u8>(RENAMED + own) === 0) store<u8>(RENAMED + own, ++named);
    store<u8>(key + slot, load<u8>(RENAMED + own));
  }
  return choice === 0 ? colors - classes : 1;
}

/** What no step on other slots can change: whether each slot shares its color with the one or two before it. */
export function coloringInvariant(key: i32, kept: i32): i32 {
  let invariant = 0;
  for (let rest = kept, last = 0, earlier = 0; rest !== 0; rest &= rest - 1) {
    const own = <i32>load<u8>(key + ctz(rest));
    invariant = 3 * invariant + (own === last ? 1 : own === earlier ? 2 : 0);
    earlier = last;
    last = own;
  }
  return invariant;
}
