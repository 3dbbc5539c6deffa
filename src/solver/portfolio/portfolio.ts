import type { Steps } from '../../core/steps.js';
import { firstFit, luckyGuesses } from '../improve/first-fit.js';
import { LocalSearch } from '../improve/local-search.js';
import { BranchDecider } from '../learning/deciders.js';
import { solutionFrom } from '../program/evaluate.js';
import { type ScoreTerms, scoreTermsOf } from '../program/objective.js';
import { hasBranching } from '../program/program.js';
import { CubeSearch } from './cube-search.js';
import { PathDecider } from './path-decider.js';
import type { SearchState } from './search-state.js';
import {
  coreSearch,
  followHint,
  linearRelaxation,
  localSearch,
  neighborhoodSearch,
  objectiveBoundSearch,
  type Strategy,
  treeSearch,
} from './strategies.js';

/** A turn lasts some milliseconds at first, and grows with the run, so that a long search is seldom disturbed. */
const LEAST_TURN_WORK = 200_000;
const TURNS_PER_RUN = 100;
const HINT_WORK = 20_000_000;
/** A strategy's share is multiplied by a factor that rises when it gains something, and sinks when it does not. */
const [REWARD, PENALTY] = [2, 1.5];
/** A higher bound counts as a gain if it closes this much of the gap. */
const LEAST_RISE = 1 / 16;

export interface PortfolioPlan {
  /** Whether to do nothing but follow the program's branching. */
  readonly followsBranching: boolean;
  readonly isSeeded: boolean;
  readonly hint: ReadonlyMap<number, number> | undefined;
  /** Each thread has its own. */
  readonly seat: number;
}

/** How a strategy's turns are shared out. */
interface Allowance {
  readonly share: number;
  /** It starts at this, and then follows the strategy's success. */
  factor: number;
  readonly leastFactor: number;
  readonly mostFactor: number;
  /** How many times more slowly than usual a factor above 1 sinks. */
  readonly patience: number;
  readonly needsSolution: boolean;
  /** Whether a higher bound counts as a success. */
  readonly gainsByBound: boolean;
  /** The work that it has had, each turn divided by its share at the time. The least goes next. A start above 0 delays it. */
  charge: number;
}

interface Member extends Allowance {
  readonly strategy: Strategy;
}

const USUAL_ALLOWANCE: Allowance = {
  share: 1,
  factor: 1,
  leastFactor: 1 / 8,
  mostFactor: 8,
  patience: 1,
  needsSolution: false,
  gainsByBound: true,
  charge: 0,
};

/** For a strategy that helps few models. Those with much code of their own also start late, since most searches end before V8 has compiled it. */
const MODEST: Partial<Allowance> = { factor: 1 / 2, leastFactor: 1 / 16 };

/** Strategies that take turns with one learner. Turns are measured in work, and not by the clock, so one thread always goes the same way. */
export class Portfolio {
  readonly cubes: CubeSearch;
  private readonly state: SearchState;
  private readonly plan: PortfolioPlan;
  private readonly members: Member[] = [];

  constructor(state: SearchState, plan: PortfolioPlan) {
    this.state = state;
    this.plan = plan;
    this.cubes = new CubeSearch(state);
  }

  /** Never ends. It yields at each solution, and about every millisecond. */
  *run(): Steps<never> {
    const { state, members, cubes } = this;
    const { trail } = state;
    if (yield* state.settle()) yield* this.open();
    for (let cube = cubes.cube; ; ) {
      while (state.isFinished() || cubes.refuted === cubes.cube) yield;
      const ready = members.filter(({ needsSolution }) => !needsSolution || state.best);
      // A new cube is tried at once, since most are refuted in no time.
      const member = cube === cubes.cube ? ready.reduce((a, b) => (b.charge < a.charge ? b : a)) : members[0];
      const [workBefore, best, bound, { charge }] = [trail.work, state.best, state.bound(), member];
      cube = cubes.cube;
      const report = yield* member.strategy(
        Math.max(LEAST_TURN_WORK + 10 * trail.variables, trail.work / TURNS_PER_RUN),
      );
      yield* state.settle();
      const hasGained =
        report === true ||
        state.best !== best ||
        (member.gainsByBound && state.bound() > bound + LEAST_RISE * ((best?.score ?? bound) - bound));
      member.factor = hasGained
        ? Math.min(member.mostFactor, Math.max(1, member.factor) * REWARD)
        : Math.max(
            member.leastFactor,
            member.factor / PENALTY ** (member.factor > 1 ? 1 / member.patience : 1),
          );
      member.charge += (trail.work - workBefore + 1000) / (member.share * member.factor);
      for (const other of members) if (!ready.includes(other)) other.charge = Math.max(other.charge, charge);
      yield;
    }
  }

  private *open(): Steps<void> {
    const { state, plan } = this;
    const { program, goal, compiled } = state;
    const terms = goal === undefined ? undefined : scoreTermsOf(program, goal);
    this.setPhases(terms);
    this.addMembers(terms);
    if (plan.hint && !state.best && this.cubes.cube.decisions.length === 0)
      yield* followHint(state, plan.hint, HINT_WORK);
    if (plan.hint || plan.isSeeded || hasBranching(program)) return;
    for (const guess of luckyGuesses(program, compiled.store.domains)) {
      if (!state.best) state.offer(solutionFrom(program, guess));
      yield;
    }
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
      decider.phases[variable] = isVaried ? anyValue(variable) : fitted[variable];
    for (const view of terms?.weights.keys() ?? [])
      decider.phases[view >> 1] = (1 - 2 * (view & 1)) * trail.lows[view];
    // Of two tasks, the one whose range of starts is centered earlier goes first, so the first schedule interleaves the jobs.
    for (const { literal, first, second } of compiled.orders) {
      const lead = domains.middle(second.start) - domains.middle(first.start);
      if (lead !== 0) decider.phases[literal >> 1] = Number(lead > 0);
    }
    if (terms) decider.pull([...terms.weights.keys()]);
    if (this.plan.hint) decider.prefer(this.plan.hint);
  }

  private addMembers(terms: ScoreTerms | undefined): void {
    const { state, plan, cubes } = this;
    const { program, goal, compiled } = state;
    const add = (strategy: Strategy, allowance: Partial<Allowance>): unknown =>
      this.members.push({ strategy, ...USUAL_ALLOWANCE, ...allowance });
    const turn = LEAST_TURN_WORK;
    const isBranched = hasBranching(program) || plan.followsBranching;
    if (isBranched) {
      // Search annotations say nothing of the other variables, so those go by activity.
      const branched = program.search ? { ...program, decisions: [] } : program;
      const decider = new BranchDecider(compiled.store, branched, plan.isSeeded ? state.random : undefined);
      add((work) => cubes.turn(work, decider), { share: 3, leastFactor: 2 / 3 });
    }
    if (!plan.followsBranching) add((work) => cubes.turn(work, undefined), { share: 4, leastFactor: 1 });
    // These two cannot change which solution the branching comes to.
    add(linearRelaxation(state, terms), { ...MODEST, charge: turn + 20 * state.trail.variables });
    if (plan.seat === 0 && !plan.isSeeded)
      add(treeSearch(state, cubes), {
        share: 4,
        leastFactor: 1 / 32,
        // A user's own order has often been tuned for just such a search.
        ...(isBranched && program.search !== 'free'
          ? { factor: 3, patience: 20 }
          : { factor: 1 / 4, charge: 4 * turn }),
      });
    if (plan.followsBranching) return;
    // A solution may be far easier to find in another cube, and a proof for the whole problem closes them all.
    if (cubes.cube.decisions.length > 0)
      add((work) => state.solve({ assumptions: [], work }), { share: 4, leastFactor: 1 / 2 });
    if (LocalSearch.suits(program))
      add(localSearch(state, terms), { ...MODEST, share: 2, patience: 30, charge: 12 * turn });
    if (goal === undefined || !terms) return;
    for (const tour of compiled.tours) {
      const decider = new PathDecider(compiled.store, tour);
      // This search proves well, but improves a tour only in small steps, so a gain must not earn it more turns.
      add((work) => cubes.turn(work, decider), {
        share: 5 / compiled.tours.length,
        leastFactor: 1,
        mostFactor: 1,
        needsSolution: true,
      });
    }
    add(neighborhoodSearch(state, goal, terms), { needsSolution: true, charge: 8 * turn });
    if (terms.weights.size > 1)
      add(coreSearch(state, goal, terms), { ...MODEST, share: 2, charge: turn / 2 });
    add(objectiveBoundSearch(state, goal), {
      share: 1 / 2,
      needsSolution: true,
      gainsByBound: false,
      charge: turn / 2,
    });
  }
}
