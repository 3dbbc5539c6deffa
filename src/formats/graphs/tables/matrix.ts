// Adjacency matrices. The entry in row i and column j is the weight of an edge from i to j.
import { ParseError } from '../../parse-error.js';
import { doubtOver, type Note, requireSize } from '../data.js';
import { readFigures } from './figures.js';
import { type Candidate, type Context, isFigure, MOST_TITLES, marginOf, type Row } from './table.js';

const ZERO = /^[+-]?0+([.,]0*)?(e[+-]?\d+)?$/i;
const ONE = /^(1([.,]0*)?(e\+?0+)?|x|true|yes)$/i;
const INFINITE = /^(inf|infinity|∞)$/i;
const NOTHING = /^(|[-–.]|false|no|na|nan|n\/a)$/i;

const isAbsent = (cell = ''): boolean =>
  cell === '0' || [ZERO, INFINITE, NOTHING].some((kind) => kind.test(cell));
const isBinary = (cell: string): boolean => isAbsent(cell) || ONE.test(cell);
const isEntry = (cell: string): boolean => isFigure(cell) || isBinary(cell);

/** Where a matrix may lie in a table. */
interface Frame {
  readonly rows: readonly Row[];
  /** The column of each row's first entry. */
  readonly offset: number;
  readonly columnLabels: readonly string[] | undefined;
  readonly rowLabels: readonly string[] | undefined;
  /** The cell between the two kinds of labels, if there is one. */
  readonly corner: string | undefined;
}

/** Each way in which these rows are a square of entries, with labels that agree. */
function framesOf(all: readonly Row[], { separator }: Context): Frame[] {
  const head = all[0].cells;
  if (all.length > head.length + 1) return [];
  const margin = marginOf(all);
  const frame = (labelsFrom: number | undefined, hasRowLabels: boolean): Frame => {
    const rows = labelsFrom === undefined ? all : all.slice(1);
    return {
      rows,
      offset: margin + Number(hasRowLabels),
      columnLabels: labelsFrom === undefined ? undefined : head.slice(labelsFrom),
      rowLabels: hasRowLabels ? rows.map(({ cells }) => cells[margin]) : undefined,
      corner: labelsFrom === margin + 1 ? head[margin] : undefined,
    };
  };
  const fits = ({ rows, offset, columnLabels, rowLabels, corner }: Frame): boolean => {
    const size = rows.length;
    const lists = [columnLabels, rowLabels].filter((labels) => labels !== undefined);
    const names = new Set(lists.flat());
    // A spreadsheet may leave entries empty, where the labels show that it is a matrix all the same.
    const least = corner !== undefined && separator !== undefined ? 0 : offset + size;
    return (
      size > 0 &&
      lists.every(
        (labels) => labels.length === size && new Set(labels).size === size && names.size === size,
      ) &&
      !names.has('') &&
      rows.every(
        ({ cells }) =>
          cells.length >= least && cells.length <= offset + size && cells.slice(offset).every(isEntry),
      )
    );
  };
  return [
    frame(undefined, false),
    frame(undefined, true),
    frame(margin + 1, true),
    frame(margin, true),
    frame(margin, false),
  ].filter(fits);
}

/** Labels on both sides bear a matrix out, unless they and the corner are all numbers, which could be entries too. */
const isLabeled = ({ columnLabels, rowLabels, corner }: Frame): boolean =>
  columnLabels !== undefined &&
  rowLabels !== undefined &&
  (corner === '' || (rowLabels.length > 1 && ![corner ?? '0', ...rowLabels].every(isFigure)));

/** Without such labels, rows of numbers are a matrix only if its diagonal is empty, or it holds only zeros and ones. */
function looksLikeMatrix({ rows, offset, columnLabels, rowLabels }: Frame): boolean {
  const hasOnlyBits = rows.every(({ cells }) => cells.slice(offset).every(isBinary));
  const hasEmptyDiagonal = rows.every(({ cells }, row) => isAbsent(cells[offset + row]));
  const start = Number(columnLabels?.[0]);
  if (columnLabels?.some((label, place) => isFigure(label) && Number(label) !== start + place)) return false;
  if (rows.length > 2) return hasOnlyBits || hasEmptyDiagonal;
  // Two rows of two are plain edges, unless one of them would be a loop.
  const hasLoop = rows.some(({ cells }) => cells[offset] === cells[offset + 1]);
  return (
    rows.length === 2 &&
    hasOnlyBits &&
    (hasLoop || (hasEmptyDiagonal && (columnLabels ?? rowLabels) !== undefined))
  );
}

function readFrame(frame: Frame, context: Context): Candidate {
  const { options, isUndirected } = context;
  const { rows, offset, columnLabels, rowLabels } = frame;
  const names = columnLabels ?? rowLabels ?? rows.map((_, row) => String(row));
  const places = new Map(names.map((name, place) => [name, place]));
  const placeOf = (row: number): number => places.get((rowLabels ?? names)[row]) as number;
  // Where infinity stands for "no edge", a zero off the diagonal is an edge that costs nothing.
  const keepsZeros = rows.some(({ cells }, row) =>
    cells.slice(offset).some((cell, column) => placeOf(row) !== column && INFINITE.test(cell)),
  );
  const [arcs, figures, lines]: [[number, number][], string[], number[]] = [[], [], []];
  for (const [row, { line, cells }] of rows.entries()) {
    const from = placeOf(row);
    for (const [to, cell] of cells.slice(offset).entries()) {
      if (isAbsent(cell) && !(keepsZeros && from !== to && ZERO.test(cell))) continue;
      requireSize(line, names.length, arcs.push([from, to]));
      figures.push(ONE.test(cell) && !/[.,]000$/.test(cell) ? '1' : cell);
      lines.push(line);
    }
  }
  const weights = options.weight === false ? undefined : readFigures(figures, lines, context);
  const lists = names.map((): (string | [string, number])[] => []);
  for (const [arc, [from, to]] of arcs.entries())
    lists[from].push(weights ? [names[to], weights[arc]] : names[to]);

  const notes: Note[] = [];
  if (!columnLabels && !rowLabels)
    notes.push({ text: `this is read as an adjacency matrix, of the vertices 0 to ${names.length - 1}` });
  const codes = new Set(arcs.map(([from, to]) => from * names.length + to));
  if (
    !isUndirected &&
    arcs.some(([from, to]) => from !== to) &&
    arcs.every(([from, to]) => codes.has(to * names.length + from))
  ) {
    const doubt = doubtOver('undirected', [true], 'to make each pair one edge');
    notes.push({ text: 'the matrix is symmetric, and is read as pairs of opposite edges', doubt });
  }
  const hasRival = options.format === 'matrix';
  return {
    graph: { adjacency: new Map(names.map((name, place) => [name, lists[place]])), directed: !isUndirected },
    notes,
    name: `an adjacency matrix${hasRival ? ` with${columnLabels ? '' : 'out'} a header` : ''}`,
    setting: hasRival
      ? { option: 'header', value: columnLabels !== undefined }
      : { option: 'format', value: 'matrix' },
    isSettled: isLabeled(frame),
  };
}

/** The matrices that a table could be, below any titles. */
export function asMatrices(rows: readonly Row[], context: Context): Candidate[] {
  const { options } = context;
  const isAsked = options.format === 'matrix';
  const isTitle = ({ cells }: Row): boolean =>
    cells.length === 1 || !cells.slice(cells.length > 2 ? 1 : 0).every(isFigure);
  for (const [start, row] of rows.slice(0, MOST_TITLES + 1).entries()) {
    const frames = framesOf(rows.slice(start), context).filter(
      ({ columnLabels }) => options.header !== !columnLabels,
    );
    const kinds = [frames.filter(isLabeled), frames.filter(looksLikeMatrix), isAsked ? frames : []];
    const found = kinds.find((kind) => kind.length > 0);
    if (found) return found.map((frame) => readFrame(frame, context));
    if (!isTitle(row)) break;
  }
  const [head, ...below] = rows.slice(0, 3);
  const isBegun =
    below.length === 2 &&
    below.every(({ cells }, row) => cells[0] === head.cells[row + 1] && cells.slice(1).every(isEntry));
  if (!isAsked && !(isBegun && head.cells[0] === '')) return [];
  throw new ParseError(
    head?.line ?? 1,
    'a matrix has as many rows as columns, of numbers, and the same labels for both if it has any',
  );
}
