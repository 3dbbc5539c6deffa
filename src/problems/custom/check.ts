import { requireArity } from '../../core/arguments.js';
import { Cursor } from '../../core/cursor.js';
import { InputError } from '../../core/errors.js';
import type { Tree } from '../../core/protocol.js';
import { depthLimit } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import type { Result, StopReason } from '../../core/result.js';
import { shuffled } from '../../core/shuffle.js';
import { runSteps, type Steps } from '../../core/steps.js';
import { narrowed } from '../../verbs/narrowing.js';
import { BASE_OPTION_NAMES, type BaseOptions, readQuestion, type Verb } from '../../verbs/options.js';
import { type Problem, requireTree } from '../../verbs/problem.js';
import { CheckedKeys } from './checked-keys.js';
import { CheckedReplaySpace } from './checked-replay-space.js';
import { CheckedSpace } from './checked-space.js';
import type { DefinedSpace } from './defined-space.js';
import { Findings, type Mistake } from './findings.js';
import type { ReplaySpace } from './replay-space.js';

const DEFAULT_NODES = 100_000;
const DEFAULT_MS = 3000;
/** How the allowance is spent. A tree too large for the first round has other corners sampled by the rest. */
const ROUND_ENDS = [0.6, 0.7, 0.8, 0.9, 1];

/** Options of `checkProblem`. */
export interface CheckOptions extends BaseOptions {
  /** How many nodes to check. With neither this nor `timeout`, it checks 100,000 or for 3 seconds. */
  readonly maxNodes?: number;
}

/** What `checkProblem` returns. `complete` says that the whole tree was checked. */
export interface CheckResult extends Result<Mistake[]> {
  /** Whether no mistake was found. */
  readonly ok: boolean;
}

export const CHECK: Verb = {
  name: 'check',
  optionNames: ['maxNodes', ...BASE_OPTION_NAMES],
  wants: 'totals',
};

export function* checking(tree: Tree<unknown>, question: Question, signal?: AbortSignal): Steps<CheckResult> {
  requireTree(tree);
  const isReplayed = tree.scheme.startsWith('backtrack/');
  if (!isReplayed && !tree.scheme.startsWith('defined/'))
    throw new InputError(
      'check is for problems made by backtrack(), problem() or tree(), and this one is built in',
    );
  const isUnlimited = question.maxNodes === Infinity && question.timeout === Infinity;
  const [maxNodes, timeout] = isUnlimited
    ? [DEFAULT_NODES, DEFAULT_MS]
    : [question.maxNodes, question.timeout];
  const startedAt = performance.now();
  const findings = new Findings(tree.goal);
  let [nodes, solutions, complete] = [0, 0, false];
  let stoppedBy: StopReason | null = null;

  for (const [round, end] of ROUND_ENDS.entries()) {
    const space = tree.open();
    const checked = isReplayed
      ? new CheckedReplaySpace(space as ReplaySpace, findings)
      : new CheckedSpace(space as DefinedSpace, tree.open() as DefinedSpace, findings);
    const seed = round === 0 ? question.seed : (question.seed ?? 0) + round;
    const cursor = new Cursor(
      shuffled(new CheckedKeys(checked, space as DefinedSpace, findings), seed),
      depthLimit(tree, question),
    );
    for (stoppedBy = null; !stoppedBy && !complete && !findings.isHopeless; ) {
      if (signal?.aborted) stoppedBy = 'signal';
      else if (nodes + cursor.nodes >= end * maxNodes) stoppedBy = 'maxNodes';
      else if (performance.now() - startedAt >= end * timeout) stoppedBy = 'timeout';
      else {
        const halt = cursor.advance(1);
        if (halt === 'solution') solutions++;
        complete = halt === 'done' && !findings.isHopeless;
        yield;
      }
    }
    nodes += cursor.nodes;
    for (let depth = cursor.depth; depth > 0; depth--) space.leave();
    if (stoppedBy === null || stoppedBy === 'signal') break;
  }

  const { mistakes } = findings;
  const stats = { nodes, solutions, elapsedMs: performance.now() - startedAt };
  return {
    value: mistakes,
    ok: mistakes.length === 0,
    complete,
    stoppedBy,
    stats,
    notes: [],
    position: null,
  };
}

/**
 * Walks a problem of your own, looking for the classic mistakes. Try it on a small input first.
 *
 * @example
 * const seen = [];
 * const leaky = backtrack(({ choose }) => seen.push(choose([1, 2])));
 * checkProblem(leaky).value[0].kind; // 'solution'
 */
export function checkProblem(problem: Problem<unknown>, options: CheckOptions = {}): CheckResult {
  requireArity('checkProblem', 2, arguments);
  return runSteps(checking(narrowed(problem, options), readQuestion(CHECK, options)));
}
