import { requireArity } from '../core/arguments.js';
import type { Drawing, Draws } from '../core/effort.js';
import { requireInteger } from '../core/errors.js';
import { FairRandom } from '../core/fair-random.js';
import { choose } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Result } from '../core/result.js';
import { runSteps, type Steps, until } from '../core/steps.js';
import { drawByWalk } from '../jobs/draw.js';
import { COUNT } from './count.js';
import { narrowed } from './narrowing.js';
import { readQuestion, type Verb, WALK_OPTION_NAMES, type WalkOptions } from './options.js';
import type { Problem } from './problem.js';
import { jobFor } from './search-verb.js';
import { refuseLongSearch, SingleRun } from './single-run.js';

const MAX_DRAWS = 1_000_000;

/** Options of `sample`. */
export interface SampleOptions extends WalkOptions {
  /** How many solutions to draw, up to a million. The same one may come up again. The default is 1. */
  readonly draws?: number;
  /** The same seed gives the same draws. Without one, each call differs. */
  readonly seed?: number;
  /** The most memory for the counts that the draws are weighted by. The default is 512. */
  readonly memoMegabytes?: number;
}

/** What `sample` returns. */
export interface SampleResult<Solution> extends Result<Solution[]> {
  /** Pass it back to repeat these draws. */
  readonly seed: number;
}

export const SAMPLE: Verb = {
  name: 'sample',
  optionNames: [...WALK_OPTION_NAMES, 'draws', 'memoMegabytes'],
  wants: 'totals',
};

/** With no better offer, it counts in the problem's quickest way, and then walks its tree to the ranks that were drawn. */
function* draw<Solution>(tree: Tree<Solution>, drawing: Drawing): Steps<Draws<Solution>> {
  const chosen = yield* choose(tree.offers?.sample?.(drawing));
  if (chosen) return yield* chosen.open();
  return yield* drawByWalk(tree, yield* jobFor(COUNT, tree, drawing.question), drawing);
}

function freshSeed(): number {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * 2 ** 32 + low;
}

export function* sampling<Solution>(run: SingleRun, options: SampleOptions): Steps<SampleResult<Solution>> {
  const { question } = run;
  const tree = run.tree as Tree<Solution>;
  const asked = requireInteger('draws', options.draws ?? 1, 0, MAX_DRAWS);
  const seed = question.seed ?? freshSeed();
  if (tree.assumption?.coversAllBelow(Infinity) === false)
    return {
      ...run.result([], 'range', ['nothing was drawn: a draw from only some solutions would not be fair']),
      seed,
    };
  const drawing: Drawing = {
    question: { ...question, limit: Infinity, seed: undefined },
    draws: Math.min(asked, Number(question.limit)),
    random: new FairRandom(seed),
    nodes: 0,
  };
  function shouldStop(): boolean {
    run.nodes = drawing.nodes;
    return run.ending() !== undefined;
  }
  const drawn =
    drawing.draws === 0 ? [] : shouldStop() ? undefined : yield* until(shouldStop, draw(tree, drawing));
  run.nodes = drawing.nodes;
  if (Array.isArray(drawn)) {
    const isCut = drawn.length === drawing.draws && drawn.length < asked;
    run.solutions = drawn.length;
    const notes = drawn.length < drawing.draws ? ['there is no solution to draw'] : [];
    return { ...run.result(drawn, isCut ? 'limit' : null, notes), seed };
  }
  const why = drawn
    ? `the counts that a fair draw needs do not fit in ${question.memoMegabytes} MB, and memoMegabytes would allow more`
    : 'it was stopped before it had weighed all the solutions, and a draw from only some would not be fair';
  return { ...run.result([], drawn ?? run.ending(), [`nothing was drawn: ${why}`]), seed };
}

/**
 * Draws solutions at random, each exactly as likely as any other. If a limit stops it, it draws none.
 *
 * @example
 * sample(queens(8), { draws: 3 }).value; // three of the 92 boards
 */
export function sample<Solution>(
  problem: Problem<Solution>,
  options: SampleOptions = {},
): SampleResult<Solution> {
  requireArity('sample', 2, arguments);
  refuseLongSearch(SAMPLE, options);
  return runSteps(
    sampling(new SingleRun(narrowed(problem, options), readQuestion(SAMPLE, options)), options),
  );
}
