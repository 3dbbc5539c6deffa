// Adjacency matrices. The entry in row i and column j is the weight of an edge from i to j.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { type Note, type ParseGraphOptions, type Reading, requireSize } from '../data.js';
import { readFigures } from './figures.js';
import { isFigure, type Row, type Table } from './table.js';

const MOST_TITLES = 5;
const ZERO = /^[+-]?0+([.,]0*)?(e[+-]?\d+)?$/i;
const ONE = /^(1([.,]0*)?(e\+?0+)?|x|true|yes)$/i;
const INFINITE = /^(inf|infinity|∞)$/i;
const NOTHING = /^(|[-–.]|false|no|na|nan|n\/a)$/i;

const isEntry = (cell: string): boolean =>
  isFigure(cell) || [ONE, INFINITE, NOTHING].some((kind) => kind.test(cell));
const isAbsent = (cell = ''): boolean => [ZERO, INFINITE, NOTHING].some((kind) => kind.test(cell));

const VERDICTS = ['certain', 'likely', 'doubtful', 'unlikely'] as const;
type Verdict = (typeof VERDICTS)[number];

/** Where a matrix lies in a table. */
export interface Frame {
  /** The first rows of entries. */
  readonly rows: readonly Row[];
  readonly size: number;
  /** The column of each row's first entry. */
  readonly offset: number;
  readonly columnLabels: readonly string[] | undefined;
  readonly hasRowLabels: boolean;
  /** Whether both kinds of labels are there, with a cell in the corner between them. */
  readonly hasCorner: boolean;
}

/** The ways to see a matrix in these rows. */
function framesOf(top: readonly Row[], header: boolean | undefined): Frame[] {
  const [first, ...rest] = top;
  const margin = Math.min(...top.map(({ cells }) => cells.findIndex(Boolean)));
  const head = first.cells.slice(margin);
  const frame = (
    columnLabels: readonly string[] | undefined,
    hasRowLabels: boolean,
    size: number,
  ): Frame => ({
    rows: columnLabels ? rest : top,
    size,
    offset: margin + Number(hasRowLabels),
    columnLabels,
    hasRowLabels,
    hasCorner: hasRowLabels && columnLabels !== undefined && size < head.length,
  });
  // The corner above the rows' labels may have a cell of its own, or none.
  const headed = [
    frame(head.slice(1), true, head.length - 1),
    frame(head, true, head.length),
    frame(head, false, head.length),
  ];
  const bare = [frame(undefined, false, head.length), frame(undefined, true, head.length - 1)];
  return header === undefined ? [...bare, ...headed] : header ? headed : bare;
}

function fits({ rows, size, offset, columnLabels, hasRowLabels, hasCorner }: Frame, table: Table): boolean {
  const labels = new Set(columnLabels);
  const rowLabels = new Set(rows.map(({ cells }) => cells[offset - 1]));
  // A spreadsheet may leave entries empty, where the labels show that it is a matrix all the same.
  const mayBeSparse = hasCorner && table.separator !== undefined;
  return (
    size > 0 &&
    rows.length > 0 &&
    (columnLabels !== undefined || rows[0].cells[offset - Number(hasRowLabels)] !== '') &&
    (table.isShort ? rows.length === size : rows.length <= size) &&
    (!columnLabels || (labels.size === size && !labels.has(''))) &&
    (!hasRowLabels ||
      (rowLabels.size === rows.length &&
        (!columnLabels || [...rowLabels].every((label) => labels.has(label))))) &&
    rows.every(
      ({ cells }) =>
        (mayBeSparse ? cells.length <= offset + size : cells.length === offset + size) &&
        cells.slice(offset).every(isEntry),
    )
  );
}

/** The frame that fits the table best, below any titles. */
export function findFrame(table: Table, header: boolean | undefined): [Frame, Verdict] | undefined {
  for (const [start, { cells }] of table.top.slice(0, MOST_TITLES).entries()) {
    const [best] = framesOf(table.top.slice(start), header)
      .filter((frame) => fits(frame, table))
      .map((frame): [Frame, Verdict] => [frame, judge(frame, table)])
      .sort(([, a], [, b]) => VERDICTS.indexOf(a) - VERDICTS.indexOf(b));
    if (best || (cells.length > 1 && cells.slice(cells.length > 2 ? 1 : 0).every(isFigure))) return best;
  }
  return undefined;
}

/** Whether the rows start as a labelled matrix does: an empty corner, and then each column's label in turn. */
export function startsLikeMatrix({ top: [head, ...rows] }: Table): boolean {
  const labelled = rows
    .slice(0, 2)
    .filter(({ cells }, row) => cells[0] === head.cells[row + 1] && cells.slice(1).every(isEntry));
  return head?.cells[0] === '' && labelled.length === 2;
}

/** How sure the entries make it that rows of numbers are a matrix, rather than edges with weights. */
function judge({ rows, size, offset, columnLabels, hasRowLabels }: Frame, table: Table): Verdict {
  const entries = rows.map(({ cells }) => cells.slice(offset));
  const hasNames = columnLabels?.some((label) => !isFigure(label));
  const above = table.top[table.top.indexOf(rows[0]) - 1]?.cells ?? [];
  // With no cell for the corner, two numbers above two rows are more likely the counts of vertices and edges.
  const corner = above.length < offset + size && hasNames ? '' : above[offset - 1];
  if (
    columnLabels &&
    hasRowLabels &&
    entries.some((row) => row.length > 0) &&
    (!corner || (size > 1 && hasNames) || (size > 2 && !isFigure(corner)))
  )
    return 'certain';
  const isBinary = entries.every((row) => row.every((cell) => isAbsent(cell) || ONE.test(cell)));
  const hasEmptyDiagonal = entries.every((row, index) => isAbsent(row[index]));
  const isSymmetric = entries.every((row, index) =>
    entries.every((other, place) => row[place] === other[index]),
  );
  const isWide = size + Number(hasRowLabels) > 3;
  const areCounted = columnLabels?.every((label, place) => Number(label) === Number(columnLabels[0]) + place);
  if (size < 3 || (columnLabels && !hasNames && !isWide && !areCounted)) return 'unlikely';
  // Labels that are numbers, with a number in the corner, may just as well be entries.
  if (columnLabels && hasRowLabels) return 'doubtful';
  if (isBinary || (hasEmptyDiagonal && (isWide || isSymmetric))) return isWide ? 'certain' : 'likely';
  return hasEmptyDiagonal || isWide ? 'doubtful' : 'unlikely';
}

export function readMatrix(
  table: Table,
  frame: Frame,
  options: ParseGraphOptions,
  isUndirected: boolean,
): Reading {
  const { size, offset, columnLabels, hasRowLabels } = frame;
  // Where infinity stands for "no edge", a zero off the diagonal is an edge that costs nothing.
  const keepsZeros = frame.rows.some(({ cells }, row) =>
    cells.slice(offset).some((cell, column) => row !== column && INFINITE.test(cell)),
  );
  const places = new Map(columnLabels?.map((label, place) => [label, place]));
  const names: (string | undefined)[] = Array.from({ length: size });
  const [ends, figures, lines]: [[number, number][], string[], number[]] = [[], [], []];
  let [rows, lastLine] = [0, 1];

  table.scan(({ line, cells }) => {
    if (line < frame.rows[0].line) return;
    if (rows === size || cells.length > offset + size || (cells.length < offset + size && !frame.hasCorner))
      throw new ParseError(line, `this matrix must have ${size} rows of ${size} entries`);
    const label = hasRowLabels ? cells[offset - 1] : (columnLabels?.[rows] ?? String(rows));
    const row = columnLabels
      ? places.get(label)
      : places.has(label)
        ? undefined
        : places.set(label, rows).get(label);
    if (row === undefined || names[row] !== undefined)
      throw new ParseError(line, `the row ${show(label)} is repeated, or has no column of that name`);
    names[row] = label;
    for (let column = 0; offset + column < cells.length; column++) {
      const cell = cells[offset + column];
      if ((cell === '0' || isAbsent(cell)) && !(keepsZeros && row !== column && ZERO.test(cell))) continue;
      requireSize(line, size, ends.push([row, column]));
      figures.push(ONE.test(cell) && !/[.,]000$/.test(cell) ? '1' : cell);
      lines.push(line);
    }
    [rows, lastLine] = [rows + 1, line];
  });
  if (rows < size) throw new ParseError(lastLine, `this matrix has ${rows} rows, but needs ${size}`);

  const weights =
    options.weight === false && figures.every(isFigure)
      ? undefined
      : readFigures(figures, lines, options.decimal, table.separator !== ';');
  const adjacency = new Map(
    names.map((name): [string, (string | [string, number])[]] => [name as string, []]),
  );
  const arcs = new Set(ends.map(([row, column]) => row * size + column));
  for (const [index, [row, column]] of ends.entries()) {
    const to = names[column] as string;
    adjacency.get(names[row] as string)?.push(weights ? [to, weights[index]] : to);
  }
  const notes: Note[] = [];
  if (!columnLabels && !hasRowLabels)
    notes.push({ text: `this is read as an adjacency matrix, of the vertices 0 to ${size - 1}` });
  if (
    !isUndirected &&
    ends.some(([row, column]) => row !== column) &&
    ends.every(([row, column]) => arcs.has(column * size + row))
  ) {
    const doubt = {
      purpose: 'to make each pair one edge',
      settings: [{ option: 'undirected', value: true }],
    };
    notes.push({ text: 'the matrix is symmetric, and is read as pairs of opposite edges', doubt });
  }
  return { graph: { adjacency, directed: !isUndirected }, notes };
}
