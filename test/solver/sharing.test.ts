// Threads that search one model send each other their short clauses.
import { Model } from 'tremaux';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { runSteps } from '../../src/core/steps.js';
import { Lemmas } from '../../src/solver/learning/lemmas.js';
import { changesForSeat, parametersWith } from '../../src/solver/parameters.js';
import { prepare, SearchState } from '../../src/solver/portfolio/search-state.js';
import { HARD_MODELS, hardModel } from '../model/hard-models.js';
import { effort } from '../support/effort.js';

/** The search of one thread, which compiles the model by itself. */
function seated(problem, seat, changes = {}) {
  const parameters = parametersWith(changesForSeat(seat), changes);
  const compiled = runSteps(prepare(problem.named().program, parameters));
  const state = new SearchState(compiled, true, seededRandom(seat));
  state.learner.lemmas = new Lemmas(compiled.store);
  return state;
}

const step = (state, leastConflicts = Infinity) =>
  runSteps(state.solve({ assumptions: [], work: 0, leastConflicts }));

/** Seven pigeons in six holes, stated so that only a search refutes it. */
const pigeons = new Model((m) => {
  const sits = m.grid(7, 6, () => m.bool());
  for (const [pigeon, own] of sits.entries()) {
    m.require(m.any(own));
    for (const other of sits.slice(0, pigeon))
      m.require(own.map((here, hole) => here.and(other[hole]).not()));
  }
  return sits;
});

test("a thread that has another's clauses does not repeat its search", () => {
  const [sender, receiver, loner] = [0, 1, 1].map((seat) =>
    seated(pigeons, seat, { mostSharedGlue: 99, mostSharedFacts: 99 }),
  );
  expect(step(sender)).toBe('refuted');
  receiver.learner.lemmas.receive(sender.learner.lemmas.send());
  expect([step(receiver), step(loner)]).toEqual(['refuted', 'refuted']);
  expect(receiver.learner.nodes).toBeLessThan(loner.learner.nodes / 10);
});

test('only short clauses are sent, and each of them once', () => {
  const state = seated(pigeons, 0, { mostSharedGlue: 4, mostSharedFacts: 8 });
  step(state);
  const sent = state.learner.lemmas.send();
  expect(sent.length).toBeGreaterThan(0);
  for (let place = 0; place < sent.length; place += 2 + 2 * sent[place + 1]) {
    expect(sent[place]).toBeLessThanOrEqual(4);
    expect(sent[place + 1]).toBeLessThanOrEqual(8);
  }
  expect(state.learner.lemmas.send()).toEqual([]);
});

test.each(Object.keys(HARD_MODELS))('%s: threads that share their clauses keep the optimum', (name) => {
  let shared = 0;
  for (let seed = 0; seed < 1 + effort(5); seed++) {
    const { problem, optimum } = hardModel(name, seededRandom(seed));
    const states = [0, 1, 2].map((seat) => seated(problem, seat, { restartUnit: 1 }));
    while (!states.some((state) => state.isFinished())) {
      for (const state of states) {
        step(state, 3);
        const lemmas = state.learner.lemmas.send();
        shared += lemmas.length;
        // A clause may rest on the best solution that its sender knew, so that travels with it.
        for (const other of states.filter((each) => each !== state)) {
          other.offer(state.best?.values);
          other.learner.lemmas.receive(lemmas);
        }
      }
    }
    expect(states.find((state) => state.isFinished()).best?.score ?? Infinity).toBe(optimum);
  }
  expect(shared).toBeGreaterThan(0);
});
