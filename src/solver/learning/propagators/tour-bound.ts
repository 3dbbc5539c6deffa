import type { Domains } from '../../enumerate/domains.js';
import { HOLES } from '../../enumerate/propagation-queue.js';
import { Propagator, type Reason } from '../../enumerate/propagators/propagator.js';
import type { Parameters } from '../../parameters.js';
import type { ScoreTerms } from '../../program/objective.js';
import type { Trail } from '../trail.js';
import { Arborescence } from './arborescence.js';

/** Costs are multiplied by this, so that whole penalties are fine enough, and every sum is exact. */
export const COST_SCALE = 64;
/** The cap on the runs whose reasons are kept at once. */
const MOST_PROOFS = 500;
/** Marks a change that raised the score and removed no arc. It is the number of the arc from node 0 to itself, which no tour has. */
const SCORE = 0;

/** A circuit whose arcs' costs are part of the score. */
export interface Tour {
  /** By node, the variable that holds its successor. */
  readonly next: readonly number[];
  /** By node, its number in the circuit, which may also have nodes that the tour leaves out. */
  readonly names: readonly number[];
  /** The arc from i to j is at `i * size + j`. */
  readonly costs: Float64Array;
  /** The view whose value is the score. */
  readonly goal: number;
  /** The terms of the score other than the arcs' costs. */
  readonly rest: ScoreTerms;
}

/** What one run found: any tour costs at least `bound` plus the reduced costs of its arcs, all times `COST_SCALE`. */
interface Proof {
  /** The trail's size before the run. When the trail is back at this size, all of the run's changes have been undone. */
  start: number;
  bound: number;
  readonly reduced: Float64Array;
}

/**
 * The bound of Held and Karp (1970) on a tour's cost: the cheapest arborescence, under penalties that push it toward a
 * tour. It removes the arcs that would take the score past its limit, and gives as the reason the missing arcs that
 * could have lowered the bound. Any penalties give a valid bound, so each run goes on from those of the last.
 * Its pruning therefore depends on earlier runs, and enumeration, which must repeat itself exactly, cannot use it.
 */
export class TourBound extends Propagator {
  private readonly tour: Tour;
  private readonly trail: Trail;
  private readonly parameters: Parameters;
  private readonly size: number;
  private readonly arborescence: Arborescence;
  /** By node, what is added to each arc that enters it. */
  private readonly penalties: Float64Array;
  private readonly mostPenalty: number;
  /** Scaled, with Infinity for each arc that is ruled out. */
  private readonly liveCosts: Float64Array;
  /** A stack, of which the first `depth` may be needed for reasons. */
  private readonly proofs: Proof[] = [];
  private depth = 0;

  constructor(tour: Tour, trail: Trail, parameters: Parameters) {
    const { next, costs, goal, rest } = tour;
    super([...next, ...[goal, ...rest.weights.keys()].map((view) => view >> 1)], HOLES);
    this.tour = tour;
    this.trail = trail;
    this.parameters = parameters;
    this.size = next.length;
    this.effort += costs.length;
    this.arborescence = new Arborescence(next.length);
    this.penalties = new Float64Array(next.length);
    this.mostPenalty =
      next.length * COST_SCALE * costs.reduce((most, cost) => Math.max(most, Math.abs(cost)));
    this.liveCosts = new Float64Array(costs.length);
  }

  propagate(domains: Domains): boolean {
    const { trail, size, liveCosts, penalties, proofs } = this;
    const { next, names, costs, goal } = this.tour;
    while (this.depth > 0 && proofs[this.depth - 1].start >= trail.size) this.depth--;
    if (this.depth === MOST_PROOFS) return true;
    proofs[this.depth] ??= { start: 0, bound: 0, reduced: new Float64Array(costs.length) };
    const proof = proofs[this.depth];
    for (let from = 0, arc = 0; from < size; from++)
      for (let to = 0; to < size; to++, arc++)
        liveCosts[arc] =
          from !== to && domains.has(next[from], names[to]) ? COST_SCALE * costs[arc] : Infinity;
    const rest = this.restBy((view) => trail.low(view));
    const limit = COST_SCALE * (-trail.low(goal ^ 1) - rest);
    proof.start = trail.size;
    proof.bound = this.ascend(limit);
    // The circuit's other propagators find a node that is cut off.
    if (proof.bound === Infinity) return true;
    for (let arc = 0; arc < costs.length; arc++)
      proof.reduced[arc] = COST_SCALE * costs[arc] + penalties[arc % size];
    this.arborescence.reduce(proof.reduced);

    const firstDetail = this.depth++ * costs.length;
    domains.detail = firstDetail + SCORE;
    // Below the root, a higher score that is still within the limit prunes nothing.
    const raisesScore = proof.bound > limit || trail.level === 0;
    if (raisesScore && !domains.raise(goal, rest + Math.ceil(proof.bound / COST_SCALE))) return false;
    for (let arc = 0; arc < costs.length; arc++) {
      if (liveCosts[arc] === Infinity || proof.bound + proof.reduced[arc] <= limit) continue;
      domains.detail = firstDetail + arc;
      if (!domains.remove(next[Math.floor(arc / size)], names[arc % size])) return false;
    }
    if (trail.size === proof.start) this.depth--;
    return true;
  }

  /** The detail holds the proof's number, and the arc that was removed. */
  override explain(reason: Reason): boolean {
    const { size } = this;
    const { next, goal, rest } = this.tour;
    const { bound, reduced } = this.proofs[Math.floor(reason.detail / size ** 2)];
    const arc = reason.detail % size ** 2;
    const own = arc === SCORE ? -1 : Math.floor(arc / size);
    // The score must be shown to exceed this.
    const most = arc === SCORE ? reason.needed - 1 : -reason.low(goal ^ 1);
    if (arc !== SCORE) {
      reason.add(goal ^ 1, 0 - most);
      reason.addRemovedBound(next[own]);
    }
    for (const view of rest.weights.keys()) reason.add(view, reason.low(view));
    const limit = COST_SCALE * (most - this.restBy((view) => reason.low(view)));
    let slack = bound + (arc === SCORE ? 0 : reduced[arc]) - limit - 1;
    for (let from = 0; from < size; from++)
      if (from !== own) slack -= this.explainNode(reason, reduced, from, slack / 2);
    this.trail.work += reduced.length >> 2;
    return true;
  }

  /**
   * Adds that a node lacks the arcs that would lower the bound by more than `spare`. Returns the most that one of its other
   * arcs could lower it by, since a tour takes only one of them.
   */
  private explainNode(reason: Reason, reduced: Float64Array, from: number, spare: number): number {
    const { next, names } = this.tour;
    const variable = next[from];
    const isFixed = reason.low(2 * variable) + reason.low(2 * variable + 1) === 0;
    let most = 0;
    for (let to = 0; to < this.size; to++) {
      const saving = to === from ? 0 : -reduced[from * this.size + to];
      if (saving <= spare) most = Math.max(most, saving);
      else if (!isFixed) reason.addIfLacking(variable, names[to]);
      else {
        reason.addValue(variable);
        return 0;
      }
    }
    return most;
  }

  private restBy(lowOf: (view: number) => number): number {
    const { weights, constant } = this.tour.rest;
    let sum = constant;
    for (const [view, weight] of weights) sum += weight * lowOf(view);
    return sum;
  }

  /** Subgradient steps on the penalties (Held, Wolfe and Crowder, 1974). Returns the bound under the last ones. */
  private ascend(limit: number): number {
    const { size, penalties, mostPenalty, arborescence, liveCosts, trail } = this;
    const { tourRootRounds, tourRounds, tourMostRise } = this.parameters;
    const { inDegrees } = arborescence;
    for (let rounds = trail.level === 0 ? tourRootRounds : tourRounds; ; ) {
      let bound = arborescence.solve(liveCosts, penalties);
      let squares = 0;
      for (let node = 0; node < size; node++) {
        bound -= penalties[node];
        squares += (inDegrees[node] - 1) ** 2;
      }
      trail.work += liveCosts.length >> 2;
      if (bound > limit || squares === 0 || --rounds === 0) return bound;
      const step = (COST_SCALE + Math.min(limit - bound, tourMostRise * Math.abs(bound))) / squares;
      for (let node = 0; node < size; node++) {
        const penalty = Math.round(penalties[node] + step * (inDegrees[node] - 1));
        penalties[node] = Math.max(-mostPenalty, Math.min(mostPenalty, penalty));
      }
    }
  }
}
