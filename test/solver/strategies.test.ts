// Small models end before the later strategies start, so each is forced on alone here.
import { best, explain, find, Model } from 'tremaux';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { parametersWith } from '../../src/solver/parameters.js';
import { CubeSearch } from '../../src/solver/portfolio/cube-search.js';
import { LinearSearch } from '../../src/solver/portfolio/linear-search.js';
import { LocalSearch } from '../../src/solver/portfolio/local-search.js';
import { prepare, SearchState } from '../../src/solver/portfolio/search-state.js';
import * as strategies from '../../src/solver/portfolio/strategies.js';
import { subproblemSearch } from '../../src/solver/portfolio/subproblems.js';
import { treeSearch } from '../../src/solver/portfolio/tree-search.js';
import { HARD_MODELS, hardModel } from '../model/hard-models.js';
import { randomModel } from '../model/random-model.js';
import { effort } from '../support/effort.js';
import { linearModel } from './linear-models.js';
import { SPELLED_KINDS, spelledModel } from './spelled-models.js';

const range = (length) => [...Array(length).keys()];
const stateOf = (problem, random, changes) =>
  new SearchState(runSteps(prepare(problem.named().program, parametersWith(changes))), true, random);

const STRATEGIES = {
  tree: (state) => treeSearch(state, new CubeSearch(state)),
  cores: (state) => strategies.coreSearch(state, state.goal, state.compiled.presolved.terms),
  'objective bound': (state) => strategies.objectiveBoundSearch(state, state.goal, () => undefined),
  probing: strategies.probing,
  simplex(state, search = new LinearSearch(state, new CubeSearch(state))) {
    return (work) => search.turn(work);
  },
  subproblems(state, search = new LinearSearch(state, undefined)) {
    runSteps(search.turn(1e6));
    return search.root ? subproblemSearch(state, search) : (work) => search.turn(work);
  },
  'feasibility jump'(state, search = new LocalSearch(state)) {
    return (work) => search.turn(work);
  },
  neighborhoods: (state) => strategies.neighborhoodSearch(state, state.goal, state.compiled.presolved.terms),
};
/** The others are there to raise the bound. */
const IMPROVERS = ['tree', 'subproblems', 'feasibility jump', 'neighborhoods'];

const MODELS = [
  ...Object.keys(HARD_MODELS).flatMap((kind) => range(3).map((seed) => hardModel(kind, seededRandom(seed)))),
  ...range(effort(200)).map((seed) => linearModel(seededRandom(seed))),
];

test.each(Object.keys(STRATEGIES))('%s narrows the gap, and keeps the optimum within it', (name) => {
  let gains = 0;
  for (const [seed, { problem, optimum }] of MODELS.entries()) {
    const state = stateOf(problem, seededRandom(seed), {
      restartUnit: 1,
      firstLearnedLimit: 4,
      learnedLimitStep: 1,
    });
    if (runSteps(state.solve({ assumptions: [], work: Infinity })) !== 'solved' || !runSteps(state.settle()))
      continue;
    const strategy = STRATEGIES[name](state);
    for (let turn = 0; turn < 4 && runSteps(state.settle()); turn++) {
      const [score, bound] = [state.best.score, state.bound()];
      runSteps(strategy(30_000));
      runSteps(state.settle());
      expect(Math.min(state.bound(), state.best.score)).toBeLessThanOrEqual(optimum);
      expect(state.best.score).toBeGreaterThanOrEqual(optimum);
      gains += Number(IMPROVERS.includes(name) ? state.best.score < score : state.bound() > bound);
    }
  }
  expect(gains).toBeGreaterThan(4);
});

describe('the simplex by itself', () => {
  /** `spoil` is given the relaxation after the first turn. */
  function optimumBySimplex(problem, random, spoil) {
    const state = stateOf(problem, random, { leastTurnWork: 2000 });
    const cubes = new CubeSearch(state);
    const search = new LinearSearch(state, cubes);
    for (let turn = 0; runSteps(state.settle()) && !cubes.refuted; turn++) {
      runSteps(search.turn(2000));
      if (turn === 0) spoil?.(search.opened.relaxation);
      if (!search.opened?.relaxation.form.rows.length || search.opened.relaxation.status === 'failed')
        runSteps(cubes.turn(2000));
    }
    return state.best?.score ?? Infinity;
  }

  test('proves the optimum of linear models and of all others', () => {
    for (let seed = 0; seed < effort(2000); seed++) {
      const random = seededRandom(seed);
      const linear = linearModel(random);
      expect(optimumBySimplex(linear.problem, random), `seed ${seed}`).toBe(linear.optimum);
      const { problem, expected, costOf } = randomModel(random);
      const sign = problem.goal === 'maximize' ? -1 : 1;
      expect(optimumBySimplex(problem, random), `seed ${seed}`).toBe(
        Math.min(...expected.map((values) => sign * costOf(values) + 0)),
      );
      const spelled = spelledModel(SPELLED_KINDS[seed % SPELLED_KINDS.length], random);
      const { cost } = best(spelled.withParameters({ linearRelaxation: false }));
      expect(optimumBySimplex(spelled, random), `seed ${seed}`).toBe(
        cost === undefined ? Infinity : (spelled.goal === 'maximize' ? -cost : cost) + 0,
      );
    }
  });

  test('is still right when its numbers are wrong, or no numbers at all', () => {
    for (let seed = 0; seed < effort(1000); seed++) {
      const random = seededRandom(seed);
      const { problem, optimum } = linearModel(random);
      const noise = () => [Number.NaN, Infinity, 1e30][seed % 9] ?? (random(2001) - 1000) / 100;
      function spoil({ simplex }) {
        for (const name of ['duals', 'ray', 'weightsFor']) simplex[name] = () => simplex.rows.map(noise);
        if (seed % 5 === 0) simplex.solve = () => (random(2) ? 'infeasible' : 'failed');
      }
      expect(optimumBySimplex(problem, random, spoil), `seed ${seed}`).toBe(optimum);
    }
  });
});

describe('within a portfolio, each of these decides a model that the others cannot', () => {
  const OFF = { coreSearch: false, linearRelaxation: false, localSearch: false };
  const withAndWithout = (technique, verb, problem, maxNodes) =>
    [true, false].map(
      (isOn) => verb(problem.withParameters({ ...OFF, [technique]: isOn }), { maxNodes }).complete,
    );

  test('cores: many small conflicts, each of which costs something', () => {
    const pairs = new Model((m) => {
      const chosen = m.grid(60, 2, () => m.bool());
      for (const [a, b] of chosen) m.require(a.or(b));
      m.minimize(m.sum(chosen.flat()));
      return chosen;
    });
    expect(withAndWithout('coreSearch', best, pairs, 60_000)).toEqual([true, false]);
  });

  test('the relaxation: an assignment with prices', () => {
    const random = seededRandom(1);
    const assignment = new Model((m) => {
      const jobs = m.array(25, () => m.int(0, 24));
      m.allDifferent(jobs);
      const prices = () => range(25).map(() => random(1000));
      m.minimize(m.sum(jobs.map((job) => m.element(prices(), job))));
      return jobs;
    });
    expect(withAndWithout('linearRelaxation', best, assignment, 50_000)).toEqual([true, false]);
  });

  test('local search: random clauses that a planted solution keeps', () => {
    const random = seededRandom(1);
    const clauses = new Model((m) => {
      const planted = range(2000).map(() => random(2) === 1);
      const flags = planted.map(() => m.bool());
      for (let made = 0; made < 7600; ) {
        const parts = range(3).map(() => [random(2000), random(2) === 1]);
        const kept = parts.filter(([place, sign]) => planted[place] === sign).length;
        // A clause that the planted solution keeps whole would give it away.
        if (kept === 0 || kept === 3) continue;
        m.require(m.any(parts.map(([place, sign]) => (sign ? flags[place] : flags[place].not()))));
        made++;
      }
      return flags;
    });
    expect(withAndWithout('localSearch', find, clauses, 60_000)).toEqual([true, false]);
  });
});

test('a counting argument refutes a model for find and for explain', () => {
  const problem = new Model((m) => {
    const grid = m.grid(21, 20, () => m.bool());
    for (const row of grid) m.require(m.sum(row).ge(3)).named('everyone works');
    for (const day of range(20)) m.require(m.sum(grid.map((row) => row[day])).le(3)).named('few at a time');
    m.require(grid[0][0]).named('the first starts');
    return grid;
  });
  expect(find(problem, { maxNodes: 200_000 })).toMatchObject({ found: false, complete: true });
  expect(explain(problem, { maxNodes: 200_000 }).value).toEqual(['everyone works', 'few at a time']);
});

test('gap stops once the cost is that near its bound', () => {
  const random = seededRandom(1);
  const problem = new Model((m) => {
    const take = m.array(150, () => m.bool());
    const weights = range(8).map(() => take.map(() => 1 + random(1000)));
    for (const own of weights) m.require(m.sum(take, own).le(19_000));
    m.maximize(
      m.sum(
        take,
        take.map((_, item) => weights.reduce((sum, own) => sum + own[item], random(4000))),
      ),
    );
    return take;
  });
  const { cost, bound, stoppedBy, complete } = best(problem, { gap: 0.03 });
  expect([stoppedBy, complete, cost < bound, cost >= 0.97 * bound]).toEqual(['gap', false, true, true]);
  expect(() => best(problem, { gap: -1 })).toThrow(/gap must be a share/);
});
