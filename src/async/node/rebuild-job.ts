import { InputError } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import { runSteps } from '../../core/steps.js';
import { rebuild } from '../../problems/rebuild.js';
import { type Batch, quickAnswers } from '../../problems/sudoku/batch.js';
import { shapeOf } from '../../verbs/fingerprint.js';
import { verbNamed } from '../../verbs/registry.js';
import { jobFor } from '../../verbs/search-verb.js';
import type { JobSpec } from './messages.js';

/** Builds the job that a spec describes, and refuses if it turns out to be another. */
export async function rebuildJob({
  factory,
  args,
  question,
  scheme,
  shape,
  sources,
}: JobSpec): Promise<Job<unknown>> {
  const built =
    factory === 'quickAnswers' ? quickAnswers(args[0] as Batch) : await rebuild({ factory, args });
  const tree = built.former && !sources ? built.former() : built;
  // The parent may have missed a read that it made earlier, so the worker may know of more.
  const changed = sources?.find((source) => !tree.sources?.files.includes(source));
  if (changed)
    throw new InputError(
      `a worker built a different search tree: its ${changed.replace(/ \w+$/, '')} differs`,
    );
  const job = runSteps(jobFor(verbNamed(question.verb), tree, question, { scheme }));
  if (job.scheme !== scheme)
    throw new InputError(
      `a worker has the scheme ${job.scheme}, not ${scheme}: run one version of Tremaux everywhere`,
    );
  if (runSteps(shapeOf(tree, question.verb)) !== shape) {
    throw new InputError(
      'a worker built a different search tree: the problem must not depend on chance, the time or changing files',
    );
  }
  return job;
}
