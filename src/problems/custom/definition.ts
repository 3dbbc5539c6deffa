import { InputError, requireFunction, requireKnownKeys } from '../../core/errors.js';
import type { Goal, Key } from '../../core/protocol.js';
import { requireGoal } from '../../jobs/score.js';
import type { Identified } from '../../verbs/identity.js';

/** The optional parts that `problem` and `tree` share. For a tree, the state is the node. */
export interface Extras<State, Solution> extends Identified {
  /** What to hand out at a solution. It must not share anything that `undo` will change. */
  solution?(state: State): Solution;
  /** Search on below a solution. */
  extend?: boolean;
  /** Equal keys mean equal subtrees, so `count` and `find` visit only one. Undefined opts a state out. */
  key?(state: State): Key | undefined;
  /** The cost so far, with which `best` can use the key. Any solution below costs this plus an amount that depends only on the key. */
  spent?(state: State): number;
  /** The cost of a solution, for `best`. */
  cost?(state: State): number;
  /** Whether `best` wants the lowest cost, which is the default, or the highest. */
  goal?: Goal;
  /** The most favorable total cost that any solution at or below this state could have. */
  bound?(state: State): number;
}

/** A problem in terms of one mutable state. */
export interface Definition<State, Choice, Solution = Choice[]> extends Extras<State, Solution> {
  /** A fresh state, for each search. */
  start(): State;
  /** The ways to go on, in the same order each time that this state is reached. */
  choices(state: State): Iterable<Choice>;
  /** Pruning: return false to skip a choice and all that lies below it. */
  allows?(state: State, choice: Choice): boolean;
  apply(state: State, choice: Choice): void;
  /** Reverses `apply` exactly. */
  undo(state: State, choice: Choice): void;
  isSolution(state: State): boolean;
  /** Names a choice in a trace. The state is the one before it is applied. */
  label?(state: State, choice: Choice): string;
  /** Says in a trace why `allows` refused a choice, as in "the sum would be 17". */
  why?(state: State, choice: Choice): string | undefined;
}

export interface AnyDefinition extends Definition<unknown, unknown, unknown> {
  /** The part of the state that the user's callbacks see, if not all of it. */
  shownState?(state: unknown): unknown;
}

const OPTIONAL_FUNCTIONS = ['allows', 'solution', 'key', 'spent', 'label', 'why', 'cost', 'bound'];

/** The parts that `problem` or `tree` takes. */
export interface PartNames {
  readonly owner: string;
  readonly required: readonly string[];
  readonly functions: readonly string[];
  readonly all: readonly string[];
}

export function partNames(
  owner: string,
  required: readonly string[],
  others: readonly string[] = [],
): PartNames {
  const functions = [...required, ...OPTIONAL_FUNCTIONS];
  return {
    owner,
    required,
    functions,
    all: [...required, ...others, ...OPTIONAL_FUNCTIONS, 'extend', 'goal', 'identity'],
  };
}

export function requireParts(
  { owner, required, functions, all }: PartNames,
  parts: Extras<never, unknown>,
): void {
  requireKnownKeys(owner, parts, all);
  for (let place = 0; place < functions.length; place++) {
    const name = functions[place];
    const part = (parts as Record<string, { [Symbol.toStringTag]?: string } | undefined>)[name];
    requireFunction(name, part, place >= required.length);
    if (!part) continue;
    if (!Object.hasOwn(parts, name))
      throw new InputError(
        `${owner} takes a plain object of functions, and ${name} is inherited, as from a class`,
      );
    if (part[Symbol.toStringTag]?.startsWith('Async'))
      throw new InputError(`${name} cannot be async: the search does not wait for it`);
  }
  requireGoal(parts.goal);
  if (parts.spent && !(parts.key && parts.cost)) throw new InputError('spent needs a key and a cost');
  if (!parts.cost && (parts.goal || parts.bound))
    throw new InputError(`${parts.goal ? 'goal' : 'bound'} needs a cost`);
}
