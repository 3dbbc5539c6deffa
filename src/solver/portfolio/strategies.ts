// The ways in which a portfolio spends a turn. Each gets an amount of work.

import type { Steps } from '../../core/steps.js';
import type { Decider } from '../learning/deciders.js';
import { compile } from '../learning/encode/compile.js';
import type { Fact } from '../learning/facts.js';
import { factOf, not } from '../learning/facts.js';
import type { Verdict } from '../learning/learner.js';
import { parametersWith } from '../parameters.js';
import type { ScoreTerms } from '../program/objective.js';
import { Cores } from './cores.js';
import { NeighborhoodSearch } from './neighborhood-search.js';
import type { SearchState } from './search-state.js';

/** It may return a number: the share that it asks for by its own measure of progress, where the search by activity has 1. */
export type Strategy = (work: number) => Steps<unknown>;

export function neighborhoodSearch(state: SearchState, goal: number, terms: ScoreTerms): Strategy {
  let search: NeighborhoodSearch | undefined;
  return function* (work) {
    const parameters = parametersWith(state.parameters, {
      restartUnit: 30,
      activityDecay: 0.9,
      isShuffled: true,
    });
    search ??= new NeighborhoodSearch(
      state,
      yield* compile(state.compiled.presolved, parameters),
      goal,
      terms,
    );
    yield* search.turn(work);
  };
}

export function coreSearch(state: SearchState, goal: number, terms: ScoreTerms): Strategy {
  const { learner, trail } = state;
  const cores = new Cores(learner, terms);
  return function* (work) {
    for (const stopAt = trail.work + work; trail.work < stopAt && (yield* state.settle()); ) {
      learner.store.addClause([[goal, cores.bound()]]);
      cores.harden(-trail.rootLow(goal ^ 1));
      learner.decider.follow();
      const verdict = yield* cores.step(stopAt - trail.work);
      if (verdict === 'solved') yield* state.accept();
      else if (verdict === 'unknown') return;
    }
  };
}

/** Raises the bound by refuting scores a little above it, in steps that double while that succeeds. */
export function objectiveBoundSearch(
  state: SearchState,
  goal: number,
  deciderFor: () => Decider | undefined,
): Strategy {
  const { learner, trail } = state;
  let step = 1;
  return function* (work) {
    for (const stopAt = trail.work + work; trail.work < stopAt && (yield* state.settle()); ) {
      step = Math.max(1, Math.min(step, Math.floor(trail.span(goal) / 2)));
      const ceiling: Fact = [goal ^ 1, 1 - trail.low(goal) - step];
      const verdict = yield* state.solve({
        assumptions: [ceiling],
        decider: deciderFor(),
        work: stopAt - trail.work,
      });
      step = verdict === 'refuted' ? 2 * step : Math.ceil(step / 4);
      trail.work += 100;
      if (verdict === 'refuted' && (yield* state.settle())) learner.store.addClause([not(ceiling)]);
    }
  };
}

/** Seeks the solution that differs least from a hint, for as long as the work lasts. */
export function* followHint(
  state: SearchState,
  hint: ReadonlyMap<number, number>,
  work: number,
): Steps<void> {
  const { learner, trail, compiled } = state;
  if (!(yield* state.settle())) return;
  const changes = [...hint].map(([variable, value]) => compiled.encoder.equals(variable, value) ^ 1);
  const cores = new Cores(learner, { weights: new Map(changes.map((literal) => [literal, 1])), constant: 0 });
  let verdict: Verdict = 'refuted';
  for (const stopAt = trail.work + work; verdict === 'refuted' && trail.work < stopAt; )
    verdict = yield* cores.step(stopAt - trail.work);
  if (verdict === 'solved') return yield* state.accept();
  // Failing that, give up each part of the hint that takes part in a conflict.
  let assumptions = changes.map((literal) => factOf(literal ^ 1));
  for (const stopAt = trail.work + work; trail.work < stopAt && !compiled.store.isRefuted; ) {
    if ((yield* state.solve({ assumptions, work: stopAt - trail.work })) !== 'refuted') return;
    const core = new Set(learner.core);
    assumptions = assumptions.filter((_, place) => !core.has(place));
  }
}

/** Tries each variable at each of its bounds in turn, and removes a bound that fails at once. */
export function probing(state: SearchState): Strategy {
  const { trail, learner } = state;
  let next = 0;
  return function* (work) {
    let failures = 0;
    if (!(yield* state.settle())) return 0;
    const stopAt = trail.work + work;
    for (
      let left = 2 * trail.variables;
      left > 0 && trail.work < stopAt && !learner.store.isRefuted;
      left--
    ) {
      const view = next++ % (2 * trail.variables);
      if (trail.span(view) > 0 && !(yield* learner.probe([view, -trail.low(view ^ 1)]))) failures++;
    }
    // A short round counts as a whole turn, or a small model would be probed all the time.
    trail.work = Math.max(trail.work, stopAt);
    return failures > 0 ? state.parameters.probingShare : 0;
  };
}
