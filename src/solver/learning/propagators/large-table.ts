import { groupBy } from '../../../support/group-by.js';
import type { Domains } from '../../enumerate/domains.js';
import { HOLES } from '../../enumerate/propagation-queue.js';
import { Propagator } from '../../enumerate/propagators/propagator.js';
import { placeOf } from '../../enumerate/propagators/sorted-values.js';
import type { TableIndex } from '../../enumerate/propagators/table-index.js';

/** One pass over the rows that are left is quicker than a search for each value, once they are this small a part of all. */
const SCANNED_SHARE = 1 / 8;

/**
 * Allowed rows that are too many for clauses. Each value remembers the last row that supported it, which needs no undoing
 * (residual supports: Lecoutre and Hemery, 2007). Of a wide variable, only the bounds need support.
 */
export class LargeTable extends Propagator {
  private readonly table: TableIndex;
  /** The cells, grouped by their slots. */
  private readonly starts: Int32Array;
  private readonly cells: Int32Array;
  /** By slot: the first cell of its last support, and the last pass that found one. */
  private readonly residues: Int32Array;
  private readonly stamps: Float64Array;
  private pass = 0;

  constructor(variables: readonly number[], table: TableIndex) {
    super(variables, HOLES);
    const slotCount = table.firstSlots[variables.length];
    this.table = table;
    this.isCostly = true;
    this.effort += table.slots.length >> 6;
    [this.starts, this.cells] = groupBy(table.slots, slotCount);
    this.residues = new Int32Array(slotCount).fill(-1);
    this.stamps = new Float64Array(slotCount);
  }

  propagate(domains: Domains): boolean {
    const isScanned = this.scanIfFew(domains);
    for (const [column, variable] of this.variables.entries()) {
      const values = this.table.columns[column];
      const isSupported = (place: number): boolean => {
        const slot = this.table.firstSlots[column] + place;
        if (isScanned) return this.stamps[slot] === this.pass;
        return domains.has(variable, values[place]) && this.seekSupport(domains, slot, column);
      };
      let [first, last] = [
        placeOf(values, domains.min(variable)),
        placeOf(values, domains.max(variable) + 1) - 1,
      ];
      while (first <= last && !isSupported(first)) first++;
      while (first < last && !isSupported(last)) last--;
      if (first > last || !domains.confine(variable, values[first], values[last])) return false;
      for (let place = first + 1; place < last && domains.allowsHoles(variable); place++)
        if (!isSupported(place) && !domains.remove(variable, values[place])) return false;
    }
    return true;
  }

  /** Stamps the slots of all live rows, if the bounds of some column leave few enough. */
  private scanIfFew(domains: Domains): boolean {
    const { starts, cells, stamps, variables } = this;
    const { columns, firstSlots, slots } = this.table;
    const width = variables.length;
    let [first, end] = [0, Infinity];
    for (const [column, variable] of variables.entries()) {
      const from = starts[firstSlots[column] + placeOf(columns[column], domains.min(variable))];
      const to = starts[firstSlots[column] + placeOf(columns[column], domains.max(variable) + 1)];
      if (to - from < end - first) [first, end] = [from, to];
    }
    if ((end - first) * width > SCANNED_SHARE * slots.length) return false;
    this.pass++;
    for (let place = first; place < end; place++) {
      const row = cells[place] - (cells[place] % width);
      if (this.isLive(domains, row))
        for (let cell = row; cell < row + width; cell++) stamps[slots[cell]] = this.pass;
    }
    return true;
  }

  private seekSupport(domains: Domains, slot: number, column: number): boolean {
    const { starts, cells, residues } = this;
    if (residues[slot] >= 0 && this.isLive(domains, residues[slot])) return true;
    for (let place = starts[slot]; place < starts[slot + 1]; place++) {
      if (!this.isLive(domains, cells[place] - column)) continue;
      residues[slot] = cells[place] - column;
      return true;
    }
    return false;
  }

  /** Takes the row's first cell. */
  private isLive(domains: Domains, row: number): boolean {
    const { variables } = this;
    const { columns, firstSlots, slots } = this.table;
    for (let column = 0; column < variables.length; column++)
      if (!domains.has(variables[column], columns[column][slots[row + column] - firstSlots[column]]))
        return false;
    return true;
  }
}
