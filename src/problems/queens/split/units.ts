import { misplacedError } from '../../../core/errors.js';
import type { Outcome, Point, Task } from '../../../core/job.js';
import { countBits, depositBits, everySecondBit, lowBits } from '../../../support/bits.js';
import { emptyBoardSymmetry, NO_SYMMETRY, type Symmetry } from './symmetry.js';

const EVEN = 0x55555555;
const ODD = ~EVEN;
/** Odd, so multiplying by it permutes the row sets. That spreads the heavy ones evenly over the order. */
const SCATTER = 0x9e3779b1;
/** A unit's number is its row set's number times this, plus its even columns. Below 2^42, so exact. */
const UNITS_PER_ROW_SET = 2 ** 14;

/** The rows, or the columns, that have an open square of each color. */
type Colors = readonly [light: number, dark: number];

/** The possible even or odd halves of the light columns, by their size, ascending. */
function columnHalves(n: number, parity: number, [light, dark]: Colors): number[][] {
  const all = everySecondBit(lowBits(n), parity);
  const [canBeLight, canBeDark] = [everySecondBit(light, parity), everySecondBit(dark, parity)];
  const halves = Array.from({ length: n + 1 }, (): number[] => []);
  for (let half = 0; half <= all; half++) {
    if (((half & ~canBeLight) | (~half & all & ~canBeDark)) === 0) halves[countBits(half)].push(half);
  }
  return halves;
}

export const isEmptyBoard = (openSquares: readonly number[]): boolean =>
  openSquares.every((open) => open === lowBits(openSquares.length));

const lightSquares = (row: number): number => (row % 2 ? ODD : EVEN);

/** Some of one row set's units: those whose even columns are `halves[first]` up to `halves[end]`. */
export interface Load {
  /** The rows of the light queens. */
  readonly rows: number;
  readonly weight: number;
  readonly halves: readonly number[];
  readonly first: number;
  readonly end: number;
}

/**
 * Numbers the color split's work, in the same way for the CPU and the GPU. A unit is one set of light rows with
 * one choice of the even light columns, and a point is those two numbers.
 */
export class Units {
  readonly n: number;
  readonly symmetry: Symmetry;
  readonly rowSets: number;
  readonly evenHalves: number[][];
  readonly oddHalves: number[][];
  /** For each color and row, the open squares of that color, packed together. */
  readonly squares: number[][];
  /** Rows with open squares of one color only are not varied. */
  private readonly lightOnlyRows: number;
  private readonly twoColorRows: number;

  /** Takes each row's open squares as bits. */
  constructor(openSquares: readonly number[]) {
    const n = openSquares.length;
    let [lightRows, darkRows, lightColumns, darkColumns] = [0, 0, 0, 0];
    for (const [row, open] of openSquares.entries()) {
      const light = open & lightSquares(row);
      if (light !== 0) lightRows |= 1 << row;
      if (light !== open) darkRows |= 1 << row;
      lightColumns |= light;
      darkColumns |= open ^ light;
    }
    this.n = n;
    this.squares = [0, 1].map((color) =>
      openSquares.map((open, row) => everySecondBit(open, (row + color) % 2)),
    );
    this.symmetry = isEmptyBoard(openSquares) ? emptyBoardSymmetry(n) : NO_SYMMETRY;
    this.lightOnlyRows = lightRows & ~darkRows;
    this.twoColorRows = lightRows & darkRows;
    this.rowSets = 2 ** countBits(this.twoColorRows);
    this.evenHalves = columnHalves(n, 0, [lightColumns, darkColumns]);
    this.oddHalves = columnHalves(n, 1, [lightColumns, darkColumns]);
  }

  /** Both ends of a task, as unit numbers. */
  rangeOf({ from, to }: Task): [start: number, end: number] {
    return [this.unitAt(from), this.unitAt(to ?? [this.rowSets])];
  }

  /** The units from this one to the end of its row set, or to `stop`. Undefined if they add nothing. */
  loadAt(unit: number, stop: number): Load | undefined {
    const rowSet = Math.floor(unit / UNITS_PER_ROW_SET);
    const rows = this.lightOnlyRows | depositBits(Math.imul(rowSet, SCATTER), this.twoColorRows);
    // The even columns are filled by the light queens of even rows and the dark queens of odd rows.
    if (countBits(rows & EVEN) - countBits(rows & ODD) !== this.n % 2) return undefined;
    const weight = this.symmetry.rowWeight(rows);
    if (weight === 0) return undefined;
    const halves = this.evenHalves[countBits(rows & EVEN)];
    const base = rowSet * UNITS_PER_ROW_SET;
    const placeOf = (limit: number): number => halves.findLastIndex((half) => base + half < limit) + 1;
    const first = unit === base ? 0 : placeOf(unit);
    const end = placeOf(stop);
    return first < end ? { rows, weight, halves, first, end } : undefined;
  }

  /** The unit to go on from, once this one's load is done up to a place, or if it has none. */
  after(unit: number, stop: number, load?: Load, place = 0): number {
    const base = unit - (unit % UNITS_PER_ROW_SET);
    return load && place < load.end ? base + load.halves[place] : Math.min(stop, base + UNITS_PER_ROW_SET);
  }

  /** Row sets are numbered in a scattered order, so equal runs of them are about equal in work. */
  divide(pieces: number): Point[] {
    const count = Math.min(pieces, this.rowSets);
    return Array.from({ length: count - 1 }, (_, cut) => [Math.floor(((cut + 1) * this.rowSets) / count), 0]);
  }

  oddHalvesFor({ rows }: Load): readonly number[] {
    return this.oddHalves[countBits(rows & ODD)];
  }

  outcome(task: Task, unit: number, count: bigint, nodes: number): Outcome<never> {
    const [start, end] = this.rangeOf(task);
    const middle = Math.floor((unit + end) / 2);
    return {
      reached: unit < end ? pointAt(unit) : null,
      cut: middle > unit ? pointAt(middle) : null,
      count,
      solutions: [],
      nodes,
      share: (unit - start) / (this.rowSets * UNITS_PER_ROW_SET),
    };
  }

  private unitAt(point: Point): number {
    const [rowSet = 0, half = 0] = point;
    const unit = rowSet * UNITS_PER_ROW_SET + half;
    if (point.length > 2 || half >= UNITS_PER_ROW_SET || unit > this.rowSets * UNITS_PER_ROW_SET) {
      throw misplacedError();
    }
    return unit;
  }
}

function pointAt(unit: number): Point {
  return [Math.floor(unit / UNITS_PER_ROW_SET), unit % UNITS_PER_ROW_SET];
}
