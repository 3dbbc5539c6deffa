import type { Steps } from '../../core/steps.js';
import type { Decider } from '../learning/deciders.js';
import { atLeast, atMost, type Fact } from '../learning/facts.js';
import type { Learner } from '../learning/learner.js';
import type { Trail } from '../learning/trail.js';
import { INTEGRAL, type Relaxation } from './relaxation.js';
import { NO_COLUMN } from './row-builder.js';

const [DOWN, UP] = [0, 1];

/** What a branch on a column has cost on average, for each unit that it moved the column (Bénichou and others, 1971). */
class PseudoCosts {
  /** By column and direction, and last for all columns. */
  private readonly totals: Float64Array;
  private readonly counts: Float64Array;

  constructor(columns: number) {
    this.totals = new Float64Array(2 * columns + 2);
    this.counts = new Float64Array(2 * columns + 2);
  }

  note(column: number, direction: number, cost: number): void {
    for (const place of [2 * column + direction, this.totals.length - 2 + direction]) {
      this.totals[place] += Math.max(0, cost);
      this.counts[place]++;
    }
  }

  countOf(column: number): number {
    return Math.min(this.counts[2 * column], this.counts[2 * column + 1]);
  }

  costOf(column: number, direction: number): number {
    const place =
      this.counts[2 * column + direction] > 0 ? 2 * column + direction : this.totals.length - 2 + direction;
    return this.totals[place] / Math.max(1, this.counts[place]);
  }

  /** A branch is good if both its sides cost much. */
  scoreOf(down: number, up: number): number {
    const least = 1e-6 + 1e-3 * this.costOf(this.totals.length / 2 - 1, UP);
    return Math.max(least, down) * Math.max(least, up);
  }
}

interface Branch {
  readonly column: number;
  readonly direction: number;
  readonly value: number;
  /** The relaxation's bound before it. */
  readonly bound: number;
}

/** Solves the relaxation at each node, and branches on a column that is not whole there. If all are, it follows their values. */
export class LinearDecider implements Decider {
  /** Whether to round the column that is nearest to its next value up, which comes to a solution soon, and proves little. */
  isDiving = false;
  /** The failures that the relaxation found. */
  conflicts = 0;
  private readonly learner: Learner;
  private readonly trail: Trail;
  private readonly relaxation: Relaxation;
  private readonly pseudoCosts: PseudoCosts;
  /** The solution holds for the trail up to this size, unless the store has backtracked since. */
  private checked = { size: 0, backtracks: -1 };
  private planned: Branch | undefined;
  private taken: (Branch & { readonly backtracks: number }) | undefined;
  /** The columns in the order in which their values are followed, last first. */
  private unfollowed: number[] | undefined;
  private trialWork = 0;
  private solvingWork = 0;

  constructor(learner: Learner, relaxation: Relaxation) {
    this.learner = learner;
    this.trail = learner.store.trail;
    this.relaxation = relaxation;
    this.pseudoCosts = new PseudoCosts(relaxation.form.variables.length);
  }

  *examine(): Steps<void> {
    const { relaxation, trail } = this;
    const { store } = relaxation;
    if (!this.isSolutionLeft()) {
      const { work, size } = trail;
      this.planned = this.unfollowed = undefined;
      yield* relaxation.propagate(store.parameters.nodeWork + this.solvingWork / 100);
      this.solvingWork += trail.work - work;
      this.checked = { size, backtracks: store.backtracks };
      this.conflicts += Number(trail.hasFailed);
      this.learnFromBranch();
      if (trail.hasFailed || trail.size > size) return;
    }
    if (relaxation.status === 'optimal' && !this.planned && !this.unfollowed) yield* this.plan();
  }

  next(): Fact | undefined {
    const { planned, relaxation, trail, unfollowed = [] } = this;
    const { variables } = relaxation.form;
    if (planned) {
      const { column, direction, value } = planned;
      this.planned = undefined;
      this.taken = { ...planned, backtracks: relaxation.store.backtracks };
      return direction === UP
        ? atLeast(variables[column], Math.ceil(value))
        : atMost(variables[column], Math.floor(value));
    }
    for (; unfollowed.length > 0; unfollowed.pop()) {
      const column = unfollowed[unfollowed.length - 1];
      const [variable, value] = [variables[column], Math.round(relaxation.simplex.point[column])];
      if (value < trail.low(2 * variable) || value > -trail.low(2 * variable + 1)) continue;
      if (value > trail.low(2 * variable)) return atLeast(variable, value);
      if (value < -trail.low(2 * variable + 1)) return atMost(variable, value);
    }
    return undefined;
  }

  private isSolutionLeft(): boolean {
    const { trail, checked } = this;
    const { form, simplex, store, status } = this.relaxation;
    if (checked.backtracks !== store.backtracks) return false;
    // A solve that was cut short goes on at the next decision.
    if (status === 'paused') return checked.size === trail.size;
    for (; checked.size < trail.size && status === 'optimal'; checked.size++) {
      const [view] = trail.factAt(checked.size);
      const column = form.columns[view >> 1] ?? NO_COLUMN;
      if (column !== NO_COLUMN && (1 - 2 * (view & 1)) * simplex.point[column] < trail.low(view) - INTEGRAL)
        return false;
    }
    return true;
  }

  private learnFromBranch(): void {
    const { taken, relaxation } = this;
    this.taken = undefined;
    if (taken?.backtracks !== relaxation.store.backtracks || relaxation.status === 'infeasible') return;
    const { column, direction, value, bound } = taken;
    const move = direction === UP ? Math.ceil(value) - value : value - Math.floor(value);
    this.pseudoCosts.note(column, direction, (relaxation.bound - bound) / move);
  }

  private *plan(): Steps<void> {
    const { relaxation, trail, pseudoCosts } = this;
    const { simplex, form, bound } = relaxation;
    const { point } = simplex;
    const { decider } = this.learner;
    const candidates: { column: number; fraction: number; score: number }[] = [];
    trail.work += point.length >> 3;
    for (let column = 0; column < point.length; column++) {
      const fraction = point[column] - Math.floor(point[column]);
      if (fraction < INTEGRAL || fraction > 1 - INTEGRAL) continue;
      const view = 2 * form.variables[column];
      if (point[column] < trail.low(view) || point[column] > -trail.low(view + 1)) continue;
      const estimate = pseudoCosts.scoreOf(
        pseudoCosts.costOf(column, DOWN) * fraction,
        pseudoCosts.costOf(column, UP) * (1 - fraction),
      );
      const score = this.isDiving
        ? fraction + Number(trail.span(view) === 1)
        : estimate * (1 + decider.shareOf(view >> 1));
      candidates.push({ column, fraction, score });
    }
    if (candidates.length === 0) {
      const isRaised = (column: number): boolean => point[column] > relaxation.box.mins[column] + 0.5;
      const columns = [...point.keys()];
      this.unfollowed = [...columns.filter((column) => !isRaised(column)), ...columns.filter(isRaised)];
      trail.work += point.length;
      return;
    }
    trail.work += 4 * candidates.length;
    candidates.sort((a, b) => b.score - a.score);
    const doomed = this.isDiving ? undefined : yield* this.tryOut(candidates, bound);
    const { column, fraction } = candidates.reduce((a, b) => (b.score > a.score ? b : a));
    const [down, up] = [
      pseudoCosts.costOf(column, DOWN) * fraction,
      pseudoCosts.costOf(column, UP) * (1 - fraction),
    ];
    const isUp = this.isDiving || down === up ? fraction > 0.2 : up < 2 * down;
    this.planned = doomed ?? { column, direction: Number(isUp), value: point[column], bound };
  }

  /**
   * Scores the first few candidates whose costs are little known by a few steps of the simplex (Achterberg, Koch and Martin,
   * 2005). Returns a branch that is seen to fail, if there is one.
   */
  private *tryOut(
    candidates: { column: number; fraction: number; score: number }[],
    bound: number,
  ): Steps<Branch | undefined> {
    const { relaxation, trail, pseudoCosts } = this;
    const { store, simplex, box } = relaxation;
    const { reliableCount, mostTrials, trialIterations } = store.parameters;
    for (const candidate of candidates
      .filter(({ column }) => pseudoCosts.countOf(column) < reliableCount)
      .slice(0, mostTrials)) {
      if (this.trialWork > this.solvingWork / 2 + store.parameters.leastTurnWork) break;
      if (trail.work >= store.pauseAt) yield* store.pause();
      const { column, fraction } = candidate;
      const [value, work] = [simplex.point[column], trail.work];
      const rises = [
        relaxation.tryBounds(column, box.mins[column], Math.floor(value), trialIterations) - bound,
        relaxation.tryBounds(column, Math.ceil(value), box.maxs[column], trialIterations) - bound,
      ];
      this.trialWork += trail.work - work;
      if (rises.includes(Infinity)) return { column, direction: rises.indexOf(Infinity), value, bound };
      pseudoCosts.note(column, DOWN, rises[DOWN] / fraction);
      pseudoCosts.note(column, UP, rises[UP] / (1 - fraction));
      candidate.score = pseudoCosts.scoreOf(rises[DOWN], rises[UP]);
    }
    return undefined;
  }
}
