// A model as numbers and plain data: what the modeling language writes, and the solver reads.
import type { Goal } from '../../core/protocol.js';
import type { Hint } from '../../core/question.js';
import type { StatedFleet } from './fleet.js';

/** No value or sum is larger, so that the sum or difference of a few is still exact. */
export const MAX_MAGNITUDE = 1e15;

/** The sum of each variable times its coefficient, plus a constant. No variable comes twice. */
export interface Sum {
  readonly variables: readonly number[];
  readonly coefficients: readonly number[];
  readonly constant: number;
}

/** A sum is compared with 0. */
export type Comparison = { readonly kind: 'atMost' | 'equal' | 'unequal' } & Sum;

/** The values are in ascending order. */
export type Membership = {
  readonly kind: 'in' | 'notIn';
  readonly variable: number;
  readonly values: readonly number[];
};

/** What can be negated, and so be true or false. */
export type Relation = Comparison | Membership;

/** What a propagator of your own sees of a variable. The methods that narrow it return false if nothing is left. */
export interface Domain {
  readonly min: number;
  readonly max: number;
  readonly size: number;
  has(value: number): boolean;
  setMin(value: number): boolean;
  setMax(value: number): boolean;
  fix(value: number): boolean;
  /** In a range of more than 4,096 values, only a bound can be removed. */
  remove(value: number): boolean;
}

type Over<Kind, Details> = Kind extends unknown
  ? { readonly kind: Kind; readonly variables: readonly number[] } & Readonly<Details>
  : never;

/** The states are numbered from 0, which is the start. A transition is `[state, value, nextState]`. */
export interface Automaton {
  readonly states: number;
  readonly accepting: readonly number[];
  readonly transitions: readonly (readonly number[])[];
}

/** A graph whose edge k joins the vertices `ends[2k]` and `ends[2k + 1]`. A constraint has a flag for each vertex, and then for each edge. */
export interface Subgraph {
  readonly ends: readonly number[];
  /** Whether the edges whose flags are 1 must also close no cycle. */
  readonly isAcyclic: boolean;
}

export type Constraint =
  | Relation
  | { readonly kind: 'reified'; readonly flag: number; readonly relation: Relation }
  | { readonly kind: 'conditional'; readonly flag: number; readonly constraint: Constraint }
  | Over<'absolute' | 'maximum' | 'minimum' | 'product' | 'quotient', { result: number }>
  | Over<'count', { value: number; result: number }>
  // The result is 1 if the constraint holds, and else 0. The variables are its scope.
  | {
      readonly kind: 'truth';
      readonly variables: readonly number[];
      readonly constraint: Constraint;
      readonly result: number;
    }
  | Over<'element', { index: number; result: number }>
  | Over<'allDifferent', { offsets: readonly number[]; bounds: boolean; except?: number }>
  | Over<'allowed' | 'forbidden', { rows: readonly (readonly number[])[]; counter: number }>
  // If task j comes at any time after task i, at least `gaps[i][j]` lies between them.
  | Over<'noOverlap', { durations: readonly number[]; gaps?: readonly (readonly number[])[] }>
  | Over<'cumulative', { durations: readonly number[]; demands: readonly number[]; capacity: number }>
  // The variables are the rectangles' left sides.
  | Over<'noOverlap2d', { ys: readonly number[]; widths: readonly number[]; heights: readonly number[] }>
  // The variables that do not point to their own places form one tour.
  | Over<'circuit', { stated?: StatedFleet }>
  // Any two vertices that are present are joined by a path of vertices and edges that are.
  | Over<'connected', Subgraph>
  | Over<'automaton', Automaton>
  | Over<'inverse', { others: readonly number[] }>
  | Over<'lexicographic', { others: readonly number[]; strict: boolean }>
  | Over<'predicate', { test: (values: readonly number[]) => boolean }>
  | Over<'custom', { narrow: (domains: readonly Domain[]) => boolean }>;

export type ConstraintOf<Kind extends Constraint['kind'], Each = Constraint> = Each extends {
  kind: infer Kinds;
}
  ? Kind extends Kinds
    ? Each
    : never
  : never;

export const PICKS = ['smallest-domain', 'input-order', 'smallest-value'] as const;
export const VALUE_ORDERS = ['ascending', 'descending', 'split'] as const;

/** Some variables to fix before the next phase's, and how. */
export interface Phase {
  readonly variables: readonly number[];
  /** Those that are in neither list come from FlatZinc's annotations. */
  readonly pick: (typeof PICKS)[number] | 'largest-domain' | 'largest-value' | 'largest-regret';
  readonly values: (typeof VALUE_ORDERS)[number] | 'reverse-split' | 'middle' | 'median';
}

export interface Objective {
  readonly variable: number;
  readonly goal: Goal;
  /** The variables whose higher values plainly serve the goal. */
  readonly rising: readonly number[];
  /** The power of ten that the variable is times the user's cost, if that has decimal places. */
  readonly scale?: number;
}

export interface Program {
  readonly mins: readonly number[];
  readonly maxs: readonly number[];
  /** The variables that the user made. Once they are fixed, propagation fixes all that derive from them. */
  readonly decisions: readonly number[];
  /** For each variable, some of the decisions that it derives from. */
  readonly origins: readonly (readonly number[])[];
  /** What gives the derived variables their values. An equation or a table defines its last variable. */
  readonly definitions: readonly Constraint[];
  readonly rules: readonly Constraint[];
  /** The user's own. The decisions in none of them come last. */
  readonly phases: readonly Phase[];
  readonly objective: Objective | undefined;
  /** Each of these breaks the ties that the objectives before it leave. */
  readonly laterObjectives?: readonly Objective[];
  /** The variables whose values make a solution. */
  readonly outputs: readonly number[];
  /** The variables from this one on stand for sums that the rules share. Enumeration is never given such a program. */
  readonly firstSharedSum?: number;
  /** Solutions that agree in their outputs count as one. */
  readonly isDistinct?: true;
  /** Whether `find` and `best` both do nothing but follow the phases, or both use other methods too. By default only `find` is fixed. */
  readonly search?: 'fixed' | 'free';
  /** The hint to use if the caller gives none. */
  readonly warmStart?: Hint;
}

export const scale = ({ variables, coefficients, constant }: Sum, factor: number, plus = 0): Sum => ({
  variables,
  coefficients: coefficients.map((coefficient) => coefficient * factor),
  constant: constant * factor + plus,
});

export function negate(relation: Relation): Relation {
  if ('values' in relation) return { ...relation, kind: relation.kind === 'in' ? 'notIn' : 'in' };
  if (relation.kind === 'atMost') return { kind: 'atMost', ...scale(relation, -1, 1) };
  return { ...relation, kind: relation.kind === 'equal' ? 'unequal' : 'equal' };
}

/** The variables that a constraint is on, but for its result. */
export function variablesIn(constraint: Constraint): readonly number[] {
  if (constraint.kind === 'reified') return variablesIn(constraint.relation);
  if (constraint.kind === 'conditional') return [constraint.flag, ...variablesIn(constraint.constraint)];
  if ('values' in constraint) return [constraint.variable];
  const { variables } = constraint;
  if (constraint.kind === 'element') return [...variables, constraint.index];
  if (constraint.kind === 'noOverlap') return [...variables, ...constraint.durations];
  if (constraint.kind === 'noOverlap2d')
    return variables.concat(constraint.ys, constraint.widths, constraint.heights);
  if (constraint.kind === 'cumulative')
    return [...variables, ...constraint.durations, ...constraint.demands, constraint.capacity];
  return 'others' in constraint ? [...variables, ...constraint.others] : variables;
}

/** The variable that a definition gives its value. A choice's list of values defines none. */
export function definedBy(definition: Constraint): number | undefined {
  if (definition.kind === 'reified') return definition.flag;
  if ('result' in definition) return definition.result;
  return 'variables' in definition ? definition.variables.at(-1) : undefined;
}

export const isRelation = (constraint: Constraint): constraint is Relation =>
  'coefficients' in constraint || 'values' in constraint;

/** Its variables, with its result. */
export function scopeOf(constraint: Constraint): readonly number[] {
  if (constraint.kind === 'conditional') return [constraint.flag, ...scopeOf(constraint.constraint)];
  if (constraint.kind === 'reified') return [...variablesIn(constraint), constraint.flag];
  return 'result' in constraint ? [...variablesIn(constraint), constraint.result] : variablesIn(constraint);
}

export const withoutConditions = (constraint: Constraint): Constraint =>
  constraint.kind === 'conditional' ? withoutConditions(constraint.constraint) : constraint;

/** Whether it runs a function of the user's. */
export const callsUser = (constraint: Constraint): boolean =>
  'constraint' in constraint
    ? callsUser(constraint.constraint)
    : constraint.kind === 'predicate' || constraint.kind === 'custom';

/** Whether the user has said how to branch. */
export const hasBranching = ({ phases }: Program): boolean =>
  phases.some(({ variables }) => variables.length > 0);

/** The same program with a rule for each given value, after its own. */
export const withValues = (program: Program, given: Hint): Program =>
  given.length === 0
    ? program
    : {
        ...program,
        rules: program.rules.concat(
          given.map(([variable, value]) => ({ kind: 'in', variable, values: [value] })),
        ),
      };
