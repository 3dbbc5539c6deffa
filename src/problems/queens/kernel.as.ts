// The queens counter's inner loops, in AssemblyScript. color-split.ts says what they are asked.
//
// A row offers one color only every second square, so its free squares fit a 16-bit lane, and a
// vector holds eight nodes of the search. A node is a key (the columns taken) and the free squares
// of each row still to fill. Each level of the search has a buffer of open nodes, one array a field.
// A pass gives every node of a batch its next queen, with no branch that depends on the data.

const MAX_ROWS = 28;
const MAX_COLUMN_SETS = 1 << 14;
const BATCH = 512;

// A pass adds at most BATCH nodes to a buffer that holds fewer than BATCH (see `drain`), and a
// store reaches at most 8 lanes further. The rest keeps the arrays off each other's cache sets.
const ARRAY_BYTES = 2 * (2 * BATCH + 96);
const LEVEL_BYTES = (MAX_ROWS + 1) * ARRAY_BYTES;
const KEY = 0;
const UNTRIED = ARRAY_BYTES;
const LATER_ROWS = 2 * ARRAY_BYTES;

const buffers = memory.data((MAX_ROWS + 1) * LEVEL_BYTES, 64);
const sizes = memory.data(4 * (MAX_ROWS + 1));
/** For each level and later row: a multiplier and a shift that turn a queen into its attacks there. */
const attacks = memory.data(32 * MAX_ROWS * MAX_ROWS, 64);
/** The later rows of the children that a pass is making. */
const scratch = memory.data(16 * MAX_ROWS, 64);
/** For each set of lanes to drop, the swizzle that packs the others to the front. */
const packers = memory.data(16 * 256, 64);
/** For each color and row, its open squares. */
const board = memory.data(2 * 2 * MAX_ROWS);
/** The row that each level fills. */
const rowOrder = memory.data(MAX_ROWS);

// Placements are tallied by key, in one table a color. Once the even columns are settled, the key
// drops them for a slot number, which leaves its low bits to the odd columns. Slot 0 is never read.
const TABLE_BYTES = 4 << 16;
const tables = memory.data(2 * TABLE_BYTES, 64);
/** For each set of even light columns, its slot's first key, or 0. */
const slotKeys = memory.data(2 * MAX_COLUMN_SETS);
/** The even and odd column sets to join, 4 bytes each: the set, its share and its weight. */
const evenSets = memory.data(4 * MAX_COLUMN_SETS);
const oddSets = memory.data(4 * MAX_COLUMN_SETS);

let n = 0;
let evenSetCount = 0;
let oddSetCount = 0;
let nodes: u64 = 0;

// The search in progress.
let color = 0;
let levels = 0;
/** The level at which all the rows that use even columns are filled. */
let settledLevel = 0;

export function setUp(size: i32): void {
  n = size;
  for (let dropped = 0; dropped < 256; dropped++) {
    let kept = 0;
    for (let lane = 0; lane < 8; lane++) {
      if (!((dropped >> lane) & 1)) store<u16>(packers + 16 * dropped + 2 * kept++, 0x0202 * lane + 0x0100);
    }
  }
}

export function setRow(squareColor: i32, row: i32, open: i32): void {
  store<u16>(board + 2 * (squareColor * MAX_ROWS + row), open);
}

export function clearOddSets(): void {
  oddSetCount = 0;
}

export function addOddSet(columns: i32, share: i32): void {
  store<u32>(oddSets + 4 * oddSetCount++, columns | (share << 16));
}

export function addEvenSet(columns: i32, share: i32, weight: i32): void {
  store<u32>(evenSets + 4 * evenSetCount++, columns | (share << 16) | (weight << 24));
  store<u16>(slotKeys + 2 * columns, evenSetCount << (n >> 1));
}

/** The queens placed since the last call. */
export function takeNodes(): f64 {
  const taken = nodes;
  nodes = 0;
  return f64(taken);
}

/**
 * Sums weight * min(shares) * light placements * dark placements over the even sets and odd sets
 * that were added, with the light queens on `lightRows`. Forgets the even sets.
 */
export function join(lightRows: i32): u64 {
  const allEven = (1 << ((n + 1) >> 1)) - 1;
  let lightColumns = 0;
  let darkColumns = 0;
  for (let slot = 0; slot < evenSetCount; slot++) {
    const columns = i32(load<u16>(evenSets + 4 * slot));
    lightColumns |= columns;
    darkColumns |= columns ^ allEven;
  }

  const nodesBefore = nodes;
  search(0, lightRows, lightColumns);
  search(1, ~lightRows, darkColumns);
  // Every tally is of a node. So none has wrapped, and with weight * share <= 8 the sum is below 2^63.
  assert(nodes - nodesBefore < 1 << 30);

  let total: u64 = 0;
  for (let slot = 0; slot < evenSetCount; slot++) total += joinSlot(slot);
  evenSetCount = 0;
  return total;
}

/** Joins one slot's tallies, and leaves it clear for the next use. */
function joinSlot(slot: i32): u64 {
  const evenSet = load<u32>(evenSets + 4 * slot);
  const evenShare = (evenSet >> 16) & 0xff;
  const allOdd: u32 = (1 << (n >> 1)) - 1;
  const tallies = tables + 4 * ((slot + 1) << (n >> 1));
  let total: u64 = 0;
  for (let i = 0; i < oddSetCount; i++) {
    const oddSet = load<u32>(oddSets + 4 * i);
    const light = tallies + 4 * (oddSet & 0xffff);
    const dark = tallies + 4 * (~oddSet & allOdd) + TABLE_BYTES;
    total += u64(load<u32>(light) * min(evenShare, oddSet >> 16)) * u64(load<u32>(dark));
    store<u32>(light, 0);
    store<u32>(dark, 0);
  }
  store<u16>(slotKeys + 2 * (evenSet & 0xffff), 0);
  return total * u64(evenSet >> 24);
}

/** Tallies the ways to put a queen of one color on each of `rows`, using only `evenColumns` of the even ones. */
function search(squareColor: i32, rows: i32, evenColumns: i32): void {
  color = squareColor;
  levels = 0;
  orderRows(rows, 0);
  settledLevel = levels;
  orderRows(rows, 1);

  store<u16>(buffers, 0, KEY);
  for (let level = 0; level < levels; level++) {
    const open = i32(load<u16>(board + 2 * (color * MAX_ROWS + rowAt(level))));
    store<u16>(buffers + level * ARRAY_BYTES, level < settledLevel ? open & evenColumns : open, UNTRIED);
    for (let later = level + 1; later < levels; later++) prepareAttack(level, later);
  }
  setSize(0, 1);
  if (settledLevel === 0) settle(0);
  for (let level = 0; level <= levels; level++) drain(level, 0);
}

/** Appends the rows whose squares lie in columns of one parity, from the center outward. */
function orderRows(rows: i32, parity: i32): void {
  for (let step = 0; step < n; step++) {
    const row = (n >> 1) + (step & 1 ? -((step + 1) >> 1) : step >> 1);
    if ((rows >> row) & 1 && ((row + color) & 1) === parity) store<u8>(rowOrder + levels++, row);
  }
}

/** Bit j of a row is column 2j + parity. A queen attacks the columns `distance` away, and its own. */
function prepareAttack(level: i32, later: i32): void {
  const distance = abs(rowAt(level) - rowAt(later));
  const parityDrop = i32(level >= settledLevel) - i32(later >= settledLevel);
  const attack = attacks + 32 * (level * MAX_ROWS + later - level - 1);
  const multiplier: i32 = (1 << ((distance + parityDrop) >> 1)) | i32(parityDrop === 0);
  v128.store(attack, i16x8.splat(i16(multiplier)));
  store<i32>(attack, (distance - parityDrop) >> 1, 16);
}

/** Works a level down to `keep` nodes. Only the last calls of a search see less than a full batch. */
function drain(level: i32, keep: i32): void {
  if (level === levels) {
    tally();
    return;
  }
  while (sizeOf(level) > keep) {
    const sizeBefore = sizeOf(level + 1);
    const laterRows = levels - level - 1;
    // Nearly all nodes are in the last levels, whose loops unroll when their length is a constant.
    if (laterRows === 0) inline.always(pass(level, 0));
    else if (laterRows === 1) inline.always(pass(level, 1));
    else if (laterRows === 2) inline.always(pass(level, 2));
    else if (laterRows === 3) inline.always(pass(level, 3));
    else pass(level, laterRows);
    nodes += sizeOf(level + 1) - sizeBefore;
    if (level + 1 === settledLevel) settle(sizeBefore);
    if (sizeOf(level + 1) >= BATCH) drain(level + 1, BATCH - 1);
  }
}

/**
 * Takes the top batch of a level and puts a queen on each node's lowest untried square. Parents with
 * squares left are packed back in place. Children with a free square in every later row go one level down.
 */
function pass(level: i32, laterRows: i32): void {
  const buffer = buffers + level * LEVEL_BYTES;
  const attack = attacks + 32 * level * MAX_ROWS;
  const end = buffer + 2 * sizeOf(level);
  const none = i16x8.splat(0);
  let parents = buffer + 2 * max(0, sizeOf(level) - BATCH);
  let children = buffer + LEVEL_BYTES + 2 * sizeOf(level + 1);
  // Lanes past the end have nothing to try, so they leave neither parent nor child.
  v128.store(end, none, UNTRIED);

  for (let node = parents; node < end; node += 16) {
    const key = v128.load(node, KEY);
    const untried = v128.load(node, UNTRIED);
    const queen = v128.and(untried, i16x8.neg(untried));
    const rest = v128.xor(untried, queen);

    const row0 = laterRows > 0 ? v128.load(node, LATER_ROWS) : queen;
    const row1 = laterRows > 1 ? v128.load(node, LATER_ROWS + ARRAY_BYTES) : queen;
    const row2 = laterRows > 2 ? v128.load(node, LATER_ROWS + 2 * ARRAY_BYTES) : queen;
    const free0 = laterRows > 0 ? strike(row0, queen, attack) : queen;
    const free1 = laterRows > 1 ? strike(row1, queen, attack + 32) : queen;
    const free2 = laterRows > 2 ? strike(row2, queen, attack + 64) : queen;
    let least = queen;
    if (laterRows > 0) least = i16x8.min_u(least, free0);
    if (laterRows > 1) least = i16x8.min_u(least, free1);
    if (laterRows > 2) least = i16x8.min_u(least, free2);
    for (let row = 3; laterRows > 3 && row < laterRows; row++) {
      const free = strike(v128.load(node + row * ARRAY_BYTES, LATER_ROWS), queen, attack + 32 * row);
      v128.store(scratch + 16 * row, free);
      least = i16x8.min_u(least, free);
    }

    const dropped = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(rest, none), i16x8.eq(least, none)));
    const packParents = v128.load(16 * (dropped & 0xff), packers);
    const packChildren = v128.load(16 * (dropped >>> 8), packers);
    v128.store(parents, i8x16.swizzle(key, packParents), KEY);
    v128.store(parents, i8x16.swizzle(rest, packParents), UNTRIED);
    v128.store(children, i8x16.swizzle(v128.or(key, queen), packChildren), KEY);
    if (laterRows > 0) moveRow(0, parents, row0, packParents, children, free0, packChildren);
    if (laterRows > 1) moveRow(1, parents, row1, packParents, children, free1, packChildren);
    if (laterRows > 2) moveRow(2, parents, row2, packParents, children, free2, packChildren);
    for (let row = 3; laterRows > 3 && row < laterRows; row++) {
      const before = v128.load(node + row * ARRAY_BYTES, LATER_ROWS);
      moveRow(row, parents, before, packParents, children, v128.load(scratch + 16 * row), packChildren);
    }
    parents += 16 - 2 * popcnt(dropped & 0xff);
    children += 16 - 2 * popcnt(dropped >>> 8);
  }
  setSize(level, i32(parents - buffer) >> 1);
  setSize(level + 1, i32(children - buffer - LEVEL_BYTES) >> 1);
}

function moveRow(
  row: i32,
  parents: usize,
  before: v128,
  packParents: v128,
  children: usize,
  after: v128,
  packChildren: v128,
): void {
  v128.store(parents + row * ARRAY_BYTES, i8x16.swizzle(before, packParents), LATER_ROWS);
  v128.store(children + row * ARRAY_BYTES, i8x16.swizzle(after, packChildren), UNTRIED);
}

function strike(free: v128, queen: v128, attack: usize): v128 {
  const attacked = v128.or(i16x8.mul(queen, v128.load(attack)), i16x8.shr_u(queen, load<i32>(attack, 16)));
  return v128.andnot(free, attacked);
}

/** Swaps the new nodes' even columns for their slot. A node with no slot is given nothing to try. */
function settle(firstNew: i32): void {
  const buffer = buffers + settledLevel * LEVEL_BYTES;
  const end = buffer + 2 * sizeOf(settledLevel);
  const toLightColumns = color ? (1 << ((n + 1) >> 1)) - 1 : 0;
  for (let node = buffer + 2 * firstNew; node < end; node += 2) {
    const key = i32(load<u16>(2 * (i32(load<u16>(node, KEY)) ^ toLightColumns), slotKeys));
    store<u16>(node, key, KEY);
    store<u16>(node, i32(load<u16>(node, UNTRIED)) & -i32(key !== 0), UNTRIED);
  }
}

function tally(): void {
  const buffer = buffers + levels * LEVEL_BYTES;
  const end = buffer + 2 * sizeOf(levels);
  const table = tables + color * TABLE_BYTES;
  for (let node = buffer; node < end; node += 2) {
    const entry = table + 4 * i32(load<u16>(node, KEY));
    store<u32>(entry, load<u32>(entry) + 1);
  }
  setSize(levels, 0);
}

function rowAt(level: i32): i32 {
  return load<u8>(rowOrder + level);
}

function sizeOf(level: i32): i32 {
  return load<i32>(sizes + 4 * level);
}

function setSize(level: i32, size: i32): void {
  store<i32>(sizes + 4 * level, size);
}
