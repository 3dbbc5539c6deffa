import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import { programProblem } from '../../problems/model/tree.js';
import type { Problem } from '../../verbs/problem.js';
import { ASSUMED_BOUND } from './bounds.js';
import { lower } from './lower.js';
import { decoderFor, type FlatZincSolution, readHint, renderSolution } from './outputs.js';
import { parseItems } from './parser.js';
import { Variable } from './syntax.js';

const MOST_NAMED = 3;

/** Options of `parseFlatZinc`. */
export interface ParseFlatZincOptions {
  /**
   * With `'fixed'`, `find` and `best` follow the search annotations exactly. With `'free'`, both use their other methods
   * too. By default `find` is fixed and `best` is free, as with a model's `branch`.
   */
  readonly search?: 'fixed' | 'free';
}

export interface FlatZinc {
  readonly problem: Problem<FlatZincSolution>;
  /** A line for each output variable, as MiniZinc reads them. */
  render(solution: FlatZincSolution): string;
  /** Whether this cost is at the end of a range that was assumed, so that a better one may lie beyond. */
  isAtAssumedBound(cost: number): boolean;
}

function noteOn(assumed: readonly Variable[]): string {
  const more = assumed.length > MOST_NAMED ? ` and ${assumed.length - MOST_NAMED} more` : '';
  const names = assumed.slice(0, MOST_NAMED).map(({ name }) => name);
  return `no bounds are given or implied for ${names.join(', ')}${more}: the answer holds only for values within ±${ASSUMED_BOUND.toLocaleString('en-US')}`;
}

export function readFlatZinc(text: string, options: ParseFlatZincOptions = {}): FlatZinc {
  if (typeof text !== 'string') throw new InputError(`parseFlatZinc takes a string, not ${show(text)}`);
  requireKnownKeys('parseFlatZinc', options, ['search']);
  const { search } = options;
  if (search !== undefined && search !== 'fixed' && search !== 'free')
    throw new InputError(`search must be "fixed" or "free", not ${show(search)}`);
  const model = parseItems(text);
  const { program, assumed } = lower(model);
  const { outputs, solve } = model;
  const objective =
    solve.objective instanceof Variable && assumed.includes(solve.objective.root()) && solve.objective.root();
  return {
    problem: programProblem({
      program: search ? { ...program, search } : program,
      decoder: decoderFor({ ...model, constraints: [] }),
      notes: assumed.length > 0 ? [noteOn(assumed)] : [],
      readHint: (hint) => readHint(outputs, hint),
    }),
    render: (solution) => renderSolution(outputs, solution),
    isAtAssumedBound: (cost) =>
      objective &&
      Math.abs(cost) >= ASSUMED_BOUND &&
      cost === objective[solve.goal === 'maximize' ? 'max' : 'min'],
  };
}

/**
 * Reads a model that MiniZinc has flattened. Its solutions are distinct in their output variables.
 *
 * @example
 * count(parseFlatZinc('var 1..3: x :: output_var; constraint int_ne(x, 2); solve satisfy;')).value; // 2n
 */
export function parseFlatZinc(text: string, options?: ParseFlatZincOptions): Problem<FlatZincSolution> {
  return readFlatZinc(text, options).problem;
}
