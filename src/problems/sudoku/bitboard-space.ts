import { once } from '../../core/once.js';
import { kernelMaker } from '../../support/wasm.js';
import { KernelSpace, type TreeKernel } from '../kernel-space.js';
import { rowsOf } from './grid.js';
import { binary } from './kernel.wasm.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel extends TreeKernel {
  readonly memory: WebAssembly.Memory;
  prepare(): number;
  writeSolution(depth: number): void;
  countAtOnce(limit: number): number;
  nodeCount(): number;
}

const shared = /* @__PURE__ */ once(() => {
  const kernel = kernelMaker<Kernel>(binary)();
  return { kernel, holder: 0, cells: new Uint8Array(kernel.memory.buffer, kernel.prepare(), 81) };
});

/** A 9 by 9 sudoku whose givens do not clash. Each node is a guess, with all that follows from it. */
export class SudokuBitboardSpace extends KernelSpace<number[][], Kernel> {
  private readonly givens: ArrayLike<number>;

  constructor(givens: ArrayLike<number>) {
    super(shared());
    this.givens = givens;
  }

  solution(): number[][] {
    this.takeTurn();
    this.kernel.writeSolution(this.depth);
    return rowsOf(shared().cells, 9);
  }

  protected load(): void {
    shared().cells.set(this.givens);
  }
}

const DIGITS_AND_DOTS = /^[1-9.]{81}$/;

/**
 * Counts a 9 by 9 puzzle's solutions up to a limit, in one call. `rows` is the solution that reached the limit. Undefined
 * for another size, for a long search, and where there is no solution, since the full search then says why.
 */
export function solveAtOnce(
  puzzle: string,
  limit: number,
): { solutions: number; nodes: number; rows: number[][] | undefined } | undefined {
  if (!DIGITS_AND_DOTS.test(puzzle)) return undefined;
  const own = shared();
  own.holder = 0;
  // A dot comes before the digits in ASCII.
  for (let cell = 0; cell < 81; cell++) own.cells[cell] = Math.max(0, puzzle.charCodeAt(cell) - 48);
  const solutions = own.kernel.countAtOnce(Math.min(limit, 2 ** 30));
  if (solutions <= 0) return undefined;
  return {
    solutions,
    nodes: own.kernel.nodeCount(),
    rows: solutions === limit ? rowsOf(own.cells, 9) : undefined,
  };
}
