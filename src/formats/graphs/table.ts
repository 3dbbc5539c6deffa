import { MAX_EDGES } from '../../problems/graphs/read.js';
import { noteLookAlikes } from '../look-alikes.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, noEdges, type ParseGraphOptions } from './data.js';
import { readFigures } from './figures.js';
import { findLayout, type Table } from './layout.js';

/** Longer tables are not typed by hand. */
const MOST_TYPED_ROWS = 20_000;

/** Reads a table with an edge in each row. Names stay text, so 007 and 7 differ. */
export function readTable(table: Table, options: ParseGraphOptions, isPointLikely: boolean): EdgeData {
  const { header, firstLine, from, to, weight, width, notes } = findLayout(table, options);
  const edges: [string, string, number?][] = [];
  const loners: string[] = [];
  const [figures, lines]: [string[], number[]] = [[], []];

  table.scan(({ line, cells }) => {
    if (line < firstLine) return;
    if (
      header &&
      cells[from] === header.cells[from] &&
      cells[to] === header.cells[to] &&
      options.header === undefined
    )
      return;
    if (cells.length > width) {
      throw new ParseError(
        line,
        `this row has ${cells.length} fields, but the first has ${width}; put quotes around a name or number that holds the separator`,
      );
    }
    if (!cells[from]) throw new ParseError(line, 'this edge has no start');
    if (!cells[to]) {
      if (loners.push(cells[from]) === 1)
        notes.push(`line ${line}: a row with one name is read as a vertex with no edge`);
      return;
    }
    if (edges.push([cells[from], cells[to]]) > MAX_EDGES)
      throw new ParseError(line, `a graph may have ${MAX_EDGES.toLocaleString('en-US')} edges at most`);
    if (weight === undefined) return;
    figures.push(cells[weight] ?? '');
    lines.push(line);
  });

  for (const [index, figure] of readFigures(figures, lines, options.decimal, isPointLikely).entries()) {
    edges[index] = [edges[index][0], edges[index][1], figure];
  }
  if (edges.length <= MOST_TYPED_ROWS)
    notes.push(
      ...noteLookAlikes(
        edges.flatMap(([start, end]) => [start, end]),
        'vertices',
      ),
    );
  if (edges.length === 0) notes.push('the table has no edges');
  return { ...noEdges(true), vertices: loners, edges, notes };
}
