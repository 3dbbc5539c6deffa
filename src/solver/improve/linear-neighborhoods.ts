import type { Random } from '../../core/random.js';
import type { Compiled } from '../learning/encode/compile.js';
import type { Fact } from '../learning/facts.js';
import type { Verdict } from '../learning/learner.js';
import { IS_VALUE_LITERAL } from '../learning/trail.js';
import type { Relaxation } from '../linear/relaxation.js';
import { Neighborhoods, type Picker } from './neighborhoods.js';

/**
 * Keeps what a solution and the relaxation agree on, as RINS does (Danna, Rothberg and Le Pape, 2005), but frees too the
 * decisions whose reduced costs say that a change is cheap. It takes turns with the neighborhoods that know no relaxation.
 */
export class LinearNeighborhoods {
  private readonly compiled: Compiled;
  private readonly relaxation: Relaxation;
  private readonly random: Random;
  private readonly neighborhoods: Neighborhoods;
  /** By column, at the root. */
  private point: Float64Array = new Float64Array(0);
  private reducedCosts: Float64Array = new Float64Array(0);

  constructor(compiled: Compiled, relaxation: Relaxation, random: Random) {
    this.compiled = compiled;
    this.relaxation = relaxation;
    this.random = random;
    const pickers = [1, 3].map(
      (noise): Picker =>
        (count, guide) =>
          this.cheapest(count, guide, noise),
    );
    this.neighborhoods = new Neighborhoods(compiled, random, pickers);
  }

  noteRoot(): void {
    const { simplex } = this.relaxation;
    this.point = simplex.point.slice();
    this.reducedCosts = this.point.map((_, column) => Math.abs(simplex.reducedCost(column)));
  }

  next(guide: Float64Array): Fact[] {
    return this.neighborhoods.next(guide);
  }

  adapt(verdict: Verdict): void {
    this.neighborhoods.adapt(verdict);
  }

  private cheapest(count: number, guide: Float64Array, noise: number): number[] {
    const { point, reducedCosts, random } = this;
    const { presolved, store } = this.compiled;
    const { trail } = store;
    const { variables } = this.relaxation.form;
    const prices = new Map<number, number>();
    let total = 0;
    for (let column = 0; column < point.length; column++) {
      const variable = variables[column];
      if (trail.span(2 * variable) === 0) continue;
      const isValue = (trail.roles[2 * variable] & IS_VALUE_LITERAL) !== 0;
      const agrees = Math.abs(point[column] - guide[variable]) < 0.1;
      // Leaving the value that it has costs a variable nothing by itself: the price is in the value that it takes instead.
      if (isValue && agrees && guide[variable] === 1) continue;
      const price = agrees ? reducedCosts[column] : 0;
      total += price;
      for (const origin of presolved.program.origins[isValue ? store.values.owners[variable] : variable] ??
        [])
        prices.set(origin, Math.min(price, prices.get(origin) ?? price));
    }
    trail.work += point.length;
    const floor = 1e-9 + total / Math.max(1, point.length) / 50;
    return presolved.program.decisions
      .map((variable) => ({
        variable,
        key: ((prices.get(variable) ?? 0) + floor) * (random(1000) / 1000) ** (noise / 2),
      }))
      .sort((a, b) => a.key - b.key)
      .slice(0, count)
      .map(({ variable }) => variable);
  }
}
