import { expect } from 'vitest';

const textOf = (solution) => JSON.stringify(solution instanceof Map ? [...solution] : solution);

/** Pearson's test, with a limit that fair draws pass in all but about one run in a billion. A solution that is listed twice is twice as likely. */
export function expectUniform(draws, solutions) {
  const cells = new Map();
  for (const text of solutions.map(textOf))
    cells.set(text, { share: (cells.get(text)?.share ?? 0) + 1, seen: 0 });
  for (const text of draws.map(textOf)) {
    if (!cells.has(text)) expect.fail(`${text} is no solution`);
    cells.get(text).seen++;
  }
  let statistic = 0;
  for (const { share, seen } of cells.values()) {
    const mean = (draws.length * share) / solutions.length;
    statistic += (seen - mean) ** 2 / mean;
  }
  const freedom = Math.max(1, cells.size - 1);
  // With less than one draw for each solution, a few repeats outweigh all else.
  if (draws.length >= solutions.length)
    expect(statistic).toBeLessThan(freedom + 7 * Math.sqrt(2 * freedom) + 35);
}
