// Where each item's state lies in the key of a cover's remainder.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import { groupBy } from '../../support/group-by.js';
import type { Matrix } from './matrix.js';

/** A longer key costs more than any node that it could save. */
const MOST_KEY_WORDS = 4096;

/** Field i is item i's state. With multiplicities, field `items + i` is the first option that item i may still take. */
export interface KeyLayout {
  readonly words: number;
  /** By field: its first bit, and its bits within that word. */
  readonly offsets: Int32Array;
  readonly masks: Int32Array;
  /** The secondary items that share an option with primary item i lie from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Int32Array;
  readonly secondaries: Int32Array;
}

function* secondariesByPrimary({
  primaries,
  items,
  options,
  starts,
  itemAt,
}: Matrix): Steps<Pick<KeyLayout, 'starts' | 'secondaries'>> {
  const firsts = new Int32Array(primaries + 1);
  const secondaries: number[] = [];
  if (items === primaries) return { starts: firsts, secondaries: new Int32Array(0) };
  const optionAt = new Int32Array(itemAt.length);
  for (let option = 0; option < options; option++) optionAt.fill(option, starts[option], starts[option + 1]);
  const [itemStarts, entries] = groupBy(itemAt, items);
  const lastSeenBy = new Int32Array(items).fill(-1);
  for (let item = 0, place = 0; item < primaries; firsts[++item] = secondaries.length) {
    for (; place < itemStarts[item + 1]; place++) {
      const option = optionAt[entries[place]];
      for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
        if (itemAt[entry] >= primaries && lastSeenBy[itemAt[entry]] !== item) secondaries.push(itemAt[entry]);
        lastSeenBy[itemAt[entry]] = item;
      }
      if (isTimeToYield(place)) yield;
    }
  }
  return { starts: firsts, secondaries: Int32Array.from(secondaries) };
}

/** Undefined if the keys would be too long. */
export function* layOutKeys(matrix: Matrix): Steps<KeyLayout | undefined> {
  const { primaries, items, options, itemAt, colorAt, times } = matrix;
  if (items > 32 * MOST_KEY_WORDS) return undefined;
  const greatest = new Int32Array(items + (times ? primaries : 0)).fill(1, 0, items);
  for (let entry = 0; matrix.colors > 0 && entry < itemAt.length; entry++)
    greatest[itemAt[entry]] = Math.max(greatest[itemAt[entry]], colorAt[entry] + 1);
  for (let item = 0; times && item < primaries; item++) {
    greatest[item] = Math.min(times.most[item], options + 1);
    greatest[items + item] = times.most[item] > 1 ? options : 0;
  }
  const [offsets, masks] = [new Int32Array(greatest.length), new Int32Array(greatest.length)];
  let used = 0;
  for (const [field, value] of greatest.entries()) {
    const bits = 32 - Math.clz32(value);
    if ((used & 31) + bits > 32) used = (used | 31) + 1;
    offsets[field] = used;
    masks[field] = (2 ** bits - 1) << (used & 31);
    used += bits;
  }
  const words = (used >> 5) + 1;
  return words > MOST_KEY_WORDS
    ? undefined
    : { words, offsets, masks, ...(yield* secondariesByPrimary(matrix)) };
}
