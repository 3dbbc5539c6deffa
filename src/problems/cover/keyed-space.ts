import { ForwardingSpace } from '../../core/forwarding-space.js';
import type { Key } from '../../core/protocol.js';
import type { KeyLayout } from './key-layout.js';
import { type CoverSpace, type Matrix, NO_OPTION } from './matrix.js';

/** As the state of a primary item, it fills the field: the item takes no more options. */
const FINISHED = -1;
const NOT_EXPANDED = -2;

/**
 * Gives a cover's nodes a key for what remains to be covered (Nishino and others, 2017; Knuth's DLX6). It holds how often
 * each primary item has been covered, which of its options earlier siblings ruled out, and each secondary item's color.
 * A secondary item is forgotten once every primary item that it shares an option with is finished.
 */
export class KeyedCoverSpace<Solution> extends ForwardingSpace<Solution> {
  private readonly cover: CoverSpace<Solution>;
  private readonly matrix: Matrix;
  private readonly layout: KeyLayout;
  /** The key's words, and then by item, how many unfinished primary items it shares an option with. */
  private readonly cells: Int32Array;
  private readonly characters: Uint16Array;
  /** Pairs of a cell and its earlier value, and by level where they start. */
  private readonly trail: number[] = [];
  private readonly marks: number[] = [];
  private expanded = NOT_EXPANDED;

  constructor(cover: CoverSpace<Solution>, matrix: Matrix, layout: KeyLayout) {
    super(cover);
    this.cover = cover;
    this.matrix = matrix;
    this.layout = layout;
    this.cells = new Int32Array(layout.words + matrix.items);
    this.characters = new Uint16Array(this.cells.buffer, 0, 2 * layout.words);
    for (const item of layout.secondaries) this.cells[layout.words + item]++;
    this.key = this.keyIfBranching;
  }

  override expand(exhaustive: boolean): number {
    return this.expanded === NOT_EXPANDED ? this.cover.expand(exhaustive) : this.expanded;
  }

  optionOf(index: number): number {
    return this.cover.optionOf(index);
  }

  override enter(index: number): boolean {
    const { cover, matrix } = this;
    const option = cover.optionOf(index);
    const item = matrix.times ? (cover.branchingItem?.() as number) : -1;
    this.expanded = NOT_EXPANDED;
    this.marks.push(this.trail.length);
    if (option === NO_OPTION) this.finish(item);
    else {
      if (item >= 0) this.write(matrix.items + item, option + 1);
      this.take(option);
    }
    return cover.enter(index);
  }

  override leave(): void {
    const { cells, trail } = this;
    this.expanded = NOT_EXPANDED;
    for (const mark = this.marks.pop() as number; trail.length > mark; ) {
      const value = trail.pop() as number;
      cells[trail.pop() as number] = value;
    }
    this.cover.leave();
  }

  /** Most nodes have one child or none, and are quicker to search than to look up. */
  private keyIfBranching(): Key | undefined {
    this.expanded = this.cover.expand(true);
    return this.expanded > 1
      ? String.fromCharCode.apply(null, this.characters as unknown as number[])
      : undefined;
  }

  private take(option: number): void {
    const { primaries, starts, itemAt, colorAt, times } = this.matrix;
    const { offsets, masks } = this.layout;
    for (let entry = starts[option]; entry < starts[option + 1]; entry++)
      if (itemAt[entry] >= primaries) this.write(itemAt[entry], colorAt[entry] + 1);
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      const item = itemAt[entry];
      if (item >= primaries) continue;
      const covered = 1 + ((this.cells[offsets[item] >> 5] & masks[item]) >>> offsets[item]);
      if (times && covered < times.most[item]) this.write(item, covered);
      else this.finish(item);
    }
  }

  private finish(item: number): void {
    const { words, starts, secondaries } = this.layout;
    this.write(item, FINISHED);
    if (this.matrix.times) this.write(this.matrix.items + item, 0);
    for (let place = starts[item]; place < starts[item + 1]; place++) {
      const cell = words + secondaries[place];
      this.trail.push(cell, this.cells[cell]);
      if (--this.cells[cell] === 0) this.write(secondaries[place], 0);
    }
  }

  private write(field: number, value: number): void {
    const { offsets, masks } = this.layout;
    const cell = offsets[field] >> 5;
    this.trail.push(cell, this.cells[cell]);
    this.cells[cell] = (this.cells[cell] & ~masks[field]) | ((value << offsets[field]) & masks[field]);
  }
}
