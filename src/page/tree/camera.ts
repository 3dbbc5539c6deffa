import { clamp } from '../clamp.js';
import type { Box } from './layout.js';

const PADDING = 22;
const [MOST_ROW, READABLE_ROW] = [60, 22];
/** Pixels a column. */
export const READABLE_COLUMN = 20;
const MOST_COLUMN = 120;

/** Which part of the tree is in view, and where that puts each node, in pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels a column, and where column 0 starts. */
  column: number = READABLE_COLUMN;
  left = 0;
  /** The depth at the top of the view. */
  top = 0;
  root: Box;

  constructor(root: Box) {
    this.root = root;
  }

  /** All the levels fit, unless they would be cramped beside the columns. */
  get row(): number {
    return Math.min(MOST_ROW, Math.max(this.fittingRow, Math.min(this.column, READABLE_ROW)));
  }

  /** At this scale all the columns are in view. */
  get fittingColumn(): number {
    return Math.min((this.width - 2 * PADDING) / this.root.x1, MOST_COLUMN / 2);
  }

  /** At this scale all the levels are too. */
  get leastColumn(): number {
    return Math.min(this.fittingColumn, this.fittingRow < READABLE_ROW ? this.fittingRow : Infinity);
  }

  /** The middle of that part of the subtree which is in view, so that no ancestor of a visible node is out of sight. */
  xOf({ x0, x1 }: Box): number {
    const [from, to] = [this.left + x0 * this.column, this.left + x1 * this.column];
    const inset = Math.min(this.column, to - from) / 2;
    return clamp((Math.max(from, 0) + Math.min(to, this.width)) / 2, from + inset, to - inset);
  }

  yOf(depth: number): number {
    return PADDING + (depth - this.top) * this.row;
  }

  /** Moves no further than it must. */
  bringIntoView({ x0 }: Box, depth: number): void {
    const x = this.left + x0 * this.column;
    const rows = (this.height - 2 * PADDING) / this.row;
    this.left += clamp(x, 0.15 * this.width, 0.75 * this.width) - x;
    this.top = clamp(this.top, depth - 0.8 * rows, depth - 0.2 * rows);
    this.stayOnTree();
  }

  stayOnTree(): void {
    this.column = clamp(this.column, this.leastColumn, MOST_COLUMN);
    const spare = this.width - this.root.x1 * this.column;
    this.left = spare >= 2 * PADDING ? spare / 2 : clamp(this.left, spare - PADDING, PADDING);
    this.top = clamp(this.top, 0, this.root.height - (this.height - 2 * PADDING) / this.row);
  }

  private get fittingRow(): number {
    return (this.height - 2 * PADDING) / Math.max(1, this.root.height);
  }
}
