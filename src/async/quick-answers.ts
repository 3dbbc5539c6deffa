// Many small problems as one, whose solutions are their answers. Listing it shares them among threads, in order.

import { SOLVED, type Space } from '../core/protocol.js';
import type { FindResult, Result } from '../core/result.js';
import { rebuild } from '../problems/rebuild.js';
import type { Options } from '../verbs/options.js';
import { count, find, type Problem, problemFrom } from '../verbs/verbs.js';

/** A problem that takes longer is better divided among threads on its own. */
const QUICK_MS = 100;

export type Answer = Omit<Result<bigint>, 'position'> | Omit<FindResult<unknown>, 'position'>;

/** The same question, of a problem made from each list of arguments. */
export interface Batch {
  readonly verb: 'count' | 'find';
  readonly options: Options;
  readonly factory: string;
  readonly inputs: readonly (readonly unknown[])[];
}

export function problemAt({ factory, inputs }: Batch, index: number): Problem<unknown> {
  return rebuild({ factory, args: inputs[index] }) as Problem<unknown>;
}

/** Copies a result without asking for its position, which takes longer to make than a quick answer. */
export function answerOf(result: Result<bigint> | FindResult<unknown>): Answer {
  const { value, complete, stoppedBy, stats, notes } = result;
  return {
    value,
    ...('found' in result && { found: result.found }),
    complete,
    stoppedBy,
    stats,
    notes,
  } as Answer;
}

function openBatch(batch: Batch): Space<Answer> {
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
export function quickAnswers(batch: Batch): Problem<Answer> {
  return problemFrom({
    scheme: 'quick-answers/1',
    open: () => openBatch(batch),
    recipe: () => ({ factory: 'quickAnswers', args: [batch] }),
  });
}
