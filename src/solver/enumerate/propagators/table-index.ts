import type { Steps } from '../../../core/steps.js';
import { placeOf } from './sorted-values.js';

/** A table in flat arrays. A slot numbers one value of one column. */
export interface TableIndex {
  /** Each column's values, ascending. */
  readonly columns: readonly Float64Array[];
  /** By column, its first slot. A last entry gives the number of slots. */
  readonly firstSlots: readonly number[];
  /** Row after row, the slot of each cell. */
  readonly slots: Int32Array;
}

export function* indexTable(rows: readonly (readonly number[])[], width: number): Steps<TableIndex> {
  const columns: Float64Array[] = [];
  const firstSlots = [0];
  const slots = new Int32Array(rows.length * width);
  for (let column = 0; column < width; column++) {
    const sorted = new Float64Array(rows.length);
    for (let row = 0; row < rows.length; row++) sorted[row] = rows[row][column] + 0;
    sorted.sort();
    yield;
    const values = sorted.filter((value, place) => place === 0 || value !== sorted[place - 1]);
    for (let row = 0; row < rows.length; row++)
      slots[row * width + column] = firstSlots[column] + placeOf(values, rows[row][column]);
    columns.push(values);
    firstSlots.push(firstSlots[column] + values.length);
    yield;
  }
  return { columns, firstSlots, slots };
}
