import { FactList } from './facts.js';
import type { Trail } from './trail.js';

/** Reasons that are written out at once, each for many entries of the trail. */
export class SharedReasons {
  /** The facts of all the reasons, in order. */
  readonly facts: FactList = new FactList();
  private readonly trail: Trail;
  /** By reason: the trail's size when it was opened, its first fact, and the last analysis that it was given to. */
  private readonly stack: { start: number; first: number; givenTo: number }[] = [];
  private analyses = 0;

  constructor(trail: Trail) {
    this.trail = trail;
  }

  /** Returns the detail for the entries that come next. Their reason is what is then pushed on `facts`. */
  open(): number {
    const { stack, facts, trail } = this;
    while (stack.length > 0 && (trail.level === 0 || stack[stack.length - 1].start >= trail.size))
      facts.size = (stack.pop() as { first: number }).first;
    return stack.push({ start: trail.size, first: facts.size, givenTo: -1 }) - 1;
  }

  /** Must come before each analysis. */
  forget(): void {
    this.analyses++;
  }

  /** The facts precede all the entries that share them, so an analysis that was given them once still has them. */
  explain(detail: number, reason: FactList): void {
    const { stack, facts } = this;
    if (stack[detail].givenTo === this.analyses) return;
    stack[detail].givenTo = this.analyses;
    for (let place = stack[detail].first, end = stack[detail + 1]?.first ?? facts.size; place < end; place++)
      reason.push(facts.views[place], facts.bounds[place]);
  }
}
