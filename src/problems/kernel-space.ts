import type { Space } from '../core/protocol.js';

/** A kernel that keeps a frame for each level of one path. Each method returns a node's number of children, or SOLVED. */
export interface TreeKernel {
  expandRoot(): number;
  expandChild(depth: number, child: number): number;
}

/** An instance takes longer to make than a small problem to solve, so all spaces share one, and take turns. */
export interface SharedKernel<Kernel> {
  readonly kernel: Kernel;
  /** The number of the space whose problem it holds. */
  holder: number;
}

let spaces = 0;

/** A space whose nodes are in a kernel. It keeps only the path, from which it restores the kernel when its turn comes again. */
export abstract class KernelSpace<Solution, Kernel extends TreeKernel> implements Space<Solution> {
  protected readonly kernel: Kernel;
  /** The child taken at each level. */
  protected readonly path: number[] = [];
  protected depth = 0;
  private readonly id = ++spaces;
  private readonly shared: SharedKernel<Kernel>;

  constructor(shared: SharedKernel<Kernel>) {
    this.shared = shared;
    this.kernel = shared.kernel;
  }

  abstract solution(): Solution;

  /** Writes the problem into the kernel's memory. */
  protected abstract load(): void;

  expand(): number {
    const { depth } = this;
    if (this.shared.holder !== this.id || depth === 0) return this.restore();
    return this.kernel.expandChild(depth - 1, this.path[depth - 1]);
  }

  enter(index: number): boolean {
    this.path[this.depth++] = index;
    return true;
  }

  leave(): void {
    this.depth--;
  }

  /** Must come before any look at the kernel's frames. */
  protected takeTurn(): void {
    if (this.shared.holder !== this.id) this.restore();
  }

  /** Returns what the current node expands to. */
  private restore(): number {
    this.load();
    this.shared.holder = this.id;
    let expanded = this.kernel.expandRoot();
    for (let level = 0; level < this.depth; level++)
      expanded = this.kernel.expandChild(level, this.path[level]);
    return expanded;
  }
}
