import { mix } from '../core/random.js';

/** The first of each set of rows that agree in their first columns, in order. */
export function distinctRows<Row extends readonly number[]>(rows: readonly Row[], columns: number): Row[] {
  const mask = 2 ** (33 - Math.clz32(rows.length)) - 1;
  // An open hash table of places in `kept`, counted from 1.
  const table = new Int32Array(mask + 1);
  const kept: Row[] = [];
  function agree(first: Row, second: Row): boolean {
    for (let column = 0; column < columns; column++) if (first[column] !== second[column]) return false;
    return true;
  }
  for (const row of rows) {
    let slot = 0;
    for (let column = 0; column < columns; column++)
      slot = mix(mix(slot, row[column]), row[column] / 2 ** 32);
    while (table[slot & mask] > 0 && !agree(kept[table[slot & mask] - 1], row)) slot++;
    table[slot & mask] ||= kept.push(row);
  }
  return kept;
}
