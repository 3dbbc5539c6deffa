import { InputError } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import { jobFor } from '../../jobs/choose.js';
import { rebuild } from '../../problems/rebuild.js';
import { shapeOf } from '../../verbs/fingerprint.js';
import { type Batch, quickAnswers } from '../quick-answers.js';
import type { Briefing } from './messages.js';

/** Builds the job that a briefing describes, and refuses if it turns out to be another. */
export async function rebuildJob({
  factory,
  args,
  question,
  scheme,
  shape,
}: Briefing): Promise<Job<unknown>> {
  const tree = factory === 'quickAnswers' ? quickAnswers(args[0] as Batch) : await rebuild({ factory, args });
  const job = jobFor(tree, question, scheme);
  if (job.scheme !== scheme)
    throw new InputError(
      `a worker has the scheme ${job.scheme}, not ${scheme}: run one version of Tremaux everywhere`,
    );
  if (shapeOf(tree, question.verb) !== shape) {
    throw new InputError(
      'a worker built a different search tree: the problem must not depend on chance, the time or changing files',
    );
  }
  return job;
}
