import fc from 'fast-check';
import {
  backtrack,
  best,
  checkProblem,
  count,
  find,
  fromModule,
  InputError,
  SearchError,
  trace,
} from 'tremaux';
import * as asyncVerbs from 'tremaux/async';
import { expect, test } from 'vitest';
import { ROOT, scratchFile } from '../support/command.js';
import { conforms } from '../support/conformance.js';
import { signOf, stepAt } from './random-function.js';

function recurse(params, word = [], before = 0) {
  const { holds, returns, options, filter = () => true, gain } = stepAt(params, word);
  if (!holds) return [];
  if (returns) return [{ word, cost: signOf(params) * (before + gain) }];
  return options.filter(filter).flatMap((option) => recurse(params, [...word, option], before + gain));
}

conforms(
  'backtrack()',
  fc
    .record(
      { seed: fc.nat(), height: fc.nat(7), goal: fc.constantFrom('minimize', 'maximize') },
      { noNullPrototype: true },
    )
    .map(async (params) => ({
      problem: await fromModule(new URL('./random-function.js', import.meta.url), params),
      expected: recurse(params),
      costOf: (solution) => solution.cost,
    })),
  { runs: 150 },
);

test('the function runs once for each leaf', () => {
  let runs = 0;
  const words = backtrack(({ choose }) => {
    runs++;
    return Array.from({ length: 6 }, () => choose('abc')).join('');
  });
  expect([...words]).toHaveLength(3 ** 6);
  expect(runs).toBe(3 ** 6);
});

test('a bound saves best most of its runs, and count ignores it', () => {
  let runs = 0;
  const sums = backtrack(
    ({ choose, bound }) => {
      runs++;
      let sum = 0;
      for (let place = 0; place < 8; place++) {
        sum += choose([1, 2, 3]);
        bound(sum + 7 - place);
      }
      return sum;
    },
    { cost: (sum) => sum },
  );
  expect(best(sums)).toMatchObject({ cost: 8, complete: true });
  expect(runs).toBeLessThan(30);
  expect(count(sums).value).toBe(3n ** 8n);
});

test('a trace gives the reason of a failed check', () => {
  const odd = backtrack(({ choose, check }) => check(choose([1, 2]) % 2, 'it is even'));
  expect([...trace(odd)].filter(({ type }) => type === 'prune')).toMatchObject([
    { label: '2', reason: 'it is even' },
  ]);
  expect([...trace(backtrack(({ check }) => check(false, 'never')))]).toMatchObject([{ reason: 'never' }]);
});

test('depth is not limited by the stack, and an endless function can be stopped', () => {
  const long = backtrack(({ choose }) => Array.from({ length: 100_000 }, () => choose([1, 2])).length);
  expect(find(long).value).toBe(100_000);
  const endless = backtrack(({ choose }) => {
    for (;;) choose([1]);
  });
  expect(find(endless, { maxNodes: 5000 }).stoppedBy).toBe('maxNodes');
  expect(() => find(endless, { maxDepth: 5000 })).toThrow(/deeper than 5,000 levels/);
});

test('options may be objects that each run makes afresh', () => {
  const piles = backtrack(({ choose }) => {
    const both = [[], []];
    for (const card of 'ab') choose(both).push(card);
    return both.join('|');
  });
  expect([...piles]).toEqual(['a,b|', 'a|b', 'b|a', '|a,b']);
});

const UNSTEADY = {
  'other options': (run, { choose }) => [choose([run, 9]), choose([1, 2])],
  'more options': (run, { choose }) => [choose(run > 0 ? [1, 2, 3] : [1, 2]), choose([1, 2])],
  'another filter': (run, { choose }) => choose([1, 2], () => run === 0),
  'an early return': (run, { choose }) => run > 0 || choose([1, 2]),
  'a check that fails later': (run, { choose, check }) => [check(run === 0), choose([1, 2])],
};

test.each(Object.keys(UNSTEADY))('a second run with %s is an error', (name) => {
  const unsteady = () => {
    let runs = 0;
    return backtrack((choosing) => UNSTEADY[name](runs++, choosing));
  };
  expect(() => count(unsteady())).toThrow(/did not offer the same choices on a second run/);
  expect(checkProblem(unsteady()).value).toMatchObject([{ kind: 'choices' }]);
});

test.each(['choose', 'check', 'bound'])('a filter that calls %s is an error', (name) => {
  const meddling = backtrack((choosing) =>
    choosing.choose([1, 2], () => choosing[name](name === 'choose' ? [1] : 0) ?? true),
  );
  expect(() => count(meddling)).toThrow(/a filter cannot call/);
});

test('an async function is refused, however it is written', () => {
  expect(() => backtrack(async ({ choose }) => choose([1]))).toThrow(InputError);
  expect(() => count(backtrack(({ choose }) => Promise.resolve(choose([1]))))).toThrow(/cannot be async/);
  expect(() => count(backtrack(({ check }) => check(Promise.resolve(false))))).toThrow(/not a promise/);
  const [late] = backtrack(({ choose }) => choose.bind(null, [1]));
  expect(late).toThrow(/only while the function runs/);
});

test.each([
  ['returns', () => 1],
  ['chooses again', ({ choose }) => choose([1])],
  ['throws its own error', () => JSON.parse('{')],
])('a function that catches the signal and %s is an error', (_, goOn) => {
  const catching = backtrack((choosing) => {
    try {
      return choosing.check(choosing.choose([true, false]));
    } catch {
      return goOn(choosing);
    }
  });
  expect(() => count(catching)).toThrow(/caught the signal.*at \[false\]/);
});

test("the function's own error comes with its path, after the solutions before it", () => {
  const found = [];
  const failing = backtrack(({ choose }) => JSON.parse(choose(['1', '2', '{'])));
  expect(() => {
    for (const value of failing) found.push(value);
  }).toThrow(
    expect.objectContaining({ constructor: SearchError, path: ['{'], cause: expect.any(SyntaxError) }),
  );
  expect(found).toEqual([1, 2]);
});

test('check finds a wrong bound, and a value that depends on earlier runs', () => {
  const overbid = backtrack(
    ({ choose, bound }) => {
      bound(2);
      return choose([3, 1]);
    },
    { cost: (value) => value },
  );
  expect(checkProblem(overbid).value).toMatchObject([{ kind: 'bound', path: [] }]);
  const shared = [];
  const hoarding = backtrack(({ choose }) => shared.push(choose([1, 2])));
  expect(checkProblem(hoarding).value).toMatchObject([{ kind: 'solution', path: [1] }]);
});

test('the examples give known counts, on threads and across a checkpoint', async () => {
  const example = (name, params) => fromModule(`${ROOT}/examples/${name}.ts`, params);
  expect([...(await example('combination-sum', {}))]).toEqual([[2, 2, 3], [7]]);
  expect([...(await example('palindromes', {}))]).toEqual([
    ['a', 'a', 'b'],
    ['aa', 'b'],
  ]);
  // OEIS A000041: 40 has 37,338 partitions.
  const numbers = Array.from({ length: 40 }, (_, index) => index + 1);
  const partitions = await example('combination-sum', { numbers, total: 40 });
  const checkpoint = `${scratchFile('unused', '')}.checkpoint`;
  expect((await asyncVerbs.count(partitions, { checkpoint, maxNodes: 20_000 })).complete).toBe(false);
  expect((await asyncVerbs.count(partitions, { checkpoint, threads: 2 })).value).toBe(37_338n);
});
