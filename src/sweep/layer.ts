// The states between two stages of a sweep. A layer is plain data, so that threads can share it.
//
// Each group of the earlier stage leaves one block, whose records are sorted by the groups of the later stage. A state may
// be in several blocks. The first word is how many words are in use, and the next say where each block starts, or 0 if it
// is empty. A block holds the bits of its greatest count, where each group starts and the last one ends, and then its records.
import type { Grouped, Workspace } from './workspace.js';

export interface Layer {
  readonly words: Uint32Array;
  readonly blocks: number;
  readonly groups: number;
  readonly recordBytes: number;
}

export interface LayerSize {
  readonly states: number;
  /** The sum of all the counts has no more bits than this. */
  readonly bits: number;
}

const [BITS, STARTS] = [0, 1];

/** Shared memory is copied a byte at a time unless both sides start on a multiple of 8 bytes. */
const evenly = (words: number): number => words + (words & 1);

export const usedBytesOf = ({ words }: Layer): number => 4 * Atomics.load(words, 0);

export function emptied(layer: Layer): Layer {
  layer.words.fill(0, 1, 1 + layer.blocks)[0] = evenly(1 + layer.blocks);
  return layer;
}

/** Returns false if it does not fit. Several threads may add blocks at once. */
export function addBlock({ words, groups }: Layer, block: number, { records, ends, bits }: Grouped): boolean {
  const headerWords = evenly(STARTS + groups + 1);
  const start = Atomics.add(words, 0, headerWords + records.length);
  const first = start + headerWords;
  if (first + records.length > words.length) return false;
  words[1 + block] = start;
  words[start + BITS] = bits;
  words[start + STARTS] = first;
  for (let group = 0; group < groups; group++) words[start + STARTS + group + 1] = first + ends[group] / 4;
  words.set(records, first);
  return true;
}

/** Makes one group the records of a workspace. */
export function loadGroup({ words, blocks, recordBytes }: Layer, group: number, workspace: Workspace): void {
  let size = 0;
  for (let block = 1; block <= blocks; block++) {
    const at = words[block] + STARTS + group;
    if (words[block] !== 0) size += words[at + 1] - words[at];
  }
  const records = workspace.replace(recordBytes, size);
  // Most pieces are a few records long, so a view of each would cost more than this loop.
  for (let block = 1, to = 0; block <= blocks; block++) {
    if (words[block] === 0) continue;
    const at = words[block] + STARTS + group;
    for (let from = words[at], end = words[at + 1]; from < end; from++) records[to++] = words[from];
  }
}

export function sizeOf({ words, blocks, groups, recordBytes }: Layer): LayerSize {
  let [states, mostBits] = [0, 0];
  for (const start of words.subarray(1, 1 + blocks)) {
    if (start === 0) continue;
    states += (4 * (words[start + STARTS + groups] - words[start + STARTS])) / recordBytes;
    mostBits = Math.max(mostBits, words[start + BITS]);
  }
  return { states, bits: mostBits + Math.log2(states + 1) };
}
