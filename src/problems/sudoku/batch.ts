// Many puzzles as one problem, whose solutions are their answers. Listing it shares them among threads, in order.

import { SOLVED, type Space } from '../../core/protocol.js';
import type { FindResult, Result } from '../../core/result.js';
import { count } from '../../verbs/count.js';
import { find } from '../../verbs/find.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Options } from '../../verbs/options.js';
import type { Problem } from '../../verbs/problem.js';
import { solveAtOnce } from './bitboard-space.js';
import { type SudokuOptions, sudoku } from './index.js';

/** A puzzle that takes longer is better divided among threads on its own. */
const QUICK_MS = 100;

export type QuickAnswer = Omit<Result<bigint>, 'position'> | Omit<FindResult<unknown>, 'position'>;

/** The same question, of each puzzle. */
export interface Batch {
  readonly verb: 'count' | 'find';
  readonly options: Options;
  readonly puzzles: readonly (SudokuOptions & { readonly puzzle: string })[];
}

export function problemAt({ puzzles }: Batch, index: number): Problem<unknown> {
  return sudoku(puzzles[index].puzzle, { boxHeight: puzzles[index].boxHeight });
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

/** Setting a search up takes longer than most puzzles do. Undefined unless the kernel alone has the whole answer. */
function answerAtOnce({ verb, options, puzzles }: Batch, index: number): QuickAnswer | undefined {
  const { limit = Infinity, maxNodes, maxDepth, seed } = options;
  const { puzzle, boxHeight = 3 } = puzzles[index];
  if ((maxNodes ?? maxDepth ?? seed) !== undefined || boxHeight !== 3) return undefined;
  const startedAt = performance.now();
  const solved = solveAtOnce(puzzle, verb === 'find' ? 1 : Number(limit));
  if (!solved || solved.solutions >= limit) return undefined;
  const { solutions, nodes, rows } = solved;
  const stats = { nodes, solutions, elapsedMs: performance.now() - startedAt };
  return verb === 'count'
    ? { value: BigInt(solutions), complete: true, stoppedBy: null, stats, notes: [] }
    : ({ value: rows, found: true, complete: true, stoppedBy: null, stats, notes: [] } as QuickAnswer);
}

function openBatch(batch: Batch): Space<QuickAnswer> {
  const options = { ...batch.options, timeout: QUICK_MS };
  let current = -1;
  return {
    expand: () => (current < 0 ? batch.puzzles.length : SOLVED),
    enter(index: number): boolean {
      current = index;
      return true;
    },
    leave(): void {
      current = -1;
    },
    solution: () =>
      answerAtOnce(batch, current) ??
      answerOf((batch.verb === 'count' ? count : find)(problemAt(batch, current), options)),
  };
}

/** An answer that was not quick is stopped by `'timeout'`. */
export function quickAnswers(batch: Batch): Problem<QuickAnswer> {
  return problemFrom({
    scheme: 'quick-answers/1',
    open: () => openBatch(batch),
    recipe: () => ({ factory: 'quickAnswers', args: [batch] }),
  });
}
