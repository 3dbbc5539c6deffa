import { SOLVED, type Space } from '../../core/protocol.js';
import { countBits } from '../../support/bits.js';
import { labelSquare } from './board.js';

export const MAX_BITBOARD_SIZE = 32;

/** One row's part of the search. Squares are bits, from the left. */
class Row {
  open = 0;
  /** 0 if a queen that leaves this row no free square is to be refused. */
  exempt = 1;
  /** Attacks from the rows above. */
  columns = 0;
  rising = 0;
  falling = 0;
  free = 0;
  /** The free squares from child number `skipped` on, so that the next sibling costs no search. */
  rest = 0;
  skipped = 0;
  queen = 0;
  above: Row = this;
  below: Row = this;
}

/**
 * Fills rows from the top. A node's children are the free squares of its row, from the left. Looking
 * ahead refuses a queen that leaves one of the next two rows no free square, and renumbers nothing.
 */
export class BitboardSpace implements Space<number[]> {
  private readonly n: number;
  /** Lies below the last row. */
  private readonly end = new Row();
  private row = this.end;

  /** Takes each row's open squares as bits. */
  constructor(openSquares: readonly number[], looksAhead: boolean) {
    this.n = openSquares.length;
    for (const open of openSquares.toReversed()) {
      const row = new Row();
      row.open = row.free = row.rest = open;
      row.exempt = looksAhead ? 0 : 1;
      row.below = this.row;
      this.row.above = row;
      this.row = row;
    }
  }

  expand(): number {
    return this.row === this.end ? SOLVED : countBits(this.row.free);
  }

  enter(index: number): boolean {
    const { row } = this;
    let { rest } = row;
    if (index !== row.skipped) {
      rest = row.free;
      for (let skipped = 0; skipped < index; skipped++) rest &= rest - 1;
    }
    const queen = rest & -rest;
    row.queen = queen;
    row.rest = rest ^ queen;
    row.skipped = index + 1;

    const { below } = row;
    const columns = row.columns | queen;
    const rising = (row.rising | queen) << 1;
    const falling = (row.falling | queen) >>> 1;
    const free = below.open & ~(columns | rising | falling);
    const second = below.below;
    if ((free | below.exempt) === 0) return false;
    if (((second.open & ~(columns | (rising << 1) | (falling >>> 1))) | second.exempt) === 0) return false;
    below.columns = columns;
    below.rising = rising;
    below.falling = falling;
    below.free = below.rest = free;
    below.skipped = 0;
    this.row = below;
    return true;
  }

  leave(): void {
    this.row = this.row.above;
  }

  mark(index: number): readonly number[] {
    let rest = this.row.free;
    for (let skipped = 0; skipped < index; skipped++) rest &= rest - 1;
    return [countBits(this.row.columns), 31 - Math.clz32(rest & -rest)];
  }

  label(index: number): string {
    return labelSquare(this.mark(index));
  }

  reason(): string {
    return 'it would leave a later row no safe square';
  }

  solution(): number[] {
    const columns = new Array<number>(this.n);
    for (let index = this.n - 1, row = this.end.above; index >= 0; index--, row = row.above) {
      columns[index] = 31 - Math.clz32(row.queen);
    }
    return columns;
  }
}
