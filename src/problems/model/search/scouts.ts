import type { Budget, Job } from '../../../core/job.js';
import { once } from '../../../core/once.js';
import type { Question } from '../../../core/question.js';
import { type Random, seededRandom, shuffle } from '../../../core/random.js';
import {
  type Attempt,
  completeAttempt,
  type RestartPolicy,
  WithRestarts,
} from '../../../jobs/with-restarts.js';
import type { Program } from '../program.js';
import { LocalSearchJob } from '../repair/local-search-job.js';
import { DecisionSpace, type Plan } from './decision-space.js';
import { type Decision, decodeRoute, routeTo } from './decisions.js';
import { GuidedWalk } from './guided-walk.js';
import type { VariableDecoder } from './model-space.js';

/** One attempt in this many is a search of the tree, and the others go on with local search. */
const ATTEMPTS_PER_EXACT = 3;
/** Once there is a solution, one such search in this many searches everywhere, and so may prove it best. */
const ATTEMPTS_PER_RESTART = 4;
const GROWTH = 1.1;

/**
 * Restarts and, once `best` has a solution, large neighborhood search (Shaw, 1998): keep most of that solution,
 * and search the rest. Neighborhoods grow while they are exhausted, and shrink while they are not.
 */
class Scouts<Solution> implements RestartPolicy<Solution> {
  readonly headStart: number;
  readonly nodes: number;
  readonly mainShare = 1;
  private readonly open: () => DecisionSpace<Solution>;
  private readonly question: Question;
  private readonly random: Random;
  private readonly localSearch: () => [LocalSearchJob | undefined];
  private freeShare = 0.15;
  /** Doubles with each success, so that a wide objective is not climbed one unit at a time. */
  private ambition = 1;

  constructor(program: Program, open: () => DecisionSpace<Solution>, question: Question) {
    this.open = open;
    this.question = question;
    this.random = seededRandom(question.seed ?? 0);
    this.localSearch = once(() => [LocalSearchJob.for(program, open().solver.domains, this.random)]);
    this.headStart = this.nodes = 2 * program.decisions.length + 200;
  }

  attempt(_index: number, _seed: number, { pointToBeat }: Budget): Attempt<Solution> {
    const { solver } = this.open();
    const { program } = solver;
    const [localSearch] = solver.restart() ? this.localSearch() : [];
    if (localSearch?.hint) {
      const { decisions } = routeTo(program, localSearch.hint);
      localSearch.hint = undefined;
      return this.incompleteAttempt({ assumptions: decisions });
    }
    if (localSearch && this.random(ATTEMPTS_PER_EXACT) > 0) return (budget) => localSearch.run(budget);

    const isVaried = this.question.seed !== undefined || this.random(2) === 0;
    const random = isVaried ? this.random : undefined;
    if (!pointToBeat) return completeAttempt(new GuidedWalk(this.open, this.question, { random }));
    const { decisions } = decodeRoute(program, pointToBeat);
    if (this.random(ATTEMPTS_PER_RESTART) > 0) {
      const plan = { random, ambition: this.ambition, assumptions: this.keepMost(decisions) };
      this.freeShare /= GROWTH;
      this.ambition = Math.ceil(this.ambition / 2);
      return this.incompleteAttempt(plan, (hasImproved) => {
        if (hasImproved) this.ambition = 2 * plan.ambition;
        this.freeShare = Math.min(1, this.freeShare * (hasImproved ? GROWTH : GROWTH ** 2));
      });
    }
    const favorites = new Float64Array(program.mins.length);
    for (const { variable, value } of decisions) favorites[variable] = value;
    return completeAttempt(new GuidedWalk(this.open, this.question, { favorites }));
  }

  /** An attempt that leaves solutions out, so that coming to its end proves nothing. */
  private incompleteAttempt(plan: Plan, onEnd?: (hasImproved: boolean) => void): Attempt<Solution> {
    const attempt = completeAttempt(new GuidedWalk(this.open, this.question, plan));
    return (budget) => {
      const outcome = attempt(budget);
      if (outcome.state === 'running' && !outcome.best) return outcome;
      onEnd?.(outcome.best !== undefined);
      return { ...outcome, state: 'failed' };
    };
  }

  /** Frees variables at random or, half the time, those that random constraints tie together. */
  private keepMost(decisions: readonly Decision[]): Decision[] {
    const { random } = this;
    const { propagators, program } = this.open().solver;
    const wanted = Math.max(2, this.freeShare * decisions.length);
    const free = new Set<number>();
    for (let tries = random(2) * wanted; tries > 0 && free.size < wanted && propagators.length > 0; tries--) {
      const { variables } = propagators[random(propagators.length)];
      for (const variable of variables)
        for (const origin of program.origins[variable]) if (free.size < wanted) free.add(origin);
    }
    const kept = decisions.filter(({ variable }) => !free.has(variable));
    return shuffle(kept, random).slice(Math.max(0, wanted - free.size));
  }
}

/** The job of `find` and `best`. Where the user says how to branch, it does just that. */
export function seeker<Solution>(
  program: Program,
  decoder: VariableDecoder<Solution>,
  question: Question,
): Job<Solution> {
  const weights = program.phases.length > 0 ? undefined : new Float64Array(program.mins.length).fill(1);
  const opener = (): (() => DecisionSpace<Solution>) =>
    once(() => new DecisionSpace(program, decoder, weights));
  const random = question.seed === undefined ? undefined : seededRandom(question.seed);
  const main = new GuidedWalk(opener(), question, { random });
  return weights ? new WithRestarts(main, new Scouts(program, opener(), question), question) : main;
}
