import fc from 'fast-check';
import { best, Model, solutions } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { numberedModel } from '../../src/model/tree.js';
import { atLeast, atMost } from '../../src/solver/learning/facts.js';
import { parametersWith } from '../../src/solver/parameters.js';
import { learnerFor, prepare } from '../../src/solver/portfolio/search-state.js';
import { solutionFrom } from '../../src/solver/program/evaluate.js';
import { randomModel } from '../model/random-model.js';
import { effort } from '../support/effort.js';
import { thoroughTest } from '../support/some-tests.js';
import { SPELLED_KINDS, spelledModel } from './spelled-models.js';

/** Each switch, and what presolve reports when it has had an effect. */
const REDUCTIONS = {
  substitutions: 'substituted variables',
  duplicates: 'duplicate constraints',
  unusedVariables: 'unused variables',
  lookups: 'constraints on functions of one variable',
  oneHotRows: 'rows of booleans that are integers',
  cliques: 'cliques',
  oneWayReification: 'inlined flags',
  digits: 'indices tied to their digits',
  disjunctions: 'machines',
  tours: 'circuits',
};
const NONE = Object.fromEntries(Object.keys(REDUCTIONS).map((name) => [name, false]));
const SETTINGS = [{}, NONE, ...Object.keys(REDUCTIONS).map((name) => ({ ...NONE, [name]: true }))];

const sorted = (rows) => [...rows].map(String).sort();
const decisionsIn = (program, decisions) => solutions(numberedModel({ ...program, outputs: decisions }));

function expectOptimum(problem, costs) {
  const optimum = costs.length === 0 ? undefined : Math[problem.goal.slice(0, 3)](...costs) + 0;
  for (const setting of SETTINGS)
    expect(best(problem.withParameters(setting)), JSON.stringify(setting)).toMatchObject({
      cost: optimum,
      complete: true,
    });
}

/** The reduced program has the same solutions, and the compiled one allows each of them. Returns what presolve did. */
function expectSameSolutions(problem, random) {
  const { program: original } = problem.named();
  const compiled = runSteps(prepare(original, parametersWith()));
  const { program, isRemoved, extend, tallies } = compiled.presolved;
  const listed = [...decisionsIn(original, original.decisions)];
  expect(sorted(decisionsIn(program, original.decisions))).toEqual(sorted(listed));
  const learner = learnerFor(compiled, random);
  for (const decided of listed.filter(() => random(listed.length) < 20)) {
    const assumptions = [...extend(solutionFrom(original, decided))].flatMap((value, variable) =>
      isRemoved[variable] ? [] : [atLeast(variable, value), atMost(variable, value)],
    );
    expect(runSteps(learner.solve({ assumptions, work: Infinity }))).toBe('solved');
  }
  return tallies;
}

test('the optimum of a random model is that of a naive evaluator, with each reduction alone and with all', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const { problem, expected, costOf } = randomModel(random);
      expectOptimum(problem, expected.map(costOf));
      expectSameSolutions(problem, random);
    }),
    { numRuns: effort(2000) },
  );
});

thoroughTest('so it is for roundabout spellings, on which every reduction is made', () => {
  const made = new Set();
  for (const kind of SPELLED_KINDS) {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const random = seededRandom(seed);
        const problem = spelledModel(kind, random);
        expectOptimum(
          problem,
          [...solutions(problem)].map(({ cost }) => cost),
        );
        for (const name of expectSameSolutions(problem, random).keys()) made.add(name);
      }),
      { numRuns: effort(200) },
    );
  }
  expect([...made]).toEqual(expect.arrayContaining(Object.values(REDUCTIONS)));
});

test('the origins of a running total stay few, however long it runs', () => {
  const total = new Model((m) => {
    const steps = m.array(1000, () => m.int(0, 3));
    return steps.reduce((highest, step) => m.max([step, highest.minus(1)]));
  });
  const { origins } = runSteps(prepare(total.named().program, parametersWith({}))).presolved.program;
  expect(Math.max(...origins.map(({ length }) => length))).toBeLessThan(200);
});
