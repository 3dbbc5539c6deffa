import { requireArity } from '../../core/arguments.js';
import { InputError, requireKnownKeys, show } from '../../core/errors.js';
import { SIZES, SIZES_IN_WORDS } from '../../problems/sudoku/grid.js';
import { ParseError } from '../parse-error.js';
import { areCounted, withDots, withoutLabels } from './blocks.js';
import { type Cells, readLine } from './cells.js';
import { gridsInJson } from './json.js';
import { decode } from './symbols.js';

/** Pass it on as `sudoku(puzzle, { boxHeight })`. */
export interface ParsedSudoku {
  puzzle: string;
  /** Present where the text draws its boxes taller than wide. */
  boxHeight?: number;
  /** Where the puzzle starts, from 1. */
  line: number;
  layout: 'line' | 'grid';
  /** What the text writes for each value, from 1. */
  symbols: readonly string[];
}

/** Options of `parseSudoku`. */
export interface ParseSudokuOptions {
  /** The size that every puzzle must have. It tells sixteen small puzzles from the rows of a large one. */
  readonly size?: number;
}

interface Row extends Cells {
  /** Whether an empty line comes before it. */
  readonly followsGap: boolean;
}

/** Large collections are written so, and looking for every other layout would take longer than solving. */
const PLAIN_LINE = /^[\d.]{81}$/;
const DIGITS = [...'123456789'];

const isEmpty = ({ marks }: Cells): boolean => marks.every((mark) => mark === '');
const isSmall = ({ marks }: Cells): boolean => marks.every((mark) => /^[0-4._]?$/.test(mark));

function puzzleFrom(rows: readonly Cells[]): ParsedSudoku {
  const [{ line, groups }] = rows;
  const size = rows.length;
  const isTall = (size === 6 && groups === 3) || (size === 12 && groups === 4);
  return {
    ...decode(rows),
    ...(isTall && { boxHeight: groups }),
    line,
    layout: size === 1 ? 'line' : 'grid',
  };
}

/** A row of separators alone is either a row of blanks or a gap. */
function settleEmptyRows(rows: readonly Row[], size: number): readonly Row[] {
  const empties = rows.filter(isEmpty);
  if (empties.length === 0 || rows.length === size) return rows;
  if (rows.length % size === 0 && empties.length < rows.length) {
    if (empties.length < size) return rows;
    throw new ParseError(
      empties[0].line,
      'this may be a row of blanks or a gap between puzzles: write 0 for a blank, or leave the line empty',
    );
  }
  return rows.flatMap((row, index) =>
    isEmpty(row) ? [] : [{ ...row, followsGap: row.followsGap || (index > 0 && isEmpty(rows[index - 1])) }],
  );
}

/** A row that counts the columns is a heading if the grids are whole without it. */
function withoutHeadings(rows: readonly Row[], size: number): readonly Row[] {
  const period = rows.length % (size + 1) === 0 ? size + 1 : rows.length % size === 1 ? rows.length : 0;
  const isHeading = (_: Row, index: number): boolean => index % period === 0;
  const areHeadings = period > 1 && rows.filter(isHeading).every(({ marks }) => areCounted(marks));
  return areHeadings ? rows.filter((row, index) => !isHeading(row, index)) : rows;
}

/** Divides rows that no title interrupts into puzzles. */
function puzzlesFrom(allRows: readonly Row[], stated: number | undefined): ParsedSudoku[] {
  const first = allRows.find((row) => !isEmpty(row)) ?? allRows[0];
  const size = first.marks.length;
  const fitting = allRows.filter((row) => row.marks.length === size || !isEmpty(row));
  const rows = withoutHeadings(settleEmptyRows(withoutHeadings(fitting, size), size), size);
  const ragged = rows.find(({ marks }) => marks.length !== size);
  if (ragged)
    throw new ParseError(
      ragged.line,
      `this row has ${ragged.marks.length} cells, but the one on line ${first.line} has ${size}`,
    );
  if (size === 16 && stated !== 16 && rows.every(isSmall)) {
    if (stated === 4 || rows.length % 16 !== 0) return rows.map((row) => puzzleFrom([row]));
    throw new ParseError(first.line, 'these may be 4 by 4 puzzles or the rows of a 16 by 16 one', {
      purpose: 'to give the size',
      settings: [4, 16].map((value) => ({ option: 'size', value })),
    });
  }

  // Grids in one file are spaced alike. If not, a row is missing from one, and the rest would be out of step.
  const puzzles: ParsedSudoku[] = [];
  for (let start = 0; start < rows.length; start += size) {
    const grid = rows.slice(start, start + size);
    const isWhole = grid.length === size;
    const gap = grid.findIndex(
      (row, index) =>
        index > 0 && row.followsGap !== rows[(start > 0 ? 0 : size) + index]?.followsGap && row.followsGap,
    );
    if (!isWhole || (gap > 0 && rows.length >= 2 * size - 1)) {
      const height = isWhole ? gap : grid.length;
      throw new ParseError(
        grid[0].line,
        `the grid that starts here has ${height} ${height === 1 ? 'row' : 'rows'} of ${size} cells, but needs ${size}`,
      );
    }
    puzzles.push(puzzleFrom(grid));
  }
  return puzzles;
}

function readLines(text: string, size: number | undefined): ParsedSudoku[] {
  const puzzles: ParsedSudoku[] = [];
  let rows: Row[] = [];
  let lastLine = 0;
  let isSkipping = false;
  const endRows = (): void => {
    if (rows.length > 0) for (const puzzle of puzzlesFrom(rows, size)) puzzles.push(puzzle);
    rows = [];
  };
  for (const [index, content] of withDots(withoutLabels(text.split(/\r\n?|\n/))).entries()) {
    const line = { number: index + 1, text: content };
    if (!/[\S\t]/.test(line.text)) continue;
    if (!isSkipping && PLAIN_LINE.test(line.text)) {
      endRows();
      puzzles.push({
        puzzle: line.text.replaceAll('0', '.'),
        symbols: DIGITS,
        line: line.number,
        layout: 'line',
      });
      continue;
    }
    // An .sdk file goes on from its puzzle to a player's progress on it.
    const [, section] = /^\s*\[(puzzle|state|pencilmarks|colou?rs)\]\s*$/i.exec(line.text) ?? [];
    if (section) isSkipping = section.toLowerCase() !== 'puzzle' && puzzles.length + rows.length > 0;
    const read = section || isSkipping ? 'title' : readLine(line);
    const isPuzzle = typeof read === 'object' && !SIZES.includes(read.marks.length);
    if (read === 'title' || isPuzzle) endRows();
    if (isPuzzle) puzzles.push(puzzleFrom([read]));
    else if (typeof read === 'object') rows.push({ ...read, followsGap: line.number > lastLine + 1 });
    lastLine = line.number;
  }
  endRows();
  if (puzzles.length === 0)
    throw new ParseError(1, 'there is no sudoku here: expected one a line, or a grid');
  return puzzles;
}

/** A puzzle in JSON has a line of its own only if the text can also be read line by line. */
function readPuzzles(text: string, size: number | undefined): ParsedSudoku[] {
  const grids = gridsInJson(text);
  if (!grids) return readLines(text, size);
  const puzzles = grids.map((rows) => puzzleFrom(rows.map((marks) => ({ line: 1, marks, groups: 1 }))));
  try {
    const lines = new Map(readLines(text, size).map(({ puzzle, line }) => [puzzle, line]));
    return puzzles.map((each) => ({ ...each, line: lines.get(each.puzzle) ?? 1 }));
  } catch {
    return puzzles;
  }
}

/**
 * Reads all the puzzles in a text: one a line, or as grids, with or without rules, spaces and separators, or in JSON.
 * Titles, and comments after `#`, `%` or `//`, are passed over.
 *
 * @example
 * const [{ puzzle, boxHeight }] = parseSudoku('1 . . .\n. . 2 .\n. 3 . .\n. . . 4');
 * count(sudoku(puzzle, { boxHeight })).value; // 1n
 */
export function parseSudoku(text: string, options: ParseSudokuOptions = {}): ParsedSudoku[] {
  requireArity('parseSudoku', 2, arguments);
  requireKnownKeys('parseSudoku', options, ['size']);
  const { size } = options;
  if (size !== undefined && !SIZES.includes(size))
    throw new InputError(`size must be ${SIZES_IN_WORDS}, not ${show(size)}`);
  const puzzles = readPuzzles(text, size);
  const other = size && puzzles.find(({ symbols }) => symbols.length !== size);
  if (other) throw new ParseError(other.line, `this puzzle is of size ${other.symbols.length}, not ${size}`);
  return puzzles;
}
