import { shuffle } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { type Neighborhood, Neighborhoods, structuralPickers } from '../improve/neighborhoods.js';
import type { Compiled } from '../learning/encode/compile.js';
import { holdsIn, type Order } from '../learning/encode/schedules.js';
import { atLeast, atMost, type Fact, factOf } from '../learning/facts.js';
import { IMPLIED, NO_LITERAL, START } from '../learning/kernel/codes.js';
import type { Learner } from '../learning/learner.js';
import type { ScoreTerms } from '../program/objective.js';
import { learnerFor, type SearchState } from './search-state.js';

/** For each task whose duration or presence is open, the decisions that place it: those of its start, and those of its durations. */
function decisionsByTask({ orders, presolved }: Compiled): Set<number>[] {
  const { origins } = presolved.program;
  const byStart = new Map<number, Set<number>>();
  for (const { first, second, durations = [] } of orders) {
    for (const [side, duration] of durations.entries()) {
      const start = side === 0 ? first : second;
      // A duration that depends on many decisions would tie all their tasks together.
      if (origins[duration].length === 0 || origins[duration].length > 2) continue;
      const own = byStart.get(start) ?? new Set(origins[start]);
      for (const origin of origins[duration]) own.add(origin);
      byStart.set(start, own);
    }
  }
  return [...byStart.values()];
}

/**
 * Large neighborhood search (Shaw, 1998): keep most of a solution as assumptions, and search the rest. It also moves
 * to solutions that are only as good, since a plateau must often be crossed before the score can fall. The search state has
 * ruled those out for good, so this search has a learner of its own.
 */
export class NeighborhoodSearch {
  private readonly state: SearchState;
  private readonly compiled: Compiled;
  private readonly learner: Learner;
  private readonly neighborhoods: Neighborhoods;
  private readonly goal: number;
  private readonly terms: readonly number[];
  private readonly tasks: readonly (readonly number[])[];
  /** The solution that it stands at, as a value for each of the store's variables. */
  private current: Float64Array | undefined;

  constructor(state: SearchState, compiled: Compiled, goal: number, { weights }: ScoreTerms) {
    this.state = state;
    this.learner = learnerFor(compiled, state.random);
    this.neighborhoods = new Neighborhoods(
      state.program,
      structuralPickers(state.program, state.random),
      state.parameters,
      state.random,
    );
    this.compiled = compiled;
    this.tasks = decisionsByTask(compiled).map((own) => [...own]);
    this.goal = goal;
    this.terms = [...weights.keys()];
    this.learner.decider.pull(this.terms);
  }

  *turn(work: number): Steps<void> {
    const { state, learner } = this;
    for (const stopAt = state.trail.work + work; state.trail.work < stopAt && (yield* state.settle()); ) {
      const guide = state.guide as Float64Array;
      if (!this.current || state.scoreOf(guide) < state.scoreOf(this.current)) this.current = guide;
      yield* state.lend(learner, this.step(this.current));
    }
  }

  private assumptionsFor({ free: picked, center }: Neighborhood): Fact[] {
    // A task can change its machine only together with its place in the order.
    const free = new Set([
      ...picked,
      ...this.tasks.filter((own) => own.some((each) => picked.has(each))).flat(),
    ]);
    const { program, random } = this.state;
    const { orders, decisionKinds, store } = this.compiled;
    const isKept = (variable: number): boolean =>
      !program.origins[variable].some((origin) => free.has(origin));
    const distanceOf = ({ first, second }: Order): number => Math.abs(center[first] - center[second]);
    // Tasks keep their order, but not their times, which would leave no room to improve. Neighbors go first, since the rest
    // then moves no bounds.
    const assumptions = orders
      .filter(
        (order) => isKept(order.first) && isKept(order.second) && (!order.isOneWay || holdsIn(order, center)),
      )
      .sort((a, b) => distanceOf(a) - distanceOf(b))
      .map((order) => factOf(order.literal ^ Number(!holdsIn(order, center))));
    const kept = program.decisions.filter(
      (variable) => !free.has(variable) && decisionKinds.get(variable) !== IMPLIED,
    );
    for (const variable of shuffle(kept, random)) {
      const literal = store.values.get(variable, center[variable]);
      if (literal !== NO_LITERAL) assumptions.push(factOf(literal));
      else if (decisionKinds.get(variable) === START) assumptions.push(atMost(variable, center[variable]));
      else assumptions.push(atLeast(variable, center[variable]), atMost(variable, center[variable]));
    }
    store.trail.work += 4 * (assumptions.length + program.decisions.length) + 100;
    return assumptions;
  }

  private *step(current: Float64Array): Steps<void> {
    const { state, learner, neighborhoods, goal } = this;
    const { random } = state;
    const { store } = learner;
    const { trail } = store;
    const lowOf = (view: number): number => (1 - 2 * (view & 1)) * current[view >> 1];
    yield* learner.settleRoot();
    store.addClause([[goal ^ 1, 0 - lowOf(goal)]]);
    yield* learner.settleRoot();
    // Some term must fall, though another may rise to make up for it.
    const costly = this.terms.filter((view) => lowOf(view) > trail.low(view));
    const term = costly[random(costly.length)] ?? goal;
    const demand: Fact = [term ^ 1, 1 - lowOf(term)];
    const assumptions = [demand, ...this.assumptionsFor(neighborhoods.next(current))];
    learner.decider.follow(current);
    const verdict = yield* learner.solve({
      assumptions,
      isLenient: true,
      leastConflicts: state.parameters.neighborhoodConflicts,
      work: state.parameters.neighborhoodWork + 10 * trail.variables,
    });
    neighborhoods.adapt(verdict, verdict === 'solved');
    if (verdict !== 'solved') return;
    this.current = trail.values();
    const hasImproved =
      trail.low(goal) < lowOf(goal) && state.propose((variable) => trail.low(2 * variable) + 0);
    if (hasImproved && state.best?.score === trail.low(goal)) state.guide = this.current;
  }
}
