import type { Domains } from '../../enumerate/domains.js';
import { HOLES } from '../../enumerate/propagation-queue.js';
import { Propagator, type Reason } from '../../enumerate/propagators/propagator.js';

const NONE = -1;
const REACHES_FREE = -2;

/** An item's values, each with a number that it shares with the equal values of other items. */
export interface Options {
  readonly values: readonly number[];
  readonly numbers: readonly number[];
}

/**
 * All-different by matching, which removes every value that is in no solution (Régin, 1994). An item leads to the items
 * that are matched with its values. If those that it can reach have no free value, they need all that they hold.
 */
export class Matching extends Propagator {
  /** Item i's options are numbered from `starts[i]` up to `starts[i + 1]`. */
  private readonly starts: Int32Array;
  private readonly itemAt: Int32Array;
  private readonly valueAt: Float64Array;
  private readonly numberAt: Int32Array;
  private readonly isOpen: Uint8Array;
  /** The matching, by item as an option, and by number as an item. It is kept only as a start for the next run. */
  private readonly matches: Int32Array;
  private readonly holders: Int32Array;
  /** Scratch, by item. A component is `NONE` while its search is open. */
  private readonly visits: Int32Array;
  private readonly components: Int32Array;
  private readonly stack: number[] = [];
  private clock = 0;

  constructor(variables: readonly number[], options: readonly Options[], numbers: number) {
    super(variables, HOLES);
    this.isCostly = true;
    this.starts = new Int32Array(variables.length + 1);
    for (const [item, { values }] of options.entries())
      this.starts[item + 1] = this.starts[item] + values.length;
    this.itemAt = Int32Array.from(options.flatMap(({ values }, item) => values.map(() => item)));
    this.valueAt = Float64Array.from(options.flatMap(({ values }) => values));
    this.numberAt = Int32Array.from(options.flatMap((own) => own.numbers));
    this.isOpen = new Uint8Array(this.itemAt.length);
    this.effort = this.itemAt.length >> 1;
    [this.matches, this.visits, this.components] = [0, 1, 2].map(() =>
      new Int32Array(variables.length).fill(NONE),
    );
    this.holders = new Int32Array(numbers).fill(NONE);
  }

  propagate(domains: Domains): boolean {
    const { variables, itemAt, valueAt, numberAt, isOpen, holders, visits, components } = this;
    for (let option = 0; option < isOpen.length; option++)
      isOpen[option] = Number(domains.has(variables[itemAt[option]], valueAt[option]));
    if (!this.match()) return false;
    this.forgetVisits();
    components.fill(NONE);
    for (let item = 0; item < variables.length; item++) if (visits[item] === NONE) this.findComponent(item);
    for (let option = 0; option < isOpen.length; option++) {
      const holder = isOpen[option] === 1 ? holders[numberAt[option]] : NONE;
      if (holder === NONE || components[holder] < 0 || components[holder] === components[itemAt[option]])
        continue;
      domains.detail = option;
      if (!domains.remove(variables[itemAt[option]], valueAt[option])) return false;
    }
    return true;
  }

  /** The reason is that some items lack all values but those that they hold. The detail is the option that was removed. */
  override explain(reason: Reason): boolean {
    const { variables, itemAt, valueAt, numberAt, isOpen, holders, visits } = this;
    for (let option = 0; option < isOpen.length; option++)
      isOpen[option] = Number(!reason.lacks(variables[itemAt[option]], valueAt[option]));
    if (this.match()) {
      this.forgetVisits();
      // This finds no free value, and so only marks the items that it reaches.
      this.augment(holders[numberAt[reason.detail]]);
      reason.addRemovedBound(variables[itemAt[reason.detail]]);
    }
    for (let option = 0; option < isOpen.length; option++) {
      const holder = holders[numberAt[option]];
      if (visits[itemAt[option]] !== NONE && (holder === NONE || visits[holder] === NONE))
        reason.addIfLacking(variables[itemAt[option]], valueAt[option]);
    }
    return true;
  }

  private forgetVisits(): void {
    this.visits.fill(NONE);
    this.clock = 0;
  }

  /** If it fails, the items that were visited have too few values between them. */
  private match(): boolean {
    const { matches, holders, numberAt, isOpen } = this;
    for (let item = 0; item < matches.length; item++) {
      if (matches[item] === NONE || isOpen[matches[item]] === 1) continue;
      holders[numberAt[matches[item]]] = NONE;
      matches[item] = NONE;
    }
    for (let item = 0; item < matches.length; item++) {
      if (matches[item] !== NONE) continue;
      this.forgetVisits();
      if (!this.augment(item)) return false;
    }
    return true;
  }

  /** Matches an item with a free value, or with one whose holder can move on. */
  private augment(item: number): boolean {
    const { starts, holders, numberAt, isOpen, visits } = this;
    visits[item] = 0;
    for (let mayDisplace = 0; mayDisplace < 2; mayDisplace++) {
      for (let option = starts[item]; option < starts[item + 1]; option++) {
        if (isOpen[option] === 0) continue;
        const holder = holders[numberAt[option]];
        if (holder !== NONE && !(mayDisplace === 1 && visits[holder] === NONE && this.augment(holder)))
          continue;
        holders[numberAt[option]] = item;
        this.matches[item] = option;
        return true;
      }
    }
    return false;
  }

  /** Tarjan's algorithm. Returns the earliest open visit that the item can reach, or `REACHES_FREE`. */
  private findComponent(item: number): number {
    const { starts, holders, numberAt, isOpen, visits, components, stack } = this;
    visits[item] = this.clock++;
    stack.push(item);
    let low = visits[item];
    for (let option = starts[item]; option < starts[item + 1]; option++) {
      if (isOpen[option] === 0) continue;
      const holder = holders[numberAt[option]];
      if (holder === NONE || components[holder] === REACHES_FREE) low = REACHES_FREE;
      else if (visits[holder] === NONE) low = Math.min(low, this.findComponent(holder));
      else if (components[holder] === NONE) low = Math.min(low, visits[holder]);
    }
    if (low < 0 || low === visits[item])
      while (components[item] === NONE) components[stack.pop() as number] = low;
    return low;
  }
}
