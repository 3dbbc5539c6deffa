import fc from 'fast-check';
import { best, count, exactCover, find, InputError, trace } from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { BitsetSpace } from '../../src/problems/cover/bitset-space.js';
import { LinkedSpace } from '../../src/problems/cover/linked-space.js';
import { Links } from '../../src/problems/cover/links.js';
import { readCover } from '../../src/problems/cover/read.js';
import { problemFrom } from '../../src/verbs/listing.js';
import { collect, conforms } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { coversByDefinition, coversInOrder, randomCover } from './naive.js';

const definitions = (shape) => fc.nat().map((seed) => randomCover(seededRandom(seed), shape));
const sorted = (covers) => covers.map(String).sort();

function sampleOf(definition) {
  const costOf = (chosen) => chosen.reduce((sum, index) => sum + definition.options[index].cost, 0);
  return {
    problem: exactCover(definition),
    expected: coversInOrder(definition),
    costOf: definition.goal && costOf,
  };
}

const FEW = { runs: 60, threadedRuns: 2 };
conforms('a cover with colors', definitions({ options: 16 }).map(sampleOf), FEW);
conforms('a cover with multiplicities', definitions({ hasTimes: true }).map(sampleOf), FEW);
conforms('a cover with costs', definitions({ hasTimes: true, hasCosts: true }).map(sampleOf), FEW);

test('the solutions are the sets of options that meet the definition, and best is the best of them', () => {
  let solvable = 0;
  fc.assert(
    fc.property(fc.nat(), fc.boolean(), (seed, hasTimes) => {
      const definition = randomCover(seededRandom(seed), { options: 9, hasTimes, hasCosts: true });
      const { problem, costOf } = sampleOf(definition);
      const expected = coversByDefinition(definition);
      expect(sorted([...problem])).toEqual(sorted(expected));
      const costs = expected.map(costOf).sort((a, b) => a - b);
      expect(best(problem).cost).toBe(costs.at(definition.goal === 'maximize' ? -1 : 0));
      solvable += Number(expected.length > 1);
    }),
    { numRuns: effort(500) },
  );
  expect(solvable).toBeGreaterThan(effort(150));
});

test('bitsets and links walk the same tree, also past a word of options and a block of items', () => {
  const legend = { solution: (options) => options, option: String, item: String };
  let solved = 0;
  fc.assert(
    fc.property(definitions({ items: 70, options: 500 }), (definition) => {
      const { matrix } = readCover(definition);
      const [bitsets, links] = [BitsetSpace, LinkedSpace].map((Kind) => [
        ...trace(
          problemFrom({ scheme: '', open: () => new Kind(matrix, legend, runSteps(Links.of(matrix))) }),
          { maxNodes: 300 },
        ),
      ]);
      expect(bitsets).toEqual(links.map(({ reason, ...event }) => event));
      solved += Number(links.some(({ type }) => type === 'solution'));
    }),
    { numRuns: effort(60) },
  );
  expect(solved).toBeGreaterThan(effort(20));
});

describe('edge cases', () => {
  test('an empty problem has one solution, which is empty', () => {
    expect([...exactCover({ primary: [], options: [] })]).toEqual([[]]);
  });

  test('the very first option can be a whole solution', () => {
    expect([...exactCover({ primary: ['a'], options: [{ items: ['a'], data: 0 }] })]).toEqual([[0]]);
  });

  test('equal options are different options', () => {
    expect(count(exactCover({ primary: ['a', 'b'], options: [['a'], ['a'], ['b'], ['b']] })).value).toBe(4n);
  });

  test('an option with no primary item is ignored, with a note', () => {
    expect(
      count(exactCover({ primary: ['a'], secondary: ['x'], options: [['x'], [], ['a']] })),
    ).toMatchObject({
      value: 1n,
      notes: ['2 options have no primary item, and are ignored'],
    });
  });

  test('an item that no option covers is named', () => {
    expect(find(exactCover({ primary: ['a', 'b'], options: [['a']] }))).toMatchObject({
      found: false,
      complete: true,
      notes: ['no option covers the item "b", so there is no solution'],
    });
  });

  test("the user's own objects come back from threads", async () => {
    const data = { greet() {} };
    const problem = exactCover({ primary: [1], options: [{ items: ['1'], data }] });
    expect((await collect(asyncVerbs.solutions(problem, { threads: 2 })))[0][0]).toBe(data);
  });

  test('a solution may be 100,000 options deep', () => {
    const primary = [...Array(100_000).keys()];
    expect(find(exactCover({ primary, options: primary.map((item) => [item]) })).value).toHaveLength(100_000);
  });
});

test.each([
  [{ options: [['a'], ['A']] }, /options\[1\]: unknown item "A"; did you mean "a"/],
  [{ options: [['a', 'a']] }, /options\[0\]: the item "a" is repeated/],
  [{ options: [{ items: ['a'], colors: { a: 1 } }] }, /primary, and so cannot have a color/],
  [{ options: [{ items: ['a'], cost: Number.NaN }] }, /a cost must be a number/],
  [{ options: [{ item: ['a'] }] }, /no option "item"/],
  [{ options: ['a'] }, /an option takes an object/],
  [{ secondary: ['a'] }, /listed twice/],
  [{ primary: 'abc' }, /primary must be a list/],
  [{ primary: [{ name: 'a', times: [3, 2] }] }, /the most times of item "a"/],
  [{ goal: 'least' }, /goal must be/],
])('refuses %j', (change, message) => {
  const attempt = () => exactCover({ primary: ['a'], options: [], ...change });
  expect(attempt).toThrow(message);
  expect(attempt).toThrow(InputError);
});
