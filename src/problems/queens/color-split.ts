import { InputError } from '../../core/errors.js';
import type { Budget, Guess, Job, Outcome, Point, Steps, Task } from '../../core/job.js';
import type { Random } from '../../core/random.js';
import { countBits, depositBits, everySecondBit, lowBits } from '../bits.js';
import { createKernel, type Kernel } from './kernel.js';
import { emptyBoardSymmetry, NO_SYMMETRY, rankOf, type Symmetry, shareOf } from './symmetry.js';

export const MAX_COUNTED_SIZE = 28;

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

const lightSquares = (row: number): number => (row % 2 ? ODD : EVEN);

/**
 * Counts by the color split of Chere and Webb. Queens on light and dark squares never share a
 * diagonal. If the light ones use rows R and columns C, the dark ones use the rest, so the answer is
 * the sum of T(R, C) = Light(R, C) * Dark(not R, not C): two searches of half the depth.
 *
 * A unit of work is one R with one choice of C's even columns, and a point is those two numbers.
 */
export class ColorSplit implements Job<never> {
  readonly scheme: string;
  private readonly n: number;
  private readonly openSquares: readonly number[];
  private readonly symmetry: Symmetry;
  /** Rows with open squares of one color only are not varied. */
  private readonly lightOnlyRows: number;
  private readonly twoColorRows: number;
  private readonly rowSets: number;
  private readonly evenHalves: number[][];
  private readonly oddHalves: number[][];
  /** How many units the kernel takes at once: what its 16-bit keys hold, less the slot that it discards. */
  private readonly slots: number;
  private kernel: Kernel | undefined;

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
    const isEmpty = openSquares.every((open: number): boolean => open === lowBits(n));
    this.scheme = isEmpty ? 'queens/color-split-symmetric/1' : 'queens/color-split/1';
    this.n = n;
    this.openSquares = openSquares;
    this.symmetry = isEmpty ? emptyBoardSymmetry(n) : NO_SYMMETRY;
    this.lightOnlyRows = lightRows & ~darkRows;
    this.twoColorRows = lightRows & darkRows;
    this.rowSets = 2 ** countBits(this.twoColorRows);
    this.evenHalves = columnHalves(n, 0, [lightColumns, darkColumns]);
    this.oddHalves = columnHalves(n, 1, [lightColumns, darkColumns]);
    this.slots = 2 ** (16 - (n >> 1)) - 1;
  }

  /** About how many tallies a whole count must join, however few the solutions. */
  overhead(): number {
    return (this.rowSets * this.evenHalves.flat().length * this.oddHalves.flat().length) / this.n ** 1.5;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    this.kernel ??= this.loadKernel();
    const deadline = performance.now() + budget.ms;
    const start = this.unitAt(task.from);
    const end = this.unitAt(task.to ?? [this.rowSets]);
    let [unit, count, nodes] = [start, 0n, 0];
    do {
      const rowSet = Math.floor(unit / UNITS_PER_ROW_SET);
      const base = rowSet * UNITS_PER_ROW_SET;
      const rows = this.rowsOf(rowSet);
      const weight = this.weightOf(rows);
      const stop = Math.min(end - base, UNITS_PER_ROW_SET);
      if (weight === 0) {
        unit = base + stop;
        continue;
      }
      unit = base + this.loadUnits(this.kernel, rows, unit - base, stop);
      count += BigInt(weight) * this.kernel.join(rows);
      nodes += this.kernel.takeNodes();
    } while (unit < end && count < budget.solutions && nodes < budget.nodes && performance.now() < deadline);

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

  /** Runs one random load of the kernel, and lets it stand for all the others. */
  *sample(random: Random): Steps<Guess> {
    yield;
    const rowSet = random(this.rowSets);
    const rows = this.rowsOf(rowSet);
    const halves = this.evenHalves[countBits(rows & EVEN)];
    if (this.weightOf(rows) === 0 || halves.length === 0) return { nodes: 0, solutions: 0 };
    const loads = Math.ceil(halves.length / this.slots);
    const first = random(loads) * this.slots;
    const to = first + this.slots < halves.length ? [rowSet, halves[first + this.slots]] : [rowSet + 1];
    const { nodes, count } = this.run(
      { from: [rowSet, halves[first]], to },
      { ms: Infinity, nodes: Infinity, solutions: Infinity },
    );
    return { nodes: nodes * loads * this.rowSets, solutions: Number(count) * loads * this.rowSets };
  }

  private rowsOf(rowSet: number): number {
    return this.lightOnlyRows | depositBits(Math.imul(rowSet, SCATTER), this.twoColorRows);
  }

  private weightOf(rows: number): number {
    // The even columns are filled by the light queens of even rows and the dark queens of odd rows.
    const fillsColumns = countBits(rows & EVEN) - countBits(rows & ODD) === this.n % 2;
    return fillsColumns ? this.symmetry.rowWeight(rows) : 0;
  }

  /** Gives the kernel as many of a row set's units as it takes. Returns the first one left out. */
  private loadUnits(kernel: Kernel, rows: number, first: number, stop: number): number {
    const { symmetry } = this;
    const rowRank = rankOf(symmetry, rows);
    for (const half of this.oddHalves[countBits(rows & ODD)]) {
      kernel.setOddShare(half, shareOf(symmetry.oddRank(half), rowRank));
    }
    let loaded = 0;
    for (const half of this.evenHalves[countBits(rows & EVEN)]) {
      if (half < first || half >= stop) continue;
      const share = shareOf(symmetry.evenRank(half), rowRank);
      const weight = symmetry.evenColumnWeight(half);
      if (share * weight === 0) continue;
      if (loaded++ === this.slots) return half;
      kernel.addEvenSet(half, share, weight);
    }
    return stop;
  }

  private loadKernel(): Kernel {
    const kernel = createKernel();
    kernel.setUp(this.n);
    for (const [row, open] of this.openSquares.entries()) {
      for (const color of [0, 1]) kernel.setRow(color, row, everySecondBit(open, (row + color) % 2));
    }
    return kernel;
  }

  private unitAt(point: Point): number {
    const [rowSet = 0, half = 0] = point;
    const unit = rowSet * UNITS_PER_ROW_SET + half;
    if (point.length > 2 || half >= UNITS_PER_ROW_SET || unit > this.rowSets * UNITS_PER_ROW_SET) {
      throw new InputError('the position is not a place in this problem');
    }
    return unit;
  }
}

function pointAt(unit: number): Point {
  return [Math.floor(unit / UNITS_PER_ROW_SET), unit % UNITS_PER_ROW_SET];
}
