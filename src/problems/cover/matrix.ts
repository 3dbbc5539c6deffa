import type { Space } from '../../core/protocol.js';

/**
 * An exact cover problem in numbers. Primary items come first. An option is a run of entries, each an
 * item and perhaps a color, and has at least one primary item.
 */
export interface Matrix {
  readonly primaries: number;
  readonly items: number;
  /** Colors are numbered from 1, and no two items share a number. */
  readonly colors: number;
  readonly options: number;
  /** Option o has the entries from `starts[o]` up to `starts[o + 1]`. */
  readonly starts: Int32Array;
  readonly itemAt: Int32Array;
  /** 0 for no color. */
  readonly colorAt: Int32Array;
  /** How often each primary item is to be covered. Absent if that is always exactly once. */
  readonly times?: { readonly least: Int32Array; readonly most: Int32Array };
}

/** Says what options mean in the problem that a matrix stands for. */
export interface OptionDecoder<Solution> {
  /** Takes over a list of the chosen options, in the order that they were chosen. */
  solution(options: number[]): Solution;
  option(option: number): string;
  item(item: number): string;
  /** Says that an item has no option left, if there are better words for that. */
  exhausted?(item: number): string;
  /** Where they are in the problem's scene, if it has one. */
  optionMark?(option: number): readonly number[];
  itemMark?(item: number): readonly number[];
}

/** In place of a child's option: it takes no more of its item. */
export const NO_OPTION = -1;

/** A space that says what its children do. It may be asked once the node has been expanded. */
export interface CoverSpace<Solution> extends Space<Solution> {
  optionOf(index: number): number;
  /** The item that the node branches on. Only a space that allows multiplicities has it. */
  branchingItem?(): number;
}

/** For options that all have `length` entries and no colors. */
export function uniformMatrix(primaries: number, items: number, length: number, itemAt: Int32Array): Matrix {
  const options = itemAt.length / length;
  const starts = new Int32Array(options + 1);
  for (let option = 1; option <= options; option++) starts[option] = option * length;
  return { primaries, items, colors: 0, options, starts, itemAt, colorAt: new Int32Array(itemAt.length) };
}

/** How many options have each item. */
export function itemSizes({ items, itemAt }: Matrix): Int32Array {
  const sizes = new Int32Array(items);
  for (let entry = 0; entry < itemAt.length; entry++) sizes[itemAt[entry]]++;
  return sizes;
}
