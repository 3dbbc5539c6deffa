// Jobs and ledgers, for tests that drive them without a verb.

import { comparePoints } from '../../src/core/job.js';
import { Ledger } from '../../src/core/ledger.js';
import { runSteps } from '../../src/core/steps.js';
import { readQuestion } from '../../src/verbs/options.js';
import { verbNamed } from '../../src/verbs/registry.js';
import { jobFor } from '../../src/verbs/search-verb.js';

export const questionOf = (verb, options = {}) => readQuestion(verbNamed(verb), options);

export const jobOf = (problem, question) => runSteps(jobFor(verbNamed(question.verb), problem, question));

/** A maker of the problem's sweep, if it has one, although a small problem would be walked. */
export function sweepsOf(problem, options = {}) {
  const question = questionOf('count', options);
  const offered = problem.offers?.count?.(question).find(({ scheme }) => scheme.includes('/sweep/'));
  if (!offered || !runSteps(offered.open().lazyPlan.inSteps())) return [];
  return [() => offered.open()];
}

/** A ledger that keeps every kind of total. */
export class TotalingLedger extends Ledger {
  count = 0n;
  batches = [];
  incumbent;

  retire(entry, outcome) {
    if (!super.retire(entry, outcome)) return false;
    const { count, best, solutions } = outcome;
    this.count += count;
    if (best && !(best.score >= this.incumbent?.score)) this.incumbent = { ...best, solution: solutions[0] };
    if (solutions.length > 0) this.batches.push({ from: entry.task.from, solutions });
    this.batches.sort((a, b) => comparePoints(a.from, b.from));
    return true;
  }
}
