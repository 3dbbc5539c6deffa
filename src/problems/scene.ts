// What a problem tells the page, as plain data, so that it can draw the state. A step's mark says the rest.

/** A mark is a row and a column. */
export interface QueensScene {
  readonly kind: 'queens';
  readonly n: number;
  readonly placed: readonly (readonly [row: number, column: number])[];
  readonly blocked: readonly (readonly [row: number, column: number])[];
}

/** A mark is a cell and its value. That of a dead end is an area: its left column, top row, width and height. */
export interface SudokuScene {
  readonly kind: 'sudoku';
  readonly size: number;
  readonly boxHeight: number;
  /** Row by row, with 0 for a blank. */
  readonly cells: readonly number[];
  /** How each value is written, from 1. */
  readonly symbols: readonly string[];
}

/** A mark is a vertex. */
export interface GraphScene {
  readonly kind: 'graph';
  /** Each vertex's label. */
  readonly names: readonly string[];
  /** An undirected edge is two arcs. */
  readonly arcs: readonly (readonly [tail: number, head: number])[];
  /** Absent for cycles, whose first choice is where to start. */
  readonly from?: number;
  readonly to?: readonly number[];
  readonly isWeighted?: boolean;
}

/** A mark is a vertex and a color. */
export interface ColoringScene extends Pick<GraphScene, 'names' | 'arcs'> {
  readonly kind: 'coloring';
  /** Each color's label. */
  readonly colors: readonly string[];
}

export type Scene = QueensScene | SudokuScene | GraphScene | ColoringScene;
