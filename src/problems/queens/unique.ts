import { ForwardingSpace } from '../../core/forwarding-space.js';
import { comparePoints, type Job } from '../../core/job.js';
import { SOLVED, type Space } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { Walk } from '../../core/walk.js';
import { WeightedSum } from '../../jobs/sum.js';

/** The first, in lexicographic order, of a solution's rotations and reflections. */
export function leastImage(columns: readonly number[]): number[] {
  const last = columns.length - 1;
  const transposed = new Array<number>(columns.length);
  for (let row = 0; row <= last; row++) transposed[columns[row]] = row;
  let least = columns;
  for (const board of [columns, transposed]) {
    const mirrored = board.map((column) => last - column);
    for (const image of [board, mirrored, board.toReversed(), mirrored.toReversed()]) {
      if (comparePoints(image, least) < 0) least = image;
    }
  }
  return [...least];
}

/** Keeps, of an empty board's solutions, the first of each class. */
export class UniqueSpace extends ForwardingSpace<number[]> {
  private isAtRoot = true;

  override expand(): number {
    const expanded = this.inner.expand(false);
    const { isAtRoot } = this;
    this.isAtRoot = false;
    // A first queen in the right half has a mirror image that comes earlier.
    if (expanded !== SOLVED) return isAtRoot ? Math.ceil(expanded / 2) : expanded;
    const columns = this.inner.solution();
    return comparePoints(leastImage(columns), columns) === 0 ? SOLVED : 0;
  }
}

/** The solutions that a half turn, or a quarter turn, leaves as they are. Places a queen with her images. */
class TurnedSpace implements Space<number[]> {
  private readonly n: number;
  private readonly quarterTurns: number;
  /** -1 for an empty row. */
  private readonly columns: number[];
  private readonly lines: Uint8Array;
  /** The rows filled so far, in order, and how many there were before each step. */
  private readonly filled: number[] = [];
  private readonly marks: number[] = [];

  constructor(n: number, quarterTurns: number) {
    this.n = n;
    this.quarterTurns = quarterTurns;
    this.columns = new Array<number>(n).fill(-1);
    this.lines = new Uint8Array(5 * n);
  }

  expand(): number {
    return this.filled.length === this.n ? SOLVED : this.n;
  }

  enter(firstColumn: number): boolean {
    const { n, columns, lines } = this;
    let row = columns.indexOf(-1);
    let column = firstColumn;
    this.marks.push(this.filled.length);
    while (columns[row] !== column) {
      if (columns[row] >= 0 || lines[column] | lines[n + row + column] | lines[4 * n + row - column]) {
        this.leave();
        return false;
      }
      this.occupy(row, column, 1);
      columns[row] = column;
      this.filled.push(row);
      for (let turn = 0; turn < this.quarterTurns; turn++) [row, column] = [column, n - 1 - row];
    }
    return true;
  }

  leave(): void {
    for (const row of this.filled.splice(this.marks.pop() as number)) {
      this.occupy(row, this.columns[row], 0);
      this.columns[row] = -1;
    }
  }

  solution(): number[] {
    return this.columns.slice();
  }

  private occupy(row: number, column: number, taken: number): void {
    this.lines[column] = this.lines[this.n + row + column] = this.lines[4 * this.n + row - column] = taken;
  }
}

/**
 * Burnside's lemma: the classes number the average, over the eight symmetries, of the solutions that
 * each leaves unchanged. For n > 1 no reflection leaves any, and the two quarter turns leave the same.
 */
export function classCounter(n: number, allSolutions: Job<never>, question: Question): Job<never> {
  const unchangedBy = (quarterTurns: number): Job<unknown> =>
    new Walk(
      {
        scheme: `queens/turned-${90 * quarterTurns}/1`,
        open: () => new TurnedSpace(n, quarterTurns),
      },
      { ...question, seed: undefined },
    );
  return new WeightedSum(
    [
      { job: allSolutions, weight: 1n, share: 0.98 },
      { job: unchangedBy(2), weight: 1n, share: 0.02 },
      { job: unchangedBy(1), weight: 2n, share: 0 },
    ],
    8n,
  );
}
