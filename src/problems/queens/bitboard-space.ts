import { SOLVED, type Space } from '../../core/protocol.js';
import { countBits } from './bits.js';

export const MAX_BITBOARD_SIZE = 32;

// Each row has a frame of the stack: its free squares, the three kinds of attack on it, and its queen.
const [FREE, COLUMNS, RISING, FALLING, QUEEN, OPEN, FRAME] = [0, 1, 2, 3, 4, 5, 8];

/** Fills rows from the top. A node's children are the free squares of its row, from the left. */
export class BitboardSpace implements Space<number[]> {
  private readonly stack: Int32Array;
  private readonly lastFrame: number;
  private frame = 0;

  /** Takes each row's open squares as bits. */
  constructor(openSquares: readonly number[]) {
    this.lastFrame = openSquares.length * FRAME;
    this.stack = new Int32Array(this.lastFrame + FRAME);
    for (const [row, open] of openSquares.entries()) this.stack[row * FRAME + OPEN] = open;
    this.stack[FREE] = this.stack[OPEN];
  }

  expand(): number {
    return this.frame === this.lastFrame ? SOLVED : countBits(this.stack[this.frame + FREE]);
  }

  enter(index: number): boolean {
    const { stack, frame } = this;
    let free = stack[frame + FREE];
    for (let skipped = 0; skipped < index; skipped++) free &= free - 1;
    const queen = free & -free;
    const columns = stack[frame + COLUMNS] | queen;
    const rising = (stack[frame + RISING] | queen) << 1;
    const falling = (stack[frame + FALLING] | queen) >>> 1;
    const next = frame + FRAME;
    stack[frame + QUEEN] = queen;
    stack[next + COLUMNS] = columns;
    stack[next + RISING] = rising;
    stack[next + FALLING] = falling;
    stack[next + FREE] = stack[next + OPEN] & ~(columns | rising | falling);
    this.frame = next;
    return true;
  }

  leave(): void {
    this.frame -= FRAME;
  }

  solution(): number[] {
    const columns = new Array<number>(this.lastFrame / FRAME);
    for (let row = 0; row < columns.length; row++)
      columns[row] = 31 - Math.clz32(this.stack[row * FRAME + QUEEN]);
    return columns;
  }
}
