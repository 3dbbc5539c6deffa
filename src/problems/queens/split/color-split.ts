import type { Budget, Guess, Job, Outcome, Point, RunLater, Task } from '../../../core/job.js';
import type { Random } from '../../../core/random.js';
import type { Steps } from '../../../core/steps.js';
import type { Gpu } from '../../gpu.js';
import { createKernel, type Kernel } from './kernel.js';
import { rankOf, shareOf } from './symmetry.js';
import { isEmptyBoard, type Load, Units } from './units.js';

export const MAX_COUNTED_SIZE = 28;

/**
 * Counts by the color split of Chere and Webb. Queens on light and dark squares never share a
 * diagonal. If the light ones use rows R and columns C, the dark ones use the rest, so the answer is
 * the sum of T(R, C) = Light(R, C) * Dark(not R, not C): two searches of half the depth.
 */
export class ColorSplit implements Job<never> {
  readonly scheme: string;
  private readonly openSquares: readonly number[];
  private numbering: Units | undefined;
  /** How many units the kernel takes at once: what its 16-bit keys hold, less the slot that it discards. */
  private readonly slots: number;
  private kernel: Kernel | undefined;

  /** Takes each row's open squares as bits. */
  constructor(openSquares: readonly number[]) {
    this.openSquares = openSquares;
    this.scheme = isEmptyBoard(openSquares) ? 'queens/color-split-symmetric/1' : 'queens/color-split/1';
    this.slots = 2 ** (16 - (openSquares.length >> 1)) - 1;
  }

  private get units(): Units {
    this.numbering ??= new Units(this.openSquares);
    return this.numbering;
  }

  /** About how many table entries a whole count must prepare, however few the solutions. */
  overhead(): number {
    const { rowSets, evenHalves, oddHalves, n } = this.units;
    return (rowSets * evenHalves.flat().length * oddHalves.flat().length) / n ** 1.5;
  }

  run(task: Task, budget: Budget): Outcome<never> {
    this.kernel ??= this.loadKernel();
    const { units, kernel } = this;
    const deadline = performance.now() + budget.ms;
    const [start, end] = units.rangeOf(task);
    let [unit, count, nodes] = [start, 0n, 0];
    // Most row sets add nothing, and pass more quickly than the clock is read.
    for (let passed = 1; unit < end; passed++) {
      const load = units.loadAt(unit, end);
      unit = units.after(unit, end, load, load && this.fillSlots(kernel, load));
      if (load) {
        count += BigInt(load.weight) * kernel.join(load.rows);
        nodes += kernel.takeNodes();
      } else if (passed % 64 !== 0) continue;
      if (count >= budget.solutions || nodes >= budget.nodes || performance.now() >= deadline) break;
    }
    return units.outcome(task, unit, count, nodes);
  }

  *divide(pieces: number): Steps<Point[]> {
    yield;
    return this.units.divide(pieces);
  }

  onGpu(gpu: Gpu): Promise<RunLater<never>> {
    return gpu.openQueensLane(this.units, gpu);
  }

  /** Runs some random units of one row set, and lets them stand for all the others. */
  *guess(random: Random): Steps<Guess> {
    yield;
    const { units, slots } = this;
    const rowSet = random(units.rowSets);
    const load = units.loadAt(...units.rangeOf({ from: [rowSet], to: null }));
    if (!load) return { nodes: 0, solutions: 0 };
    const { halves } = load;
    const parts = Math.ceil(halves.length / slots);
    const first = random(parts) * slots;
    const to = first + slots < halves.length ? [rowSet, halves[first + slots]] : [rowSet + 1];
    const { nodes, count } = this.run(
      { from: [rowSet, halves[first]], to },
      { ms: Infinity, nodes: Infinity, solutions: Infinity },
    );
    return { nodes: nodes * parts * units.rowSets, solutions: Number(count) * parts * units.rowSets };
  }

  /** Gives the kernel as many of a load's units as it takes. Returns the place of the first one left out. */
  private fillSlots(kernel: Kernel, load: Load): number {
    const { symmetry } = this.units;
    const rowRank = rankOf(symmetry, load.rows);
    for (const half of this.units.oddHalvesFor(load))
      kernel.setOddShare(half, shareOf(symmetry.oddRank(half), rowRank));
    for (let place = load.first, filled = 0; place < load.end; place++) {
      const half = load.halves[place];
      const share = shareOf(symmetry.evenRank(half), rowRank);
      const weight = symmetry.evenColumnWeight(half);
      if (share * weight === 0) continue;
      if (filled++ === this.slots) return place;
      kernel.addEvenSet(half, share, weight);
    }
    return load.end;
  }

  private loadKernel(): Kernel {
    const kernel = createKernel();
    kernel.setUp(this.units.n);
    for (const [color, rows] of this.units.squares.entries()) {
      for (const [row, open] of rows.entries()) kernel.setRow(color, row, open);
    }
    return kernel;
  }
}
