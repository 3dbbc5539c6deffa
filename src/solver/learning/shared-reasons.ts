import type { Fact } from './facts.js';
import type { Kernel } from './kernel.js';

/** Reasons that are written out at once, each for many entries of the trail. */
export class SharedReasons {
  private readonly kernel: Kernel;
  /** With each, the trail's size when it was added, and the last analysis that it was given to. */
  private readonly stack: { readonly facts: readonly Fact[]; readonly start: number; givenTo: number }[] = [];

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** Returns the detail for the entries that come next. */
  add(facts: readonly Fact[]): number {
    const { stack, kernel } = this;
    const start = kernel.entryCount();
    while (stack.length > 0 && (kernel.levelCount() === 0 || stack[stack.length - 1].start >= start))
      stack.pop();
    return stack.push({ facts, start, givenTo: -1 }) - 1;
  }

  /** The facts precede all the entries that share them, so an analysis that was given them once still has them. */
  explain(detail: number): void {
    const { kernel } = this;
    const reason = this.stack[detail];
    if (reason.givenTo === kernel.analysisCount()) return;
    reason.givenTo = kernel.analysisCount();
    for (const [view, bound] of reason.facts) kernel.addReason(view, bound);
  }
}
