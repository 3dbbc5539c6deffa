import { once } from '../../core/once.js';
import { kernelMaker } from '../../support/wasm.js';
import { KernelSpace, type TreeKernel } from '../kernel-space.js';
import { binary } from './kernel.wasm.js';
import type { CoverSpace, Matrix, OptionDecoder } from './matrix.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel extends TreeKernel {
  readonly memory: WebAssembly.Memory;
  reserve(primaries: number, items: number, colors: number, options: number, entries: number): number;
  optionOf(depth: number, child: number): number;
}

const shared = /* @__PURE__ */ once(() => ({ kernel: kernelMaker<Kernel>(binary)(), holder: 0 }));

/** A cover with no multiplicities, searched by the kernel. Its tree is that of LinkedSpace. */
export class BitsetSpace<Solution> extends KernelSpace<Solution, Kernel> implements CoverSpace<Solution> {
  private readonly matrix: Matrix;
  private readonly decoder: OptionDecoder<Solution>;

  constructor(matrix: Matrix, decoder: OptionDecoder<Solution>) {
    super(shared());
    this.matrix = matrix;
    this.decoder = decoder;
  }

  solution(): Solution {
    this.takeTurn();
    const options = new Array<number>(this.depth);
    for (let level = 0; level < this.depth; level++)
      options[level] = this.kernel.optionOf(level, this.path[level]);
    return this.decoder.solution(options);
  }

  label(index: number): string {
    return this.decoder.option(this.optionOf(index));
  }

  optionOf(index: number): number {
    this.takeTurn();
    return this.kernel.optionOf(this.depth, index);
  }

  protected load(): void {
    const { kernel } = this;
    const { primaries, items, colors, options, starts, itemAt, colorAt } = this.matrix;
    const address = kernel.reserve(primaries, items, colors, options, itemAt.length);
    const room = new Int32Array(kernel.memory.buffer, address);
    room.set(starts);
    room.set(itemAt, starts.length);
    room.set(colorAt, starts.length + itemAt.length);
  }
}
