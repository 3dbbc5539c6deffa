// The two ways to choose the next decision: by activity, or as the user's `branch` says.
import type { Random } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { ALL_FIXED, Brancher, isHalved } from '../enumerate/brancher.js';
import { AT_LEAST, AT_MOST, Decision, EQUAL } from '../program/cube.js';
import type { Program } from '../program/program.js';
import { atLeast, atMost, type Fact, factOf } from './facts.js';
import { NO_LITERAL, ORDINARY } from './kernel/codes.js';
import type { Kernel } from './kernel.js';
import type { Store } from './store.js';

export interface Decider {
  /** A fact that is neither true nor false, or undefined if every variable that it decides is fixed. */
  next(): Fact | undefined;
  /** Called at each fixed point, before `next`. It may add to the trail, or fail there, and is then called again. */
  examine?(): Steps<void>;
}

/** Turns to the variables of recent conflicts, and gives them the values that they last had, or those of a guiding solution. */
export class ActivityDecider {
  private count = 0;
  private readonly store: Store;
  private readonly kernel: Kernel;

  constructor(store: Store) {
    this.store = store;
    this.kernel = store.kernel;
  }

  /** Takes in the variables that the store has gained. */
  catchUp(
    kindOf: (variable: number) => number = () => ORDINARY,
    scoreOf: (variable: number) => number = () => 0,
  ): void {
    for (; this.count < this.store.trail.variables; this.count++)
      this.kernel.addPreference(kindOf(this.count), scoreOf(this.count));
  }

  activityOf(variable: number): number {
    return this.kernel.activityOf(variable);
  }

  /** From 0 to 1, how active a variable has lately been. */
  shareOf(variable: number): number {
    return this.kernel.shareOf(variable);
  }

  /** The value that a variable last had, or is first to be given. */
  phaseOf(variable: number): number {
    return this.kernel.phaseOf(variable);
  }

  setPhase(variable: number, value: number): void {
    this.kernel.setPhase(variable, value);
  }

  /** Sets the values that take precedence over the phases. NaN stands where there is none. */
  follow(guide: ArrayLike<number> = []): void {
    const address = this.kernel.makeGuide(guide.length);
    new Float64Array(this.kernel.memory.buffer, address, guide.length).set(guide);
  }

  /** Those of an objective's terms that have two values are decided first, and always tried at their least. */
  pull(views: readonly number[]): void {
    for (const view of views) this.kernel.pull(view);
  }

  /** Sets a variable's phase, and those of its value literals. */
  prefer(values: ReadonlyMap<number, number>): void {
    const literals = this.store.values;
    for (const [variable, value] of values) this.setPhase(variable, value);
    for (let variable = 0; variable < this.count; variable++) {
      const value = values.get(literals.ownerOf(variable) ?? -1);
      if (value !== undefined) this.setPhase(variable, Number(value === literals.valueFor(variable)));
    }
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
