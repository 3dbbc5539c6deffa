// Exact cover on bitsets, in AssemblyScript. bitset-space.ts drives it, a node a call.
//
// Each level of the search has a frame with the options still live, as bits, and each primary item's
// number of them. A table holds a column of bits for each item and each color, so choosing an option is
// a few ANDs, and going back is free. Once few options are live, a frame numbers them afresh in a
// narrower table, which all frames below it share. Once they fit in a word, word-frames.as.ts takes over.
import {
  expandWordChild,
  openWordRoot,
  SOLVED,
  setWordItem,
  setWordOption,
  WORD,
  wordOptionOf,
} from './word-frames.as';

@unmanaged
class Frame {
  /** The length of a column and of `live`, in bytes. */
  width: i32;
  table: i32;
  /** The option that each bit stands for. */
  options: i32;
  live: i32;
  liveCount: i32;
  /** 16 bits an item, then padding, then a spare that takes the updates of secondary items. */
  sizes: i32;
  uncoveredCount: i32;
  /** The bit of each child. */
  children: i32;
  /** Where the next frame's arrays may start. */
  end: i32;
}

const FRAME_BYTES = <i32>offsetof<Frame>();
/** The size of an item that is covered, and of the padding. */
const COVERED = 0xffff;
/** A narrower table repays its making only if it is this many times narrower. */
const LEAST_NARROWING = 3;
/** What it costs to take one entry off its item's size, in words counted. */
const WORDS_PER_ENTRY = 2;

let primaries = 0;
let items = 0;
let options = 0;
let columns = 0;
let entriesPerOption = 0;
/** Without the spare. */
let sizesBytes = 0;
let starts = 0;
let itemAt = 0;
let colorAt = 0;
let frames = 0;
/** The depth from which the current path is in word frames. */
let wordDepth = i32.MAX_VALUE;

function bytesFor(bits: i32): i32 {
  return ((bits + 63) >> 6) << 3;
}

function align(address: i32): i32 {
  return (address + 15) & ~15;
}

function frameAt(depth: i32): Frame {
  return changetype<Frame>(<usize>(frames + depth * FRAME_BYTES));
}

function setBit(bits: i32, index: i32): void {
  const address = bits + (index >> 3);
  store<u8>(address, <i32>load<u8>(address) | (1 << (index & 7)));
}

/** Makes room for a matrix. Returns where its `starts`, `itemAt` and `colorAt` are to go, end to end. */
export function reserve(primaryCount: i32, itemCount: i32, colors: i32, optionCount: i32, entries: i32): i32 {
  primaries = primaryCount;
  items = itemCount;
  options = optionCount;
  columns = items + colors;
  entriesPerOption = entries / max(1, options);
  sizesBytes = (2 * primaries + 31) & ~31;
  starts = align(<i32>__heap_base);
  itemAt = starts + 4 * (options + 1);
  colorAt = itemAt + 4 * entries;
  frames = colorAt + 4 * entries;
  // Tables shrink geometrically, and no option is a child at two levels of one path.
  const width = bytesFor(options);
  const tables = (2 * width + 8) * (columns + 32);
  const levels = (primaries + 1) * (FRAME_BYTES + width + sizesBytes + 64);
  const pages = ((frames + tables + levels + 8 * options) >> 16) + 1 - memory.size();
  if (pages > 0 && memory.grow(pages) < 0) unreachable();
  return starts;
}

/** Returns the root's number of children, or SOLVED. */
export function expandRoot(): i32 {
  const root = frameAt(0);
  wordDepth = i32.MAX_VALUE;
  root.sizes = align(frames + (primaries + 1) * FRAME_BYTES);
  root.live = root.sizes + sizesBytes + 16;
  root.options = root.live + bytesFor(options);
  root.liveCount = options;
  root.uncoveredCount = primaries;
  for (let option = 0; option < options; option++) store<i32>(root.options + 4 * option, option);
  tabulate(root);
  memory.fill(root.sizes, 0xff, sizesBytes);
  for (let item = 0; item < primaries; item++)
    store<u16>(root.sizes + 2 * item, countCommonBits(root.live, root.table + item * root.width, root.width));
  return branch(root, 0);
}

export function optionOf(depth: i32, child: i32): i32 {
  if (depth >= wordDepth) return wordOptionOf(depth - wordDepth, child);
  const frame = frameAt(depth);
  return load<i32>(frame.options + 4 * load<i32>(frame.children + 4 * child));
}

/** Makes the frame for a child of the node at `depth`. Returns its number of children, or SOLVED. */
export function expandChild(depth: i32, child: i32): i32 {
  return depth >= wordDepth
    ? inline.always(expandWordChild(depth - wordDepth, child))
    : expandWideChild(depth, child);
}

function expandWideChild(depth: i32, child: i32): i32 {
  wordDepth = i32.MAX_VALUE;
  const parent = frameAt(depth);
  const frame = frameAt(depth + 1);
  const sizes = align(parent.end);
  frame.width = parent.width;
  frame.table = parent.table;
  frame.options = parent.options;
  frame.uncoveredCount = parent.uncoveredCount;
  frame.sizes = sizes;
  frame.live = sizes + sizesBytes + 16;
  frame.end = frame.live + frame.width;
  for (let at = 0, before = parent.sizes; at < sizesBytes; at += 32) {
    v128.store(sizes + at, v128.load(before + at));
    v128.store(sizes + at, v128.load(before + at, 16), 16);
  }

  const option = optionOf(depth, child);
  take(frame, parent.live, option);
  if (frame.uncoveredCount === 0) return SOLVED;
  frame.liveCount = countCommonBits(frame.live, frame.live, frame.width);
  const entriesLost = (parent.liveCount - frame.liveCount) * entriesPerOption;
  const subtracts = WORDS_PER_ENTRY * entriesLost < frame.uncoveredCount * (1 + (frame.width >> 3));
  if (subtracts) subtractLost(frame, parent.live);
  markCovered(frame, option);
  return subtracts || recount(frame) ? branch(frame, depth + 1) : 0;
}

function take(frame: Frame, liveBefore: i32, option: i32): void {
  const width = frame.width;
  const live = frame.live;
  const end = load<i32>(starts + 4 * option, 4);
  for (let entry = load<i32>(starts + 4 * option), before = liveBefore; entry < end; entry++, before = live) {
    const item = load<i32>(itemAt + 4 * entry);
    const color = load<i32>(colorAt + 4 * entry);
    const rivals = frame.table + item * width;
    if (color === 0) {
      for (let at = 0; at < width; at += 8)
        store<u64>(live + at, load<u64>(before + at) & ~load<u64>(rivals + at));
    } else {
      const allies = frame.table + (items + color - 1) * width;
      for (let at = 0; at < width; at += 8) {
        store<u64>(live + at, load<u64>(before + at) & (~load<u64>(rivals + at) | load<u64>(allies + at)));
      }
    }
    frame.uncoveredCount -= <i32>(item < primaries);
  }
}

function sizeOffset(entry: i32): i32 {
  const item = load<i32>(itemAt + 4 * entry);
  return select(2 * item, sizesBytes, item < primaries);
}

function markCovered(frame: Frame, option: i32): void {
  const end = load<i32>(starts + 4 * option, 4);
  for (let entry = load<i32>(starts + 4 * option); entry < end; entry++)
    store<u16>(frame.sizes + sizeOffset(entry), COVERED);
}

/** The quicker way to the new sizes where few options were lost. */
function subtractLost(frame: Frame, liveBefore: i32): void {
  const sizes = frame.sizes;
  const lastLost = listBits(liveBefore, frame.live, -1, frame.width, frame.end);
  for (let lost = frame.end; lost < lastLost; lost += 4) {
    const option = load<i32>(frame.options + 4 * load<i32>(lost));
    const end = load<i32>(starts + 4 * option, 4);
    for (let entry = load<i32>(starts + 4 * option); entry < end; entry++) {
      const size = sizes + sizeOffset(entry);
      store<u16>(size, load<u16>(size) - 1);
    }
  }
}

/** The quicker way where many were. Gives up, and returns false, at an item with no option. */
function recount(frame: Frame): bool {
  const sizes = frame.sizes;
  const width = frame.width;
  const live = frame.live;
  const table = frame.table;
  for (let first = 0; first < primaries; first += 64) {
    let uncovered: u64 = 0;
    for (let lane = min(64, (sizesBytes >> 1) - first) - 8; lane >= 0; lane -= 8) {
      uncovered =
        (uncovered << 8) | i16x8.bitmask(i16x8.ne(v128.load(sizes + 2 * (first + lane)), i16x8.splat(-1)));
    }
    for (; uncovered !== 0; uncovered &= uncovered - 1) {
      const item = first + <i32>ctz(uncovered);
      const size = countCommonBits(live, table + item * width, width);
      if (size === 0) return false;
      store<u16>(sizes + 2 * item, size);
    }
  }
  return true;
}

function countCommonBits(bits: i32, mask: i32, width: i32): i32 {
  let count: u64 = 0;
  for (let at = 0; at < width; at += 8) count += popcnt(load<u64>(bits + at) & load<u64>(mask + at));
  return <i32>count;
}

/** Lists the bits that are in `bits` and, after an XOR with `flip`, in `mask`. Writes a little past the list's end. */
function listBits(bits: i32, mask: i32, flip: u64, width: i32, list: i32): i32 {
  let end = list;
  for (let at = 0; at < width; at += 8) {
    let word = load<u64>(bits + at) & (load<u64>(mask + at) ^ flip);
    let slot = end;
    end += 4 * <i32>popcnt(word);
    // Four at a time, set or not: a branch for each bit could not be predicted.
    do {
      store<i32>(slot, 8 * at + <i32>ctz(word));
      word &= word - 1;
      store<i32>(slot, 8 * at + <i32>ctz(word), 4);
      word &= word - 1;
      store<i32>(slot, 8 * at + <i32>ctz(word), 8);
      word &= word - 1;
      store<i32>(slot, 8 * at + <i32>ctz(word), 12);
      word &= word - 1;
      slot += 16;
    } while (word !== 0);
  }
  return end;
}

/** Builds a table for the options listed at `frame.options`, and makes them all live. */
function tabulate(frame: Frame): void {
  const count = frame.liveCount;
  const width = bytesFor(count);
  const table = align(frame.options + 4 * count);
  memory.fill(table, 0, columns * width);
  memory.fill(frame.live, 0, width);
  for (let bit = 0; bit < count; bit++) {
    const option = load<i32>(frame.options + 4 * bit);
    const end = load<i32>(starts + 4 * option, 4);
    for (let entry = load<i32>(starts + 4 * option); entry < end; entry++) {
      setBit(table + load<i32>(itemAt + 4 * entry) * width, bit);
      const color = load<i32>(colorAt + 4 * entry);
      if (color !== 0) setBit(table + (items + color - 1) * width, bit);
    }
    setBit(frame.live, bit);
  }
  frame.width = width;
  frame.table = table;
  frame.end = table + columns * width;
}

function narrow(frame: Frame): void {
  const survivors = frame.end;
  listBits(frame.live, frame.live, 0, frame.width, survivors);
  for (let slot = survivors; slot < survivors + 4 * frame.liveCount; slot += 4) {
    store<i32>(slot, load<i32>(frame.options + 4 * load<i32>(slot)));
  }
  frame.options = survivors;
  tabulate(frame);
}

function moveToWords(frame: Frame, branchingItem: i32): void {
  narrow(frame);
  const table = frame.table;
  for (let bit = 0; bit < frame.liveCount; bit++) {
    const option = load<i32>(frame.options + 4 * bit);
    const end = load<i32>(starts + 4 * option, 4);
    let rulesOut: u64 = 0;
    for (let entry = load<i32>(starts + 4 * option); entry < end; entry++) {
      const color = load<i32>(colorAt + 4 * entry);
      const allies = color === 0 ? 0 : load<u64>(table + 8 * (items + color - 1));
      rulesOut |= load<u64>(table + 8 * load<i32>(itemAt + 4 * entry)) & ~allies;
    }
    setWordOption(bit, option, rulesOut);
  }
  for (let item = 0, set = 0; set < frame.uncoveredCount; item++) {
    const column = load<u64>(table + 8 * item);
    if (column !== 0) setWordItem(set++, column);
  }
  openWordRoot(frame.liveCount, frame.uncoveredCount, load<u64>(table + 8 * branchingItem));
}

/** Lists the live options of the first item with the fewest. */
function branch(frame: Frame, depth: i32): i32 {
  const sizes = frame.sizes;
  let least = i16x8.splat(-1);
  for (let at = sizes, end = sizes + sizesBytes; at < end; at += 32)
    least = i16x8.min_u(least, i16x8.min_u(v128.load(at), v128.load(at, 16)));
  least = i16x8.min_u(least, i64x2.shuffle(least, least, 1, 0));
  least = i16x8.min_u(least, i32x4.shuffle(least, least, 1, 0, 3, 2));
  least = i16x8.min_u(least, i16x8.shuffle(least, least, 1, 0, 3, 2, 5, 4, 7, 6));
  const size = <i32>i16x8.extract_lane_u(least, 0);
  if (size === 0) return 0;
  if (size === COVERED) return SOLVED;

  let item = -16;
  let matches = 0;
  while (matches === 0) {
    item += 16;
    const at = sizes + 2 * item;
    matches = i8x16.bitmask(
      i8x16.narrow_i16x8_s(i16x8.eq(least, v128.load(at)), i16x8.eq(least, v128.load(at, 16))),
    );
  }
  item += ctz(matches);
  if (size > 1 && frame.liveCount <= WORD && frame.uncoveredCount <= WORD) {
    moveToWords(frame, item);
    wordDepth = depth;
    return size;
  }
  if (size > 1 && LEAST_NARROWING * bytesFor(frame.liveCount) <= frame.width) narrow(frame);
  frame.children = frame.end;
  frame.end += 4 * size;
  listBits(frame.live, frame.table + item * frame.width, 0, frame.width, frame.children);
  return size;
}
