// The two ways to choose the next decision: by activity, or as the user's `branch` says.
import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { ALL_FIXED, Brancher, isHalved } from '../enumerate/brancher.js';
import { AT_LEAST, AT_MOST, Decision, EQUAL } from '../program/cube.js';
import type { Program } from '../program/program.js';
import { Activity } from './activity.js';
import type { ConflictListener } from './analysis.js';
import { atLeast, atMost, type Fact, factOf, grown } from './facts.js';
import type { Store } from './store.js';
import { IS_VALUE_LITERAL, type Trail } from './trail.js';
import { NO_LITERAL } from './value-literals.js';

export interface Decider {
  /** A fact that is neither true nor false, or undefined if every variable that it decides is fixed. */
  next(): Fact | undefined;
  /** Called at each fixed point, before `next`. It may add to the trail, or fail there, and is then called again. */
  examine?(): Steps<void>;
}

// How a variable takes part in decisions.
export const ORDINARY = 0;
/** The start of a task: left to itself, it is as early as it can be. */
export const START = 1;
/** It follows from literals that are decided in its place: those for the order of tasks, or for the arcs of a tour. */
export const IMPLIED = 2;

/** Turns to the variables of recent conflicts, and gives them the values that they last had, or those of a guiding solution. */
export class ActivityDecider implements Decider, ConflictListener {
  readonly activity: Activity = new Activity();
  /** By variable: the value that it last had, or is first to be given. */
  phases: Float64Array = new Float64Array(0);
  /** Values that take precedence over the phases. NaN where there is none. */
  guide: Float64Array | undefined;
  /** By variable, 1 or -1 if the objective wants it high or low. That goes before any guide. */
  private pulls: Int32Array = new Int32Array(0);
  private kinds: Uint8Array = new Uint8Array(0);
  /** By variable, the v of the last `x >= v`, or its negation, that took part in a conflict. */
  private splits: Float64Array = new Float64Array(0);
  private count = 0;
  private readonly store: Store;
  private readonly trail: Trail;

  constructor(store: Store) {
    this.store = store;
    this.trail = store.trail;
  }

  /** Takes in the variables that the store has gained. */
  catchUp(
    kindOf: (variable: number) => number = () => ORDINARY,
    scoreOf: (variable: number) => number = () => 0,
  ): void {
    const { trail } = this;
    if (trail.variables > this.phases.length) {
      this.phases = grown(this.phases, trail.variables);
      this.kinds = grown(this.kinds, trail.variables);
      this.splits = grown(this.splits, trail.variables, Number.NaN);
    }
    for (; this.count < trail.variables; this.count++) {
      this.phases[this.count] = trail.lows[2 * this.count];
      this.kinds[this.count] = kindOf(this.count);
      this.activity.add(this.count, scoreOf(this.count));
    }
  }

  onConflict(view: number, bound: number): void {
    const variable = view >> 1;
    if (this.kinds[variable] === IMPLIED) return;
    const { rootLows } = this.trail;
    this.activity.bump(
      variable,
      rootLows[view] + rootLows[view ^ 1] === -1 ? 1 : this.store.parameters.integerBump,
    );
    this.splits[variable] = (view & 1) === 0 ? bound : 1 - bound;
  }

  onUndo(view: number): void {
    const { lows } = this.trail;
    if (lows[view] + lows[view ^ 1] !== 0) return;
    this.phases[view >> 1] = lows[view & ~1];
    this.activity.insert(view >> 1);
  }

  next(): Fact | undefined {
    const { activity, trail } = this;
    while (activity.top() >= 0 && trail.span(2 * activity.top()) === 0) activity.pop();
    const variable = activity.top();
    if (variable < 0) return undefined;
    const min = trail.lows[2 * variable];
    const max = -trail.lows[2 * variable + 1];
    const split = this.splits[variable];
    const wanted = this.wantedOf(variable);
    if (split > min && split <= max)
      return wanted >= split ? atLeast(variable, split) : atMost(variable, split - 1);
    if (wanted <= min || this.kinds[variable] !== ORDINARY) return atMost(variable, min);
    if (wanted >= max) return atLeast(variable, max);
    const literal = this.store.values.get(variable, wanted);
    return literal !== NO_LITERAL && !trail.isTrue(literal ^ 1) ? factOf(literal) : atLeast(variable, wanted);
  }

  /** Those of an objective's terms that have two values are decided first, and always tried at their least (Nadel, 2019). */
  pull(views: readonly number[]): void {
    if (this.pulls.length < this.count) this.pulls = grown(this.pulls, this.count);
    for (const view of views) {
      if (this.trail.span(view) !== 1) continue;
      this.pulls[view >> 1] = 2 * (view & 1) - 1;
      this.activity.bump(view >> 1, 1);
    }
  }

  /** Sets a variable's phase, and those of its value literals. */
  prefer(values: ReadonlyMap<number, number>): void {
    const { owners, values: ownerValues } = this.store.values;
    for (const [variable, value] of values) this.phases[variable] = value;
    for (let variable = 0; variable < this.count; variable++) {
      const value =
        (this.trail.roles[2 * variable] & IS_VALUE_LITERAL) === 0 ? undefined : values.get(owners[variable]);
      if (value !== undefined) this.phases[variable] = Number(value === ownerValues[variable]);
    }
  }

  private wantedOf(variable: number): number {
    const { pulls, guide } = this;
    if (variable < pulls.length && pulls[variable] !== 0) return pulls[variable] * Infinity;
    const guided = guide && variable < guide.length ? guide[variable] : Number.NaN;
    return Number.isNaN(guided) ? this.phases[variable] : guided;
  }
}

/** Follows the program's phases, and then takes the smallest domain. With `random`, values are tried in no set order. */
export class BranchDecider implements Decider {
  private readonly store: Store;
  private readonly brancher: Brancher;
  private readonly random: Random | undefined;
  private readonly decision = new Decision();

  constructor(store: Store, program: Program, random: Random | undefined) {
    this.store = store;
    this.brancher = new Brancher(program, store.domains);
    this.random = random;
  }

  next(): Fact | undefined {
    const { domains, values: literals } = this.store;
    const variable = this.brancher.pick();
    if (variable === ALL_FIXED) return undefined;
    const decision = this.random
      ? this.anyDecision(variable, this.random)
      : this.brancher.decide(variable, this.decision);
    if (decision.kind !== EQUAL)
      return (decision.kind === AT_MOST ? atMost : atLeast)(variable, decision.value);
    const literal = literals.get(variable, decision.value);
    return literal === NO_LITERAL ? atMost(variable, domains.middle(variable)) : factOf(literal);
  }

  private anyDecision(variable: number, random: Random): Decision {
    const { domains, values: literals } = this.store;
    const size = domains.size(variable);
    const value = isHalved(this.brancher.phase.values, size)
      ? Number.NaN
      : domains.valueAt(variable, random(size));
    if (literals.get(variable, value) !== NO_LITERAL) return this.decision.set(variable, EQUAL, value);
    const middle = domains.middle(variable);
    return random(2) === 0
      ? this.decision.set(variable, AT_LEAST, middle + 1)
      : this.decision.set(variable, AT_MOST, middle);
  }
}
