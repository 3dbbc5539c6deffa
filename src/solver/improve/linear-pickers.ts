// Neighborhoods around the relaxation's solution at the root. RINS frees what it and the best solution disagree on (Danna,
// Rothberg and Le Pape, 2005), and RENS what it leaves fractional (Berthold, 2014). Both free too what is cheap to change.
import type { Random } from '../../core/random.js';
import type { Compiled } from '../learning/encode/compile.js';
import type { Neighborhood, Picker } from './neighborhoods.js';

/** By column. */
export interface RootSolution {
  readonly variables: readonly number[];
  readonly point: Float64Array;
  readonly reducedCosts: Float64Array;
}

export function linearPickers(
  { presolved, store }: Compiled,
  root: () => RootSolution,
  random: Random,
): Picker[] {
  const { trail, values } = store;
  const { decisions, origins } = presolved.program;
  const isValueLiteral = (variable: number): boolean => values.ownerOf(variable) !== undefined;

  function cheapest(count: number, center: Float64Array, noise: number): Neighborhood {
    const { variables, point, reducedCosts } = root();
    const prices = new Map<number, number>();
    let total = 0;
    for (const [column, variable] of variables.entries()) {
      const agrees = Math.abs(point[column] - center[variable]) < 0.05;
      // To leave the value that it has costs a variable nothing by itself: the price is in the value that it takes instead.
      if (trail.span(2 * variable) === 0 || (isValueLiteral(variable) && agrees && center[variable] === 1))
        continue;
      const price = agrees ? Math.abs(reducedCosts[column]) : -1;
      total += Math.abs(price);
      for (const origin of origins[values.ownerOf(variable) ?? variable] ?? [])
        prices.set(origin, Math.min(price, prices.get(origin) ?? price));
    }
    const floor = 1e-9 + total / Math.max(1, variables.length) / 100;
    const keyOf = (price = 0): number =>
      (price < 0 ? floor / 4 : price + floor) * (random(1000) / 1000) ** noise;
    const ranked = decisions
      .filter((variable) => trail.span(2 * variable) > 0)
      .map((variable) => ({ variable, key: keyOf(prices.get(variable)) }))
      .sort((a, b) => a.key - b.key);
    return { free: new Set(ranked.slice(0, count).map(({ variable }) => variable)), center };
  }

  /** The relaxation's values where they are whole, and else NaN. */
  function rounded(): Float64Array {
    const { variables, point } = root();
    const center = new Float64Array(trail.variables).fill(Number.NaN);
    for (const [column, variable] of variables.entries()) {
      const value = Math.round(point[column]);
      if (Math.abs(value - point[column]) > 0.05) continue;
      center[variable] = value;
      const owner = values.ownerOf(variable);
      if (value === 1 && owner !== undefined) center[owner] = values.valueFor(variable);
    }
    return center;
  }
  return [
    (count, solution) => cheapest(count, solution, 0.5),
    (count, solution) => cheapest(count, solution, 2),
    (count) => cheapest(count, rounded(), 0.5),
  ];
}
