// Programs loop on `resume` with a small budget, so every such chain must end, and with the right answer.
import fc from 'fast-check';
import { best, find, Model } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { effort } from '../support/effort.js';
import { randomModel } from './random-model.js';

function endOfChain(verb, problem, options) {
  const seen = new Set();
  for (let resume; ; ) {
    const result = verb(problem, { ...options, resume });
    if (result.complete) return result;
    resume = JSON.parse(JSON.stringify(result.position));
    expect(seen.has(JSON.stringify(resume)), 'a position came again').toBe(false);
    seen.add(JSON.stringify(resume));
  }
}

test('chains on random models end', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 6 }),
      fc.option(fc.nat(9), { nil: undefined }),
      (model, maxNodes, seed) => {
        const { problem, expected, costOf } = randomModel(seededRandom(model));
        const costs = expected.map(costOf).sort((a, b) => a - b);
        expect(endOfChain(find, problem, { maxNodes, seed }).found).toBe(expected.length > 0);
        expect(endOfChain(best, problem, { maxNodes, seed }).cost).toBe(
          costs.at(problem.goal === 'maximize' ? -1 : 0),
        );
      },
    ),
    { numRuns: effort(2000) },
  );
});

test.each([1, 100])(
  "a chain of %i nodes ends though the solver's own variables take more than that",
  (maxNodes) => {
    const model = new Model((m) => {
      const [x, isShared] = [m.int(0, 9), m.bool()];
      m.noOverlap(m.array(20, (task) => ({ start: x.plus(3 * task), duration: 2 }))).onlyIf(isShared);
      m.require([isShared.not(), x.times(x).mod(7).eq(2)]);
      m.maximize(x);
      return x;
    });
    expect([3, 4]).toContain(endOfChain(find, model, { maxNodes }).value);
    expect(endOfChain(best, model, { maxNodes }).cost).toBe(4);
  },
);
