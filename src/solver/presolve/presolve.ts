// Brings a program to one normal form, however it was written, and finds its structure there. The program itself is a
// stored model's identity, and stays as it is.
import type { Steps } from '../../core/steps.js';
import type { Tallies } from '../../core/tallies.js';
import type { Parameters } from '../parameters.js';
import { define } from '../program/evaluate.js';
import type { ScoreTerms } from '../program/objective.js';
import type { Program } from '../program/program.js';
import { type Circuit, findCircuits } from './circuits.js';
import { digitTables } from './digits.js';
import { type Disjunction, findDisjunctions, findMachines, type Machine } from './disjunctions.js';
import { type Guarded, guardedForm, withFlagsInlined } from './guarded.js';
import { limitedViews } from './polarity.js';
import { reduce } from './reduce.js';
import { type Reduced, reducedProgram } from './reduced-program.js';
import { NEVER } from './relations.js';
import type { RootDomains } from './root-domains.js';
import { scoreTermsOf } from './score-terms.js';
import { Workspace } from './workspace.js';

/**
 * Variables keep their numbers. Every solution of the original program is one here too, once it is extended. Every
 * solution of the guarded constraints gives the original's decisions the values of a solution that scores no worse.
 */
export interface Presolved extends Reduced {
  readonly original: Program;
  readonly domains: RootDomains;
  /** The reduced program's constraints, as far as they are needed. They are on no variable that `isRemoved`. */
  readonly guarded: readonly Guarded[];
  readonly terms: ScoreTerms | undefined;
  readonly disjunctions: readonly Disjunction[];
  readonly machines: readonly Machine[];
  readonly circuits: readonly Circuit[];
  /** How often each reduction was made, and each structure found. */
  readonly tallies: ReadonlyMap<string, number>;
  /** What it took, in the units of a trail's work. */
  readonly work: number;
  /** Adds the values of the new variables to those of a solution of the original program. */
  extend(values: Float64Array): Float64Array;
}

/** The decisions, the variables of the phases and those in `exact` are kept with just the values that they have in solutions. */
export function* presolve(
  original: Program,
  parameters: Parameters,
  exact: readonly number[] = [],
): Steps<Presolved> {
  const space = new Workspace(original, exact, parameters);
  const { domains, introduced, tallies } = space;
  yield* reduce(space);
  if (domains.isEmpty) {
    space.rows = [];
    space.add(NEVER);
  }
  const { program, isRemoved } = yield* reducedProgram(space);
  const needed = exact.concat(
    original.decisions,
    original.phases.flatMap(({ variables }) => variables),
  );
  const isLimited = parameters.oneWayReification ? yield* limitedViews(program, needed, space) : undefined;
  const terms = program.objective && scoreTermsOf(program, domains);
  let guarded = yield* guardedForm(program, isLimited, space);
  if (parameters.oneWayReification) guarded = yield* withFlagsInlined(guarded, isRemoved, terms, space);
  if (parameters.digits) guarded = guarded.concat(digitTables(program, space));
  const disjunctions = parameters.disjunctions ? yield* findDisjunctions(guarded, space) : [];
  const machines = yield* findMachines(disjunctions, space);
  const circuits = parameters.tours ? yield* findCircuits(program, guarded, terms, space) : [];
  function extend(values: Float64Array): Float64Array {
    const extended = Float64Array.from(program.mins);
    extended.set(values.subarray(0, original.mins.length));
    for (const definition of introduced) define(definition, extended);
    return extended;
  }
  return {
    original,
    program,
    isRemoved,
    domains,
    guarded,
    terms,
    disjunctions,
    machines,
    circuits,
    tallies,
    work: space.work,
    extend,
  };
}

export function summaryOf({ original, program, tallies }: Presolved): Tallies {
  const sizeOf = ({ mins, maxs, definitions, rules }: Program): Record<string, number> => ({
    variables: mins.filter((min, variable) => min < maxs[variable]).length,
    constraints: definitions.length + rules.length,
  });
  return {
    'before presolve': sizeOf(original),
    ...(tallies.size > 0 && { presolve: Object.fromEntries(tallies) }),
    'after presolve': sizeOf(program),
  };
}
