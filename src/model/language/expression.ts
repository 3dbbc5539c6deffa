import { InputError, show } from '../../core/errors.js';
import type { Definedness } from './definedness.js';
import { type Draft, requireMagnitude } from './draft.js';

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

  /** Refuses `x + 1` and `x < y`, which JavaScript would answer on the spot, and wrongly. */
  valueOf(): never {
    throw new InputError(
      'a variable has no value yet: write x.plus(1) for x + 1, x.lt(y) for x < y, and so on',
    );
  }

  toJSON(): string {
    return 'a variable';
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

export function requireWhole(name: string, value: unknown): number {
  if (!Number.isInteger(value)) throw new InputError(`${name} must be a whole number, not ${show(value)}`);
  requireMagnitude(Math.abs(value as number));
  return (value as number) + 0;
}

export function listOf<Item>(owner: string, items: Iterable<Item>): Item[] {
  if (typeof items === 'object' && typeof items?.[Symbol.iterator] === 'function') return [...items];
  throw new InputError(`${owner} takes a list, not ${show(items)}`);
}
