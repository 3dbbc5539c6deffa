import { requireArity } from '../../core/arguments.js';
import { InputError, requireInteger, requireKnownKeys } from '../../core/errors.js';
import { NO_SOLUTIONS, type Space } from '../../core/protocol.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { type Board, findClash, MAX_SIZE, readSquares, type Square } from './board.js';
import { counters } from './counter.js';
import { finders } from './finder.js';
import { openBoard, type QueensStrategy, requireStrategy } from './strategies.js';
import { UniqueSpace } from './unique.js';

export type { QueensStrategy, Square };

const MOST_DRAWN = 64;

/** Options of `queens`. */
export interface QueensOptions {
  /** Queens already on the board. */
  readonly placed?: Iterable<Square>;
  /** Squares that no queen may stand on. They do not stop attacks. */
  readonly blocked?: Iterable<Square>;
  /** One solution for each class of rotations and reflections: the first. For empty boards only. */
  readonly unique?: boolean;
  /** Search in one particular way, with no shortcuts, to compare what each costs. */
  readonly strategy?: QueensStrategy;
}

/**
 * The ways to put n queens on an n by n board so that none attacks another. A solution is each row's
 * column, from 0, and solutions come in lexicographic order.
 *
 * @example
 * [...queens(4)]; // [[1, 3, 0, 2], [2, 0, 3, 1]]
 * count(queens(8, { placed: [[0, 0]] })).value; // 4n
 */
export function queens(n: number, options: QueensOptions = {}): Problem<number[]> {
  requireArity('queens', 2, arguments);
  requireInteger('the board size n', n, 0, MAX_SIZE);
  requireKnownKeys('queens', options, ['placed', 'blocked', 'unique', 'strategy']);
  const { strategy } = options;
  requireStrategy(strategy, n);
  const placed = readSquares('placed', options.placed ?? [], n);
  const blocked = readSquares('blocked', options.blocked ?? [], n);
  const unique = Boolean(options.unique);
  if (unique && placed.length + blocked.length > 0) {
    throw new InputError(
      'unique is for empty boards only: placed queens and blocked squares break the symmetry',
    );
  }
  const board: Board = { n, placed, blocked };
  const clash = findClash(board);

  const problem: Problem<number[]> = problemFrom({
    scheme: `queens/${strategy ?? 'rows'}/1`,
    notes: clash ? [clash] : [],
    recipe: () => ({ factory: 'queens', args: [n, { placed, blocked, unique, strategy }] }),
    scene: () => (n <= MOST_DRAWN ? { kind: 'queens', ...board } : undefined),
    open(): Space<number[]> {
      if (clash) return NO_SOLUTIONS;
      return unique ? new UniqueSpace(openBoard(board, strategy)) : openBoard(board, strategy);
    },
    offers: strategy
      ? {}
      : {
          count: (question) => counters(board, unique, question, Boolean(clash)),
          find: (question) => (clash ? [] : finders(board, unique, problem, question)),
        },
  });
  return problem;
}
