import type { Steps } from '../../core/steps.js';
import { type Fact, not } from '../learning/facts.js';
import type { Learner, Verdict } from '../learning/learner.js';
import type { ScoreTerms } from '../program/objective.js';

/**
 * Core-guided search (OLL: Morgado, Dodaro and Marques-Silva, 2014; Gange and others, 2020). It assumes that every term
 * of a sum is at its least. If some cannot all be, their total is more than that, and takes their place as a new term.
 * So the bound rises core by core, and a solution under all the assumptions is optimal.
 */
export class Cores {
  private readonly learner: Learner;
  private readonly weights: Map<number, number>;
  private constant: number;
  /** Lighter terms are left free for now, so that heavy cores come first. */
  private stratum = 1;
  private terms = 0;

  constructor(learner: Learner, { weights, constant }: ScoreTerms) {
    this.learner = learner;
    this.weights = new Map(weights);
    this.constant = constant;
    for (const weight of weights.values()) this.stratum = Math.max(this.stratum, weight);
  }

  /** The least that the sum can be. */
  bound(): number {
    let bound = this.constant;
    const { trail } = this.learner.store;
    this.weights.forEach((weight, view) => {
      bound += weight * trail.rootLow(view);
    });
    return bound;
  }

  /** At the root: no term may use up more than the gap between the bound and this limit. */
  harden(limit: number): void {
    const { store } = this.learner;
    const gap = limit - this.bound();
    this.weights.forEach((weight, view) => {
      if (weight * store.trail.span(view) > gap)
        store.addClause([[view ^ 1, 0 - store.trail.rootLow(view) - Math.floor(gap / weight)]]);
    });
  }

  /** Looks for one core. `'refuted'` means that it found one, and is then back at the root. */
  *step(work: number): Steps<Verdict> {
    const { learner } = this;
    const { trail } = learner.store;
    if (!(yield* learner.settleRoot()) || this.terms > learner.store.parameters.mostCoreTerms)
      return 'unknown';
    const assumptions: Fact[] = [];
    this.weights.forEach((weight, view) => {
      if (weight >= this.stratum && trail.span(view) > 0) assumptions.push([view ^ 1, 0 - trail.low(view)]);
    });
    trail.work += 2 * this.weights.size;
    const verdict = yield* learner.solve({ assumptions, work });
    if (verdict !== 'refuted') {
      this.stratum = Math.ceil(this.stratum / 2);
      return verdict;
    }
    const core = yield* this.shrink(
      learner.core.map((place) => assumptions[place]),
      work,
    );
    if (yield* learner.settleRoot()) this.relax(core);
    yield* learner.settleRoot();
    return verdict;
  }

  private *shrink(given: Fact[], work: number): Steps<Fact[]> {
    const { learner } = this;
    const { mostShrunk, shrinkingWork } = learner.store.parameters;
    const stopAt = learner.store.trail.work + work;
    let core = given;
    for (const member of given.length <= mostShrunk ? given : []) {
      if (learner.store.trail.work > stopAt) break;
      const assumptions = core.filter((other) => other !== member);
      if (assumptions.length === 0 || assumptions.length === core.length) continue;
      if ((yield* learner.solve({ assumptions, work: shrinkingWork })) === 'refuted')
        core = learner.core.map((place) => assumptions[place]);
    }
    return core;
  }

  private relax(core: readonly Fact[]): void {
    const { weights } = this;
    const { store } = this.learner;
    const { trail } = store;
    store.addClause(core.map(not));
    // The root may have ruled out a member in the meantime, and then the bound has risen already.
    if (core.length === 1 || core.some((fact) => trail.holds(not(fact)))) return;
    const views = core.map(([view]) => view ^ 1);
    const least = views.reduce((sum, view) => sum + trail.low(view), 0);
    const most = views.reduce((sum, view) => sum - trail.low(view ^ 1), 0);
    if (most === least) return;
    const weight = views.reduce(
      (lightest, view) => Math.min(lightest, weights.get(view) as number),
      Infinity,
    );
    const excess = 2 * store.trail.addVariable(1, most - least);
    const all = [...views, excess ^ 1];
    const row = { weights: all.map(() => 1), condition: trail.truth };
    store.sums.add({ ...row, views: all, limit: least });
    store.sums.add({ ...row, views: all.map((view) => view ^ 1), limit: -least });
    this.constant += weight * least;
    this.terms += all.length;
    weights.set(excess, weight);
    for (const view of views) {
      if (weights.get(view) === weight) weights.delete(view);
      else weights.set(view, (weights.get(view) as number) - weight);
    }
  }
}
