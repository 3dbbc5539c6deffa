// The verbs that have nothing to say until they have ended.
import type { Effort } from '../core/effort.js';
import type { Tree } from '../core/protocol.js';
import type { Result } from '../core/result.js';
import { runSteps, type Steps, until } from '../core/steps.js';
import { narrowed } from './narrowing.js';
import { BASE_OPTION_NAMES, type BaseOptions, readQuestion, type Verb } from './options.js';
import { refuseLongSearch, SingleRun } from './single-run.js';

/** Options of `possible`. */
export interface PossibleOptions extends BaseOptions {
  /** Stop after entering this many nodes. */
  readonly maxNodes?: number;
}

/** Options of `marginals` and `histogram`. */
export interface DistributionOptions extends PossibleOptions {
  /** The most memory for remembering the counts of equal states. The default is 512. */
  readonly memoMegabytes?: number;
}

/** If it is not complete, it has no value, and its other fields are as in `Missing`. */
export type WholeResult<Found extends { readonly value: unknown }, Missing = unknown> = Omit<
  Result<unknown>,
  'value' | 'complete'
> &
  (
    | ({ readonly complete: true } & Found)
    | ({ readonly complete: false; readonly value: undefined } & Missing)
  );

export interface WholeVerb extends Verb {
  /** The fields of a result that is not complete. */
  readonly missing: object;
  answer(
    tree: Tree<unknown>,
    effort: Effort,
  ): Steps<{ readonly value: unknown; readonly total?: bigint } | 'memory'>;
}

export const POSSIBLE_OPTION_NAMES: readonly string[] = ['maxNodes', ...BASE_OPTION_NAMES];
export const DISTRIBUTION_OPTION_NAMES: readonly string[] = [...POSSIBLE_OPTION_NAMES, 'memoMegabytes'];

export function* answering(verb: WholeVerb, run: SingleRun): Steps<Result<unknown>> {
  const { tree, question } = run;
  const effort = { question: { ...question, seed: undefined }, nodes: 0 };
  function shouldStop(): boolean {
    run.nodes = effort.nodes;
    return run.ending() !== undefined;
  }
  const isInRange = tree.assumption?.coversAllBelow(Infinity) !== false;
  const answer = !isInRange
    ? 'range'
    : shouldStop()
      ? undefined
      : yield* until(shouldStop, verb.answer(tree, effort));
  run.nodes = effort.nodes;
  if (typeof answer === 'object') {
    run.solutions = Number(answer.total ?? 0);
    return { ...run.result(undefined, null), ...answer };
  }
  const why =
    answer === 'memory'
      ? `what it must remember does not fit in ${question.memoMegabytes} MB, and memoMegabytes would allow more`
      : 'one that left out some solutions would mislead';
  return {
    ...run.result(undefined, answer ?? run.ending(), [`${verb.name} has no answer: ${why}`]),
    ...verb.missing,
  };
}

export function answerWhole(verb: WholeVerb, problem: Tree<unknown>, options: DistributionOptions): unknown {
  refuseLongSearch(verb, options);
  return runSteps(answering(verb, new SingleRun(narrowed(problem, options), readQuestion(verb, options))));
}
