import { best, count, find, solutions } from '../../async/verbs.js';
import type { FindResult } from '../../core/result.js';
import { Status, tell, toJson } from '../output.js';
import type { Run } from '../run.js';

export async function runCount(run: Run): Promise<void> {
  const result = await count(run.subject.problem, {
    ...run.longOptions,
    memoMegabytes: run.flags.memoMegabytes,
  });
  run.print(`${run.flags.json ? toJson(result) : result.value}\n`);
  const partial = `there are at least ${result.value} solutions`;
  run.conclude(result, partial);
  if (result.stoppedBy === 'limit') tell(`reached --limit, so the count is partial: ${partial}`);
}

export async function runList(run: Run): Promise<void> {
  const listing = solutions(run.subject.problem, run.longOptions);
  for await (const solution of listing) {
    const readerIsBehind = run.printSolution(solution);
    if (readerIsBehind) await readerIsBehind;
  }
  await run.finishSolutions();
  run.conclude(listing, `there may be more than the ${listing.value} solutions listed`);
}

async function printFound(run: Run, result: FindResult<unknown>, cost?: number): Promise<void> {
  const costField = 'cost' in result ? { cost: cost ?? null } : {};
  if (run.flags.json) run.print(`${toJson({ ...result, value: result.value ?? null, ...costField })}\n`);
  else if (result.found) await run.printSolution(result.value);
  await run.finishSolutions();
  if (!run.flags.json && cost !== undefined) run.print(`${run.subject.comment ?? ''}cost: ${cost}\n`);
  const isNone = result.complete && !result.found;
  const partial = result.found ? 'this is the best so far, not proved optimal' : 'no solution was found yet';
  run.conclude(result, partial, isNone ? Status.none : Status.answered);
  if (isNone) tell('there is no solution');
  if (result.stoppedBy === 'limit') tell(`reached --limit, so the answer is partial: ${partial}`);
}

export async function runFind(run: Run): Promise<void> {
  await printFound(run, await find(run.subject.problem, run.longOptions));
}

export async function runBest(run: Run): Promise<void> {
  const onImprove = (_solution: unknown, cost: number): void => run.progress.noteCost(cost);
  const result = await best(run.subject.problem, { ...run.longOptions, onImprove });
  await printFound(run, result, result.cost);
}
