import type { Steps } from '../../../core/steps.js';
import type { Compiled } from '../compile/compile.js';
import { solutionFrom } from '../evaluate.js';
import type { Fact } from '../learning/facts.js';
import type { Learner } from '../learning/learner.js';
import type { ScoreTerms } from '../objective.js';
import { Neighborhoods } from './neighborhoods.js';
import { learnerFor, type Seeker } from './seeker.js';

const WORK_PER_NEIGHBORHOOD = 60_000;

/**
 * Large neighborhood search (Shaw, 1998): keep most of a solution as assumptions, and search the rest. It also moves
 * to solutions that are only as good, since a plateau must often be crossed before the score can fall. The seeker has
 * ruled those out for good, so this search has a learner of its own.
 */
export class NeighborhoodSearch {
  private readonly seeker: Seeker;
  private readonly learner: Learner;
  private readonly neighborhoods: Neighborhoods;
  private readonly goal: number;
  private readonly terms: readonly number[];
  /** The solution that it stands at, as a value for each of the store's variables. */
  private current: Float64Array | undefined;

  constructor(seeker: Seeker, compiled: Compiled, goal: number, { weights }: ScoreTerms) {
    this.seeker = seeker;
    this.learner = learnerFor(compiled, { restartUnit: 30, decay: 0.9, isShuffled: true }, seeker.random);
    this.neighborhoods = new Neighborhoods(compiled, seeker.random);
    this.goal = goal;
    this.terms = [...weights.keys()];
    this.learner.decider.pull(this.terms);
  }

  *turn(work: number): Steps<void> {
    const { seeker, learner } = this;
    const { log } = learner.store;
    for (const stopAt = seeker.log.work + work; seeker.log.work < stopAt && (yield* seeker.settle()); ) {
      const guide = seeker.guide as Float64Array;
      if (!this.current || seeker.scoreOf(guide) < seeker.scoreOf(this.current)) this.current = guide;
      const before = log.work;
      const steps = this.step(this.current);
      // Its nodes count as the seeker's, whose limit may change at any pause.
      for (let isDone = false; !isDone; yield) {
        learner.nodes = seeker.learner.nodes;
        learner.nodeLimit = seeker.learner.nodeLimit;
        isDone = steps.next().done === true;
        seeker.learner.nodes = learner.nodes;
      }
      seeker.log.work += log.work - before;
    }
  }

  private *step(current: Float64Array): Steps<void> {
    const { seeker, learner, neighborhoods, goal } = this;
    const { program, random } = seeker;
    const { store } = learner;
    const { log } = store;
    const lowOf = (view: number): number => (1 - 2 * (view & 1)) * current[view >> 1];
    yield* learner.settleRoot();
    store.addClause([[goal ^ 1, 0 - lowOf(goal)]]);
    yield* learner.settleRoot();
    // Some term must fall, though another may rise to make up for it.
    const costly = this.terms.filter((view) => lowOf(view) > log.lows[view]);
    const term = costly[random(costly.length)] ?? goal;
    const demand: Fact = [term ^ 1, 1 - lowOf(term)];
    const assumptions = [demand, ...neighborhoods.next(current)];
    log.work += 4 * (assumptions.length + program.decisions.length) + 100;
    learner.decider.guide = current;
    const verdict = yield* learner.solve({
      assumptions,
      isLenient: true,
      work: WORK_PER_NEIGHBORHOOD + 10 * log.variables,
    });
    neighborhoods.adapt(verdict);
    if (verdict !== 'solved') return;
    this.current = log.values();
    const decided = program.decisions.map((variable) => log.lows[2 * variable] + 0);
    if (log.lows[goal] < lowOf(goal) && seeker.offer(solutionFrom(program, decided)))
      seeker.guide = this.current;
  }
}
