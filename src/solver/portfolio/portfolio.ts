import type { Steps } from '../../core/steps.js';
import { addTallies, type Tallies } from '../../core/tallies.js';
import { firstFit, luckyGuesses } from '../improve/first-fit.js';
import { BranchDecider } from '../learning/deciders.js';
import { solutionFrom } from '../program/evaluate.js';
import type { ScoreTerms } from '../program/objective.js';
import { hasBranching } from '../program/program.js';
import { Bandit, type Prior } from './bandit.js';
import { CubeSearch } from './cube-search.js';
import { DispatchDecider } from './dispatch-decider.js';
import { LinearSearch } from './linear-search.js';
import { LocalSearch } from './local-search.js';
import { PathDecider } from './path-decider.js';
import { routeSearch } from './route-search.js';
import type { Found, SearchState } from './search-state.js';
import {
  coreSearch,
  followHint,
  neighborhoodSearch,
  objectiveBoundSearch,
  probing,
  type Strategy,
} from './strategies.js';
import { subproblemSearch } from './subproblems.js';
import { treeSearch } from './tree-search.js';

export interface PortfolioPlan {
  /** Whether to do nothing but follow the program's branching. */
  readonly followsBranching: boolean;
  readonly isSeeded: boolean;
  readonly hint: ReadonlyMap<number, number> | undefined;
  /** Each thread has its own. */
  readonly seat: number;
}

interface Member extends Prior {
  readonly name: string;
  readonly strategy: Strategy;
  /** In place of the usual one. */
  readonly boundWorth?: number;
  isReady?(): boolean;
}

/** Strategies that take turns with one learner. Turns are measured in work, and not by the clock, so one thread always goes the same way. */
export class Portfolio {
  readonly cubes: CubeSearch;
  /** Something to do with the learner before the next turn. */
  errand: (() => Steps<void>) | undefined;
  private readonly state: SearchState;
  private readonly plan: PortfolioPlan;
  /** The first search that can refute a cube. */
  private complete!: Member;
  private readonly bandit: Bandit<Member>;
  /** What each strategy has spent and gained since this was last taken. */
  private tallies: Tallies = {};
  private current = { name: 'opening', work: 0, best: undefined as Found | undefined, bound: Infinity };

  constructor(state: SearchState, plan: PortfolioPlan) {
    this.state = state;
    this.plan = plan;
    this.cubes = new CubeSearch(state);
    this.bandit = new Bandit(state.parameters);
  }

  /** Never ends. It yields at each solution, and about every millisecond. */
  *run(): Steps<never> {
    const { state, bandit, cubes } = this;
    const { trail, parameters } = state;
    if (yield* state.settle()) yield* this.open();
    for (let cube = cubes.cube; ; ) {
      while (state.isFinished() || cubes.refuted === cubes.cube) yield;
      const { errand } = this;
      this.errand = undefined;
      if (errand) yield* errand();
      // A new cube is tried at once, since most are refuted in no time.
      const member = cube === cubes.cube ? bandit.next(({ isReady }) => isReady?.() ?? true) : this.complete;
      const [work, best, bound] = [trail.work, state.best, state.bound()];
      this.current = { name: member.name, work, best, bound };
      cube = cubes.cube;
      const promise = yield* member.strategy(
        Math.max(parameters.leastTurnWork + 10 * trail.variables, work / parameters.turnsPerRun),
      );
      yield* state.settle();
      bandit.note(
        member,
        trail.work - work + 1000,
        this.gainSince(best, bound, member.boundWorth ?? parameters.boundWorth),
        typeof promise === 'number' ? promise : 0,
      );
      this.account();
      yield;
    }
  }

  takeTallies(): Tallies {
    this.account();
    const { tallies } = this;
    this.tallies = {};
    return tallies;
  }

  private gainSince(best: Found | undefined, bound: number, boundWorth: number): number {
    const { state } = this;
    const { solutionGain } = state.parameters;
    if (!best || !state.best) return state.best || state.bound() > bound ? solutionGain : 0;
    const rise = Math.min(state.bound(), best.score) - bound;
    const closed = (best.score - state.best.score + boundWorth * rise) / Math.max(1, best.score - bound);
    return closed + (state.best === best ? 0 : solutionGain);
  }

  /** Books what has happened since the last call to the strategy whose turn it is. */
  private account(): void {
    const { state, current } = this;
    const now = { name: current.name, work: state.trail.work, best: state.best, bound: state.bound() };
    const gains = {
      work: Math.round(now.work - current.work),
      solutions: Number(now.best !== current.best),
      bounds: Number(now.bound > current.bound),
    };
    addTallies(this.tallies, { [current.name]: gains });
    this.current = now;
  }

  private *open(): Steps<void> {
    const { state, plan } = this;
    const { program, goal, compiled, parameters } = state;
    const terms = goal === undefined ? undefined : compiled.presolved.terms;
    this.setPhases(terms);
    this.addMembers(terms);
    if (plan.hint && !state.best && this.cubes.cube.decisions.length === 0)
      yield* followHint(state, plan.hint, parameters.hintWork);
    if (goal !== undefined && !plan.followsBranching) yield* this.dispatch();
    if (plan.hint || plan.isSeeded || hasBranching(program) || !parameters.luckyGuesses) return;
    for (const guess of luckyGuesses(program, compiled.store.domains)) {
      const values = state.best ? undefined : solutionFrom(program, guess);
      if (values) state.propose((variable) => values[variable]);
      yield;
    }
    this.account();
  }

  /** A first schedule, where tasks have machines to choose from, or setups. */
  private *dispatch(): Steps<void> {
    const { state, cubes } = this;
    const { program, parameters, compiled } = state;
    const machines = program.rules.filter((rule) => rule.kind === 'noOverlap');
    const tasks = machines.flatMap(({ durations }) => durations);
    const isFlexible =
      machines.some(({ gaps }) => gaps) ||
      tasks.some((duration) => program.mins[duration] < Math.min(1, program.maxs[duration]));
    if (
      !parameters.dispatching ||
      !isFlexible ||
      state.best ||
      cubes.cube.decisions.length > 0 ||
      tasks.length > parameters.mostDispatched
    )
      return;
    const decider = new DispatchDecider(compiled.store, machines);
    yield* state.solve({ assumptions: [], decider, work: 0, leastConflicts: parameters.easyConflicts });
  }

  private setPhases(terms: ScoreTerms | undefined): void {
    const { program, trail, learner, random, compiled } = this.state;
    const { domains } = compiled.store;
    const { decider } = learner;
    const fitted = firstFit(program, domains);
    const anyValue = (variable: number): number =>
      domains.after(variable, domains.min(variable) - 1 + random(trail.span(2 * variable) + 1));
    const isVaried = this.plan.isSeeded || this.plan.seat > 0;
    for (const variable of program.decisions)
      decider.setPhase(variable, isVaried ? anyValue(variable) : fitted[variable]);
    for (const view of terms?.weights.keys() ?? [])
      decider.setPhase(view >> 1, (1 - 2 * (view & 1)) * trail.low(view));
    // Of two tasks, the one whose range of starts is centered earlier goes first, so the first schedule interleaves the jobs.
    for (const { literal, first, second } of compiled.orders) {
      const lead = domains.middle(second) - domains.middle(first);
      if (lead !== 0) decider.setPhase(literal >> 1, Number(lead > 0));
    }
    if (terms) decider.pull([...terms.weights.keys()]);
    if (this.plan.hint) decider.prefer(this.plan.hint);
  }

  private addMembers(terms: ScoreTerms | undefined): void {
    const { state, plan, cubes } = this;
    const { original, goal, compiled, parameters } = state;
    const add = (name: string, strategy: Strategy, details: Omit<Member, 'name' | 'strategy'>): void => {
      const member = { name, strategy, ...details };
      if (member.isSteady) this.complete ??= member;
      this.bandit.add(member, member);
    };
    const hasSolution = (): boolean => state.best !== undefined;
    // The strategies with much code of their own start late, since most searches end before V8 has compiled it.
    // Every thread compiles that code anew, so the other threads start them later still.
    const isFirstSeat = plan.seat === 0;
    const turn = parameters.leastTurnWork * (isFirstSeat ? 1 : 8);
    const circuits = parameters.routeMoves && !plan.followsBranching ? compiled.presolved.circuits : [];
    for (const circuit of circuits)
      add('route moves', routeSearch(state, circuit, 1 / circuits.length), {
        share: 1 / 2 / circuits.length,
        delay: circuit.next.length <= parameters.mostEasyCircuit ? 4 * turn : 0,
        // A run with very few nodes must spend them on a complete search, or resuming it would get nowhere.
        isReady: () =>
          state.learner.nodeLimit - state.learner.nodes > 100 &&
          (goal !== undefined || circuit.next.length > 20),
      });
    const isBranched = hasBranching(original) || plan.followsBranching;
    if (isBranched) {
      // Search annotations say nothing of the other variables, so those go by activity.
      const branched = original.search ? { ...original, decisions: [] } : original;
      const decider = new BranchDecider(compiled.store, branched, plan.isSeeded ? state.random : undefined);
      const branching: Strategy = function* (work) {
        yield* cubes.turn(work, decider);
        return goal === undefined || state.best ? 0 : parameters.firstBranchingShare;
      };
      add('given branching', branching, {
        share: parameters.branchingShare,
        isSteady: true,
      });
    }
    if (!plan.followsBranching && parameters.activitySearch)
      add('activity', (work) => cubes.turn(work, undefined), { share: 1, isSteady: true });
    // These two cannot change which solution the branching comes to.
    const linear = new LinearSearch(state, plan.followsBranching ? undefined : cubes);
    const isSum = terms !== undefined && terms.weights.size > 4;
    // A relaxation says little of the order of tasks, so it seldom helps to end a schedule early.
    const leastDelay = terms && !isSum && compiled.orders.length > 0 ? 25 * turn : turn;
    if (parameters.linearRelaxation)
      add('simplex', (work) => linear.turn(work), {
        share: 1 / 6,
        delay: leastDelay + parameters.linearDelay * compiled.store.size * (isSum ? 1 : 5),
      });
    if (parameters.treeSearch && isFirstSeat && !plan.isSeeded) {
      // A user's own order has often been tuned for just such a search, and `find` must keep up with a listing.
      const isFavored = isBranched && original.search !== 'free';
      const prior = isFavored
        ? { share: 1.5, isSteady: true }
        : goal === undefined
          ? { share: 1 / 3, isSteady: true, delay: turn }
          : { share: 1 / 4, delay: 16 * turn };
      add('tree search', treeSearch(state, cubes), prior);
    }
    if (plan.followsBranching) return;
    // A solution may be far easier to find in another cube, and a proof for the whole problem closes them all.
    if (cubes.cube.decisions.length > 0)
      add('all cubes', (work) => state.solve({ assumptions: [], work }), { share: 1 / 2, isSteady: true });
    if (parameters.probing && isFirstSeat) add('probing', probing(state), { share: 1 / 8, delay: 2 * turn });
    const local = new LocalSearch(state);
    if (parameters.localSearch)
      add('feasibility jump', (work) => local.turn(work), {
        share: 1 / 3,
        delay: parameters.localSearchDelay * turn,
        isReady: () => local.suits,
      });
    if (goal === undefined || !terms) return;
    for (const tour of parameters.pathSearch ? compiled.tours : []) {
      const decider = new PathDecider(compiled.store, tour);
      add('path search', (work) => cubes.turn(work, decider), {
        share: 1 / compiled.tours.length,
        isSteady: true,
        isReady: hasSolution,
      });
    }
    if (parameters.neighborhoodSearch)
      add('neighborhoods', neighborhoodSearch(state, goal, terms), {
        share: 1 / 2,
        delay: 16 * turn,
        isReady: hasSolution,
      });
    const isLinear = (): boolean => hasSolution() && linear.root !== undefined && linear.strength > 0.2;
    if (parameters.subproblems)
      add('subproblems', subproblemSearch(state, linear), { share: 1 / 2, isReady: isLinear });
    if (parameters.coreSearch && terms.weights.size > 1)
      add('cores', coreSearch(state, goal, terms), { share: 1 / 4, delay: 2 * turn, boundWorth: 1 });
    if (parameters.objectiveBoundSearch && isFirstSeat)
      add(
        'objective bound',
        objectiveBoundSearch(state, goal, () => linear.decider),
        { share: 1 / 6, delay: 2 * turn, boundWorth: 0.02, isReady: hasSolution },
      );
  }
}
