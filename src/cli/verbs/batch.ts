import { count, find, solutions } from '../../async/verbs.js';
import { InputError } from '../../core/errors.js';
import type { StopReason } from '../../core/result.js';
import { answerOf, type Batch, problemAt, type QuickAnswer } from '../../problems/sudoku/batch.js';
import { Status, tell, toJson } from '../output.js';
import type { Run } from '../run.js';

/** What the command knows of one problem in a file of many. */
export interface BatchMember {
  readonly line: number;
  /** As one line of text. */
  render(solution: never): string;
}

function lineFor(answer: QuickAnswer, member: BatchMember): string {
  if (!('found' in answer)) return `${answer.value}\n`;
  if (answer.found) return member.render(answer.value as never);
  return answer.complete ? 'no solution\n' : 'no solution found yet\n';
}

/** Prints a line for each problem. The run's own problem must be the batch's quick answers. */
export async function runBatch(
  run: Run,
  batch: Batch,
  memberAt: (index: number) => BatchMember,
): Promise<void> {
  const { gpu, checkpoint, checkpointEvery, shard, queue } = run.flags;
  if (gpu || checkpoint || checkpointEvery || shard || queue)
    throw new InputError('--checkpoint, --shard, --queue and --gpu take one puzzle: choose it with --puzzle');
  const { timeout = Infinity, threads, signal, onProgress } = run.options;
  const listing = solutions(run.subject.problem, { timeout, threads, signal, onProgress });
  const stats = { nodes: 0, solutions: 0 };
  let [answered, unsolvable, limited, cutShort] = [0, 0, 0, 0];
  let stoppedBy: StopReason | null = null;

  for await (let answer of listing as AsyncIterable<QuickAnswer>) {
    if (answer.stoppedBy === 'timeout') {
      const options = { ...run.options, timeout: Math.max(0, timeout - listing.stats.elapsedMs) };
      answer = answerOf(await (batch.verb === 'count' ? count : find)(problemAt(batch, answered), options));
    }
    if (answer.stoppedBy === 'timeout' || answer.stoppedBy === 'signal') {
      stoppedBy = answer.stoppedBy;
      break;
    }
    const member = memberAt(answered++);
    const { line } = member;
    for (const note of answer.notes) tell(`line ${line}: ${note}`);
    if (answer.stoppedBy === 'maxNodes') tell(`line ${line}: stopped by --max-nodes`);
    const readerIsBehind = run.print(
      run.flags.json
        ? `${toJson({ line, ...answer, value: answer.value ?? null })}\n`
        : lineFor(answer, member),
    );
    if (readerIsBehind) await readerIsBehind;
    stats.nodes += answer.stats.nodes;
    stats.solutions += answer.stats.solutions;
    unsolvable += Number('found' in answer && answer.complete && !answer.found);
    limited += Number(answer.stoppedBy === 'limit');
    cutShort += Number(answer.stoppedBy === 'maxNodes');
  }

  const ofAll = `of the ${batch.puzzles.length} puzzles`;
  stoppedBy ??= listing.stoppedBy ?? (cutShort > 0 ? 'maxNodes' : null);
  run.conclude(
    { stoppedBy, notes: [], stats: { ...listing.stats, ...stats } },
    `${answered - cutShort} ${ofAll} were answered`,
    unsolvable > 0 ? Status.none : Status.answered,
  );
  if (unsolvable > 0) tell(`there is no solution to ${unsolvable} ${ofAll}`);
  if (limited > 0) tell(`reached --limit for ${limited} ${ofAll}, so those counts are partial`);
}
