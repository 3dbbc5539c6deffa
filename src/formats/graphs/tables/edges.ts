// Reads a table with an edge in each row. Names stay text, so 007 and 7 differ.
import { show } from '../../../core/errors.js';
import { noteLookAlikes } from '../../look-alikes.js';
import { ParseError } from '../../parse-error.js';
import { readWeights, type Weights } from '../attributed.js';
import { type EdgeData, requireSize } from '../data.js';
import { saysUndirected } from '../direction.js';
import { type Columns, findColumns, findWeights } from './columns.js';
import { readFigures } from './figures.js';
import { requireNames } from './names.js';
import { type Candidate, type Context, isFigure, isTwoWay, type Row } from './table.js';

/** Longer tables are not typed by hand. */
const MOST_TYPED_ROWS = 20_000;

/** What a row says of its own direction, if anything. */
function directionOf(row: Row, { direction = -1, header }: Columns): boolean | undefined {
  const word = direction < 0 ? '' : row.cells[direction];
  const said = word
    ? saysUndirected(header?.cells[direction] ?? '', word)
    : row.sign
      ? isTwoWay(row)
      : undefined;
  if (word && said === undefined)
    throw new ParseError(
      row.line,
      `${show(word)} does not say whether this edge is directed, as the other rows do`,
    );
  return said;
}

function weightsOf(rows: readonly Row[], columns: Columns, context: Context): Weights {
  const { weight } = context.options;
  if (rows.some(({ attributes }) => attributes))
    return readWeights(
      rows.map(({ attributes = {} }) => attributes),
      weight,
      (edge, reason) => new ParseError(rows[edge].line, reason),
    );
  const found = findWeights(columns, weight);
  if (typeof found !== 'number') return { unread: found };
  return {
    weights: readFigures(
      rows.map(({ cells }) => cells[found] ?? ''),
      rows.map(({ line }) => line),
      context,
    ),
  };
}

export function asEdges(given: readonly Row[], context: Context): Candidate & { graph: EdgeData } {
  const { options, isUndirected, isEdgeList } = context;
  const columns = findColumns(given, context);
  const { header, data, ends, areNamed } = columns;
  const [from, to] = ends;
  const isTyped = data.length <= MOST_TYPED_ROWS;
  if (!options.columns && !isEdgeList && (isTyped || !areNamed)) requireNames(data, ends, areNamed);

  const [rows, loners]: [Row[], Row[]] = [[], []];
  for (const row of data) {
    const { line, cells } = row;
    if (header && cells.length > header.cells.length)
      throw new ParseError(
        line,
        `this row has ${cells.length} fields, but the header has ${header.cells.length}; put quotes around a name or number that holds the separator`,
      );
    if (!cells[from]) throw new ParseError(line, 'this edge has no start');
    if (!cells[to] && cells.slice(to + 1).some(isFigure))
      throw new ParseError(line, 'this row has a number, but its edge has no end');
    const repeatsHeader =
      options.header === undefined && ends.every((end) => cells[end] === header?.cells[end]);
    if (!repeatsHeader) (cells[to] ? rows : loners).push(row);
    requireSize(line, loners.length, rows.length);
  }

  const { weights, unread } = weightsOf(rows, columns, context);
  const twoWay = rows.map((row) => directionOf(row, columns) ?? isUndirected);
  const directed = rows.length > 0 ? twoWay.includes(false) : !isUndirected;
  const edges = rows.map(({ cells }, edge): EdgeData['edges'][number] => {
    const weight = weights?.[edge];
    if (directed && twoWay[edge]) return { from: cells[from], to: cells[to], weight, undirected: true };
    if (weight !== undefined) return [cells[from], cells[to], weight];
    // A row that is just an edge is used as it is, which saves much of a large table's memory.
    return cells.length === 2 && to === 1 ? (cells as [string, string]) : [cells[from], cells[to]];
  });

  const titles = header ? [] : given.slice(0, given.length - data.length);
  const names = isTyped ? rows.flatMap(({ cells }) => [cells[from], cells[to]]) : [];
  const notes = [
    titles.length > 0 && `line ${titles.map(({ line }) => line).join(', ')}: read as a title, and skipped`,
    header && !areNamed && !options.header && `line ${header.line} is read as a header`,
    loners.length > 0 && `line ${loners[0].line}: a row with one name is read as a vertex with no edge`,
    rows.length === 0 && 'the table has no edges',
    ...noteLookAlikes(names, 'vertices'),
  ].flatMap((text) => (text ? { text } : []));
  const graph = {
    vertices: loners.map(({ cells }) => cells[from]),
    edges,
    directed,
    ...(unread && { unread }),
  };
  return { graph, notes, name: 'edges', setting: { option: 'columns', value: [from + 1, to + 1] } };
}
