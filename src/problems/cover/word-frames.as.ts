// The last levels of a cover, where most of its nodes are. At most 64 options are live and 64 items uncovered, so each set
// is one word, and a node takes two ANDs and a count of each item's options. Only one subtree at a time is in this form.

export const SOLVED = -1;
export const WORD = 64;

/** By option: its number in the matrix, the options that it rules out, and its primary items. */
const numbers = memory.data(4 * WORD, 8);
const rivals = memory.data(8 * WORD, 8);
const covers = memory.data(8 * WORD, 8);
/** By item: its options. */
const columns = memory.data(8 * WORD, 8);
/** By level below the subtree's root: the live options, the uncovered items, and the options that are children. */
const levels = memory.data(32 * (WORD + 1), 8);
const LIVE = 0;
const UNCOVERED = 8;
const CHILDREN = 16;

export function setWordOption(option: i32, number: i32, rulesOut: u64): void {
  store<i32>(numbers + 4 * option, number);
  store<u64>(rivals + 8 * option, rulesOut);
  store<u64>(covers + 8 * option, 0);
}

/** Items are set after all options, and in the matrix's order, since that breaks ties. */
export function setWordItem(item: i32, options: u64): void {
  store<u64>(columns + 8 * item, options);
  for (let rest = options; rest !== 0; rest &= rest - 1) {
    const at = covers + 8 * <usize>ctz(rest);
    store<u64>(at, load<u64>(at) | ((<u64>1) << item));
  }
}

function firstBits(count: i32): u64 {
  return <u64>-1 >> (WORD - count);
}

/** Starts a subtree whose root has these children. */
export function openWordRoot(options: i32, items: i32, children: u64): void {
  store<u64>(levels, firstBits(options), LIVE);
  store<u64>(levels, firstBits(items), UNCOVERED);
  store<u64>(levels, children, CHILDREN);
}

function childAt(level: i32, child: i32): usize {
  let rest = load<u64>(levels + 32 * level, CHILDREN);
  for (let passed = 0; passed < child; passed++) rest &= rest - 1;
  return <usize>ctz(rest);
}

export function wordOptionOf(level: i32, child: i32): i32 {
  return load<i32>(numbers + 4 * childAt(level, child));
}

/** Branches on the first item with the fewest options, as the wide frames do. */
export function expandWordChild(level: i32, child: i32): i32 {
  const parent = levels + 32 * level;
  const option = inline.always(childAt(level, child));
  const uncovered = load<u64>(parent, UNCOVERED) & ~load<u64>(covers + 8 * option);
  if (uncovered === 0) return SOLVED;
  const live = load<u64>(parent, LIVE) & ~load<u64>(rivals + 8 * option);
  let least = i32.MAX_VALUE;
  for (let rest = uncovered; rest !== 0; rest &= rest - 1) {
    const item = <i32>ctz(rest);
    least = min(least, ((<i32>popcnt(live & load<u64>(columns + 8 * item))) << 6) | item);
  }
  store<u64>(parent + 32, live, LIVE);
  store<u64>(parent + 32, uncovered, UNCOVERED);
  store<u64>(parent + 32, live & load<u64>(columns + 8 * (least & 63)), CHILDREN);
  return least >> 6;
}
