import { InputError, show } from '../../core/errors.js';
import type { Definedness } from './definedness.js';
import type { Draft } from './draft.js';

/** Anything whose value the search decides. */
export abstract class Expression {
  /** @internal */
  readonly draft: Draft;
  /** @internal */
  readonly definedness: Definedness;

  /** @internal */
  constructor(draft: Draft, definedness: Definedness) {
    this.draft = draft;
    this.definedness = definedness;
  }

  /** @internal A variable of the program that always has this expression's value. */
  abstract variable(): number;
  /** @internal */
  abstract encode(value: unknown): number;
  /** @internal */
  abstract decode(value: number): unknown;

  /** @internal A variable that always has what `encode` makes of the value. It exists for a number with decimal places too. */
  encoded(): number {
    return this.variable();
  }

  /** Refuses `x + 1` and `x < y`, which JavaScript would answer on the spot, and wrongly. */
  valueOf(): never {
    throw new InputError(
      `${this.toJSON()} has no value yet: write x.plus(1) for x + 1, x.lt(y) for x < y, and so on`,
    );
  }

  toJSON(): string {
    const path = this.draft.paths.get(this);
    return path === undefined ? 'a variable' : `the variable ${path}`;
  }
}

export function requireOwn<Kind extends Expression>(draft: Draft, expression: Kind): Kind {
  draft.requireOpen();
  if (expression.draft !== draft) throw new InputError('this variable belongs to another model');
  return expression;
}

/** What must hold for all of some operands to be defined. They may be plain values too. */
export const definednessOf = (draft: Draft, operands: readonly unknown[]): Definedness =>
  draft.requirements.list.length === 0
    ? undefined
    : draft.requirements.all(
        operands.map((each) => (each instanceof Expression ? each.definedness : undefined)),
      );

export function listOf<Item>(owner: string, items: Iterable<Item>): Item[] {
  if (typeof items === 'object' && typeof items?.[Symbol.iterator] === 'function') return [...items];
  throw new InputError(`${owner} takes a list, not ${show(items)}`);
}
