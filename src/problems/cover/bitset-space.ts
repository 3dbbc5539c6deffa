import { kernelMaker } from '../wasm.js';
import { base64 } from './kernel.wasm.js';
import type { CoverSpace, Matrix, OptionDecoder } from './matrix.js';

/** The exports of kernel.as.ts, which documents them. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  reserve(primaries: number, items: number, colors: number, options: number, entries: number): number;
  expandRoot(): number;
  expandChild(depth: number, child: number): number;
  optionOf(depth: number, child: number): number;
}

// An instance takes longer to make than a sudoku to solve, so all spaces share one, and take turns.
let shared: Kernel | undefined;
let spaces = 0;
let tenant = 0;

/** A cover with no multiplicities, searched by the kernel. Its tree is that of LinkedSpace. */
export class BitsetSpace<Solution> implements CoverSpace<Solution> {
  private readonly id = ++spaces;
  private readonly kernel: Kernel;
  private readonly matrix: Matrix;
  private readonly decoder: OptionDecoder<Solution>;
  /** The child taken at each level. */
  private readonly path: number[] = [];
  private depth = 0;

  constructor(matrix: Matrix, decoder: OptionDecoder<Solution>) {
    this.kernel = shared ??= kernelMaker<Kernel>(base64)();
    this.matrix = matrix;
    this.decoder = decoder;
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

  solution(): Solution {
    if (tenant !== this.id) this.moveIn();
    const options = new Array<number>(this.depth);
    for (let level = 0; level < this.depth; level++)
      options[level] = this.kernel.optionOf(level, this.path[level]);
    return this.decoder.solution(options);
  }

  label(index: number): string {
    return this.decoder.option(this.optionOf(index));
  }

  optionOf(index: number): number {
    if (tenant !== this.id) this.moveIn();
    return this.kernel.optionOf(this.depth, index);
  }

  /** Loads the matrix, and expands every node on the path. Returns what the last one expands to. */
  private moveIn(): number {
    const { kernel } = this;
    const { primaries, items, colors, options, starts, itemAt, colorAt } = this.matrix;
    const address = kernel.reserve(primaries, items, colors, options, itemAt.length);
    const room = new Int32Array(kernel.memory.buffer, address);
    room.set(starts);
    room.set(itemAt, starts.length);
    room.set(colorAt, starts.length + itemAt.length);
    tenant = this.id;
    let expanded = kernel.expandRoot();
    for (let level = 0; level < this.depth; level++) expanded = kernel.expandChild(level, this.path[level]);
    return expanded;
  }
}
