import type { Steps } from '../../core/steps.js';
import type { RootSolution } from '../improve/linear-pickers.js';
import { separate } from '../linear/cuts.js';
import { LinearDecider } from '../linear/linear-decider.js';
import { Relaxation } from '../linear/relaxation.js';
import type { CubeSearch } from './cube-search.js';
import type { SearchState } from './search-state.js';

interface Opened {
  readonly relaxation: Relaxation;
  readonly decider: LinearDecider;
}

/** Branch and cut: it cuts at the root, and then solves the linear relaxation at each node. */
export class LinearSearch {
  root: RootSolution | undefined;
  private readonly state: SearchState;
  private readonly cubes: CubeSearch | undefined;
  private opened: Opened | undefined;
  /** The bound that propagation alone gives, and the relaxation's before its cuts and by now. */
  private readonly plainBound: number;
  private uncutBound: number | undefined;
  private rootBound = -Infinity;
  private weakRounds = 0;
  /** The recent part of its conflicts that the relaxation found, and propagation would not have. */
  private ownConflicts = 0.5;
  /** From 0 to 1, how quick its recent conflicts were. */
  private pace = 1;
  /** What one took in its last turn. */
  private conflictWork = 0;
  private turns = 0;
  /** Those since the root's bound last rose. */
  private barrenTurns = 0;
  private unsolvedTurns = 0;

  /** Without `cubes`, it only bounds and refutes at the root. */
  constructor(state: SearchState, cubes: CubeSearch | undefined) {
    this.state = state;
    this.cubes = cubes;
    this.plainBound = state.bound();
  }

  /** From 0 to 1, how much of the gap that propagation leaves the relaxation closes. */
  get strength(): number {
    const { best, goal } = this.state;
    if (goal === undefined || !(this.rootBound > this.plainBound + 1e-3)) return 0;
    return best
      ? Math.min(1, (this.rootBound - this.plainBound) / Math.max(1, best.score - this.plainBound))
      : 0.8;
  }

  /** Its decider, if the relaxation is worth solving at the nodes of other searches. */
  get decider(): LinearDecider | undefined {
    return this.strength * this.ownConflicts * this.pace > 0.3 ? this.opened?.decider : undefined;
  }

  /** Returns the share that it asks for. */
  *turn(work: number): Steps<number> {
    const { state, cubes } = this;
    const { trail, learner, parameters } = state;
    if (!(yield* state.settle())) return 0;
    this.opened ??= yield* this.open();
    const { relaxation, decider } = this.opened;
    if (relaxation.status === 'failed' || relaxation.form.rows.length === 0) {
      trail.work += 8 * work;
      return 0;
    }
    // Its worth is not known until the root is solved, so it goes on unless that is taking long for nothing.
    if (!(yield* this.solveRoot(work))) {
      const isClimbing =
        this.rootBound > this.plainBound + 1e-3 || (state.goal !== undefined && this.unsolvedTurns++ < 8);
      return isClimbing
        ? (parameters.linearShare / 2) * Math.max(this.strength, 0.85 ** this.barrenTurns)
        : 0;
    }
    if (this.uncutBound === undefined || this.turns > 0) yield* this.cut(work);
    if (!cubes) {
      this.turns++;
      trail.work += work;
      return 0;
    }
    const [own, all, start] = [decider.conflicts, learner.store.clauses.conflicts, trail.work];
    decider.isDiving = this.turns++ === 0 || (!state.best && this.turns % 2 === 1);
    yield* cubes.turn(
      work * (1 + 3 * this.strength * this.ownConflicts),
      decider,
      Math.min(
        parameters.linearConflicts * this.strength ** 2,
        parameters.linearOvertime / this.conflictWork,
      ),
    );
    const conflicts = learner.store.clauses.conflicts - all;
    if (conflicts > 0)
      this.ownConflicts += (Math.min(1, (decider.conflicts - own) / conflicts) - this.ownConflicts) / 3;
    this.conflictWork = (trail.work - start) / (conflicts + 1);
    this.pace += (Math.min(1, parameters.linearConflictWork / this.conflictWork) - this.pace) / 3;
    const hope = Math.max(1 / 3, 0.9 ** this.barrenTurns);
    return parameters.linearShare * (this.strength * this.ownConflicts) ** 2 * this.pace * hope;
  }

  private *open(): Steps<Opened> {
    const { compiled, goal, learner } = this.state;
    const relaxation = yield* Relaxation.of(compiled, goal);
    return { relaxation, decider: new LinearDecider(learner, relaxation) };
  }

  /** Says whether it came to a solution of the relaxation, with the root settled. */
  private *solveRoot(work: number): Steps<boolean> {
    const { state } = this;
    const { relaxation } = this.opened as Opened;
    const { simplex, form } = relaxation;
    yield* relaxation.propagate(work);
    state.compiled.store.isRefuted ||= state.trail.hasFailed;
    const rise = relaxation.bound - this.rootBound;
    this.barrenTurns =
      rise > 0.01 * ((state.best?.score ?? -Infinity) - this.rootBound) ? 0 : this.barrenTurns + 1;
    this.rootBound = Math.max(this.rootBound, relaxation.bound);
    if (relaxation.status === 'optimal') {
      const reducedCosts = simplex.point.map((_, column) => simplex.reducedCost(column));
      this.root = { variables: form.variables, point: simplex.point.slice(), reducedCosts };
    }
    return (yield* state.settle()) && relaxation.status === 'optimal';
  }

  /** The first call only notes the bound, so that a dive comes before any cut. */
  private *cut(work: number): Steps<void> {
    const { state } = this;
    const { trail, learner, parameters } = state;
    const { relaxation } = this.opened as Opened;
    if (this.uncutBound === undefined) {
      this.uncutBound = this.rootBound;
      return;
    }
    // What the search has fixed at the root since may make new cuts possible.
    if (this.turns % 16 === 0) this.weakRounds = Math.min(this.weakRounds, parameters.mostWeakRounds - 1);
    for (
      const stopAt = trail.work + 2 * work;
      trail.work < stopAt && this.weakRounds < parameters.mostWeakRounds;
    ) {
      const before = this.rootBound;
      const cuts = yield* separate(learner, relaxation, work / 2);
      if (!(yield* state.settle())) return;
      relaxation.simplex.dropIdleRows(2);
      relaxation.addCuts(cuts);
      const isSolved = yield* this.solveRoot(2 * work);
      const isWeak =
        this.rootBound - before <= parameters.leastRoundGain * (this.rootBound - this.uncutBound) + 1e-4;
      this.weakRounds = cuts.length === 0 ? Infinity : isWeak ? this.weakRounds + 1 : 0;
      if (!isSolved) return;
    }
  }
}
