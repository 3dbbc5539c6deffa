import { once } from '../../core/once.js';
import { kernelMaker } from '../../support/wasm.js';
import { KernelSpace, type TreeKernel } from '../kernel-space.js';
import { rowsOf } from './grid.js';
import { base64 } from './kernel.wasm.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel extends TreeKernel {
  readonly memory: WebAssembly.Memory;
  prepare(): number;
  writeSolution(depth: number): void;
}

const shared = /* @__PURE__ */ once(() => {
  const kernel = kernelMaker<Kernel>(base64)();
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
