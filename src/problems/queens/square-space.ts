import { SOLVED, type Space } from '../../core/protocol.js';
import { type Board, labelSquare } from './board.js';

/** Fills rows from the top, on a board of any width. It tries each square of a row, and refuses those under attack. */
export class SquareSpace implements Space<number[]> {
  private readonly n: number;
  private readonly blocked: ReadonlySet<number>;
  private readonly placed: ReadonlyMap<number, number>;
  /** The columns, then the rising diagonals, then the falling ones: 1 where a queen stands. */
  private readonly lines: Uint8Array;
  private readonly columns: number[] = [];

  /** The placed queens must not clash. */
  constructor({ n, placed, blocked }: Board) {
    this.n = n;
    this.blocked = new Set(blocked.map(([row, column]) => row * n + column));
    this.placed = new Map(placed);
    this.lines = new Uint8Array(5 * n);
    for (const [row, column] of placed) this.occupy(row, column, 1);
  }

  expand(): number {
    if (this.columns.length === this.n) return SOLVED;
    return this.placed.has(this.columns.length) ? 1 : this.n;
  }

  enter(index: number): boolean {
    const { n, lines } = this;
    const row = this.columns.length;
    const placed = this.placed.get(row);
    if (placed === undefined) {
      if (lines[index] | lines[n + row + index] | lines[4 * n + row - index]) return false;
      if (this.blocked.has(row * n + index)) return false;
      this.occupy(row, index, 1);
    }
    this.columns.push(placed ?? index);
    return true;
  }

  leave(): void {
    const row = this.columns.length - 1;
    if (!this.placed.has(row)) this.occupy(row, this.columns[row], 0);
    this.columns.pop();
  }

  mark(index: number): readonly number[] {
    const row = this.columns.length;
    return [row, this.placed.get(row) ?? index];
  }

  label(index: number): string {
    return labelSquare(this.mark(index));
  }

  reason(column: number): string {
    const row = this.columns.length;
    const [attacker, attackersColumn] =
      [...this.placed, ...this.columns.entries()].findLast(
        ([y, x]) => x === column || Math.abs(x - column) === Math.abs(y - row),
      ) ?? [];
    if (attacker === undefined) return 'it is blocked';
    return `the queen in row ${attacker} attacks it along ${attackersColumn === column ? 'its column' : 'a diagonal'}`;
  }

  solution(): number[] {
    return this.columns.slice();
  }

  private occupy(row: number, column: number, taken: number): void {
    this.lines[column] = this.lines[this.n + row + column] = this.lines[4 * this.n + row - column] = taken;
  }
}
