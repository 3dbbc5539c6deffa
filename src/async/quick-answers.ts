// Many small problems as one, whose solutions are their answers. Listing it shares them among threads, in order.

import { SOLVED, type Space } from '../core/protocol.js';
import type { FindResult, Result } from '../core/result.js';
import { rebuild } from '../problems/rebuild.js';
import { count } from '../verbs/count.js';
import { find } from '../verbs/find.js';
import { problemFrom } from '../verbs/listing.js';
import type { Options } from '../verbs/options.js';
import type { Problem } from '../verbs/problem.js';

/** A problem that takes longer is better divided among threads on its own. */
const QUICK_MS = 100;

export type QuickAnswer = Omit<Result<bigint>, 'position'> | Omit<FindResult<unknown>, 'position'>;

/** The same question, of a problem made from each list of arguments. */
export interface ProblemSet {
  readonly verb: 'count' | 'find';
  readonly options: Options;
  readonly factory: string;
  readonly inputs: readonly (readonly unknown[])[];
}

export function problemAt({ factory, inputs }: ProblemSet, index: number): Problem<unknown> {
  return rebuild({ factory, args: inputs[index] }) as Problem<unknown>;
}

/** Copies a result without asking for its position, which takes longer to make than a quick answer. */
export function answerOf(result: Result<bigint> | FindResult<unknown>): QuickAnswer {
  const { value, complete, stoppedBy, stats, notes } = result;
  return {
    value,
    ...('found' in result && { found: result.found }),
    complete,
    stoppedBy,
    stats,
    notes,
  } as QuickAnswer;
}

function openBatch(batch: ProblemSet): Space<QuickAnswer> {
  const options = { ...batch.options, timeout: QUICK_MS };
  let current = -1;
  return {
    expand: () => (current < 0 ? batch.inputs.length : SOLVED),
    enter(index: number): boolean {
      current = index;
      return true;
    },
    leave(): void {
      current = -1;
    },
    solution: () => answerOf((batch.verb === 'count' ? count : find)(problemAt(batch, current), options)),
  };
}

/** An answer that was not quick is stopped by `'timeout'`. */
export function quickAnswers(batch: ProblemSet): Problem<QuickAnswer> {
  return problemFrom({
    scheme: 'quick-answers/1',
    open: () => openBatch(batch),
    recipe: () => ({ factory: 'quickAnswers', args: [batch] }),
  });
}
