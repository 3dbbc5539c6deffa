import { ranked, sample } from '../../async/single-runs.js';
import { costLines } from '../costs.js';
import { Status, tell, toJson } from '../output.js';
import type { Run } from '../run.js';

export async function runSample(run: Run): Promise<void> {
  const { draws, memoMegabytes, stats } = run.flags;
  const result = await sample(run.subject.problem, { ...run.quietOptions, draws, memoMegabytes });
  for (const solution of result.value) {
    const readerIsBehind = run.printSolution(solution);
    if (readerIsBehind) await readerIsBehind;
  }
  await run.finishSolutions();
  const hasNone = result.complete && result.value.length === 0 && draws !== 0;
  run.conclude(result, 'there are no draws', hasNone ? Status.none : Status.answered);
  if (stats) tell(`--seed ${result.seed} repeats these draws`);
}

export async function runRanked(run: Run): Promise<void> {
  const { json } = run.flags;
  const ranking = ranked(run.subject.problem, run.quietOptions);
  for await (const item of ranking) {
    if (!json) await run.printSolution(item.solution);
    await run.print(
      json ? `${toJson(item)}\n` : costLines({ costs: item.costs ?? [item.cost] }, run.subject.comment),
    );
  }
  await run.finishSolutions();
  run.conclude(ranking, `these are the best ${ranking.value}, and there may be more`);
}
