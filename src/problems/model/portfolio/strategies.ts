// The ways in which a portfolio spends a turn. Each gets an amount of work.

import type { Steps } from '../../../core/steps.js';
import { compile } from '../compile/compile.js';
import { solutionFrom } from '../evaluate.js';
import type { Fact } from '../learning/facts.js';
import { factOf, not } from '../learning/facts.js';
import type { Verdict } from '../learning/learner.js';
import { type ScoreTerms, scoreRow } from '../objective.js';
import { Relaxation } from '../relaxation/relaxation.js';
import { LocalSearch } from '../repair/local-search.js';
import { Cores } from './cores.js';
import type { CubeSearch } from './cube-search.js';
import { NeighborhoodSearch } from './neighborhood-search.js';
import type { Seeker } from './seeker.js';
import { TreeSearch } from './tree-search.js';

/** It returns true if it deserves more turns, though it has improved neither the solution nor the bound. */
export type Strategy = (work: number) => Steps<unknown>;

export function treeSearch(seeker: Seeker, cubes: CubeSearch): Strategy {
  let search: TreeSearch | undefined;
  return function* (work) {
    search ??= yield* TreeSearch.of(seeker, cubes);
    return yield* search.turn(work);
  };
}

export function neighborhoodSearch(seeker: Seeker, goal: number, terms: ScoreTerms): Strategy {
  let search: NeighborhoodSearch | undefined;
  return function* (work) {
    search ??= new NeighborhoodSearch(seeker, yield* compile(seeker.program), goal, terms);
    yield* search.turn(work);
  };
}

export function coreSearch(seeker: Seeker, goal: number, terms: ScoreTerms): Strategy {
  const { learner, log } = seeker;
  const cores = new Cores(learner, terms);
  return function* (work) {
    for (const stopAt = log.work + work; log.work < stopAt && (yield* seeker.settle()); ) {
      learner.store.addClause([[goal, cores.bound()]]);
      cores.harden(-log.rootLows[goal ^ 1]);
      learner.decider.guide = undefined;
      const verdict = yield* cores.step(stopAt - log.work);
      if (verdict === 'solved') yield* seeker.accept();
      else if (verdict === 'unknown') return;
    }
  };
}

/** Raises the bound by refuting scores a little above it, in steps that double while that succeeds. */
export function probing(seeker: Seeker, goal: number): Strategy {
  const { learner, log } = seeker;
  let step = 1;
  return function* (work) {
    for (const stopAt = log.work + work; log.work < stopAt && (yield* seeker.settle()); ) {
      step = Math.max(1, Math.min(step, Math.floor(log.span(goal) / 2)));
      const ceiling: Fact = [goal ^ 1, 1 - log.lows[goal] - step];
      const verdict = yield* seeker.solve({ assumptions: [ceiling], work: stopAt - log.work });
      step = verdict === 'refuted' ? 2 * step : Math.ceil(step / 4);
      log.work += 100;
      if (verdict === 'refuted' && (yield* seeker.settle())) learner.store.addClause([not(ceiling)]);
    }
  };
}

/** Each turn starts afresh, under the root's latest bounds, and with up to twice the work of the last. */
export function countingArguments(seeker: Seeker, terms: ScoreTerms | undefined): Strategy {
  const { compiled, goal, log } = seeker;
  const relaxation = new Relaxation(compiled.store);
  let turns = 0;
  return function* (least) {
    const work = Math.max(least, Math.min(least * 2 ** turns++, log.work / 8));
    if (!(yield* seeker.settle())) return;
    yield* relaxation.rows.inSteps();
    if (!seeker.best || !terms || goal === undefined) {
      yield* seeker.learner.solve({ assumptions: [], work: 0, check: () => relaxation.refute(work) });
      return;
    }
    const cut = yield* relaxation.bound(scoreRow(terms, goal, log.truth), goal, work);
    if (cut) compiled.store.sums.add({ ...cut, condition: log.truth });
  };
}

/** Local search finds tight rotas that backtracking does not. It proves nothing, and what it finds is checked. */
export function localSearch(seeker: Seeker, terms: ScoreTerms | undefined): Strategy {
  const { program, log, learner } = seeker;
  let search: LocalSearch | undefined;
  return function* (work) {
    if (!(yield* seeker.settle())) return;
    search ??= new LocalSearch(program, seeker.compiled.store.domains, seeker.random, terms);
    for (let turn = 1, stopAt = log.work + work; log.work < stopAt && !seeker.isFinished(); turn++) {
      const decided = search.step(seeker.best);
      log.work += LocalSearch.WORK_PER_STEP;
      learner.nodes++;
      const hasImproved = decided !== undefined && seeker.offer(solutionFrom(program, decided));
      if (hasImproved || turn % 16 === 0) yield;
      while (learner.nodes >= learner.nodeLimit) yield;
    }
  };
}

/** Seeks the solution that differs least from a hint, for as long as the work lasts. */
export function* followHint(seeker: Seeker, hint: ReadonlyMap<number, number>, work: number): Steps<void> {
  const { learner, log, compiled } = seeker;
  if (!(yield* seeker.settle())) return;
  const changes = [...hint].map(([variable, value]) => compiled.encoder.equals(variable, value) ^ 1);
  const cores = new Cores(learner, { weights: new Map(changes.map((literal) => [literal, 1])), constant: 0 });
  let verdict: Verdict = 'refuted';
  for (const stopAt = log.work + work; verdict === 'refuted' && log.work < stopAt; )
    verdict = yield* cores.step(stopAt - log.work);
  if (verdict === 'solved') return yield* seeker.accept();
  // Failing that, give up each part of the hint that takes part in a conflict.
  let assumptions = changes.map((literal) => factOf(literal ^ 1));
  for (const stopAt = log.work + work; log.work < stopAt && !compiled.store.isRefuted; ) {
    if ((yield* seeker.solve({ assumptions, work: stopAt - log.work })) !== 'refuted') return;
    const core = new Set(learner.core);
    assumptions = assumptions.filter((_, place) => !core.has(place));
  }
}
