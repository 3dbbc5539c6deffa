import { requireArity } from '../../core/arguments.js';
import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import { programProblem } from '../../model/tree.js';
import { hasBranching } from '../../solver/program/program.js';
import type { Problem } from '../../verbs/problem.js';
import { lower } from './lower.js';
import { decoderFor, type FlatZincSolution, readHint, renderSolution } from './outputs.js';
import { parseItems } from './parser.js';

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
  /** Whether search annotations say how to branch. */
  readonly isAnnotated: boolean;
}

export function readFlatZinc(text: string, options: ParseFlatZincOptions = {}): FlatZinc {
  if (typeof text !== 'string') throw new InputError(`parseFlatZinc takes a string, not ${show(text)}`);
  requireKnownKeys('parseFlatZinc', options, ['search']);
  const { search } = options;
  if (search !== undefined && search !== 'fixed' && search !== 'free')
    throw new InputError(`search must be "fixed" or "free", not ${show(search)}`);
  const model = parseItems(text);
  const { program, assumption } = lower(model);
  const { outputs } = model;
  return {
    problem: programProblem({
      program: search ? { ...program, search } : program,
      decoder: decoderFor({ ...model, constraints: [] }),
      assumption,
      readHint: (hint, onMisfit) => readHint(outputs, hint, onMisfit),
    }),
    render: (solution) => renderSolution(outputs, solution),
    isAnnotated: hasBranching(program),
  };
}

/**
 * Reads a model that MiniZinc has flattened. Its solutions are distinct in their output variables.
 *
 * @example
 * count(parseFlatZinc('var 1..3: x :: output_var; constraint int_ne(x, 2); solve satisfy;')).value; // 2n
 */
export function parseFlatZinc(text: string, options?: ParseFlatZincOptions): Problem<FlatZincSolution> {
  requireArity('parseFlatZinc', 2, arguments);
  return readFlatZinc(text, options).problem;
}
