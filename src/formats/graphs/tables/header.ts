// Finds where a table starts, and whether its first row is a header.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { type Ends, endsNamedBy, normal } from '../end-names.js';
import { filled, isFigure, type Row, type Table } from './table.js';

export const columnNamed = ({ cells }: Row, name: string): number =>
  cells.includes(name) ? cells.indexOf(name) : cells.findIndex((cell) => normal(cell) === normal(name));

/** Whether a name in this row is a vertex of another row. A header that is merely repeated does not count. */
function recurs(table: Table, row: Row, [from, to]: Ends): boolean {
  const names = [row.cells[from], row.cells[to]];
  const mentions = ({ cells }: Row): boolean =>
    (names.includes(cells[from]) || names.includes(cells[to])) &&
    !(cells[from] === names[0] && cells[to] === names[1]);
  let isFound = table.top.some(mentions);
  if (!isFound && !table.isShort) {
    table.scan((other) => {
      isFound ||= mentions(other);
    });
  }
  return isFound;
}

/** Undefined where nothing tells. */
export function isHeader(table: Table, row: Row, ends: Ends, hasKnownNames: boolean): boolean | undefined {
  const below = table.top.filter(({ line }) => line > row.line);
  const isTextOverFigures = (cell: string, column: number): boolean =>
    cell !== '' &&
    !isFigure(cell) &&
    below.some(({ cells }) => isFigure(cells[column])) &&
    below.every(({ cells }) => !cells[column] || isFigure(cells[column]));
  const others = row.cells.map((cell, column) => (ends.includes(column) ? '' : cell));
  if (others.some(isTextOverFigures)) return true;
  if (others.some(isFigure) || ends.some((column) => isFigure(row.cells[column]))) return false;
  if (recurs(table, row, ends)) return hasKnownNames ? undefined : false;
  return hasKnownNames || ends.every((column) => isTextOverFigures(row.cells[column], column))
    ? true
    : undefined;
}

/** The first row that is not a title. A title has one cell or, in typed text, more words than the rows have. */
export function firstOfTable({ top, separator }: Table): Row {
  const widths = top
    .map(filled)
    .filter((width) => width > 1)
    .sort((a, b) => a - b);
  const usual = widths[(widths.length - 1) >> 1];
  const first = top.find(
    (row) => filled(row) > 1 && (separator !== undefined || filled(row) <= Math.max(usual, 2)),
  );
  if (!first)
    throw new ParseError(top[0]?.line ?? 1, 'there are no edges here: each needs a row with its two ends');
  return first;
}

export interface NamedRow {
  readonly row: Row;
  /** Every pair of its columns whose names fit the ends of an edge. */
  readonly pairs: Ends[];
}

/** The row that has the two given names. */
export function rowNamed(table: Table, names: readonly string[]): NamedRow {
  for (const row of table.top) {
    const [from, to] = names.map((name) => columnNamed(row, name));
    if (from >= 0 && to >= 0) return { row, pairs: [[from, to]] };
  }
  const { line, cells } = firstOfTable(table);
  throw new ParseError(
    line,
    `no row has the columns ${names.map(show).join(' and ')}; this one has ${cells.map(show).join(', ')}`,
  );
}

/** The row that has well-known names for the ends, such as `From` and `To`, if any. */
export function rowWithKnownNames(table: Table): NamedRow | undefined {
  const plainFirst = firstOfTable(table);
  const widest = Math.max(
    ...table.top.filter(({ line }) => line >= plainFirst.line).map(({ cells }) => cells.length),
  );
  for (const [index, row] of table.top.entries()) {
    const pairs = endsNamedBy(row.cells);
    if (pairs.length === 0) continue;
    // A typed title, such as "Roads from east to west", has more words than the rows have cells.
    if (row.cells.length > widest && (Math.max(...pairs[0]) > 1 || row.cells.length > 3)) continue;
    if (row.line <= plainFirst.line) return { row, pairs };
    // Further down, such names are a header below titles only if no edge uses them.
    const isPlain = pairs[0].every((column) =>
      /^[a-z]+[ _-]?(id|node|name|[12ab])?$/i.test(row.cells[column]),
    );
    const followsTitles = table.top.slice(0, index).every((above) => filled(above) < filled(row));
    if ((isPlain || followsTitles) && !recurs(table, row, pairs[0])) return { row, pairs };
  }
  return undefined;
}
