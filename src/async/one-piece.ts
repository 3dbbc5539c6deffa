import { InputError } from '../core/errors.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { narrowed } from '../verbs/narrowing.js';
import type { BaseOptions, Verb } from '../verbs/options.js';
import { answerRemotely, unbuiltRecipe } from './background.js';
import { type AsyncOptions, readAsyncQuestion } from './options.js';
import { runStepsInTurns } from './turns.js';
import type { Pending } from './verbs.js';

export type InOnePiece = Pick<AsyncOptions, 'signal' | 'background'>;

/** Runs a verb whose answer has the user's own names in it. Only a module brings those to another thread. */
export async function inOnePiece<Answer>(
  verb: Verb,
  problem: Pending<unknown>,
  options: BaseOptions & InOnePiece,
  answer: (tree: Tree<unknown>, question: Question) => Steps<Answer>,
): Promise<Answer> {
  const unbuilt = unbuiltRecipe(problem, options);
  if (unbuilt) return answerRemotely(verb.name, unbuilt, options);
  const tree = await problem;
  const question = readAsyncQuestion(verb, tree, options, ['signal', 'background']);
  if (!options.background) return runStepsInTurns(answer(narrowed(tree, options), question));
  const recipe = tree.recipe?.();
  if (recipe?.factory === 'fromModule') return answerRemotely(verb.name, recipe, options);
  throw new InputError(
    `to run ${verb.name} in the background, export the problem from a module, and load that with fromModule`,
  );
}
