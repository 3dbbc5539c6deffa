import fc from 'fast-check';
import { seededRandom } from '../../src/core/random.js';
import { effort } from './effort.js';

/** Checks a property on so many seeded sources of random numbers. */
export const forSeeds = (runs, check) =>
  fc.assert(
    fc.property(fc.nat(), (seed) => void check(seededRandom(seed))),
    { numRuns: effort(runs) },
  );

/** Each value with how often it occurs, in ascending order. */
export function tally(values, times = 1n) {
  const counts = new Map();
  for (const value of values.toSorted((a, b) => a - b)) counts.set(value, (counts.get(value) ?? 0n) + times);
  return [...counts];
}
