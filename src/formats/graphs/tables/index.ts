// Text in rows and columns. It is split into cells, and then read as whatever the cells show it to be.

import { ParseError } from '../../parse-error.js';
import {
  formatDoubt,
  type GraphFormat,
  type Note,
  type ParsedGraph,
  type ParseGraphOptions,
  type Reading,
} from '../data.js';
import { endingOf } from '../recognize.js';
import { findCounts } from './counts.js';
import { readEdges } from './edges.js';
import { firstOfTable, isHeader, type NamedRow, rowWithKnownNames } from './header.js';
import { findLayout } from './layout.js';
import { readNeighborLists, readSif } from './lists.js';
import { type Frame, findFrame, readMatrix, startsLikeMatrix } from './matrix.js';
import { refuseLookAlikeFormats, requireNames } from './oddities.js';
import { type Preamble, readPreamble } from './preamble.js';
import { type Shape, shapeBySpareCells } from './spare-cells.js';
import { isChained, splitText } from './split.js';
import { below, isFigure, type Table } from './table.js';

const FIRST_TWO = { option: 'columns', value: [1, 2] };

/** What is known of a table before its shape is. */
interface Source {
  readonly table: Table;
  readonly options: ParseGraphOptions;
  readonly format: GraphFormat | undefined;
  readonly preamble: Preamble;
  readonly notes: Note[];
}

/** Whether the user has said that each row is an edge. */
const saysEdges = ({ options, format, preamble }: Source): boolean =>
  format === 'edgelist' || options.columns !== undefined || Boolean(options.weight) || preamble.isKonect;

/** The matrix that the table is, if it is one. */
function matrixIn(source: Source, named: NamedRow | undefined): Frame | undefined {
  const { table, options, format, notes } = source;
  const [frame, verdict] = (saysEdges(source) ? undefined : findFrame(table, options.header)) ?? [];
  if (!frame && (format === 'matrix' || (!named && !saysEdges(source) && startsLikeMatrix(table))))
    throw new ParseError(
      table.top[0]?.line ?? 1,
      'a matrix has as many rows as columns, of numbers, and the same labels for both if it has any',
      format === 'matrix' ? undefined : { purpose: 'if these rows are edges', settings: [FIRST_TWO] },
    );
  if (!frame || format === 'matrix') return frame;
  if (named && !(frame.hasRowLabels && frame.columnLabels)) return undefined;
  const text = 'these rows could be an adjacency matrix, or edges';
  const doubt = { purpose: 'to say which', settings: [{ option: 'format', value: 'matrix' }, FIRST_TWO] };
  if (verdict === 'doubtful') throw new ParseError(frame.rows[0].line, text, doubt);
  if (verdict === 'likely') notes.push({ text: `${text}, and the first is assumed`, doubt });
  if (verdict !== 'unlikely') return frame;
  if (
    frame.size === 2 &&
    frame.rows.every(({ cells }) => cells.every((cell) => /^[01]$/.test(cell))) &&
    !frame.columnLabels
  )
    notes.push({ text: `${text}, and the second is assumed`, doubt });
  return undefined;
}

/** A wide row above the others is a title, unless most of its words are vertices: then it lists neighbors. */
function belowTitles(table: Table, firstLine: number): Table {
  const rest = below(table, firstLine - 1);
  const names = new Set(rest.top.flatMap(({ cells }) => cells));
  const above = table.top.filter(({ line }) => line < firstLine);
  return above.some(({ cells }) => 2 * cells.filter((cell) => names.has(cell)).length >= cells.length)
    ? table
    : rest;
}

function shapeOf(source: Source, named: NamedRow | undefined): Shape {
  const { table, options, preamble, notes } = source;
  if (saysEdges(source) || options.header || named) return 'edges';
  if (preamble.isFromNetworkX) return 'adjlist';
  if (endingOf(options.filename) === 'sif' && table.top.some(({ cells }) => cells.length > 2)) return 'sif';
  const first = firstOfTable(table);
  return first.cells.length <= 3 && isHeader(table, first, [0, 1], false)
    ? 'edges'
    : shapeBySpareCells(belowTitles(table, first.line), notes);
}

function withSides(table: Table): Table {
  const sided = (cell: string, column: number): string => ('LR'[column] ?? '') + cell;
  return { ...table, scan: (visit) => table.scan((row) => visit({ ...row, cells: row.cells.map(sided) })) };
}

function readEdgeTable(source: Source, named: NamedRow | undefined): ParsedGraph {
  const { format, preamble, notes } = source;
  let { table, options } = source;
  const counts = named || preamble.isKonect ? undefined : findCounts(table, options.header);
  if (counts?.line !== undefined)
    [table, options] = [below(table, counts.line), { ...options, header: false }];
  if (preamble.isKonect && table.top[0]?.cells.length === 4 && !options.columns)
    options = { ...options, columns: [1, 2], weight: options.weight ?? '3' };

  const isCsv = format === 'csv' || format === 'tsv' || (table.separator ?? '\t') !== '\t';
  const layout = findLayout(table, options, named, isCsv);
  if (!saysEdges(source) && !(named && layout.header)) requireNames(table, layout.firstLine, layout.ends);
  notes.push(...(counts?.notes ?? []), ...layout.notes);
  const graph = readEdges(
    preamble.isBipartite ? withSides(table) : table,
    layout,
    options,
    preamble.isUndirected,
    notes,
  );
  if (preamble.isBipartite) {
    notes.push({
      text: 'the two columns number two separate sets of vertices, which are named L1, L2, … and R1, R2, …',
    });
  }
  return { ...graph, vertices: graph.vertices.concat(counts?.isolated ?? []) };
}

/** `a: b c` is also how settings are written, so such lines must look like a graph. */
function requireNeighborLists(table: Table): void {
  const hasWeights = table.top.some(
    ({ cells }) =>
      !isFigure(cells[0]) &&
      cells
        .slice(1)
        .some(
          (cell) =>
            /(^|[\s:=(])[\d.]+\)?$/.test(cell) &&
            !table.top.some((row) => row.cells[0] === cell) &&
            !/\d$/.test(cells[0]),
        ),
  );
  const starts = new Set(table.top.map(({ cells }) => cells[0]));
  if (
    !hasWeights &&
    (isChained(table) || table.top.some(({ cells }) => cells.slice(1).some((cell) => starts.has(cell))))
  )
    return;
  throw new ParseError(
    table.top[0].line,
    'these lines could be lists of neighbors, but need not be: a list holds only names, and no weights',
    formatDoubt('if they are', 'adjlist'),
  );
}

export function read(given: string, options: ParseGraphOptions, format: GraphFormat | undefined): Reading {
  // JSON and NumPy put each row of a matrix in brackets.
  const isBracketed = format === 'matrix' && /^\s*\[/.test(given);
  const text = isBracketed
    ? given
        .replace(/\s+/g, ' ')
        .replace(/\] ?,?/g, '\n')
        .replaceAll('[', '')
    : given;
  const isSif = format === undefined && endingOf(options.filename) === 'sif' && !options.columns;
  const split = splitText(text, isSif ? 'sif' : format, options.separator);
  const preamble = readPreamble(
    text,
    split.table.top.find(({ cells }) => cells.length > 1 && cells.length < 4)?.line ?? 1,
  );
  const { table } = split;
  const notes = [...table.notes, ...preamble.notes];
  const source = { table, options, format, preamble, notes };
  if (format !== 'edgelist') refuseLookAlikeFormats(text, table);
  if (split.hasColons && format !== 'adjlist') requireNeighborLists(table);
  if (format === 'adjlist' || split.hasColons)
    return { graph: readNeighborLists(table, preamble.isUndirected), notes };
  if (format === 'sif') return { graph: readSif(table), notes };

  const named = options.header === false || format === 'matrix' ? undefined : rowWithKnownNames(table);
  const frame = matrixIn(source, named);
  if (frame) {
    const matrix = readMatrix(table, frame, options, preamble.isUndirected);
    return { graph: matrix.graph, notes: [...notes, ...matrix.notes] };
  }
  const shape = shapeOf(source, named);
  if (shape === 'edges') return { graph: readEdgeTable(source, named), notes };
  return { graph: shape === 'sif' ? readSif(table) : readNeighborLists(table, preamble.isUndirected), notes };
}
