import { InputError, requireInteger, requireKnownKeys } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import type { Question } from '../../core/options.js';
import type { Recipe, Space } from '../../core/protocol.js';
import { type Problem, problemFrom } from '../../core/verbs.js';
import { BitboardSpace, MAX_BITBOARD_SIZE } from './bitboard-space.js';
import { type Board, findClash, MAX_SIZE, openSquares, readSquares, type Square } from './board.js';
import { counter, finder } from './shortcuts.js';
import { SquareSpace } from './square-space.js';
import { UniqueSpace } from './unique.js';

export type { Square };

export interface QueensOptions {
  /** Queens already on the board. */
  readonly placed?: Iterable<Square>;
  /** Squares that no queen may stand on. They do not stop attacks. */
  readonly blocked?: Iterable<Square>;
  /** One solution for each class of rotations and reflections: the first. For empty boards only. */
  readonly unique?: boolean;
}

/** Boards this small are quick either way, so they keep the tree that textbooks draw. */
const MAX_TEXTBOOK_SIZE = 12;

function openBoard(board: Board): Space<number[]> {
  return board.n <= MAX_BITBOARD_SIZE
    ? new BitboardSpace(openSquares(board), board.n > MAX_TEXTBOOK_SIZE)
    : new SquareSpace(board);
}

/**
 * The ways to put n queens on an n by n board so that none attacks another. A solution is each row's
 * column, from 0, and solutions come in lexicographic order.
 */
export function queens(n: number, options: QueensOptions = {}): Problem<number[]> {
  requireInteger('the board size n', n, 0, MAX_SIZE);
  requireKnownKeys('queens', options, ['placed', 'blocked', 'unique']);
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

  return problemFrom({
    scheme: 'queens/rows/1',
    notes: clash ? [clash] : [],
    recipe: (): Recipe<number[]> => ({ factory: 'queens', args: [n, { placed, blocked, unique }] }),
    open(): Space<number[]> {
      if (clash) return new BitboardSpace([0], false);
      return unique ? new UniqueSpace(openBoard(board)) : openBoard(board);
    },
    shortcut(question: Question): Job<number[]> | undefined {
      if (clash) return undefined;
      if (question.verb === 'count') return counter(board, unique, question);
      return question.verb === 'find' ? finder(board, unique, question) : undefined;
    },
  });
}
