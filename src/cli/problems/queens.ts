import { type Command, Option } from 'commander';
import type { QueensBoard } from '../../formats/queens.js';
import type { QueensStrategy } from '../../problems/queens/index.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import { tell } from '../output.js';
import type { ProblemCommand } from '../problem-command.js';
import type { Subject } from '../subject.js';

/** A wider board, drawn, is over 25 MB. */
const MOST_DRAWN_BY_DEFAULT = 5000;
const MARKS = { board: '.Q', matrix: '01' } as const;

interface Flags extends InputFlags {
  format?: 'board' | 'matrix' | 'columns';
  unique?: boolean;
  strategy?: QueensStrategy;
  json?: boolean;
}

async function readBoard(operand: string, flags: Flags): Promise<QueensBoard> {
  if (/^[+-]?\d*\.?\d+(e\d+)?$/i.test(operand)) return { n: Number(operand), placed: [], blocked: [] };
  return readInput(operand, flags, (await import('../../formats/queens.js')).parseQueens);
}

function drawing(n: number, [free, queen]: string): (columns: number[]) => string | Iterable<string> {
  const rowWith = (column: number): string =>
    `${free.repeat(column)}${queen}${free.repeat(n - 1 - column)}\n`;
  if (n > 100) {
    return function* (columns: number[]): Generator<string> {
      for (const column of columns) yield rowWith(column);
    };
  }
  const rows = Array.from({ length: n }, (_, column) => rowWith(column));
  return (columns) => columns.map((column) => rows[column]).join('');
}

export const queensCommand: ProblemCommand<Flags> = {
  name: 'queens',
  summary: 'n queens on an n by n board, none attacking another',
  declare(command: Command): void {
    declareEncoding(command)
      .argument(
        '<board>',
        'n, or a file (- for standard input) with a grid: . free, Q a queen, * # or x blocked',
      )
      .addOption(
        new Option('--format <format>', 'how to print a solution (default: board)').choices([
          'board',
          'matrix',
          'columns',
        ]),
      )
      .option('--unique', 'one solution for each class of rotations and reflections')
      .addOption(
        new Option(
          '--strategy <name>',
          'search in one particular way, with no shortcuts (view: backtracking)',
        ).choices(['brute-force', 'permutations', 'backtracking', 'bitboard']),
      );
  },
  async load([operand]: string[], flags: Flags, verb: string): Promise<Subject<number[]>> {
    const { queens } = await import('../../problems/queens/index.js');
    const { n, placed, blocked } = await readBoard(operand, flags);
    // The usual search never tries an attacked square, and so has no refusal to show.
    const strategy = flags.strategy ?? (verb === 'view' ? 'backtracking' : undefined);
    const problem = queens(n, { placed, blocked, unique: flags.unique, strategy });
    const format = flags.format ?? (n > MOST_DRAWN_BY_DEFAULT ? 'columns' : 'board');
    if (format !== 'columns') return { problem, render: drawing(n, MARKS[format]), separator: '\n' };
    let owesNote = flags.format === undefined;
    return {
      problem,
      render(columns: number[]): string {
        if (owesNote)
          tell(
            "this board is too large to draw, so here is each row's column (--format board draws it anyway)",
          );
        owesNote = false;
        return `${columns.join(' ')}\n`;
      },
    };
  },
};
