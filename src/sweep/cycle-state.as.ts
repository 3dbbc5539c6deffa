// The frontier of a cycle that is being chosen edge by edge (Knuth's Simpath). A path is a cycle through an extra vertex.
//
// The chosen edges form fragments. A key has a byte for each slot, which says whether its vertex is untouched, closed, or
// the end of a fragment, and then where the other end is. If lengths matter, the key's last four bytes hold the length.

const UNTOUCHED = 0;
const CLOSED = 1;
/** Plus the slot of the other end. */
const END = 2;
/** Marks the end of a directed fragment that needs an arc out. */
const HEAD = 64;
/** In the first byte of a key that is otherwise 0: the cycle is whole, and no more edges may be used. */
const DONE = 255;

// What may become of a vertex, given the edges that it has left. graphs/sweep-plan.ts sets these.
const CAN_ENTER = 1;
const CAN_LEAVE = 2;
const CAN_PASS = 4;
const IS_REQUIRED = 8;
const FUTURES = 16;

// Tables by a slot's byte, whose entries are DEAD where the state can lead to no cycle.
const CODES = 128;
const DEAD = 128;
const CANNOT_LEAVE = <i32>memory.data(CODES);
const CANNOT_ENTER = <i32>memory.data(CODES);
/** By a vertex's future too: the byte that it has after its step. */
const FATES = <i32>memory.data(FUTURES * CODES);

@unmanaged
class EdgeStep {
  choices: i32;
  tail: i32;
  head: i32;
  tailFuture: i32;
  headFuture: i32;
  length: i32;
  /** The slots of the required vertices, as bits. */
  required: i32;
  /** Whether every required vertex has had a slot. */
  mayClose: i16;
  isLast: i16;
}

let keyBytes = 0;
let slots = 0;
let headMark = 0;
let minLength = 0;
/** -1 for none. */
let maxLength = 0;

export function describeCycles(bytes: i32, width: i32, isDirected: i32, least: i32, most: i32): void {
  keyBytes = bytes;
  slots = width;
  headMark = isDirected * HEAD;
  minLength = least;
  maxLength = most;
  for (let code = 0; code < CODES; code++) {
    store<u8>(
      CANNOT_LEAVE + code,
      code === UNTOUCHED || (code >= END && (code & HEAD) === headMark) ? 0 : DEAD,
    );
    store<u8>(CANNOT_ENTER + code, code !== CLOSED && (code & HEAD) === 0 ? 0 : DEAD);
    for (let future = 0; future < FUTURES; future++)
      store<u8>(FATES + future * CODES + code, fateOf(code, future));
  }
}

/**
 * `key` is a copy of `parent`, and becomes that of a child: choice 1 uses the edge, and 0 does not. Returns 0 if no cycle can
 * come of it. What depends on the key is done by tables and selection, since no processor could predict a branch on it.
 */
export function cycleChild(address: i32, parent: i32, key: i32, choice: i32): i32 {
  const step = changetype<EdgeStep>(<usize>address);
  const tail = step.tail;
  const head = step.head;
  let from = <i32>load<u8>(parent + tail);
  let to = <i32>load<u8>(parent + head);
  let faults = step.isLast * DEAD;
  if (load<u8>(parent) === DONE) return 1 - choice;
  if (choice === 1) {
    faults |= load<u8>(CANNOT_LEAVE + from) | load<u8>(CANNOT_ENTER + to);
    if ((minLength | ~maxLength) !== 0 && !lengthen(key, step.length)) return 0;
    // The slots of the two ends of the fragment that the edge makes.
    const first = select(tail, (from & ~HEAD) - END, from < END);
    const last = select(head, (to & ~HEAD) - END, to < END);
    if (first === head)
      return (load<u8>(CANNOT_LEAVE + from) | load<u8>(CANNOT_ENTER + to)) === 0 ? close(step, key) : 0;
    if (tail === head) return 0;
    store<u8>(key + first, END + last);
    store<u8>(key + last, (END + first) | headMark);
    from = select(END + last, CLOSED, from < END);
    to = select((END + first) | headMark, CLOSED, to < END);
  }
  from = load<u8>(FATES + step.tailFuture * CODES + from);
  to = load<u8>(FATES + step.headFuture * CODES + to);
  store<u8>(key + tail, from);
  store<u8>(key + head, to);
  return <i32>((faults | from | to) < DEAD);
}

/** What no step on other slots can change: whether a slot is untouched, closed or an end. */
export function cycleInvariant(key: i32, kept: i32): i32 {
  let invariant = 0;
  for (let rest = kept; rest !== 0; rest &= rest - 1)
    invariant = 3 * invariant + min(END, <i32>load<u8>(key + ctz(rest)));
  return invariant;
}

/** With no upper limit, all lengths from the least on are alike. */
function lengthen(key: i32, more: i32): bool {
  const length = load<i32>(key + keyBytes - 4) + more;
  store<i32>(key + keyBytes - 4, maxLength < 0 ? min(length, minLength) : length);
  return maxLength < 0 || length <= maxLength;
}

function close(step: EdgeStep, key: i32): i32 {
  if (step.mayClose === 0 || (minLength > 0 && load<i32>(key + keyBytes - 4) < minLength)) return 0;
  store<u8>(key + step.tail, CLOSED);
  store<u8>(key + step.head, CLOSED);
  for (let slot = 0; slot < slots; slot++) {
    const code = <i32>load<u8>(key + slot);
    if (code >= END || (code === UNTOUCHED && ((step.required >>> slot) & 1) === 1)) return 0;
  }
  memory.fill(key, 0, keyBytes);
  store<u8>(key, DONE);
  return 1;
}

/** An untouched vertex that can no longer be passed through is as good as closed, and one with no edges left frees its slot. */
function fateOf(code: i32, future: i32): i32 {
  if (code >= END) return (future & ((code & HEAD) !== 0 ? CAN_LEAVE : CAN_ENTER)) !== 0 ? code : DEAD;
  if (code === UNTOUCHED && (future & CAN_PASS) !== 0) return UNTOUCHED;
  if (code === UNTOUCHED && (future & IS_REQUIRED) !== 0) return DEAD;
  return (future & (CAN_ENTER | CAN_LEAVE)) !== 0 ? CLOSED : UNTOUCHED;
}
