import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator } from './propagator.js';
import type { TableIndex } from './table-index.js';

/**
 * Distinct rows of values that the variables must match, or must not. It keeps the rows that they still could
 * match, and tallies each column's values in those (simple tabular reduction: Ullmann, 2007).
 */
export class Table extends Propagator {
  private readonly columns: TableIndex['columns'];
  private readonly isAllowed: boolean;
  private readonly slots: Int32Array;
  private readonly isPresent: Uint8Array;
  private readonly tallies: Int32Array;
  private readonly sizes: Float64Array;
  /** Where each row's slots start. The live ones come first, and a spare variable's maximum says how many. */
  private readonly rows: Int32Array;
  private readonly counter: number;

  constructor(
    variables: readonly number[],
    { columns, firstSlots, slots }: TableIndex,
    counter: number,
    isAllowed: boolean,
  ) {
    super(variables, HOLES);
    this.isCostly = true;
    this.isAllowed = isAllowed;
    this.counter = counter;
    this.effort += slots.length;
    this.columns = columns;
    this.slots = slots;
    this.rows = new Int32Array(slots.length / variables.length).map((_, row) => row * variables.length);
    this.isPresent = new Uint8Array(firstSlots[variables.length]);
    this.tallies = new Int32Array(this.isPresent.length);
    this.sizes = new Float64Array(variables.length);
  }

  propagate(domains: Domains): boolean {
    const { variables, columns, isPresent, tallies, sizes } = this;
    for (let column = 0, slot = 0; column < variables.length; column++) {
      sizes[column] = domains.size(variables[column]);
      for (const value of columns[column]) isPresent[slot++] = Number(domains.has(variables[column], value));
    }
    if (this.tallyLiveRows(domains) === 0) return !this.isAllowed;
    for (let column = 0, slot = 0; column < variables.length; column++) {
      // A value goes if no allowed row has it, or every way to fill in the other columns is forbidden.
      let fatal = this.isAllowed ? 0 : 1;
      for (let other = 0; other < sizes.length && fatal > 0; other++)
        if (other !== column) fatal *= sizes[other];
      for (const value of columns[column]) {
        if (tallies[slot++] === fatal && !domains.remove(variables[column], value)) return false;
      }
    }
    return true;
  }

  private tallyLiveRows(domains: Domains): number {
    const { rows, slots, isPresent, tallies } = this;
    const width = this.variables.length;
    let live = domains.max(this.counter);
    tallies.fill(0);
    for (let place = live - 1; place >= 0; place--) {
      const start = rows[place];
      let entry = start;
      while (entry < start + width && isPresent[slots[entry]] === 1) entry++;
      if (entry === start + width) {
        while (entry > start) tallies[slots[--entry]]++;
      } else {
        rows[place] = rows[--live];
        rows[live] = start;
      }
    }
    domains.setMax(this.counter, live);
    return live;
  }
}
