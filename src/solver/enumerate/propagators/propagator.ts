import type { Domains } from '../domains.js';
import type { Change, Watcher } from '../propagation-queue.js';

/** `earlier + gap <= later`. */
export interface Precedence {
  readonly earlier: number;
  readonly gap: number;
  readonly later: number;
}

/**
 * A change to explain, and the domains as they were just before it. A fact says that a view is at least some bound,
 * where view 2x is the variable x and view 2x + 1 is -x.
 */
export interface Reason {
  /** Whether it is a failure. Then there is no view. */
  readonly isFailure: boolean;
  readonly view: number;
  /** The bound that the change set, and the one, perhaps lower, that needs explaining. */
  readonly reached: number;
  readonly needed: number;
  /** What `detail` was in the domains. */
  readonly detail: number;
  low(view: number): number;
  add(view: number, bound: number): void;
  lacks(variable: number, value: number): boolean;
  /** Adds that a variable lacks a value, if it did, and says whether it did. */
  addIfLacking(variable: number, value: number): boolean;
  /** Adds the value of a variable that was fixed. */
  addValue(variable: number): void;
  /** For a change that removed a value of this variable: if that moved a bound, adds where the bound was. */
  addRemovedBound(variable: number): void;
}

const MOST_CHEAP_VARIABLES = 4;

/**
 * Removes values that are in no solution of one constraint. It may remove few, but must fail once its
 * variables are fixed at values that break the constraint. What it does depends on the domains alone.
 */
export abstract class Propagator implements Watcher {
  readonly variables: readonly number[];
  readonly wakesOn: Change | undefined;
  isCostly: boolean;
  /** Whether running it twice in a row never does more than running it once. */
  isIdempotent = false;
  /** Roughly how many numbers one run reads. */
  effort: number;

  constructor(variables: readonly number[], wakesOn: Change | undefined) {
    this.variables = variables;
    this.wakesOn = wakesOn;
    this.effort = variables.length + 1;
    this.isCostly = variables.length > MOST_CHEAP_VARIABLES;
  }

  /** False if the constraint cannot hold. */
  abstract propagate(domains: Domains): boolean;

  /**
   * Gives the facts that led to one of its changes, or to its failure. If it returns false, or is absent, the reason
   * is all that was then known of its variables.
   */
  explain?(reason: Reason): boolean;

  /** Some that follow from the constraint, as the domains stand. */
  precedences?(domains: Domains): Precedence[];
}

/** The propagator of a relation. */
export abstract class Testable extends Propagator {
  /** Whether the relation plainly cannot hold. Exact once its variables are fixed. */
  abstract isViolated(domains: Domains): boolean;
}
