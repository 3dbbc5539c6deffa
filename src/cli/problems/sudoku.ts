import { type Command, Option } from 'commander';
import { InputError, requireInteger } from '../../core/errors.js';
import type { ParsedSudoku } from '../../formats/sudoku/index.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';
import type { LoadedProblem, ProblemCommand } from '../problem-command.js';
import type { SharedFlags } from '../run.js';
import { parseWhole } from '../units.js';
import type { BatchMember } from '../verbs/batch.js';

type Layout = ParsedSudoku['layout'];

interface Flags extends SharedFlags, InputFlags {
  format?: Layout;
  size?: number;
  boxHeight?: number;
  puzzle?: number;
}

function drawing({ symbols }: ParsedSudoku, layout: Layout): (rows: number[][]) => string {
  const width = symbols[symbols.length - 1].length;
  const space = layout === 'grid' || width > 1 ? ' ' : '';
  const spell = (value: number): string => symbols[value - 1].padStart(layout === 'grid' ? width : 0);
  return (rows) =>
    `${rows.map((row) => row.map(spell).join(space)).join(layout === 'grid' ? '\n' : space)}\n`;
}

async function readPuzzles(operand: string, { size, puzzle, encoding }: Flags): Promise<ParsedSudoku[]> {
  const { parseSudoku } = await import('../../formats/sudoku/index.js');
  const parse = (text: string): ParsedSudoku[] => parseSudoku(text, { size });
  const puzzles = /^[\d._x]{16,}$|^[\w.]{144,}$/i.test(operand)
    ? parse(operand)
    : await readInput(operand, { encoding }, parse);
  return puzzle === undefined
    ? puzzles
    : [puzzles[requireInteger('--puzzle', puzzle, 1, puzzles.length) - 1]];
}

async function loadBatch(puzzles: ParsedSudoku[], flags: Flags, verb: string): Promise<LoadedProblem> {
  if (verb !== 'count' && verb !== 'find')
    throw new InputError(
      `${verb} takes one puzzle, and the input has ${puzzles.length}: choose one with --puzzle`,
    );
  if (flags.format === 'grid')
    throw new InputError(
      'many puzzles get one line each: choose one with --puzzle to have it drawn as a grid',
    );
  const { quickAnswers } = await import('../../problems/sudoku/batch.js');
  const { runBatch } = await import('../verbs/batch.js');
  const { limit, maxNodes, maxDepth, seed } = flags;
  const batch = {
    verb,
    options: { limit, maxNodes, maxDepth, seed },
    puzzles: puzzles.map(({ puzzle, boxHeight }) => ({ puzzle, boxHeight: flags.boxHeight ?? boxHeight })),
  } as const;
  const memberAt = (index: number): BatchMember => ({
    line: puzzles[index].line,
    render: drawing(puzzles[index], 'line'),
  });
  return {
    problem: quickAnswers(batch),
    render: String,
    answer: (run) => runBatch(run, batch, memberAt),
  };
}

export const sudokuCommand: ProblemCommand<Flags> = {
  name: 'sudoku',
  summary: 'the ways to complete a sudoku of size 4, 6, 9, 12, 16 or 25',
  declare(command: Command): void {
    declareEncoding(command)
      .argument('<input>', 'a puzzle on one line, or a file (- for standard input) of one or many')
      .addOption(
        new Option('--format <format>', 'how to print a solution (default: as the puzzle was given)').choices(
          ['line', 'grid'],
        ),
      )
      .option('--puzzle <n>', 'take only this puzzle of the file, from 1', parseWhole)
      .option('--size <n>', 'the size that every puzzle must have', parseWhole)
      .option('--box-height <n>', 'the rows in a box (default: 2 for size 6, 3 for size 12)', parseWhole);
  },
  async load([operand]: string[], flags: Flags, verb: string): Promise<LoadedProblem> {
    const puzzles = await readPuzzles(operand, flags);
    if (puzzles.length > 1) return loadBatch(puzzles, flags, verb);
    const { sudokuOn } = await import('../../problems/sudoku/index.js');
    const { readGrid } = await import('../../problems/sudoku/grid.js');
    const [parsed] = puzzles;
    const layout = flags.format ?? parsed.layout;
    return {
      problem: sudokuOn(readGrid(parsed.puzzle, flags.boxHeight ?? parsed.boxHeight, parsed.symbols)),
      render: drawing(parsed, layout),
      separator: layout === 'grid' ? '\n' : '',
    };
  },
};
