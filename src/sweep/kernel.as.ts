// The inner loops of a sweep, in AssemblyScript. workspace.ts drives them, and lays out the memory.
//
// A record is a state's key, and then the number of ways to reach it, with the lowest byte first. A key has
// 16, 32 or 48 bytes, and a count a multiple of 8. A step is a few words for the state's own code to read, and the first is its
// number of choices.
import { coloringChild, coloringInvariant, describeColorings } from './coloring-state.as';
import { cycleChild, cycleInvariant, describeCycles } from './cycle-state.as';

/** 2^64 divided by the golden ratio. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

/** Children are made a batch at a time, and then looked up. To read a key just after writing its bytes would stall the processor. */
const BATCH = 256;
/** A child's key, then its parent's address, the ways from there, and the places of its link and in the table. */
const CHILD_BYTES = 64;
const CHILDREN = <i32>memory.data((BATCH + 40) * CHILD_BYTES, 16);

let isColoring = false;
let keyBytes = 0;
// The records being made, which lie from `start` up to `end`, and the hash table of their addresses.
let start = 0;
let end = 0;
let recordBytes = 0;
let table = 0;
let tableBits = 0;

export function heapBase(): i32 {
  return <i32>__heap_base;
}

export function sweepCycles(bytes: i32, slots: i32, isDirected: i32, minLength: i32, maxLength: i32): void {
  keyBytes = bytes;
  describeCycles(bytes, slots, isDirected, minLength, maxLength);
}

export function sweepColorings(bytes: i32, slots: i32, colors: i32): void {
  isColoring = true;
  keyBytes = bytes;
  describeColorings(slots, colors);
}

/** Turns a key into that of a child. Returns in how many ways the choice leads there, which may be 0. */
export function child(step: i32, key: i32, choice: i32): i32 {
  return isColoring ? coloringChild(step, key, choice) : cycleChild(step, key, key, choice);
}

function mixed(hash: u64, at: i32): u64 {
  return (rotl<u64>((hash ^ load<u64>(at)) * GOLDEN, 29) ^ load<u64>(at, 8)) * GOLDEN;
}

function hashOf(key: i32, bytes: i32, salt: u64): u64 {
  let hash = inline.always(mixed(salt, key));
  if (bytes > 16) hash = inline.always(mixed(hash, key + 16));
  if (bytes > 32) hash = inline.always(mixed(hash, key + 32));
  return (hash ^ (hash >> 32)) * GOLDEN;
}

function copyKey(to: i32, from: i32, bytes: i32): void {
  v128.store(to, v128.load(from));
  if (bytes > 16) v128.store(to, v128.load(from, 16), 16);
  if (bytes > 32) v128.store(to, v128.load(from, 32), 32);
}

function differ(key: i32, other: i32, bytes: i32): bool {
  let difference = v128.xor(v128.load(key), v128.load(other));
  if (bytes > 16) difference = v128.or(difference, v128.xor(v128.load(key, 16), v128.load(other, 16)));
  if (bytes > 32) difference = v128.or(difference, v128.xor(v128.load(key, 32), v128.load(other, 32)));
  return v128.any_true(difference);
}

function copy(to: i32, from: i32, bytes: i32): void {
  for (let at = 0; at < bytes; at += 8) store<u64>(to + at, load<u64>(from + at));
}

/** Starts a new list of records. The table must have more entries than the list will have records. With 0 bits, equal keys are not merged. */
export function open(records: i32, bytes: i32, tableAddress: i32, bits: i32): void {
  start = end = records;
  recordBytes = bytes;
  table = tableAddress;
  tableBits = bits;
  memory.fill(table, 0, 4 << bits);
}

/** The size of the open list, in bytes. */
export function made(): i32 {
  return end - start;
}

/** Adds a multiple of one count to another. */
function addTimes(target: i32, source: i32, bytes: i32, sourceBytes: i32, times: i32): void {
  let carry: u64 = 0;
  for (let at = 0; at < bytes; at += 4) {
    carry += <u64>load<u32>(target + at) + (at < sourceBytes ? <u64>load<u32>(source + at) * <u64>times : 0);
    store<u32>(target + at, <u32>carry);
    carry >>= 32;
  }
}

/** Makes a record of each child, whether or not there is one with its key. Each must have one way from its parent. */
function append(children: i32, sourceBytes: i32): void {
  const key = keyBytes;
  const bytes = recordBytes;
  let next = end;
  for (let child = CHILDREN; child < children; child += CHILD_BYTES, next += bytes) {
    const source = load<i32>(child, 48);
    inline.always(copyKey(next, child, key));
    for (let at = key; at < bytes; at += 8)
      store<u64>(next + at, at < sourceBytes ? load<u64>(source + at) : 0);
  }
  end = next;
}

/** Adds each child's ways to the record with its key, which it makes if there is none. */
function merge(children: i32, sourceBytes: i32): void {
  const key = keyBytes;
  const bytes = recordBytes;
  const shift = 64 - tableBits;
  const slots = table;
  const mask = (4 << tableBits) - 4;
  let next = end;
  for (let child = CHILDREN; child < children; child += CHILD_BYTES) {
    store<i32>(child, 4 * <i32>(inline.always(hashOf(child, key, 0)) >> shift), 60);
  }
  for (let child = CHILDREN; child < children; child += CHILD_BYTES) {
    inline.always(copyKey(next, child, key));
    let place = load<i32>(child, 60);
    let record = load<i32>(slots + place);
    // An empty place stands for the new record, so that only a collision takes a branch.
    while (inline.always(differ(child, select(record, child, record), key))) {
      place = (place + 4) & mask;
      record = load<i32>(slots + place);
    }
    const isKnown = <i64>-(<i32>(record !== 0));
    record = select(record, next, record);
    next += bytes & ~(<i32>isKnown);
    store<i32>(slots + place, record);

    const source = load<i32>(child, 48);
    const times = load<i32>(child, 52);
    let carry: u64 = 0;
    for (let at = key; at < bytes; at += 8) {
      const ways = at < sourceBytes ? load<u64>(source + at) : 0;
      const partial = (load<u64>(record + at) & isKnown) + ways;
      store<u64>(record + at, partial + carry);
      carry = <u64>(partial < ways) | <u64>(partial + carry < carry);
    }
    if (times > 1) addTimes(record + key, source + key, bytes - key, sourceBytes - key, times - 1);
    const link = load<i32>(child, 56);
    if (link !== 0) store<i64>(link, ((record - start) / bytes) | ((<i64>times) << 32));
  }
  end = next;
}

/**
 * Adds the children of some records to the open list. Unless `links` is 0, it writes there, for each record and choice,
 * the child's place in the list and the number of ways to it, which is 0 for no child.
 */
export function expand(step: i32, sources: i32, count: i32, sourceBytes: i32, links: i32): void {
  const choices = load<i32>(step);
  const key = keyBytes;
  const linkBytes = links === 0 ? 0 : 8;
  const last = sources + count * sourceBytes;
  const batchBytes = (BATCH / choices + 1) * sourceBytes;
  memory.fill(links, 0, linkBytes * choices * count);
  for (let first = sources; first < last; first += batchBytes) {
    let next = CHILDREN;
    for (let choice = 0; choice < choices; choice++) {
      let link = links + linkBytes * (((first - sources) / sourceBytes) * choices + choice);
      for (let source = first; source < min(last, first + batchBytes); source += sourceBytes) {
        inline.always(copyKey(next, source, key));
        const times = isColoring
          ? coloringChild(step, next, choice)
          : inline.always(cycleChild(step, source, next, choice));
        store<i32>(next, source, 48);
        store<i32>(next, times, 52);
        store<i32>(next, link, 56);
        next += select(CHILD_BYTES, 0, times);
        link += linkBytes * choices;
      }
    }
    if (tableBits === 0) append(next, sourceBytes);
    else merge(next, sourceBytes);
  }
}

/** Keeps the records whose keys hash to this side, 0 or 1. Returns how many there are. */
export function keepSide(records: i32, count: i32, bytes: i32, salt: i32, side: i32): i32 {
  let kept = 0;
  for (let record = records; record < records + count * bytes; record += bytes)
    if (<i32>(hashOf(record, keyBytes, <u64>(salt + 1) * GOLDEN) >> 63) === side)
      copy(records + bytes * kept++, record, bytes);
  return kept;
}

/**
 * Copies records in the order of their groups, which depend only on what steps outside the `kept` slots leave alone. It
 * writes the end of each of the 2^bits groups, in bytes, at `ends`, and uses two bytes a record after those. Returns the
 * bits of the greatest count.
 */
export function group(records: i32, count: i32, bytes: i32, kept: i32, bits: i32, to: i32, ends: i32): i32 {
  const groups = ends + (4 << bits);
  let mostBits = 0;
  memory.fill(ends, 0, 4 << bits);
  for (let place = 0, record = records; place < count; place++, record += bytes) {
    const invariant = isColoring ? coloringInvariant(record, kept) : cycleInvariant(record, kept);
    const own = <i32>(((<u64>invariant * GOLDEN) >> 1) >> (63 - bits));
    store<u16>(groups + 2 * place, own);
    store<i32>(ends + 4 * own, load<i32>(ends + 4 * own) + bytes);
    let top = bytes - 8;
    while (top > keyBytes && load<u64>(record + top) === 0) top -= 8;
    mostBits = max(mostBits, 8 * (top - keyBytes) + 64 - <i32>clz(load<u64>(record + top)));
  }
  for (let at = ends, total = 0; at < groups; at += 4) {
    const size = load<i32>(at);
    store<i32>(at, total);
    total += size;
  }
  for (let place = 0; place < count; place++) {
    const at = ends + 4 * load<u16>(groups + 2 * place);
    copy(to + load<i32>(at), records + place * bytes, bytes);
    store<i32>(at, load<i32>(at) + bytes);
  }
  return mostBits;
}
