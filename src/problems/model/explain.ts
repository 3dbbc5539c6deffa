import { InputError } from '../../core/errors.js';
import type { Question } from '../../core/question.js';
import type { FindResult, StopReason } from '../../core/result.js';
import { find } from '../../verbs/find.js';
import { BASE_OPTION_NAMES, type Options, readQuestion, type Verb } from '../../verbs/options.js';
import { type Problem, requireTree } from '../../verbs/problem.js';
import type { Model } from './index.js';

/** Options of `explain`. */
export type ExplainOptions = Pick<Options, 'timeout' | 'maxNodes' | 'seed' | 'maxDepth'>;

export const EXPLAIN: Verb = {
  name: 'explain',
  optionNames: ['maxNodes', ...BASE_OPTION_NAMES],
  wants: 'solutions',
};

/** Yields the arguments of `find`, and is sent each result. */
type Inquiry<Value> = Generator<[Problem<unknown>, ExplainOptions], Value, FindResult<unknown>>;

/** Drops runs of names for as long as the rest still conflict, halving the runs until they are single names. */
export function* explaining(
  model: Problem<unknown>,
  { timeout, maxNodes }: Question,
  options: ExplainOptions,
): Inquiry<FindResult<string[]>> {
  requireTree(model);
  const { named } = model as Model<unknown>;
  if (!named) throw new InputError('explain is for a Model, and this problem is not one');
  const startedAt = performance.now();
  let nodes = 0;
  let stoppedBy: StopReason | null = null;

  function* conflicts(names: readonly string[]): Inquiry<boolean> {
    const left = {
      timeout: Math.max(0, timeout - (performance.now() - startedAt)),
      maxNodes: Math.max(0, maxNodes - nodes),
    };
    const result = yield [named.keeping(names), { ...options, ...left }];
    nodes += result.stats.nodes;
    stoppedBy = result.stoppedBy;
    return result.complete && !result.found;
  }

  let conflict = [...named.names];
  const found = yield* conflicts(conflict);
  for (let run = conflict.length; found && run > 0 && !stoppedBy; run >>= 1) {
    for (let start = 0; start < conflict.length && !stoppedBy; ) {
      const rest = conflict.toSpliced(start, run);
      if (yield* conflicts(rest)) conflict = rest;
      else start += run;
    }
  }
  const notes = [...(model.notes ?? [])];
  if (found && conflict.length === 0)
    notes.push('the constraints that have no name conflict among themselves');
  const stats = { nodes, solutions: 0, elapsedMs: performance.now() - startedAt };
  const common = { complete: !stoppedBy, stoppedBy, stats, notes, position: null };
  return found ? { ...common, found, value: conflict } : { ...common, found, value: undefined };
}

/**
 * Why a model has no solution: names of constraints that cannot all hold, together with those that have no
 * name. If `complete`, none of them can be left out; and then `found: false` means that there is a solution.
 */
export function explain(model: Problem<unknown>, options: ExplainOptions = {}): FindResult<string[]> {
  const inquiry = explaining(model, readQuestion(EXPLAIN, options), options);
  let step = inquiry.next();
  while (!step.done) step = inquiry.next(find(...step.value));
  return step.value;
}
