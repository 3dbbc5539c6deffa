// `sample` and `ranked`, in turns with the event loop. They search on one thread, whatever `threads` says.

import { requireArity } from '../core/arguments.js';
import type { Ranked } from '../core/effort.js';
import type { Recipe, Tree } from '../core/protocol.js';
import { narrowed } from '../verbs/narrowing.js';
import type { Verb, WalkOptions } from '../verbs/options.js';
import { RANKED, startRanking } from '../verbs/ranked.js';
import { SAMPLE, type SampleOptions, type SampleResult, sampling } from '../verbs/sample.js';
import { showingResult } from '../verbs/showing-result.js';
import { refuseLongSearch, SingleRun } from '../verbs/single-run.js';
import { answerRemotely, streamRemotely, unbuiltRecipe } from './background.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { type AsyncStream, streamOf } from './stream.js';
import { runStepsInTurns, turnIfDue } from './turns.js';
import type { Pending } from './verbs.js';

type Abortable = Pick<AsyncOptions, 'signal' | 'threads' | 'background'>;

/** A narrowed tree's recipe has these in it. */
const APPLIED = { given: undefined, without: undefined };

function runOf(verb: Verb, given: Tree<unknown>, options: WalkOptions & Abortable): SingleRun {
  const tree = narrowed(given, options);
  refuseLongSearch(verb, options);
  return new SingleRun(
    tree,
    readAsyncQuestion(verb, tree, options, ['signal', 'threads', 'background']),
    options.signal,
  );
}

/** With `background`, what a thread can build the problem from. */
const recipeFor = ({ tree }: SingleRun, options: Abortable): Recipe<unknown> | undefined =>
  options.background ? tree.recipe?.() : undefined;

/**
 * Draws solutions at random, each exactly as likely as any other. If a limit or the signal stops it, it draws none.
 *
 * @example
 * (await sample(permutations('abcdef'), { draws: 3 })).value.length; // 3
 */
export async function sample<Solution>(
  problem: Pending<Solution>,
  options: SampleOptions & Abortable = {},
): Promise<SampleResult<Solution>> {
  requireArity('sample', 2, arguments);
  const unbuilt = unbuiltRecipe(problem, options);
  if (unbuilt) return answerRemotely('sample', unbuilt, options);
  const run = runOf(SAMPLE, await problem, options);
  const recipe = recipeFor(run, options);
  if (!recipe) return runStepsInTurns(sampling<Solution>(run, options));
  const drawn = await answerRemotely<SampleResult<Solution>>('sample', recipe, { ...options, ...APPLIED });
  return recipe.revive ? { ...drawn, value: drawn.value.map(recipe.revive) as Solution[] } : drawn;
}

/**
 * Lists solutions with their costs, lazily, the most favorable first.
 *
 * @example
 * const routes = paths({ a: { b: 1, c: 4 }, b: { c: 1 } }, { from: 'a', to: 'c' });
 * for await (const { solution, cost } of ranked(routes, { limit: 10 })) console.log(cost, solution);
 */
export function ranked<Solution>(
  problem: Pending<Solution>,
  options: WalkOptions & Abortable = {},
): AsyncStream<Ranked<Solution>> {
  requireArity('ranked', 2, arguments);
  const unbuilt = unbuiltRecipe(problem, options);
  if (unbuilt) return streamRemotely('ranked', unbuilt, options);
  Promise.resolve(problem).catch(() => {});
  return streamOf(async () => {
    const run = runOf(RANKED, await problem, options);
    const recipe = recipeFor(run, options);
    if (recipe)
      return streamRemotely<Ranked<Solution>>(
        'ranked',
        recipe,
        { ...options, ...APPLIED },
        ({ solution, cost }) => ({
          solution: (recipe.revive?.(solution) ?? solution) as Solution,
          cost,
        }),
      );
    const [ranking, report] = startRanking<Solution>(run);
    async function* items(): AsyncGenerator<Ranked<Solution>, undefined> {
      for (const item of ranking) {
        if (item) yield item;
        else await turnIfDue();
      }
    }
    return showingResult(items(), report);
  });
}
