import { boundOf, type Fact } from './facts.js';
import type { Kernel } from './kernel.js';

/** Every view's lower bound, and each change to one since the root, in order, with its cause. */
export class Trail {
  variables = 0;
  /** A literal that is always true. To fail outright is to raise its negation. */
  truth = 0;
  private readonly kernel: Kernel;
  /** By view, in the kernel's memory. Almost any call to the kernel may replace it, so it is never handed out. */
  private lows: Float64Array = new Float64Array(0);

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** The number of entries. A change that failed is left just past them, so that it can be explained like any other. */
  get size(): number {
    return this.kernel.entryCount();
  }

  get level(): number {
    return this.kernel.levelCount();
  }

  get hasFailed(): boolean {
    return this.kernel.isFailed() === 1;
  }

  /** A measure of time that is the same on every machine. */
  get work(): number {
    return this.kernel.workDone();
  }

  set work(work: number) {
    this.kernel.setWork(work);
  }

  addVariable(min: number, max: number): number {
    const isFull = 2 * this.variables + 2 > this.lows.length;
    this.kernel.addVariable(min, max);
    if (isFull) this.findBounds();
    return this.variables++;
  }

  /** Must follow each move of the bounds, and each growth of the memory. */
  findBounds(): void {
    const { kernel } = this;
    this.lows = new Float64Array(kernel.memory.buffer, kernel.boundsAddress(), kernel.boundsCapacity());
  }

  low(view: number): number {
    return this.lows[view];
  }

  rootLow(view: number): number {
    return this.kernel.rootLow(view);
  }

  /** A view's bound just before an entry. */
  lowBefore(view: number, entry: number): number {
    return this.kernel.lowBefore(view, entry);
  }

  isTrue(literal: number): boolean {
    return this.lows[literal] >= boundOf(literal);
  }

  holds([view, bound]: Fact): boolean {
    return this.lows[view] >= bound;
  }

  /** The greatest value of a view less its least. */
  span(view: number): number {
    return 0 - this.lows[view ^ 1] - this.lows[view];
  }

  /** Each variable's least value. */
  values(): Float64Array {
    const values = new Float64Array(this.variables);
    for (let variable = 0; variable < values.length; variable++)
      values[variable] = this.lows[2 * variable] + 0;
    return values;
  }

  /** The fact that an entry made true. */
  factAt(entry: number): Fact {
    return [this.kernel.entryView(entry), this.kernel.entryBound(entry)];
  }

  causeOf(entry: number): number {
    return this.kernel.entryCause(entry);
  }

  /** A level's first entry. */
  startOf(level: number): number {
    return this.kernel.levelStart(level);
  }

  openLevel(): void {
    this.kernel.openLevel();
  }

  /** Makes a fact true, or fails and returns false. */
  raise(view: number, bound: number, cause: number, detail: number): boolean {
    return this.kernel.raise(view, bound, cause, detail) === 1;
  }

  fail(cause: number, detail: number): void {
    this.raise(this.truth ^ 1, 0, cause, detail);
  }
}
