// A 9 by 9 sudoku on bitboards, in AssemblyScript. bitboard-space.ts drives it, a node a call.
//
// A board is a vector with a lane for each band of three rows, and 9 bits a row, so that in octal a digit is a triad: the
// three cells that a row and a box share. Each value has a board of the cells that may still hold it. Within a band, the
// value's three triads pair the rows with the boxes one to one, so a triad that is in no such pairing can be ruled out,
// and likewise down a stack of boxes. That finds all hidden singles and locked candidates (Zhou's and JCZSolve's method).

const BOARD = 16;
const BOARDS = 9 * BOARD;
// The parts of a frame. Each level of the search has one.
const CANDIDATES = 0;
/** Each value's candidates as they were when it last had nothing to rule out. */
const SETTLED = BOARDS;
/** Each value's cells that are certain. */
const PLACED = 2 * BOARDS;
/** The cells that are certain for any value. */
const FILLED = 3 * BOARDS;
/** Each child's value and place, a byte each. A place is a bit's index in a board. */
const CHILDREN = FILLED + BOARD;
const FRAME_BYTES = CHILDREN + 32;

const SOLVED = -1;
/** About a millisecond's worth. */
const MOST_NODES_AT_ONCE = 5000;

const cells = memory.data(96, 16);
const frames = memory.data(82 * FRAME_BYTES, 16);
/** By place: the board of that cell alone, and that of the other cells in its row, column and box. */
const alone = memory.data(96 * BOARD, 16);
const peers = memory.data(96 * BOARD, 16);
const houses = memory.data(27 * BOARD, 16);

function placeOf(cell: i32): i32 {
  return cell + 5 * (cell / 27);
}

function boardAt(boards: usize, index: i32): v128 {
  return v128.load(boards + index * BOARD);
}

function addTo(boards: usize, index: i32, board: v128): void {
  v128.store(boards + index * BOARD, v128.or(boardAt(boards, index), board));
}

function houseOf(cell: i32, kind: i32): i32 {
  return kind === 0 ? cell / 9 : kind === 1 ? 9 + (cell % 9) : 18 + 3 * (cell / 27) + (cell % 9) / 3;
}

/** Fills the tables. Returns where the 81 cells are to be written and read, as bytes. */
export function prepare(): usize {
  for (let cell = 0; cell < 81; cell++) {
    const place = placeOf(cell);
    store<u32>(alone + place * BOARD + 4 * (place >> 5), 1 << place);
    for (let kind = 0; kind < 3; kind++) addTo(houses, houseOf(cell, kind), boardAt(alone, place));
  }
  for (let cell = 0; cell < 81; cell++) {
    const place = placeOf(cell);
    for (let kind = 0; kind < 3; kind++)
      addTo(peers, place, v128.andnot(boardAt(houses, houseOf(cell, kind)), boardAt(alone, place)));
  }
  return cells;
}

function masked(board: v128, mask: i32): v128 {
  return v128.and(board, i32x4.splat(mask));
}

function everyCell(): v128 {
  return i32x4(0o777777777, 0o777777777, 0o777777777, 0);
}

function sizeOf(board: v128): i32 {
  return <i32>(popcnt(i64x2.extract_lane(board, 0)) + popcnt(i64x2.extract_lane(board, 1)));
}

function firstPlace(board: v128): i32 {
  const low = i64x2.extract_lane(board, 0);
  return low !== 0 ? <i32>ctz(low) : 64 + ctz(i32x4.extract_lane(board, 2));
}

/** Rotates groups of bits downward. `kept` marks the bits that do not wrap around. */
function rotated(bits: v128, down: i32, up: i32, kept: i32, wrapped: i32): v128 {
  return v128.or(masked(i32x4.shr_u(bits, down), kept), masked(i32x4.shl(bits, up), wrapped));
}

function nextRow(bits: v128): v128 {
  return v128.or(i32x4.shr_u(bits, 9), i32x4.shl(bits, 18));
}

function nextBand(bits: v128): v128 {
  return i32x4.shuffle(bits, bits, 1, 2, 0, 3);
}

/** Keeps a triad if the two other rows of its band can take the two other boxes. */
function pairRowsWithBoxes(board: v128): v128 {
  const triads = v128.or(board, v128.or(i32x4.shr_u(board, 1), i32x4.shr_u(board, 2)));
  const second = rotated(triads, 3, 6, 0o011011011, 0o100100100);
  const third = rotated(triads, 6, 3, 0o001001001, 0o110110110);
  const paired = nextRow(v128.or(v128.and(second, nextRow(third)), v128.and(third, nextRow(second))));
  return v128.and(board, i32x4.sub(i32x4.shl(paired, 3), paired));
}

/** Keeps a band's column if the two other bands can take the two other columns of its stack. */
function pairColumnsWithBoxes(board: v128): v128 {
  const columns = v128.or(board, v128.or(i32x4.shr_u(board, 9), i32x4.shr_u(board, 18)));
  const second = rotated(columns, 1, 2, 0o333, 0o444);
  const third = rotated(columns, 2, 1, 0o111, 0o666);
  const paired = nextBand(v128.or(v128.and(second, nextBand(third)), v128.and(third, nextBand(second))));
  return v128.and(board, v128.or(paired, v128.or(i32x4.shl(paired, 9), i32x4.shl(paired, 18))));
}

/** The cells that are alone in their row. Where a row is empty the result is of no use, but then the value is lost anyway. */
function aloneInRow(board: v128): v128 {
  const others = v128.and(board, i32x4.sub(board, i32x4.splat(0o001001001)));
  const crowded = masked(i32x4.add(i32x4.shr_u(others, 1), i32x4.splat(0o377377377)), 0o400400400);
  return v128.andnot(board, i32x4.sub(i32x4.shl(crowded, 1), i32x4.shr_u(crowded, 8)));
}

/** Leaves only the first of the given cells in each row that has any. A second is then left with no value, as it must be. */
function claimRows(board: v128, singles: v128): v128 {
  const low = i32x4.splat(0o377377377);
  const claimed = masked(v128.or(i32x4.add(v128.and(singles, low), low), singles), 0o400400400);
  const starts = i32x4.shr_u(claimed, 8);
  const firsts = v128.andnot(singles, i32x4.sub(singles, starts));
  return v128.or(v128.andnot(board, i32x4.sub(i32x4.shl(claimed, 1), starts)), firsts);
}

/** Rules out candidates until no more can be. Returns false if a cell or a value has no place left. */
function propagate(frame: usize): bool {
  let filled = v128.load(frame, FILLED);
  let singles = i32x4.splat(0);
  for (;;) {
    let once = i32x4.splat(0);
    let twice = once;
    let changes = once;
    for (let at = frame; at < frame + BOARDS; at += BOARD) {
      let board = v128.andnot(v128.load(at, CANDIDATES), v128.xor(filled, v128.load(at, PLACED)));
      board = claimRows(board, v128.and(board, singles));
      const change = v128.xor(board, v128.load(at, SETTLED));
      if (v128.any_true(change)) {
        changes = v128.or(changes, change);
        board = pairRowsWithBoxes(board);
        v128.store(at, board, SETTLED);
        board = pairColumnsWithBoxes(board);
        if (!v128.any_true(board)) return false;
        const placed = aloneInRow(board);
        v128.store(at, placed, PLACED);
        filled = v128.or(filled, placed);
      }
      v128.store(at, board, CANDIDATES);
      twice = v128.or(twice, v128.and(once, board));
      once = v128.or(once, board);
    }
    if (v128.any_true(v128.xor(once, everyCell()))) return false;
    if (!v128.any_true(changes)) break;
    singles = v128.andnot(once, v128.or(twice, filled));
  }
  v128.store(frame, filled, FILLED);
  return true;
}

function addChild(frame: usize, index: i32, value: i32, place: i32): i32 {
  store<u16>(frame + 2 * index, value | (place << 8), CHILDREN);
  return index + 1;
}

function branchOnCell(frame: usize, place: i32): i32 {
  let count = 0;
  for (let value = 0; value < 9; value++) {
    addChild(frame, count, value, place);
    count += <i32>v128.any_true(v128.and(boardAt(frame, value), boardAt(alone, place)));
  }
  return count;
}

/** For a node with no cell of two candidates: the cell, or the value in a house, with the fewest ways. */
function branchOnFewest(frame: usize, open: v128): i32 {
  let fewest = 10;
  let chosen = 0;
  for (let rest = open; v128.any_true(rest); rest = v128.xor(rest, boardAt(alone, firstPlace(rest)))) {
    const count = branchOnCell(frame, firstPlace(rest));
    if (count < fewest) chosen = firstPlace(rest);
    fewest = min(fewest, count);
  }
  branchOnCell(frame, chosen);
  for (let pair = 0; pair < 9 * 27 && fewest > 2; pair++) {
    let rest = v128.and(v128.and(boardAt(frame, pair % 9), open), boardAt(houses, pair / 9));
    if (!v128.any_true(rest) || sizeOf(rest) >= fewest) continue;
    for (fewest = 0; v128.any_true(rest); rest = v128.xor(rest, boardAt(alone, firstPlace(rest))))
      fewest = addChild(frame, fewest, pair % 9, firstPlace(rest));
  }
  return fewest;
}

/** Lists a node's children, and returns their number. It prefers the cell of two candidates whose values rule out the most. */
function branch(frame: usize): i32 {
  const open = v128.andnot(everyCell(), v128.load(frame, FILLED));
  if (!v128.any_true(open)) return SOLVED;
  let once = i32x4.splat(0);
  let twice = once;
  let thrice = once;
  for (let value = 0; value < 9; value++) {
    const board = boardAt(frame, value);
    thrice = v128.or(thrice, v128.and(twice, board));
    twice = v128.or(twice, v128.and(once, board));
    once = v128.or(once, board);
  }
  const pairs = v128.andnot(twice, thrice);
  if (!v128.any_true(pairs)) return branchOnFewest(frame, open);
  let best = 0;
  for (let rest = pairs; v128.any_true(rest); ) {
    const place = firstPlace(rest);
    rest = v128.xor(rest, boardAt(alone, place));
    branchOnCell(frame, place);
    const near = boardAt(peers, place);
    const first = v128.and(near, boardAt(frame, load<u8>(frame, CHILDREN)));
    const second = v128.and(near, boardAt(frame, load<u8>(frame, CHILDREN + 2)));
    const score =
      (sizeOf(first) + 2 * sizeOf(v128.and(first, pairs))) *
      (sizeOf(second) + 2 * sizeOf(v128.and(second, pairs)));
    best = max(best, (score << 7) | place);
  }
  return branchOnCell(frame, best & 127);
}

function assign(frame: usize, value: i32, place: i32): void {
  const at = frame + value * BOARD;
  v128.store(at, v128.andnot(v128.load(at), boardAt(peers, place)));
  addTo(frame + PLACED, value, boardAt(alone, place));
  addTo(frame + FILLED, 0, boardAt(alone, place));
}

/** Reads the cells. Returns the root's number of children, or SOLVED. */
export function expandRoot(): i32 {
  memory.fill(frames, 0, FRAME_BYTES);
  for (let value = 0; value < 9; value++) v128.store(frames + value * BOARD, everyCell());
  for (let cell = 0; cell < 81; cell++) {
    const given = <i32>load<u8>(cells + cell);
    if (given === 0) continue;
    if (!v128.any_true(v128.and(boardAt(frames, given - 1), boardAt(alone, placeOf(cell))))) return 0;
    assign(frames, given - 1, placeOf(cell));
  }
  return propagate(frames) ? branch(frames) : 0;
}

/** Makes the frame for a child of the node at `depth`. Returns its number of children, or SOLVED. */
export function expandChild(depth: i32, child: i32): i32 {
  const parent = frames + depth * FRAME_BYTES;
  const frame = parent + FRAME_BYTES;
  for (let at: usize = 0; at < <usize>CHILDREN; at += BOARD) v128.store(frame + at, v128.load(parent + at));
  assign(frame, load<u8>(parent + 2 * child, CHILDREN), load<u8>(parent + 2 * child, CHILDREN + 1));
  return propagate(frame) ? branch(frame) : 0;
}

/** Writes the cells of the solution at `depth`. */
export function writeSolution(depth: i32): void {
  for (let value = 0; value < 9; value++) {
    for (let band = 0; band < 3; band++) {
      const lane = frames + depth * FRAME_BYTES + value * BOARD + 4 * band;
      for (let rest = load<i32>(lane); rest !== 0; rest &= rest - 1)
        store<u8>(cells + 27 * band + ctz(rest), value + 1);
    }
  }
}

let nodes = 0;

/** Counts the solutions below a node, up to a limit. At the limit, it writes the cells of the last. */
function countBelow(depth: i32, children: i32, limit: i32): i32 {
  if (children === SOLVED && limit === 1) writeSolution(depth);
  let count = i32(children === SOLVED);
  for (let child = 0; child < children && count < limit && ++nodes < MOST_NODES_AT_ONCE; child++)
    count += countBelow(depth + 1, expandChild(depth, child), limit - count);
  return count;
}

/** Does a whole search. Returns the number of solutions up to the limit, or -1 if it would take long. */
export function countAtOnce(limit: i32): i32 {
  nodes = 0;
  const count = countBelow(0, expandRoot(), limit);
  return nodes < MOST_NODES_AT_ONCE ? count : -1;
}

export function nodeCount(): i32 {
  return nodes;
}
