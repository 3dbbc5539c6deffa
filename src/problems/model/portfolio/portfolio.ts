import type { Steps } from '../../../core/steps.js';
import { solutionFrom } from '../evaluate.js';
import { BranchDecider } from '../learning/deciders.js';
import { hasBranching } from '../program.js';
import { LocalSearch } from '../repair/local-search.js';
import { CubeSearch } from './cube-search.js';
import { firstFit, luckyGuesses } from './first-fit.js';
import { type ScoreTerms, scoreTermsOf } from './objective.js';
import type { Seeker } from './seeker.js';
import {
  coreSearch,
  countingArguments,
  followHint,
  localSearch,
  neighborhoodSearch,
  probing,
  type Strategy,
} from './strategies.js';

/** A turn lasts some milliseconds at first, and grows with the run, so that a long search is seldom disturbed. */
const LEAST_TURN_WORK = 200_000;
const TURNS_PER_RUN = 100;
const HINT_WORK = 20_000_000;
/** A strategy's share is multiplied by a factor that rises when it gains something, and sinks when it does not. */
const [LEAST_FACTOR, MOST_FACTOR, REWARD, PENALTY] = [1 / 8, 8, 2, 1.25];

export interface PortfolioPlan {
  /** Whether to do nothing but follow the program's branching. */
  readonly followsBranching: boolean;
  readonly isSeeded: boolean;
  readonly hint: ReadonlyMap<number, number> | undefined;
  /** Each thread has its own. */
  readonly seat: number;
}

interface Member {
  readonly name: string;
  readonly strategy: Strategy;
  readonly share: number;
  readonly leastFactor: number;
  readonly needsSolution: boolean;
  factor: number;
  /** The work that it has had, each turn divided by its share at the time. The least goes next. */
  charge: number;
}

/** Strategies that take turns with one learner. Turns are measured in work, and not by the clock, so one thread always goes the same way. */
export class Portfolio {
  readonly cubes: CubeSearch;
  private readonly seeker: Seeker;
  private readonly plan: PortfolioPlan;
  private readonly members: Member[] = [];

  constructor(seeker: Seeker, plan: PortfolioPlan) {
    this.seeker = seeker;
    this.plan = plan;
    this.cubes = new CubeSearch(seeker);
  }

  /** Never ends. It yields at each solution, and about every millisecond. */
  *run(): Steps<never> {
    const { seeker, members, cubes } = this;
    const { log } = seeker;
    if (yield* seeker.settle()) yield* this.open();
    for (let cube = cubes.cube; ; ) {
      while (seeker.isFinished() || cubes.refuted === cubes.cube) yield;
      const ready = members.filter(({ needsSolution }) => !needsSolution || seeker.best);
      // A new cube is tried at once, since most are refuted in no time.
      const member = cube === cubes.cube ? ready.reduce((a, b) => (b.charge < a.charge ? b : a)) : members[0];
      const [workBefore, best, bound, { charge }] = [log.work, seeker.best, seeker.bound(), member];
      cube = cubes.cube;
      yield* member.strategy(Math.max(LEAST_TURN_WORK + 10 * log.variables, log.work / TURNS_PER_RUN));
      yield* seeker.settle();
      const hasGained = seeker.best !== best || (seeker.bound() > bound && member.name !== 'probing');
      if (process.env.DBG)
        console.log(
          member.name,
          Math.round((log.work - workBefore) / 1000),
          seeker.best?.score,
          seeker.bound(),
          seeker.learner.store.clauses.conflicts,
          Math.round(performance.now()),
        );
      member.factor = hasGained
        ? Math.min(MOST_FACTOR, Math.max(1, member.factor) * REWARD)
        : Math.max(member.leastFactor, member.factor / PENALTY);
      member.charge += (log.work - workBefore + 1000) / (member.share * member.factor);
      for (const other of members) if (!ready.includes(other)) other.charge = Math.max(other.charge, charge);
      yield;
    }
  }

  private *open(): Steps<void> {
    const { seeker, plan } = this;
    const { program, goal, compiled } = seeker;
    const terms = goal === undefined ? undefined : scoreTermsOf(program, goal);
    this.setPhases(terms);
    this.addMembers(terms);
    if (plan.hint && !seeker.best && this.cubes.cube.decisions.length === 0)
      yield* followHint(seeker, plan.hint, HINT_WORK);
    if (plan.hint || plan.isSeeded || hasBranching(program)) return;
    for (const guess of luckyGuesses(program, compiled.store.domains)) {
      if (!seeker.best) seeker.offer(solutionFrom(program, guess));
      yield;
    }
  }

  private setPhases(terms: ScoreTerms | undefined): void {
    const { program, log, learner, random, compiled } = this.seeker;
    const { domains } = compiled.store;
    const { decider } = learner;
    const fitted = firstFit(program, domains);
    const anyValue = (variable: number): number =>
      domains.after(variable, domains.min(variable) - 1 + random(log.span(2 * variable) + 1));
    const isVaried = this.plan.isSeeded || this.plan.seat > 0;
    for (const variable of program.decisions)
      decider.phases[variable] = isVaried ? anyValue(variable) : fitted[variable];
    for (const view of terms?.weights.keys() ?? [])
      decider.phases[view >> 1] = (1 - 2 * (view & 1)) * log.lows[view];
    if (this.plan.hint) decider.prefer(this.plan.hint);
  }

  private addMembers(terms: ScoreTerms | undefined): void {
    const { seeker, plan, cubes } = this;
    const { program, goal, compiled } = seeker;
    const add = (
      name: string,
      share: number,
      strategy: Strategy,
      { leastFactor = LEAST_FACTOR, needsSolution = false, delay = 0 } = {},
    ): void => {
      if (!process.env.OFF?.includes(name))
        this.members.push({
          name,
          strategy,
          share,
          leastFactor,
          needsSolution,
          factor: 1,
          charge: delay * LEAST_TURN_WORK,
        });
    };
    if (hasBranching(program) || plan.followsBranching) {
      const decider = new BranchDecider(compiled.store, program, plan.isSeeded ? seeker.random : undefined);
      add('branch', 2, (work) => cubes.turn(work, decider, true), { leastFactor: 1 / 2 });
    }
    // A counting argument finds no solution, so it cannot change which one the branching comes to.
    const counting = countingArguments(seeker, terms);
    if (!plan.followsBranching)
      add('activity', 4, (work) => cubes.turn(work, undefined, !process.env.UNG), { leastFactor: 1 });
    add('counting', 1, counting, { delay: 0.1 });
    if (plan.followsBranching) return;
    // A solution may be far easier to find in another cube, and a proof for the whole problem closes them all.
    if (cubes.cube.decisions.length > 0)
      add('whole', 4, (work) => seeker.solve({ assumptions: [], work }), { leastFactor: 1 / 2 });
    if (LocalSearch.suits(program)) add('local', 2, localSearch(seeker), { delay: 0.5 });
    if (goal === undefined || !terms) return;
    add('neighborhoods', 1, neighborhoodSearch(seeker), { needsSolution: true, delay: 0.5 });
    if (terms.weights.size > 1) add('cores', 2, coreSearch(seeker, goal, terms), { needsSolution: true });
    add('probing', 0.5, probing(seeker, goal), { needsSolution: true, delay: 0.5 });
  }
}
