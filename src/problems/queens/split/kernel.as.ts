// The queens counter's inner loops, in AssemblyScript. color-split.ts says what they are asked.
//
// A row offers one color only every second square, so its free squares fit a 16-bit lane, and a
// vector holds eight nodes of the search. A node is a key (the columns taken) and the free squares
// of each row still to fill. Each level of the search has a buffer of open nodes, one array a field.
// A pass gives every node of a batch its next queen, with no branch that depends on the data.

const MAX_ROWS = 28;
const MAX_COLUMN_SETS = 1 << 14;
const BATCH = 1024;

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

// One color's placements are tallied by key, and the other's look their tally up. Once the even columns are
// settled, the key drops them for a slot number, which leaves its low bits to the odd columns. An entry is its
// tally, above three bits for its weight. Slot 0 has weight 0.
const table = memory.data(4 << 16, 64);
const ONE_TALLY = 8;
/** What a slot starts as, for each share (1 or 2) and weight (1 or 2) of its even columns. */
const blankSlots = memory.data(4 * 4 * MAX_COLUMN_SETS, 64);
/** For each set of even light columns, its slot's first key, or 0. */
const slotKeys = memory.data(2 * MAX_COLUMN_SETS);
/** For each set of even columns that is one short, the columns that would make it one with a slot. */
const completions = memory.data(2 * MAX_COLUMN_SETS);
/** The even column sets that have slots. */
const evenSets = memory.data(2 * MAX_COLUMN_SETS);

let n = 0;
let evenSetCount = 0;
let nodes: u64 = 0;

// The search in progress.
let color = 0;
let isTallying = false;
let total: u64 = 0;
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

/** Must be called for each set of odd light columns that the rows can fill, before the even sets are added. */
export function setOddShare(columns: i32, share: i32): void {
  const entry = blankSlots + 4 * columns;
  const slotBytes = 4 << (n >> 1);
  store<u32>(entry, min(share, 1));
  store<u32>(entry + slotBytes, 2 * min(share, 1));
  store<u32>(entry + 2 * slotBytes, share);
  store<u32>(entry + 3 * slotBytes, 2 * share);
}

export function addEvenSet(columns: i32, share: i32, weight: i32): void {
  const slotBytes = 4 << (n >> 1);
  store<u16>(evenSets + 2 * evenSetCount++, columns);
  store<u16>(slotKeys + 2 * columns, evenSetCount << (n >> 1));
  memory.copy(table + evenSetCount * slotBytes, blankSlots + (2 * share + weight - 3) * slotBytes, slotBytes);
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
  // The color with fewer queens mostly has fewer placements, and a tally costs more than a look-up.
  const first = i32(2 * popcnt(lightRows) > n);
  const nodesBefore = nodes;
  total = 0;
  isTallying = true;
  search(first, first ? ~lightRows : lightRows);
  // Each tally is of a node, so none has wrapped.
  assert(nodes - nodesBefore < 1 << 29);
  isTallying = false;
  search(1 - first, first ? lightRows : ~lightRows);
  // With weights of at most 4, the total is then below 2^63.
  assert(nodes - nodesBefore < u64(1) << 32);

  for (let slot = 0; slot < evenSetCount; slot++)
    store<u16>(slotKeys + 2 * load<u16>(evenSets + 2 * slot), 0);
  evenSetCount = 0;
  return total;
}

/** Fills `completions`, and returns the columns that any set with a slot gives to this color. */
function prepareCompletions(): i32 {
  let evenColumns = 0;
  memory.fill(completions, 0, 2 << ((n + 1) >> 1));
  for (let slot = 0; slot < evenSetCount; slot++) {
    const columns = i32(load<u16>(evenSets + 2 * slot)) ^ otherColumns(0);
    evenColumns |= columns;
    for (let rest = columns; rest !== 0; rest &= rest - 1) {
      const entry = completions + 2 * (columns ^ (rest & -rest));
      store<u16>(entry, load<u16>(entry) | (rest & -rest));
    }
  }
  return evenColumns;
}

/** Turns this color's columns of one parity into the light ones, and back, by exclusive or. */
function otherColumns(parity: i32): i32 {
  return color ? (1 << ((n + 1 - parity) >> 1)) - 1 : 0;
}

/** Goes through the ways to put a queen of one color on each of `rows`. */
function search(squareColor: i32, rows: i32): void {
  color = squareColor;
  levels = 0;
  orderRows(rows, 0);
  settledLevel = levels;
  orderRows(rows, 1);

  const evenColumns = prepareCompletions();
  store<u16>(buffers, 0, KEY);
  for (let level = 0; level < levels; level++) {
    const open = i32(load<u16>(board + 2 * (color * MAX_ROWS + rowAt(level))));
    store<u16>(buffers + level * ARRAY_BYTES, level < settledLevel ? open & evenColumns : open, UNTRIED);
    for (let later = level + 1; later < levels; later++) prepareAttack(level, later);
  }
  setSize(0, 1);
  admit(0, 0);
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
    scoreSettled();
    return;
  }
  while (sizeOf(level) > keep) {
    const sizeBefore = sizeOf(level + 1);
    const laterRows = levels - level - 1;
    if (laterRows === 0 && level >= settledLevel) {
      if (isTallying) inline.always(lastPass(level, true));
      else inline.always(lastPass(level, false));
      continue;
    }
    // Nearly all nodes are in the last levels, whose loops unroll when their length is a constant.
    if (laterRows === 1) inline.always(pass(level, 1));
    else if (laterRows === 2) inline.always(pass(level, 2));
    else if (laterRows === 3) inline.always(pass(level, 3));
    else pass(level, laterRows);
    nodes += sizeOf(level + 1) - sizeBefore;
    admit(level + 1, sizeBefore);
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

/** A pass of the last row, whose children are whole placements and go straight to the table. */
function lastPass(level: i32, tallies: bool): void {
  const buffer = buffers + level * LEVEL_BYTES;
  const end = buffer + 2 * sizeOf(level);
  const none = i16x8.splat(0);
  const toLight = i16x8.splat(i16(otherColumns(1)));
  let parents = buffer + 2 * max(0, sizeOf(level) - BATCH);
  let sum: u64 = 0;
  nodes += (end - parents) >> 1;
  // Lanes past the end go to slot 0.
  v128.store(end, none, KEY);
  v128.store(end, none, UNTRIED);

  for (let node = parents; node < end; node += 16) {
    const key = v128.load(node, KEY);
    const untried = v128.load(node, UNTRIED);
    const queen = v128.and(untried, i16x8.neg(untried));
    const rest = v128.xor(untried, queen);
    const whole = v128.xor(v128.or(key, queen), toLight);
    const dropped = i16x8.bitmask(i16x8.eq(rest, none));
    const packParents = v128.load(16 * dropped, packers);
    v128.store(parents, i8x16.swizzle(key, packParents), KEY);
    v128.store(parents, i8x16.swizzle(rest, packParents), UNTRIED);
    parents += 16 - 2 * popcnt(dropped);
    sum += inline.always(scoreFour(i64x2.extract_lane(whole, 0), tallies));
    sum += inline.always(scoreFour(i64x2.extract_lane(whole, 1), tallies));
  }
  setSize(level, i32(parents - buffer) >> 1);
  total += sum;
}

function scoreFour(keys: u64, tallies: bool): u64 {
  const low = u32(keys);
  const high = u32(keys >> 32);
  const sum = inline.always(score(low & 0xffff, tallies)) + inline.always(score(low >> 16, tallies));
  return sum + inline.always(score(high & 0xffff, tallies)) + inline.always(score(high >> 16, tallies));
}

/** Tallies a placement, or returns what it adds to the total. */
function score(key: u32, tallies: bool): u64 {
  const entry = load<u32>(4 * key, table);
  if (tallies) store<u32>(4 * key, entry + ONE_TALLY, table);
  return tallies ? 0 : u64((entry / ONE_TALLY) * (entry % ONE_TALLY));
}

/** For a color that has no rows with odd columns, so that a settled node is a whole placement. */
function scoreSettled(): void {
  const buffer = buffers + levels * LEVEL_BYTES;
  for (let node = 0; node < sizeOf(levels); node++) {
    total += score(u32(load<u16>(buffer + 2 * node, KEY)) ^ otherColumns(1), isTallying);
  }
  setSize(levels, 0);
}

/**
 * Sees to a level's new nodes. The last even queen may go only where she completes a set with a slot, and
 * after her the key swaps the even columns for that slot.
 */
function admit(level: i32, firstNew: i32): void {
  const buffer = buffers + level * LEVEL_BYTES;
  const end = buffer + 2 * sizeOf(level);
  const toLight = otherColumns(0);
  if (level === settledLevel - 1) {
    for (let node = buffer + 2 * firstNew; node < end; node += 2) {
      store<u16>(
        node,
        load<u16>(node, UNTRIED) & load<u16>(2 * i32(load<u16>(node, KEY)), completions),
        UNTRIED,
      );
    }
  } else if (level === settledLevel) {
    for (let node = buffer + 2 * firstNew; node < end; node += 2) {
      store<u16>(node, load<u16>(2 * (i32(load<u16>(node, KEY)) ^ toLight), slotKeys), KEY);
    }
  }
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
