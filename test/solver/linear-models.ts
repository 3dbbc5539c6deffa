// Small random linear models, with every solution found by trying all values.
import { Model } from 'tremaux';

const range = (length) => [...Array(length).keys()];
const dot = (factors, values) => factors.reduce((sum, factor, place) => sum + factor * values[place], 0);

/** Knapsacks, covers and conflicts on booleans, and rows that tie a few wider integers to them. */
export function linearModel(random) {
  const maxs = [...range(6 + random(3)).map(() => 1), ...range(random(3)).map(() => 3 + random(5))];
  const rows = range(3 + random(5)).map(() => {
    const kind = random(4);
    const factors = maxs.map(() =>
      kind === 0
        ? Number(random(3) === 0)
        : random(3)
          ? (random(25) - (kind === 1 ? 12 : 0)) * (kind === 2 ? -1 : 1)
          : 0,
    );
    const middle = Math.round(dot(factors, maxs) / 2);
    return { factors, most: kind === 0 ? 1 : middle + random(9) };
  });
  const costs = maxs.map(() => random(60) - 40);
  const problem = new Model((m) => {
    const xs = maxs.map((max) => m.int(0, max));
    for (const { factors, most } of rows) m.require(m.sum(xs, factors).le(most));
    m.minimize(m.sum(xs, costs));
    return xs;
  });
  const solutions = maxs
    .reduce((lists, max) => lists.flatMap((list) => range(max + 1).map((value) => [...list, value])), [[]])
    .filter((values) => rows.every(({ factors, most }) => dot(factors, values) <= most));
  return { problem, solutions, optimum: Math.min(...solutions.map((values) => dot(costs, values))) + 0 };
}
