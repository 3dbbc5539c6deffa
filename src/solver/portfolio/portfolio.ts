import type { Steps } from '../../core/steps.js';
import { addTallies, type Tallies } from '../../core/tallies.js';
import { Turns } from '../../jobs/turns.js';
import { firstFit, luckyGuesses } from '../improve/first-fit.js';
import { LocalSearch } from '../improve/local-search.js';
import { BranchDecider } from '../learning/deciders.js';
import { solutionFrom } from '../program/evaluate.js';
import type { ScoreTerms } from '../program/objective.js';
import { hasBranching } from '../program/program.js';
import { CubeSearch } from './cube-search.js';
import { PathDecider } from './path-decider.js';
import type { Found, SearchState } from './search-state.js';
import {
  coreSearch,
  followHint,
  linearRelaxation,
  localSearch,
  neighborhoodSearch,
  objectiveBoundSearch,
  type Strategy,
} from './strategies.js';
import { treeSearch } from './tree-search.js';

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
  /** The work that the others get before its first turn. */
  readonly delay: number;
}

interface Member extends Allowance {
  readonly name: string;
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
  delay: 0,
};

/** For a strategy that helps few models. Those with much code of their own also start late, since most searches end before V8 has compiled it. */
const MODEST: Partial<Allowance> = { factor: 1 / 2, leastFactor: 1 / 16 };

/** Strategies that take turns with one learner. Turns are measured in work, and not by the clock, so one thread always goes the same way. */
export class Portfolio {
  readonly cubes: CubeSearch;
  private readonly state: SearchState;
  private readonly plan: PortfolioPlan;
  private readonly members: Member[] = [];
  private readonly turns = new Turns<Member>();
  /** What each strategy has spent and gained since this was last taken. */
  private tallies: Tallies = {};
  private current = { name: 'opening', work: 0, best: undefined as Found | undefined, bound: Infinity };

  constructor(state: SearchState, plan: PortfolioPlan) {
    this.state = state;
    this.plan = plan;
    this.cubes = new CubeSearch(state);
  }

  /** Never ends. It yields at each solution, and about every millisecond. */
  *run(): Steps<never> {
    const { state, members, turns, cubes } = this;
    const { trail, parameters } = state;
    if (yield* state.settle()) yield* this.open();
    for (let cube = cubes.cube; ; ) {
      while (state.isFinished() || cubes.refuted === cubes.cube) yield;
      // A new cube is tried at once, since most are refuted in no time.
      const member =
        cube === cubes.cube
          ? turns.next(({ needsSolution }) => !needsSolution || state.best !== undefined)
          : members[0];
      const [workBefore, best, bound] = [trail.work, state.best, state.bound()];
      this.current = { name: member.name, work: workBefore, best, bound };
      cube = cubes.cube;
      const report = yield* member.strategy(
        Math.max(parameters.leastTurnWork + 10 * trail.variables, trail.work / parameters.turnsPerRun),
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
      turns.charge(member, trail.work - workBefore + 1000, member.share * member.factor);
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
    if (plan.hint || plan.isSeeded || hasBranching(program) || !parameters.luckyGuesses) return;
    for (const guess of luckyGuesses(program, compiled.store.domains)) {
      const values = state.best ? undefined : solutionFrom(program, guess);
      if (values) state.propose((variable) => values[variable]);
      yield;
    }
    this.account();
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
      const lead = domains.middle(second) - domains.middle(first);
      if (lead !== 0) decider.phases[literal >> 1] = Number(lead > 0);
    }
    if (terms) decider.pull([...terms.weights.keys()]);
    if (this.plan.hint) decider.prefer(this.plan.hint);
  }

  private addMembers(terms: ScoreTerms | undefined): void {
    const { state, plan, cubes } = this;
    const { original, goal, compiled, parameters } = state;
    const add = (name: string, strategy: Strategy, allowance: Partial<Allowance>): void => {
      const member = { name, strategy, ...USUAL_ALLOWANCE, ...allowance };
      this.members.push(member);
      this.turns.add(member, member.delay);
    };
    const turn = parameters.leastTurnWork;
    const isBranched = hasBranching(original) || plan.followsBranching;
    if (isBranched) {
      // Search annotations say nothing of the other variables, so those go by activity.
      const branched = original.search ? { ...original, decisions: [] } : original;
      const decider = new BranchDecider(compiled.store, branched, plan.isSeeded ? state.random : undefined);
      add('given branching', (work) => cubes.turn(work, decider), { share: 3, leastFactor: 2 / 3 });
    }
    if (!plan.followsBranching)
      add('activity', (work) => cubes.turn(work, undefined), { share: 4, leastFactor: 1 });
    // These two cannot change which solution the branching comes to.
    if (parameters.linearRelaxation)
      add('linear relaxation', linearRelaxation(state, terms), {
        ...MODEST,
        delay: turn + 20 * state.trail.variables,
      });
    if (parameters.treeSearch && plan.seat === 0 && !plan.isSeeded)
      add('tree search', treeSearch(state, cubes), {
        share: 4,
        leastFactor: 1 / 32,
        // A user's own order has often been tuned for just such a search.
        ...(isBranched && original.search !== 'free'
          ? { factor: 3, patience: 20 }
          : { factor: 1 / 4, delay: 4 * turn }),
      });
    if (plan.followsBranching) return;
    // A solution may be far easier to find in another cube, and a proof for the whole problem closes them all.
    if (cubes.cube.decisions.length > 0)
      add('all cubes', (work) => state.solve({ assumptions: [], work }), { share: 4, leastFactor: 1 / 2 });
    if (parameters.localSearch && LocalSearch.suits(original))
      add('local search', localSearch(state, terms), { ...MODEST, share: 2, patience: 30, delay: 12 * turn });
    if (goal === undefined || !terms) return;
    for (const tour of parameters.pathSearch ? compiled.tours : []) {
      const decider = new PathDecider(compiled.store, tour);
      // This search proves well, but improves a tour only in small steps, so a gain must not earn it more turns.
      add('path search', (work) => cubes.turn(work, decider), {
        share: 5 / compiled.tours.length,
        leastFactor: 1,
        mostFactor: 1,
        needsSolution: true,
      });
    }
    if (parameters.neighborhoodSearch)
      add('neighborhoods', neighborhoodSearch(state, goal, terms), { needsSolution: true, delay: 8 * turn });
    if (parameters.coreSearch && terms.weights.size > 1)
      add('cores', coreSearch(state, goal, terms), { ...MODEST, share: 2, delay: turn / 2 });
    if (parameters.objectiveBoundSearch)
      add('objective bound', objectiveBoundSearch(state, goal), {
        share: 1 / 2,
        needsSolution: true,
        gainsByBound: false,
        delay: turn / 2,
      });
  }
}
