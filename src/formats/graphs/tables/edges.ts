// Reads a table with an edge in each row. Names stay text, so 007 and 7 differ.
import { show } from '../../../core/errors.js';
import { noteLookAlikes } from '../../look-alikes.js';
import { ParseError } from '../../parse-error.js';
import { type EdgeData, formatDoubt, type Note, type ParseGraphOptions, requireSize } from '../data.js';
import { saysUndirected } from '../direction.js';
import { readFigures } from './figures.js';
import type { Layout } from './layout.js';
import type { Row, Table } from './table.js';

/** Longer tables are not typed by hand. */
const MOST_TYPED_ROWS = 20_000;

function widthError({ line, cells }: Row, { width, header }: Layout): ParseError {
  return new ParseError(
    line,
    `this row has ${cells.length} fields, but the first has ${width}; put quotes around a name or number that holds the separator`,
    header ? undefined : formatDoubt('if the rows are lists of neighbors', 'adjlist'),
  );
}

/** What a row says of its own direction, if anything. */
function isUndirected({ line, cells, undirected }: Row, { direction, header }: Layout): boolean | undefined {
  if (direction === undefined || !cells[direction]) return undirected;
  const said = saysUndirected(header?.cells[direction] ?? '', cells[direction]);
  if (said === undefined)
    throw new ParseError(
      line,
      `${show(cells[direction])} does not say whether this edge is directed, as the other rows do`,
    );
  return said;
}

export function readEdges(
  table: Table,
  layout: Layout,
  options: ParseGraphOptions,
  isUndirectedByDefault: boolean,
  notes: Note[],
): EdgeData {
  const { header, firstLine, weight, width } = layout;
  const [from, to] = layout.ends;
  const edges: [string, string, number?][] = [];
  const loners: string[] = [];
  const twoWay: number[] = [];
  const [figures, lines]: [string[], number[]] = [[], []];

  table.scan((row) => {
    const { line, cells } = row;
    if (line < firstLine) return;
    if (
      header &&
      cells[from] === header.cells[from] &&
      cells[to] === header.cells[to] &&
      options.header === undefined
    )
      return;
    if (cells.length > width) throw widthError(row, layout);
    if (!cells[from]) throw new ParseError(line, 'this edge has no start');
    if (!cells[to]) {
      if (loners.push(cells[from]) === 1)
        notes.push({ text: `line ${line}: a row with one name is read as a vertex with no edge` });
      return;
    }
    if (isUndirected(row, layout) ?? isUndirectedByDefault) twoWay.push(edges.length);
    requireSize(line, loners.length, edges.push([cells[from], cells[to]]));
    if (weight === undefined) return;
    figures.push(cells[weight] ?? '');
    lines.push(line);
  });

  for (const [index, figure] of readFigures(
    figures,
    lines,
    options.decimal,
    table.separator !== ';',
  ).entries())
    edges[index] = [edges[index][0], edges[index][1], figure];
  if (edges.length <= MOST_TYPED_ROWS) {
    const names = edges.flatMap((edge) => [edge[0], edge[1]]);
    for (const text of noteLookAlikes(names, 'vertices')) notes.push({ text });
  }
  if (edges.length === 0) notes.push({ text: 'the table has no edges' });

  const graph: EdgeData = {
    vertices: loners,
    edges,
    directed: edges.length > 0 ? twoWay.length < edges.length : !isUndirectedByDefault,
  };
  if (graph.directed)
    for (const index of twoWay)
      graph.edges[index] = {
        from: edges[index][0],
        to: edges[index][1],
        weight: edges[index][2],
        undirected: true,
      };
  return graph;
}
