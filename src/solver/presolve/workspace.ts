import type { Parameters } from '../parameters.js';
import { type Constraint, definedBy, type Program, scopeOf } from '../program/program.js';
import { RootDomains } from './root-domains.js';
import { Substitutions } from './substitutions.js';

export const NONE = -1;

/** What takes a constraint's place, or undefined if it stays as it is. */
export type Replacement = Constraint[] | undefined;

/** A constraint while it is being reduced. */
export class Row {
  constraint: Constraint;
  scope: readonly number[];
  /** The variable that it gave its value when it was written, or `NONE`. No reduction relies on this. */
  defines: number;
  /** The domains' clock when it was last simplified. */
  seenAt: number = NONE;
  isRemoved = false;

  constructor(constraint: Constraint, defines: number) {
    this.constraint = constraint;
    this.scope = scopeOf(constraint);
    this.defines = defines;
  }
}

/**
 * A program while it is being reduced. Variables keep their numbers, and new ones come after them. Every reduction
 * leaves the solutions as they were, apart from the variables that it removes, which are never kept ones.
 */
export class Workspace {
  readonly original: Program;
  readonly parameters: Parameters;
  readonly domains: RootDomains;
  readonly substitutions: Substitutions;
  readonly kept: ReadonlySet<number>;
  rows: Row[] = [];
  /** What gives each new variable its value, in order. */
  readonly introduced: Constraint[] = [];
  readonly removed: Set<number> = new Set();
  /** The flags that were made to say that a variable has some value. They are not turned round again. */
  readonly valueFlags: Set<number> = new Set();
  /** How often each reduction was made. */
  readonly tallies: Map<string, number> = new Map();
  /** Grows with every change to a row. */
  changes = 0;
  /** The variables that have been read in rows. */
  work = 0;
  private pausedAt = 0;
  private hasRemovedRows = false;
  /** Of two variables that are tied, the one of higher rank stays. */
  private readonly ranks: Uint8Array;

  constructor(original: Program, kept: readonly number[], parameters: Parameters) {
    const { mins, maxs, decisions, phases, objective, rules } = original;
    const branched = phases.flatMap(({ variables }) => variables);
    const successors = rules.flatMap((rule) => (rule.kind === 'circuit' ? rule.variables : []));
    this.original = original;
    this.parameters = parameters;
    this.domains = new RootDomains(mins, maxs);
    this.substitutions = new Substitutions(this.domains);
    this.kept = new Set(kept.concat(decisions, branched, objective ? [objective.variable] : []));
    this.ranks = new Uint8Array(mins.length);
    for (const [rank, variables] of [decisions, branched, successors].entries())
      for (const variable of variables) this.ranks[variable] = rank + 1;
  }

  rankOf(variable: number): number {
    return this.ranks[variable] ?? 0;
  }

  add(constraint: Constraint, defines: number = NONE): Row {
    const row = new Row(constraint, defines);
    this.rows.push(row);
    this.changes++;
    return row;
  }

  /** The first constraint takes the row over. With none, the row is removed. */
  replace(row: Row, constraints: readonly Constraint[]): void {
    this.changes++;
    row.isRemoved = constraints.length === 0;
    this.hasRemovedRows ||= row.isRemoved;
    if (row.isRemoved) return;
    row.constraint = constraints[0];
    row.scope = scopeOf(row.constraint);
    row.seenAt = NONE;
    for (let place = 1; place < constraints.length; place++) this.add(constraints[place]);
  }

  /** Adds a variable. The definition that gives it its value is no constraint unless it is added as one. */
  introduce(min: number, max: number, define: (variable: number) => Constraint): Constraint {
    const definition = define(this.domains.add(min, max));
    this.introduced.push(definition);
    return definition;
  }

  /** Adds a variable, and its definition as a row. */
  derive(min: number, max: number, define: (variable: number) => Constraint): number {
    const definition = this.introduce(min, max, define);
    return this.add(definition, definedBy(definition)).defines;
  }

  /** Returns no constraints, for a reduction to put in place of the one that cannot hold. */
  refute(): Constraint[] {
    this.domains.isEmpty = true;
    return [];
  }

  tally(reduction: string, times = 1): void {
    this.tallies.set(reduction, (this.tallies.get(reduction) ?? 0) + times);
  }

  /** Counts the reading of so many variables, and says whether it is time to pause. */
  spend(work: number): boolean {
    this.work += work + 4;
    if (this.work < this.pausedAt + 10_000) return false;
    this.pausedAt = this.work;
    return true;
  }

  dropRemovedRows(): Row[] {
    if (this.hasRemovedRows) this.rows = this.rows.filter(({ isRemoved }) => !isRemoved);
    this.hasRemovedRows = false;
    return this.rows;
  }

  /** By variable, how many rows and links are on it. Being kept counts as one more. */
  countUses(): Int32Array {
    const { substitutions } = this;
    const uses = new Int32Array(this.domains.mins.length);
    for (const { scope } of this.dropRemovedRows()) for (const variable of scope) uses[variable]++;
    for (const variable of this.kept) uses[variable]++;
    for (const variable of substitutions.variables()) {
      if (uses[variable] === 0) continue;
      uses[variable]++;
      uses[substitutions.targetOf(variable)]++;
    }
    return uses;
  }
}
