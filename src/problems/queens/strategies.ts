import { InputError, show } from '../../core/errors.js';
import { SOLVED, type Space } from '../../core/protocol.js';
import { BitboardSpace, MAX_BITBOARD_SIZE } from './bitboard-space.js';
import { type Board, labelSquare, openSquares } from './board.js';
import { SquareSpace } from './square-space.js';

const STRATEGIES = ['brute-force', 'permutations', 'backtracking', 'bitboard'] as const;

/**
 * `brute-force` examines every board with a queen in each row, and `permutations` those with one in
 * each column too. `backtracking` tests each square as it goes, and `bitboard` tries only safe ones.
 */
export type QueensStrategy = (typeof STRATEGIES)[number];

/** Boards this small are quick either way, so they keep the tree that textbooks draw. */
const MAX_TEXTBOOK_SIZE = 12;

/** Fills the whole board before it looks for an attack. */
class BlindSpace implements Space<number[]> {
  private readonly open: readonly number[];
  private readonly repeatsColumns: boolean;
  private readonly columns: number[] = [];

  constructor(open: readonly number[], repeatsColumns: boolean) {
    this.open = open;
    this.repeatsColumns = repeatsColumns;
  }

  expand(): number {
    const n = this.open.length;
    if (this.columns.length < n) return this.repeatsColumns ? n : n - this.columns.length;
    let [taken, rising, falling] = [0, 0, 0];
    for (let row = 0; row < n; row++) {
      const queen = 1 << this.columns[row];
      if (queen & (taken | rising | falling | ~this.open[row])) return 0;
      taken |= queen;
      rising = (rising | queen) << 1;
      falling = (falling | queen) >>> 1;
    }
    return SOLVED;
  }

  enter(index: number): boolean {
    this.columns.push(this.columnOf(index));
    return true;
  }

  leave(): void {
    this.columns.pop();
  }

  mark(index: number): readonly number[] {
    return [this.columns.length, this.columnOf(index)];
  }

  label(index: number): string {
    return labelSquare(this.mark(index));
  }

  solution(): number[] {
    return this.columns.slice();
  }

  private columnOf(index: number): number {
    if (this.repeatsColumns) return index;
    let column = -1;
    for (let unused = 0; unused <= index; ) if (!this.columns.includes(++column)) unused++;
    return column;
  }
}

export function requireStrategy(strategy: QueensStrategy | undefined, n: number): void {
  if (strategy === undefined || strategy === 'backtracking') return;
  if (!STRATEGIES.includes(strategy))
    throw new InputError(`strategy must be one of ${STRATEGIES.join(', ')}, not ${show(strategy)}`);
  if (n > MAX_BITBOARD_SIZE)
    throw new InputError(`the ${strategy} strategy takes boards up to ${MAX_BITBOARD_SIZE} wide`);
}

export function openBoard(board: Board, strategy: QueensStrategy | undefined): Space<number[]> {
  if (strategy === 'backtracking' || board.n > MAX_BITBOARD_SIZE) return new SquareSpace(board);
  const open = openSquares(board);
  if (strategy === 'brute-force' || strategy === 'permutations')
    return new BlindSpace(open, strategy === 'brute-force');
  return new BitboardSpace(open, strategy === undefined && board.n > MAX_TEXTBOOK_SIZE);
}
