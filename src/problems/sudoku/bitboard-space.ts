import type { Space } from '../../core/protocol.js';
import { kernelMaker } from '../wasm.js';
import { rowsOf } from './grid.js';
import { base64 } from './kernel.wasm.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  prepare(): number;
  expandRoot(): number;
  expandChild(depth: number, child: number): number;
  writeSolution(depth: number): void;
}

// An instance takes longer to make than a sudoku to solve, so all spaces share one, and take turns.
let shared: { readonly kernel: Kernel; readonly cells: Uint8Array } | undefined;
let spaces = 0;
let tenant = 0;

function load(): NonNullable<typeof shared> {
  const kernel = kernelMaker<Kernel>(base64)();
  return { kernel, cells: new Uint8Array(kernel.memory.buffer, kernel.prepare(), 81) };
}

/** A 9 by 9 sudoku whose givens do not clash. Each node is a guess, with all that follows from it. */
export class SudokuBitboardSpace implements Space<number[][]> {
  private readonly id = ++spaces;
  private readonly kernel: Kernel;
  private readonly cells: Uint8Array;
  private readonly givens: ArrayLike<number>;
  /** The child taken at each level. */
  private readonly path: number[] = [];
  private depth = 0;

  constructor(givens: ArrayLike<number>) {
    shared ??= load();
    this.kernel = shared.kernel;
    this.cells = shared.cells;
    this.givens = givens;
  }

  expand(): number {
    const { depth } = this;
    if (tenant !== this.id || depth === 0) return this.moveIn();
    return this.kernel.expandChild(depth - 1, this.path[depth - 1]);
  }

  enter(index: number): boolean {
    this.path[this.depth++] = index;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  solution(): number[][] {
    if (tenant !== this.id) this.moveIn();
    this.kernel.writeSolution(this.depth);
    return rowsOf(this.cells, 9);
  }

  /** Loads the puzzle, and expands every node on the path. Returns what the last one expands to. */
  private moveIn(): number {
    this.cells.set(this.givens);
    tenant = this.id;
    let expanded = this.kernel.expandRoot();
    for (let level = 0; level < this.depth; level++)
      expanded = this.kernel.expandChild(level, this.path[level]);
    return expanded;
  }
}
