// What a FlatZinc file says, with its names resolved. A boolean is 0 or 1.

/** A range, or with `values` some ascending numbers in it. It is empty if the least is above the greatest. */
export class IntSet {
  readonly min: number;
  readonly max: number;
  readonly values: readonly number[] | undefined;

  constructor(min: number, max: number, values?: readonly number[]) {
    this.min = min;
    this.max = max;
    this.values = values?.length === max - min + 1 ? undefined : values;
  }

  static of(given: readonly number[]): IntSet {
    const values = [...new Set(given)].sort((a, b) => a - b);
    return values.length > 0 ? new IntSet(values[0], values[values.length - 1], values) : new IntSet(1, 0);
  }
}

export class Variable {
  readonly name: string;
  /** Infinite where it has no bound. */
  min: number = -Infinity;
  max: number = Infinity;
  /** Its number in the program. */
  number = -1;
  private equal: Variable | undefined;

  constructor(name: string) {
    this.name = name;
  }

  /** The one variable that stands for all that are known to equal this one. */
  root(): Variable {
    let root: Variable = this;
    while (root.equal) {
      root.equal = root.equal.equal ?? root.equal;
      root = root.equal;
    }
    return root;
  }

  unify(other: Variable): void {
    const [own, root] = [this.root(), other.root()];
    if (own === root) return;
    root.confine(own.min, own.max);
    own.equal = root;
  }

  confine(min: number, max: number): void {
    this.min = Math.max(this.min, min);
    this.max = Math.min(this.max, max);
  }
}

export type Term = Variable | number;

/** A constraint or an annotation. A bare word has no arguments. */
export class Call {
  readonly name: string;
  readonly args: readonly Value[];
  readonly line: number;
  /** The variable that a constraint is said to define. */
  defines: Variable | undefined;

  constructor(name: string, args: readonly Value[], line: number) {
    this.name = name;
    this.args = args;
    this.line = line;
  }
}

/** A string stands for a literal that the solver has no use for: text, a float or a set of floats. */
export type Value = Term | IntSet | Call | string | readonly Value[];

export interface Output {
  readonly name: string;
  readonly isBoolean: boolean;
  readonly terms: readonly Term[];
  /** An array's index sets. A single variable has none. */
  readonly dimensions: readonly IntSet[];
}

export interface Solve {
  readonly goal: 'minimize' | 'maximize' | undefined;
  readonly objective: Term;
  readonly annotations: readonly Value[];
}

export interface FlatModel {
  readonly variables: readonly Variable[];
  readonly constraints: readonly Call[];
  readonly outputs: readonly Output[];
  readonly solve: Solve;
}

export const isTerm = (value: Value): value is Term => typeof value === 'number' || value instanceof Variable;
