import { best, count, find, solutions } from '../../async/verbs.js';
import type { BestResult, FindResult } from '../../core/result.js';
import { costLines } from '../costs.js';
import { readHintFile } from '../hint-file.js';
import { Status, tell, toJson } from '../output.js';
import type { Run } from '../run.js';

export async function runCount(run: Run): Promise<void> {
  const result = await count(run.subject.problem, run.longOptions);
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

/** What a stopped search can say of its answer. */
function describePartial(result: FindResult<unknown> | BestResult<unknown>): string {
  const bound = 'bound' in result ? result.bound : null;
  if (!result.found)
    return `no solution was found yet${bound === null ? '' : `, and none can cost better than ${bound}`}`;
  if ('costs' in result && result.provedRanks > 0) {
    const proved = result.provedRanks === 1 ? 'first is' : `first ${result.provedRanks} are`;
    return `of the ${result.costs.length} costs, only the ${proved} proved optimal`;
  }
  const gap =
    'cost' in result && bound !== null ? Number(Math.abs(result.cost - bound).toPrecision(12)) : undefined;
  return `this is the best so far, not proved optimal${gap === undefined ? '' : `: the bound is ${bound}, so it is at most ${gap} from the best`}`;
}

async function printFound(run: Run, result: FindResult<unknown> | BestResult<unknown>): Promise<void> {
  const costField = 'cost' in result ? { cost: result.cost ?? null } : {};
  if (run.flags.json) run.print(`${toJson({ ...result, value: result.value ?? null, ...costField })}\n`);
  else if (result.found) await run.printSolution(result.value);
  await run.finishSolutions();
  if (!run.flags.json && 'costs' in result && result.found) run.print(costLines(result, run.subject.comment));
  const { complete, found, stoppedBy } = result;
  const partial = describePartial(result);
  run.conclude(result, partial, complete && !found ? Status.none : Status.answered);
  if (complete && !found) tell(`there is no solution${run.subject.proviso ?? ''}`);
  if (stoppedBy === 'limit' || stoppedBy === 'target' || stoppedBy === 'gap')
    tell(`reached --${stoppedBy}, so the answer is partial: ${partial}`);
}

export async function runFind(run: Run): Promise<void> {
  await printFound(
    run,
    await find(run.subject.problem, { ...run.longOptions, hint: await readHintFile(run.flags.hint) }),
  );
}

export async function runBest(run: Run): Promise<void> {
  const { target, gap, hint } = run.flags;
  const result = await best(run.subject.problem, {
    ...run.longOptions,
    target,
    gap,
    hint: await readHintFile(hint),
  });
  await printFound(run, result);
}
