// A wrong reason cuts off solutions silently, so these tests look inside the solver.

import fc from 'fast-check';
import { best, Model, solutions } from 'tremaux';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { numberedModel } from '../../src/model/tree.js';
import { atLeast, atMost } from '../../src/solver/learning/facts.js';
import { DECISION } from '../../src/solver/learning/kernel/codes.js';
import { factsIn } from '../../src/solver/learning/kernel.js';
import { parametersWith } from '../../src/solver/parameters.js';
import { CubeSearch } from '../../src/solver/portfolio/cube-search.js';
import { learnerFor, prepare, SearchState } from '../../src/solver/portfolio/search-state.js';
import { treeSearch } from '../../src/solver/portfolio/tree-search.js';
import { HARD_MODELS, hardModel } from '../model/hard-models.js';
import { KINDS, randomModel } from '../model/random-model.js';
import { effort } from '../support/effort.js';

const FRANTIC = parametersWith({
  restartUnit: 1,
  activityDecay: 0.8,
  isShuffled: true,
  firstLearnedLimit: 1,
  learnedLimitStep: 1,
});
const stateOf = (program, random) => new SearchState(runSteps(prepare(program, FRANTIC)), true, random);
const anyModel = (name, random) =>
  name in HARD_MODELS
    ? hardModel(name, random)
    : randomModel(random, { kind: name, ruleCount: 1 + random(2) });
const learnerOf = (program, random) => learnerFor(runSteps(prepare(program, FRANTIC)), random);
const isTrueIn = (values, [view, bound]) => (1 - 2 * (view & 1)) * values[view >> 1] >= bound;

/** Up to 200 of the solutions that enumeration finds, each completed with the values of the compiled form's own variables. */
function plantedIn(program, random, moreRules = []) {
  const learner = learnerOf(program, random);
  const listing = solutions(
    numberedModel({ ...program, rules: [...program.rules, ...moreRules], outputs: program.decisions }),
    {
      limit: 200,
      seed: random(99),
    },
  );
  return [...listing].map((values) => {
    const assumptions = program.decisions.flatMap((variable, place) => [
      atLeast(variable, values[place]),
      atMost(variable, values[place]),
    ]);
    expect(runSteps(learner.solve({ assumptions, work: Infinity }))).toBe('solved');
    return learner.store.trail.values();
  });
}

/** Makes random decisions, after a first one if it is given, down to a solution or a failure. */
function dive({ store }, random, first) {
  const { trail } = store;
  store.kernel.backtrack(0, true);
  if (first) {
    trail.openLevel();
    trail.raise(...first, DECISION, 0);
  }
  while (runSteps(store.settle())) {
    const open = [...Array(2 * trail.variables).keys()].filter((view) => trail.span(view) > 0);
    if (open.length === 0) return;
    const view = open[random(open.length)];
    trail.openLevel();
    trail.raise(view, trail.low(view) + 1 + random(Math.min(3, trail.span(view))), DECISION, 0);
  }
}

/** Returns how many of the trail's reasons it checked against some solution. */
function checkReasons(store, planted, random) {
  const { trail } = store;
  let checked = 0;
  for (let entry = 0; entry < trail.size + Number(trail.hasFailed); entry++) {
    if (trail.causeOf(entry) === DECISION) continue;
    const [view, after] = trail.factAt(entry);
    const least = entry < trail.size ? trail.lowBefore(view, entry) + 1 : 1 - trail.low(view ^ 1);
    const needed = least + random(Math.min(9, after - least + 1));
    const facts = factsIn(store.kernel, store.kernel.reasonFor(entry, needed));
    const told = JSON.stringify({ cause: trail.causeOf(entry), view, needed, facts });
    if (facts.some(([each, bound]) => trail.lowBefore(each, entry) < bound)) expect.fail(`untrue: ${told}`);
    const isBroken = (values) =>
      facts.every((fact) => isTrueIn(values, fact)) && !isTrueIn(values, [view, needed]);
    if (planted.some(isBroken)) expect.fail(`too weak: ${told}`);
    checked += Number(planted.length > 0);
  }
  return checked;
}

test.each([...KINDS, ...Object.keys(HARD_MODELS)])(
  '%s gives reasons that were true, and that no solution breaks',
  (name) => {
    let checked = 0;
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed);
        const { program } = anyModel(name, random).problem.named();
        const planted = plantedIn(program, random);
        const learner = learnerOf(program, random);
        if (!runSteps(learner.settleRoot())) return planted.length === 0;
        for (let dives = 0; dives < 8; dives++) {
          dive(learner, random);
          checked += checkReasons(learner.store, planted, random);
        }
        return true;
      }),
      { numRuns: name in HARD_MODELS ? 4 : 10 + effort(30) },
    );
    expect(checked).toBeGreaterThan(20);
  },
);

test('the bound on a tour gives reasons that no tour breaks, under a tight limit on the cost', () => {
  let checked = 0;
  for (let seed = 0; seed < 30; seed++) {
    const random = seededRandom(seed);
    const { program } = new Model((m) => {
      const next = m.array(6, () => m.int(0, 5));
      const legs = next.map((own) =>
        m.element(
          next.map(() => random(8)),
          own,
        ),
      );
      m.circuit(next);
      m.minimize(m.sum([...legs, m.ifElse(next[0].lt(next[1]), 3, 0)]));
      return next;
    }).named();
    const { variable } = program.objective;
    // There are 120 tours, so these are all of them.
    const planted = plantedIn(program, random);
    const costs = planted.map((values) => values[variable]).sort((a, b) => a - b);
    const learner = learnerOf(program, random);
    runSteps(learner.settleRoot());
    for (let dives = 0; dives < 40; dives++) {
      dive(learner, random, atMost(variable, costs[random(30)]));
      checked += checkReasons(learner.store, planted, random);
    }
  }
  expect(checked).toBeGreaterThan(10_000);
});

describe.each(Object.keys(HARD_MODELS))('%s', (name) => {
  test('no learned clause excludes a planted optimum, with frequent restarts and deletion', () => {
    let learned = 0;
    for (let seed = 0; seed < 2 + effort(6); seed++) {
      const random = seededRandom(seed);
      const { problem, optimum } = hardModel(name, random);
      const { program } = problem.named();
      const isOptimal = (values) => values[program.objective.variable] === optimum;
      const bounded = {
        kind: 'atMost',
        variables: [program.objective.variable],
        coefficients: [1],
        constant: -optimum,
      };
      const planted = optimum < Infinity ? plantedIn(program, random, [bounded]).find(isOptimal) : undefined;
      const state = stateOf(program, random);
      state.learner.store.reportLearned(2 ** 30, (facts) => {
        if (!planted || state.best?.score <= optimum) return;
        expect(facts.some((fact) => isTrueIn(planted, fact))).toBe(true);
        learned++;
      });
      while (!state.isFinished()) runSteps(state.solve({ assumptions: [], work: Infinity }));
      expect(state.best?.score ?? Infinity).toBe(optimum);
    }
    expect(learned).toBeGreaterThan(0);
  });
});

test('the search with no learning closes a cube only when it holds nothing better', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const { problem, expected, costOf } = randomModel(random, {
        branching: { values: ['ascending', 'descending', 'split'][seed % 3] },
      });
      const state = stateOf(problem.named().program, random);
      const cubes = new CubeSearch(state);
      const strategy = treeSearch(state, cubes);
      while (!cubes.refuted && !state.isFinished()) runSteps(strategy(50));
      const sign = problem.goal === 'maximize' ? -1 : 1;
      expect(state.best?.score ?? Infinity).toBe(
        Math.min(...expected.map((values) => sign * costOf(values) + 0)),
      );
    }),
    { numRuns: effort(200) },
  );
});

test('more tasks or items than get a literal for each pair are still kept apart', () => {
  const tasks = new Model((m) => {
    const starts = m.array(130, (task) => m.int(0, 400 - task));
    m.noOverlap(starts.map((start, task) => ({ start, duration: 1 + (task % 3) })));
    m.require(starts[0].gt(starts[129]));
    m.maximize(starts[1]);
    return starts;
  });
  const items = new Model((m) => {
    const values = m.array(70, () => m.int(0, 5000));
    m.allDifferent(values);
    m.require(values.slice(3).map((value) => value.le(69)));
    m.minimize(m.sum(values.slice(0, 3)));
    return values;
  });
  expect([best(tasks).cost, best(items).cost]).toEqual([399, 3]);
});
