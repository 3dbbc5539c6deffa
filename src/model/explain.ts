import { requireArity } from '../core/arguments.js';
import { InputError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { seededRandom } from '../core/random.js';
import type { FindResult, StopReason } from '../core/result.js';
import { runSteps, type Steps, until } from '../core/steps.js';
import { luckyGuesses } from '../solver/improve/first-fit.js';
import { atLeast, atMost } from '../solver/learning/facts.js';
import type { Learner } from '../solver/learning/learner.js';
import { LinearDecider } from '../solver/linear/linear-decider.js';
import { Relaxation } from '../solver/linear/relaxation.js';
import { parametersWith } from '../solver/parameters.js';
import { learnerFor, prepare } from '../solver/portfolio/search-state.js';
import { solutionFrom } from '../solver/program/evaluate.js';
import { narrowed } from '../verbs/narrowing.js';
import { BASE_OPTION_NAMES, type Options, readQuestion, type Verb } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';
import { withSwitches } from './guards.js';
import type { NamedRules, ProgramProblem } from './tree.js';

/** Options of `explain`. */
export type ExplainOptions = Pick<
  Options,
  'timeout' | 'maxNodes' | 'seed' | 'maxDepth' | 'given' | 'without'
>;

export const EXPLAIN: Verb = {
  name: 'explain',
  optionNames: ['maxNodes', ...BASE_OPTION_NAMES],
  wants: 'solutions',
};

/** Searches with and without the linear relaxation take turns, each twice as long as its last. */
const FIRST_TURN_WORK = 100_000;

/** One learner, with an assumption for each name. It takes the names in a refutation, and then drops those that it can do without. */
class Inquiry {
  /** The smallest conflict so far. */
  conflict: string[] | undefined;
  learner: Learner | undefined;

  *run({ program: given, names }: NamedRules, { seed, maxNodes }: Question): Steps<true> {
    const { program, switches } = withSwitches(given, names);
    const compiled = yield* prepare(program, parametersWith({ isShuffled: seed !== undefined }));
    const learner = learnerFor(compiled, seededRandom(seed ?? 0));
    let linear: LinearDecider | undefined;
    this.learner = learner;
    learner.nodeLimit = maxNodes;
    const all = [...switches.keys()];

    /** Some of these names that conflict, or undefined if they can all hold. */
    function* coreOf(kept: ReadonlySet<string>): Steps<string[] | undefined> {
      const assumptions = [...switches].map(([name, variable]) =>
        kept.has(name) ? atLeast(variable, 1) : atMost(variable, 0),
      );
      for (let turn = 0; ; turn++) {
        const isLinear = turn % 2 === 1 && (yield* learner.settleRoot());
        if (isLinear) linear ??= new LinearDecider(learner, yield* Relaxation.of(compiled, undefined));
        const work = FIRST_TURN_WORK * 2 ** (turn >> 1) * (isLinear ? 1 : 2);
        const verdict = yield* learner.solve({ assumptions, work, decider: isLinear ? linear : undefined });
        if (verdict === 'solved') return undefined;
        if (verdict === 'refuted')
          return learner.core
            .toSorted((a, b) => a - b)
            .map((place) => all[place])
            .filter((name) => kept.has(name));
      }
    }

    for (const guess of luckyGuesses(given, compiled.store.domains))
      if (solutionFrom(given, guess)) return true;
    this.conflict = yield* coreOf(new Set(all));
    for (const name of this.conflict ?? []) {
      const rest = new Set(this.conflict);
      if (rest.delete(name)) this.conflict = (yield* coreOf(rest)) ?? this.conflict;
    }
    return true;
  }
}

export function* explaining(
  model: Tree<unknown>,
  question: Question,
  signal?: AbortSignal,
): Steps<FindResult<string[]>> {
  const named = (model as ProgramProblem<unknown>).named?.();
  if (!named) throw new InputError('explain is for a Model, and this problem is not one');
  const startedAt = performance.now();
  const inquiry = new Inquiry();
  const nodes = (): number => inquiry.learner?.nodes ?? 0;
  function reasonToStop(): StopReason | null {
    if (nodes() >= question.maxNodes) return 'maxNodes';
    if (performance.now() - startedAt >= question.timeout) return 'timeout';
    return signal?.aborted ? 'signal' : null;
  }
  const complete = (yield* until(() => reasonToStop() !== null, inquiry.run(named, question))) ?? false;

  const { conflict } = inquiry;
  const notes = [...(model.notes ?? [])];
  if (conflict?.length === 0) {
    notes.push(
      named.names.includes(undefined)
        ? 'the constraints that have no name conflict among themselves'
        : 'the index of an element cannot be a place in its list, or a divisor cannot avoid 0, whatever the constraints',
    );
  }
  const stats = { nodes: nodes(), solutions: 0, elapsedMs: performance.now() - startedAt };
  const common = { complete, stoppedBy: complete ? null : reasonToStop(), stats, notes, position: null };
  return conflict
    ? { ...common, found: true, value: conflict }
    : { ...common, found: false, value: undefined };
}

/**
 * Why a model has no solution: names of constraints that cannot all hold, together with those that have no
 * name. If `complete`, none of them can be left out; and then `found: false` means that there is a solution.
 *
 * @example
 * const trip = new Model((m) => {
 *   const day = m.int(1, 7);
 *   m.require(day.ge(6)).named('a weekend');
 *   m.require(day.le(5)).named('a working day');
 *   return day;
 * });
 * explain(trip).value; // ['a weekend', 'a working day']
 */
export function explain(model: Problem<unknown>, options: ExplainOptions = {}): FindResult<string[]> {
  requireArity('explain', 2, arguments);
  return runSteps(explaining(narrowed(model, options), readQuestion(EXPLAIN, options)));
}
