import { countBits } from '../../support/bits.js';
import { Domains } from './domains.js';
import { BOUNDS, FIXED, HOLES, type PropagationQueue } from './propagation-queue.js';
import { UndoStack } from './undo-stack.js';

/** A wider variable is only its two bounds. */
export const MOST_WITH_HOLES = 4096;
const NO_WORDS = -1;

/** The domains of enumeration, which keep no reasons. A variable has the values between its bounds whose bit is set. */
export class UndoableDomains extends Domains {
  readonly touched: Uint8Array;
  readonly undoStack: UndoStack;
  private readonly queue: PropagationQueue;
  /** Variable v has its bounds in cells 2v and 2v + 1. The words of bits follow. */
  private readonly cells: Float64Array;
  private readonly firstWords: Int32Array;
  /** The value that each variable's first bit stands for. */
  private readonly bases: Float64Array;

  constructor(mins: readonly number[], maxs: readonly number[], queue: PropagationQueue) {
    super();
    this.queue = queue;
    this.bases = Float64Array.from(mins);
    this.firstWords = new Int32Array(mins.length).fill(NO_WORDS);
    let size = 2 * mins.length;
    for (const [variable, min] of mins.entries()) {
      if (maxs[variable] - min >= MOST_WITH_HOLES) continue;
      this.firstWords[variable] = size;
      size += ((maxs[variable] - min) >> 5) + 1;
    }
    this.undoStack = new UndoStack(size);
    this.touched = this.undoStack.touched;
    this.cells = this.undoStack.cells.fill(-1);
    for (const [variable, min] of mins.entries()) this.cells.set([min, maxs[variable]], 2 * variable);
  }

  min(variable: number): number {
    return this.cells[2 * variable];
  }

  max(variable: number): number {
    return this.cells[2 * variable + 1];
  }

  allowsHoles(variable: number): boolean {
    return this.firstWords[variable] !== NO_WORDS;
  }

  has(variable: number, value: number): boolean {
    if (value < this.min(variable) || value > this.max(variable)) return false;
    const bit = this.bitOf(variable, value);
    return !this.allowsHoles(variable) || ((this.wordAt(variable, bit >> 5) >>> bit) & 1) === 1;
  }

  size(variable: number): number {
    if (!this.allowsHoles(variable)) return this.max(variable) - this.min(variable) + 1;
    const first = this.bitOf(variable, this.min(variable));
    const last = this.bitOf(variable, this.max(variable));
    let size = 0;
    let mask = -1 << first;
    for (let word = first >> 5; word < last >> 5; word++, mask = -1)
      size += countBits(this.wordAt(variable, word) & mask);
    return size + countBits(this.wordAt(variable, last >> 5) & mask & (-1 >>> ~last));
  }

  after(variable: number, value: number): number {
    if (value >= this.max(variable)) return Infinity;
    return value < this.min(variable) ? this.min(variable) : this.seekUp(variable, value + 1);
  }

  setMin(variable: number, value: number): boolean {
    if (value <= this.min(variable)) return true;
    if (value > this.max(variable)) return false;
    this.undoStack.set(2 * variable, this.seekUp(variable, value));
    return this.announceBounds(variable);
  }

  setMax(variable: number, value: number): boolean {
    if (value >= this.max(variable)) return true;
    if (value < this.min(variable)) return false;
    this.undoStack.set(2 * variable + 1, this.seekDown(variable, value));
    return this.announceBounds(variable);
  }

  fix(variable: number, value: number): boolean {
    if (!this.has(variable, value)) return false;
    if (this.isFixed(variable)) return true;
    this.undoStack.set(2 * variable, value);
    this.undoStack.set(2 * variable + 1, value);
    this.queue.wake(variable, FIXED);
    return true;
  }

  remove(variable: number, value: number): boolean {
    const min = this.min(variable);
    const max = this.max(variable);
    if (value < min || value > max) return true;
    if (value === min) return this.setMin(variable, value + 1);
    if (value === max) return this.setMax(variable, value - 1);
    if (!this.allowsHoles(variable)) return true;
    const bit = this.bitOf(variable, value);
    const word = this.wordAt(variable, bit >> 5);
    if (((word >>> bit) & 1) === 0) return true;
    this.undoStack.set(this.firstWords[variable] + (bit >> 5), word ^ (1 << bit));
    this.queue.wake(variable, HOLES);
    return true;
  }

  setGroup(variable: number, group: number): void {
    const { groupOf } = this.undoStack;
    const first = this.firstWords[variable];
    groupOf.fill(group, 2 * variable, 2 * variable + 2);
    if (first !== NO_WORDS)
      groupOf.fill(group, first, first + (this.bitOf(variable, this.max(variable)) >> 5) + 1);
  }

  /** Flags a variable's group as if the variable had changed. */
  touch(variable: number): void {
    this.undoStack.touched[this.undoStack.groupOf[2 * variable]] = 1;
  }

  private announceBounds(variable: number): true {
    if (this.isFixed(variable)) this.queue.wake(variable, FIXED);
    else if (!this.queue.skipsWideBounds || this.allowsHoles(variable)) this.queue.wake(variable, BOUNDS);
    return true;
  }

  private bitOf(variable: number, value: number): number {
    return (value - this.bases[variable]) | 0;
  }

  private wordAt(variable: number, word: number): number {
    return this.cells[this.firstWords[variable] + word] | 0;
  }

  /** From a value between the bounds. Their own bits are set, so the search ends. */
  private seekUp(variable: number, value: number): number {
    if (!this.allowsHoles(variable)) return value;
    const bit = this.bitOf(variable, value);
    let word = bit >> 5;
    let bits = this.wordAt(variable, word) & (-1 << bit);
    while (bits === 0) bits = this.wordAt(variable, ++word);
    return this.bases[variable] + (32 * word + 31 - Math.clz32(bits & -bits));
  }

  private seekDown(variable: number, value: number): number {
    if (!this.allowsHoles(variable)) return value;
    const bit = this.bitOf(variable, value);
    let word = bit >> 5;
    let bits = this.wordAt(variable, word) & (-1 >>> ~bit);
    while (bits === 0) bits = this.wordAt(variable, --word);
    return this.bases[variable] + (32 * word + 31 - Math.clz32(bits));
  }
}
