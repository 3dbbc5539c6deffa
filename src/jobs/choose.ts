import type { Job } from '../core/job.js';
import type { Tree } from '../core/protocol.js';
import type { Question } from '../core/question.js';
import { Walk } from '../core/walk.js';
import { BranchAndBound } from './branch-and-bound.js';
import { Tally } from './tally.js';

/** The job that walks a tree for this verb. */
function walkFor<Solution>(tree: Tree<Solution>, question: Question): Walk<Solution> {
  if (question.verb === 'count') return new Tally(tree, question);
  return question.verb === 'best' ? new BranchAndBound(tree, question) : new Walk(tree, question);
}

/** Picks the job for a question. Given a scheme, picks the job that a saved or shared search is using. */
export function jobFor<Solution>(tree: Tree<Solution>, question: Question, scheme?: string): Job<Solution> {
  const walk = walkFor(tree, question);
  if (scheme === walk.scheme) return walk;
  const asked = scheme === undefined ? question : { ...question, maxNodes: Infinity, insists: true };
  return tree.shortcut?.(asked) ?? walk;
}
