// An `element` has no value for an index outside its list, nor a quotient for a divisor of 0. As in MiniZinc (Frisch and
// Stuckey, 2009), an undefined value makes the nearest condition around it false. This file records what each value depends on
// while a model is written, and totalize.ts acts on the record once all uses are known.
import type { ConstraintOf, Sum } from '../../solver/program/program.js';

/** A definition that has no result for some values of its inputs. */
export type PartialOperation = ConstraintOf<'element' | 'allowed' | 'quotient'>;

type Demand =
  | { readonly kind: 'operation'; readonly operation: PartialOperation }
  | { readonly kind: 'all' }
  /** Only the first part counts while the flag is 1, and only the second while it is 0. */
  | { readonly kind: 'branches'; readonly flag: Sum };

/** What must hold for a value to be defined. Its parts have lower numbers. */
export type Requirement = Demand & { readonly number: number; readonly parts: readonly Definedness[] };

/** Undefined for a value that is always defined. */
export type Definedness = Requirement | undefined;

/** What a comparison comes to while one of its operands is undefined. */
export interface Fallback {
  readonly operands: Requirement;
  readonly value: boolean;
}

export const opposite = (fallback: Fallback | undefined): Fallback | undefined =>
  fallback && { ...fallback, value: !fallback.value };

export const falseUnless = (operands: Definedness): Fallback | undefined =>
  operands && { operands, value: false };

/** All the requirements of one model, and where they are used. */
export class Requirements {
  readonly list: Requirement[] = [];
  /** Those of the objective and the returned values, which no condition can excuse. */
  readonly demanded: Definedness[] = [];
  /** Those that stand inside a condition, an `ifElse` or a constraint. */
  readonly enclosed: Definedness[] = [];
  /** By the variable of its result: a partial operation's own requirement, and that together with its operands'. */
  readonly operations: Map<number, { readonly own: Requirement; readonly whole: Definedness }> = new Map();
  /** By the flag of a reified comparison. */
  readonly fallbacks: Map<number, Fallback> = new Map();
  private readonly conjunctions = new Map<string, Requirement>();

  all(given: readonly Definedness[]): Definedness {
    if (!given.some(Boolean)) return undefined;
    const parts = [...new Set(given)]
      .filter((part) => part !== undefined)
      .sort((a, b) => a.number - b.number);
    if (parts.length === 1) return parts[0];
    const key = parts.map(({ number }) => number).join();
    if (!this.conjunctions.has(key)) this.conjunctions.set(key, this.add({ kind: 'all' }, parts));
    return this.conjunctions.get(key);
  }

  branches(flag: Sum, ifTrue: Definedness, ifFalse: Definedness): Definedness {
    this.enclosed.push(ifTrue, ifFalse);
    return this.add({ kind: 'branches', flag }, [ifTrue, ifFalse]);
  }

  addOperation(result: number, operation: PartialOperation, operands: Definedness): void {
    const own = this.add({ kind: 'operation', operation }, []);
    this.operations.set(result, { own, whole: this.all([own, operands]) });
  }

  private add(demand: Demand, parts: readonly Definedness[]): Requirement {
    const requirement = { ...demand, number: this.list.length, parts };
    this.list.push(requirement);
    return requirement;
  }
}
