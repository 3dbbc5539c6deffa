import type { Kernel } from './kernel.js';
import type { Trail } from './trail.js';

/** The sum of each view times its weight, which is above 0, is at most the limit, while the condition is true. */
export interface Inequality {
  readonly views: readonly number[];
  readonly weights: readonly number[];
  readonly limit: number;
  readonly condition: number;
}

/** The kernel's linear inequalities. */
export class Sums {
  private readonly kernel: Kernel;
  private readonly trail: Trail;

  constructor(kernel: Kernel, trail: Trail) {
    this.kernel = kernel;
    this.trail = trail;
  }

  get count(): number {
    return this.kernel.sumCount();
  }

  /** At the root, with no entry counted yet. No variable may come twice. */
  add({ views, weights, limit, condition }: Inequality): void {
    const spans = views.map((view, term) => weights[term] * this.trail.span(view));
    this.kernel.addSum(limit, condition);
    for (const term of [...views.keys()].sort((a, b) => spans[b] - spans[a]))
      this.kernel.addTerm(views[term], weights[term]);
  }

  inequality(sum: number): Inequality {
    const { kernel } = this;
    const [views, weights]: number[][] = [[], []];
    for (let place = 0, size = kernel.sumSize(sum); place < size; place++) {
      views.push(kernel.termView(sum, place));
      weights.push(kernel.termWeight(sum, place));
    }
    return { views, weights, limit: kernel.sumLimit(sum), condition: kernel.sumCondition(sum) };
  }
}
