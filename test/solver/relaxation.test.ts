// A wrong row or cut removes solutions silently, so each is checked against all the solutions of small models.
import { Model, solutions } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { numberedModel } from '../../src/model/tree.js';
import { atLeast, atMost } from '../../src/solver/learning/facts.js';
import { separate } from '../../src/solver/linear/cuts.js';
import { Relaxation } from '../../src/solver/linear/relaxation.js';
import { parametersWith } from '../../src/solver/parameters.js';
import { learnerFor, prepare, SearchState } from '../../src/solver/portfolio/search-state.js';
import { solutionFrom } from '../../src/solver/program/evaluate.js';
import { randomModel } from '../model/random-model.js';
import { effort } from '../support/effort.js';
import { linearModel } from './linear-models.js';
import { SPELLED_KINDS, spelledModel } from './spelled-models.js';

const CUTS = ['gomoryCuts', 'roundingCuts', 'coverCuts', 'implicationCuts'];

/** Each solution, as a value for every variable of the store. */
function pointsOf(program, parameters, decided, random) {
  const compiled = runSteps(prepare(program, parameters));
  const { extend, isRemoved } = compiled.presolved;
  const learner = learnerFor(compiled, random);
  return decided.map((values) => {
    const assumptions = [...extend(solutionFrom(program, values))].flatMap((value, variable) =>
      isRemoved[variable] ? [] : [atLeast(variable, value), atMost(variable, value)],
    );
    expect(runSteps(learner.solve({ assumptions, work: Infinity }))).toBe('solved');
    return learner.store.trail.values();
  });
}

function open(program, parameters, random) {
  const state = new SearchState(runSteps(prepare(program, parameters)), true, random);
  return {
    state,
    relaxation: runSteps(state.settle()) && runSteps(Relaxation.of(state.compiled, state.goal)),
  };
}

function expectValid(rows, { form }, points) {
  for (const values of points) {
    const point = Float64Array.from(form.variables, (variable) => values[variable]);
    const broken = rows.find((row) => !(row.sumAt(point) <= row.most && row.sumAt(point) >= row.least));
    if (broken) expect.fail(`${JSON.stringify(broken)} cuts off ${point}`);
  }
}

const decisionsOf = (program, limit) => [
  ...solutions(numberedModel({ ...program, outputs: program.decisions }), { limit, seed: 1 }),
];

test('the rows and the costs hold for every solution, whatever was encoded', () => {
  let rows = 0;
  for (let seed = 0; seed < effort(4000); seed++) {
    const random = seededRandom(seed);
    const problem =
      seed % 4
        ? randomModel(random).problem
        : spelledModel(SPELLED_KINDS[random(SPELLED_KINDS.length)], random);
    const { program } = problem.named();
    const { state, relaxation } = open(program, parametersWith(), random);
    if (!relaxation) continue;
    const { form } = relaxation;
    // An automaton that can take several paths may have them all true in the store, where the rows allow only one.
    if (program.rules.some((rule) => JSON.stringify(rule).includes('"automaton"'))) continue;
    const points = pointsOf(program, parametersWith(), decisionsOf(program, 40), random);
    expectValid(form.rows, relaxation, points);
    for (const values of points)
      expect(
        form.variables.reduce(
          (sum, variable, column) => sum + form.costs[column] * values[variable],
          form.constant,
        ),
      ).toBeLessThanOrEqual(state.scoreOf(values));
    rows += points.length > 0 ? form.rows.length : 0;
  }
  expect(rows).toBeGreaterThan(2000);
});

test.each([...CUTS.map((kind) => [kind]), CUTS].map((kinds) => [kinds.join(', '), kinds]))(
  '%s keep every solution, round after round',
  (_, kinds) => {
    const parameters = parametersWith(
      { cliques: false, oneHotRows: false },
      Object.fromEntries(CUTS.map((kind) => [kind, kinds.includes(kind)])),
    );
    let made = 0;
    for (let seed = 0; seed < effort(1500); seed++) {
      const random = seededRandom(seed);
      const { problem, solutions: all } = linearModel(random);
      const { program } = problem.named();
      const { state, relaxation } = open(program, parameters, random);
      const points = relaxation ? pointsOf(program, parameters, all, random) : [];
      for (let round = 0; round < 5 && points.length > 0; round++) {
        runSteps(relaxation.propagate(Infinity));
        expect([relaxation.status, runSteps(state.settle())]).toEqual(['optimal', true]);
        const cuts = runSteps(separate(state.learner, relaxation, Infinity));
        expectValid(cuts, relaxation, points);
        relaxation.addCuts(cuts);
        made += cuts.length;
      }
      for (const values of points) expect(state.bound()).toBeLessThanOrEqual(state.scoreOf(values));
    }
    expect(made).toBeGreaterThan(15);
  },
);

test('the cuts against subtours keep every circuit, with and without optional nodes', () => {
  let made = 0;
  for (let seed = 0; seed < effort(200); seed++) {
    const random = seededRandom(seed);
    const { program } = new Model((m) => {
      const next = m.array(6, () => m.int(0, 5));
      m.circuit(next, { optional: seed % 2 === 1 });
      // Two clusters lie far apart, so the cheapest arcs make two subtours.
      m.minimize(
        m.sum(
          next.map((own, from) =>
            m.element(
              next.map((_, to) => random(9) + (from === to || from < 3 !== to < 3 ? 40 : 0)),
              own,
            ),
          ),
        ),
      );
      return next;
    }).named();
    const parameters = parametersWith({ tours: false });
    const { relaxation } = open(program, parameters, random);
    runSteps(relaxation.propagate(Infinity));
    const cuts = relaxation.simplex.rows.filter((row) => !relaxation.form.rows.includes(row));
    expectValid(cuts, relaxation, pointsOf(program, parameters, decisionsOf(program, 500), random));
    made += cuts.length;
  }
  expect(made).toBeGreaterThan(10);
});
