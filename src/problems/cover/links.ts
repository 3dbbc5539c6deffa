import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Matrix } from './matrix.js';

/** Items are watched for changes in blocks of 2 to this power. */
export const BLOCK_BITS = 5;

/**
 * Knuth's dancing links. Each item's live options form a ring of entries, through a head numbered
 * after all the entries. An unlinked entry keeps its own links, so undoing in reverse restores each
 * ring, order and all.
 */
export class Links {
  readonly sizes: Int32Array;
  readonly below: Int32Array;
  readonly optionAt: Int32Array;
  /** How many steps `undo` can take back. */
  steps = 0;
  private readonly matrix: Matrix;
  private readonly above: Int32Array;
  /** A ring through the entries of each option. */
  private readonly beside: Int32Array;
  /** Each step: an entry whose fellows were unlinked, or the complement of one that was unlinked with them. */
  private readonly trail: Int32Array;
  private readonly isChanged: Uint8Array;
  private readonly changed: Int32Array;
  private changes = 0;

  /** `order` lists the options as each ring is to have them, if not by number. */
  static *of(matrix: Matrix, order?: Int32Array): Steps<Links> {
    const links = new Links(matrix);
    for (let rank = 0; rank < matrix.options; rank++) {
      links.append(order ? order[rank] : rank);
      if (isTimeToYield(rank)) yield;
    }
    return links;
  }

  private constructor(matrix: Matrix) {
    const { primaries, items, options, itemAt } = matrix;
    this.matrix = matrix;
    this.sizes = new Int32Array(items);
    this.above = new Int32Array(itemAt.length + items);
    this.below = new Int32Array(itemAt.length + items);
    this.beside = new Int32Array(itemAt.length);
    this.optionAt = new Int32Array(itemAt.length);
    this.trail = new Int32Array(options);
    const { above, below } = this;
    for (let head = itemAt.length; head < above.length; head++) above[head] = below[head] = head;
    // Blocks of secondary items are marked for good, and so are never listed.
    const blocks = Math.ceil(primaries / 2 ** BLOCK_BITS);
    this.isChanged = new Uint8Array((items >> BLOCK_BITS) + 1).fill(1, blocks);
    this.changed = new Int32Array(blocks);
    this.changeAll();
  }

  headOf(item: number): number {
    return this.optionAt.length + item;
  }

  /** Takes an entry's option out of every ring. */
  remove(entry: number): void {
    this.trail[this.steps++] = ~entry;
    this.unlink(entry, entry);
  }

  /**
   * Takes an item's options out of all other rings, but for those that give it this color. Color 0 spares
   * none. The item's own ring is then out of date, and must not be read.
   */
  close(item: number, color: number): void {
    const { below, beside } = this;
    const head = this.headOf(item);
    for (let entry = below[head]; entry !== head; entry = below[entry]) {
      if (beside[entry] === entry || (color !== 0 && this.matrix.colorAt[entry] === color)) continue;
      this.trail[this.steps++] = entry;
      this.unlink(beside[entry], entry);
    }
  }

  undo(steps: number): void {
    const { above, below, beside, sizes, trail, isChanged } = this;
    const { itemAt } = this.matrix;
    while (this.steps > steps) {
      const step = trail[--this.steps];
      const end = step < 0 ? ~step : step;
      let entry = step < 0 ? end : beside[end];
      do {
        const item = itemAt[entry];
        below[above[entry]] = above[below[entry]] = entry;
        sizes[item]++;
        if (isChanged[item >> BLOCK_BITS] === 0) this.noteChange(item >> BLOCK_BITS);
        entry = beside[entry];
      } while (entry !== end);
    }
  }

  /** A block of primary items that has changed since it was last returned, or -1. */
  takeChange(): number {
    if (this.changes === 0) return -1;
    const block = this.changed[--this.changes];
    this.isChanged[block] = 0;
    return block;
  }

  changeAll(): void {
    for (let block = 0; block < this.changed.length; block++)
      if (this.isChanged[block] === 0) this.noteChange(block);
  }

  private append(option: number): void {
    const { above, below } = this;
    const { starts, itemAt } = this.matrix;
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      const head = this.headOf(itemAt[entry]);
      above[entry] = above[head];
      below[entry] = head;
      below[above[head]] = above[head] = entry;
      this.beside[entry] = entry + 1 < starts[option + 1] ? entry + 1 : starts[option];
      this.optionAt[entry] = option;
      this.sizes[itemAt[entry]]++;
    }
  }

  private unlink(first: number, end: number): void {
    const { above, below, beside, sizes, isChanged } = this;
    const { itemAt } = this.matrix;
    let entry = first;
    do {
      const item = itemAt[entry];
      const up = above[entry];
      const down = below[entry];
      below[up] = down;
      above[down] = up;
      sizes[item]--;
      if (isChanged[item >> BLOCK_BITS] === 0) this.noteChange(item >> BLOCK_BITS);
      entry = beside[entry];
    } while (entry !== end);
  }

  private noteChange(block: number): void {
    this.isChanged[block] = 1;
    this.changed[this.changes++] = block;
  }
}
