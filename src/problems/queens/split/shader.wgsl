// The color split on a GPU. gpu-shader.ts defines N and WORKGROUP_SIZE above this. `main` runs
// twice for each batch: to tally the placements of the color with fewer queens, and to look up the other's.
//
// No sum can wrap. A tally counts the placements of at most 14 queens on given rows and columns, a of them on
// even columns and b on odd. That is at most a! b! <= 12! 2! < 2^30, unless a or b is over 12; and those queens
// alone form an ordinary board of at most 14 by 14, which has fewer still. A weight is at most 4, so one term is
// below 2^32. A thread keeps a carry, which it cannot raise 2^32 times in a dispatch, and totals have 96 bits.

override TALLIES: bool;

struct Load {
  lightRows: u32,
  rowRank: u32,
  // The even halves to count, by their places.
  firstPlace: u32,
  places: u32,
  // Its table has an entry for each of those with each odd half.
  oddPlaces: u32,
  tableStart: u32,
  // The rows that are filled in each piece of work that a thread draws.
  prefixRows: u32,
}

// The even or the odd columns of the light queens.
struct Half {
  // Among those of its size.
  place: u32,
  // 0 if it is impossible, or its mirror image stands for it.
  weight: u32,
  rank: u32,
}

struct Account {
  drawn: array<atomic<u32>, 2>,
  // The threads whose work ran out. Some drivers end a long loop early, and that must not pass for a smaller count.
  finished: atomic<u32>,
  // The total and then the nodes, in three words each, lowest first.
  words: array<atomic<u32>, 6>,
}

// For each color and row, its open squares. Bit j is column 2j or 2j + 1.
@group(0) @binding(0) var<storage> board: array<u32>;
// The odd halves follow the even ones.
@group(0) @binding(1) var<storage> halves: array<Half>;
@group(0) @binding(2) var<storage> loads: array<Load>;
@group(0) @binding(3) var<storage, read_write> tables: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> accounts: array<Account>;

const WIDTH = (N + 1u) / 2u;
const ALL_EVEN = (1u << WIDTH) - 1u;
const ALL_ODD = (1u << (N / 2u)) - 1u;
// A level is one word: squares in its low bits, and above them where its columns and diagonals start.
const SQUARES = 0x3fffu;

var<workgroup> rowsInOrder: array<u32, N + 1u>;
var<workgroup> evenRowCount: u32;
var<workgroup> rowCount: u32;
// For each level above a thread's own, what is left to try there. The lowest square holds the queen.
var<workgroup> stacks: array<u32, (N + 1u) * WORKGROUP_SIZE>;

var<private> load: Load;
var<private> color: u32;
var<private> levels: u32;
var<private> settledLevel: u32;
var<private> prefixLevels: u32;
// The squares of the prefix that are still to place, as digits.
var<private> digits: u32;
// The columns and the two diagonals that hold a queen. The odd columns start at bit 16.
var<private> taken: vec3u;
var<private> slot: u32;
var<private> evenShare: u32;
var<private> evenWeight: u32;
var<private> total: vec2u;

fn shifts(level: u32) -> vec3u {
  return (vec3u(level) >> vec3u(14u, 19u, 24u)) & vec3u(31u);
}

// Puts a queen on a level's lowest square, or takes her off.
fn flip(level: u32) {
  taken ^= vec3u(level & (0u - level)) << shifts(level);
}

// symmetry.ts explains shares.
fn share(rank: u32) -> u32 {
  return u32(rank > load.rowRank) + u32(rank >= load.rowRank);
}

// The rows with even columns come first, and each kind goes from the center outward.
fn orderRows() {
  let rows = select(load.lightRows, ~load.lightRows, color == 1u);
  var count = 0u;
  for (var parity = 0u; parity < 2u; parity++) {
    evenRowCount = count;
    for (var step = 0u; step < N; step++) {
      let row = select(N / 2u + step / 2u, N / 2u - (step + 1u) / 2u, step % 2u == 1u);
      if (((rows >> row) & 1u) == 0u || (row + color) % 2u != parity) { continue; }
      let starts = vec3u(16u * parity, (row + parity) / 2u, (28u + parity - row) / 2u) << vec3u(14u, 19u, 24u);
      rowsInOrder[count] = board[color * N + row] | starts.x | starts.y | starts.z;
      count++;
    }
  }
  rowCount = count;
}

// Says whether the even columns, now all taken, are among those to count.
fn findSlot() -> bool {
  let even = halves[(taken.x & 0xffffu) ^ (color * ALL_EVEN)];
  let place = even.place - load.firstPlace;
  slot = load.tableStart + place * load.oddPlaces;
  evenShare = share(even.rank);
  evenWeight = even.weight;
  return place < load.places && evenShare * evenWeight != 0u;
}

fn score() {
  let odd = halves[ALL_EVEN + 1u + ((taken.x >> 16u) ^ (color * ALL_ODD))];
  let weight = evenWeight * odd.weight * min(evenShare, share(odd.rank));
  if (weight == 0u) { return; }
  if (TALLIES) {
    atomicAdd(&tables[slot + odd.place], 1u);
  } else {
    let term = weight * atomicLoad(&tables[slot + odd.place]);
    total.x += term;
    total.y += u32(total.x < term);
  }
}

// The level at this depth with its free squares. It has none if the placement is whole, which is then scored.
fn open(depth: u32) -> u32 {
  if (depth == settledLevel && !findSlot()) { return 0u; }
  if (depth == levels) {
    score();
    return 0u;
  }
  let level = rowsInOrder[depth];
  let attacks = taken >> shifts(level);
  var barred = attacks.x | attacks.y | attacks.z;
  if (depth < prefixLevels) {
    barred |= ~(1u << (digits % max(WIDTH, 1u)));
    digits /= max(WIDTH, 1u);
  }
  return level & ~(barred & SQUARES);
}

// Says whether all of it was added.
fn addWithCarry(account: u32, firstWord: u32, endWord: u32, amount: u32) -> bool {
  var carry = amount;
  for (var word = firstWord; word < endWord && carry != 0u; word++) {
    carry = u32(atomicAdd(&accounts[account].words[word], carry) + carry < carry);
  }
  return carry == 0u;
}

// Workgroup (x, y) is one of those that share load y. Each thread draws a prefix, searches below it, and draws again.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  load = loads[group.y];
  color = u32((2u * countOneBits(load.lightRows) > N) == TALLIES);
  if (thread == 0u) { orderRows(); }
  workgroupBarrier();
  levels = rowCount;
  settledLevel = evenRowCount;
  prefixLevels = min(load.prefixRows, levels);
  var prefixes = 1u;
  for (var row = 0u; row < prefixLevels; row++) { prefixes *= WIDTH; }

  var depth = 0u;
  var level = 0u;
  var nodes = 0u;
  var hasRunOut = false;
  // Each turn takes a step back or draws if it must, and then a step forward, so that threads stay in step.
  loop {
    if ((level & SQUARES) == 0u) {
      if (depth > prefixLevels) {
        depth--;
        level = stacks[depth * WORKGROUP_SIZE + thread];
        flip(level);
        level &= level - 1u;
      } else {
        digits = atomicAdd(&accounts[group.y].drawn[u32(TALLIES)], 1u);
        hasRunOut = digits >= prefixes;
        if (hasRunOut) { break; }
        depth = 0u;
        taken = vec3u();
        level = open(0u);
      }
    }
    if ((level & SQUARES) != 0u) {
      flip(level);
      nodes++;
      let below = open(depth + 1u);
      if ((below & SQUARES) != 0u) {
        stacks[depth * WORKGROUP_SIZE + thread] = level;
        depth++;
        level = below;
      } else {
        flip(level);
        level &= level - 1u;
      }
    }
  }
  let isAdded = addWithCarry(group.y, 0u, 3u, total.x) && addWithCarry(group.y, 1u, 3u, total.y)
    && addWithCarry(group.y, 3u, 6u, nodes);
  atomicAdd(&accounts[group.y].finished, u32(hasRunOut && isAdded));
}
