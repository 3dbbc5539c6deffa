import fc from 'fast-check';
import { best, explain, find, Model, permutations } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { conforms, runChaotically } from '../support/conformance.js';
import { effort } from '../support/effort.js';
import { jobOf, questionOf } from '../support/jobs.js';
import { KINDS, randomModel } from './random-model.js';

const sorted = (list) => list.map(String).sort();
const models = (options) => fc.nat().map((seed) => randomModel(seededRandom(seed), options));

test.each([...KINDS, undefined])('%s agrees with brute force', (kind) => {
  const outcomes = new Set();
  fc.assert(
    fc.property(models({ kind, ruleCount: kind ? 1 : 3 }), ({ problem, expected, costOf, meeting }) => {
      expect(sorted([...problem])).toEqual(sorted(expected));
      const costs = expected.map(costOf).sort((a, b) => a - b);
      expect(best(problem).cost).toBe(costs.at(problem.goal === 'maximize' ? -1 : 0));
      outcomes.add(expected.length > 0 && expected.length < meeting([]).length);
    }),
    { numRuns: effort(kind ? 120 : 600) },
  );
  expect(outcomes).toContain(true);
});

conforms('a model branched in input order', models({ branching: { pick: 'input-order' } }), {
  runs: 40,
  threadedRuns: 2,
});

conforms(
  'a model',
  models().map((sample) => {
    // The default order depends on what propagation removes, so only the set can be checked by brute force.
    const listed = [...sample.problem];
    expect(sorted(listed)).toEqual(sorted(sample.expected));
    return { ...sample, expected: listed };
  }),
  { runs: 40, threadedRuns: 2 },
);

conforms(
  'a distinct model',
  models({ shown: 2 }).map(({ problem, expected, costOf }) => {
    const costs = new Map();
    for (const values of expected) {
      const key = String([Math.abs(values[0]), values[1]]);
      costs.set(
        key,
        Math[problem.goal === 'maximize' ? 'max' : 'min'](costs.get(key) ?? costOf(values), costOf(values)),
      );
    }
    const listed = [...problem];
    expect(sorted(listed)).toEqual([...costs.keys()].sort());
    const space = problem.open();
    (function visit() {
      const width = space.expand(true);
      if (width < 0) expect(space.cost()).toBe(costs.get(String(space.solution())));
      for (let child = 0; child < width; child++) {
        if (!space.enter(child)) continue;
        visit();
        space.leave();
      }
    })();
    return { problem, expected: listed, costOf: (shown) => costs.get(String(shown)) };
  }),
  { runs: 60, threadedRuns: 2 },
);

test.each(['ascending', 'descending', 'split'])('values can be tried in %s order', (values) => {
  fc.assert(
    fc.property(models({ branching: { pick: 'input-order', values } }), ({ problem, expected }) => {
      const inOrder = values === 'descending' ? expected.toReversed() : expected;
      expect([[...problem], find(problem).value]).toEqual([inOrder, inOrder[0]]);
    }),
  );
});

test('explain names a conflict from which nothing can be left out', () => {
  let conflicts = 0;
  fc.assert(
    fc.property(models({ ruleCount: 6 }), ({ problem, expected, meeting }) => {
      const { found, value, complete } = explain(problem);
      expect({ found, complete }).toEqual({ found: expected.length === 0, complete: true });
      if (!found) return;
      expect(meeting(value)).toEqual([]);
      for (const name of value) expect(meeting(value.filter((other) => other !== name))).not.toEqual([]);
      conflicts += Number(value.length > 1);
    }),
    { numRuns: 200 },
  );
  expect(conflicts).toBeGreaterThan(20);
});

test('scheduling on one machine agrees with trying every order', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(12), fc.integer({ min: 1, max: 5 }), fc.nat(14)), {
        minLength: 3,
        maxLength: 6,
      }),
      (tasks) => {
        const finish = (order) =>
          order.reduce(
            (now, [release, duration, slack]) =>
              now > release + slack ? Infinity : Math.max(now, release) + duration,
            0,
          );
        const model = new Model((m) => {
          const intervals = tasks.map(([release, duration, slack]) => ({
            start: m.int(release, release + slack),
            duration,
          }));
          m.noOverlap(intervals);
          m.minimize(m.max(intervals.map(({ start, duration }) => start.plus(duration))));
          return intervals;
        });
        expect(best(model).cost ?? Infinity).toBe(Math.min(...[...permutations(tasks)].map(finish)));
      },
    ),
    { numRuns: effort(300) },
  );
});

test('best stays exact when its tasks are split and repeated', () => {
  const golomb = new Model((m) => {
    const marks = m.array(7, () => m.int(0, 49));
    m.require([marks[0].eq(0), ...marks.slice(1).map((mark, i) => mark.gt(marks[i]))]);
    m.allDifferent(marks.flatMap((mark, i) => marks.slice(0, i).map((earlier) => mark.minus(earlier))));
    m.minimize(marks[6]);
    return marks;
  });
  for (let seed = 1; seed <= effort(6); seed++) {
    const question = questionOf('best', { seed });
    const lasting = jobOf(golomb, question);
    const ledger = runChaotically(() => (seed % 2 ? lasting : jobOf(golomb, question)), seededRandom(seed));
    expect(ledger.incumbent.score).toBe(25);
  }
});
