// Works out what a table's rows and columns mean. Where the table does not say, it asks rather than guess.
import { InputError, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import type { ParseGraphOptions } from './data.js';

/** A row with something in it. Its cells are trimmed, and end with the last filled one. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** The first rows, from which the layout is told. */
  readonly top: readonly Row[];
  /** Goes through all rows. */
  scan(visit: (row: Row) => void): void;
  /** Spreadsheets usually have a header, and plain lists of edges seldom. */
  readonly isSpreadsheet: boolean;
}

export interface Layout {
  readonly header: Row | undefined;
  /** The line of the first row of data. */
  readonly firstLine: number;
  readonly from: number;
  readonly to: number;
  readonly weight: number | undefined;
  /** How many cells a row may have. */
  readonly width: number;
  readonly notes: string[];
}

export const TOP_ROWS = 100;

const END_NAMES = [
  ['from', 'to'],
  ['source', 'target'],
  ['source', 'destination'],
  ['source', 'dest'],
  ['source', 'sink'],
  ['src', 'dst'],
  ['src', 'dest'],
  ['origin', 'destination'],
  ['origin', 'dest'],
  ['start', 'end'],
  ['parent', 'child'],
  ['tail', 'head'],
  ['caller', 'callee'],
  ['node1', 'node2'],
  ['nodea', 'nodeb'],
  ['vertex1', 'vertex2'],
  ['departure', 'arrival'],
];
const WEIGHT_NAMES = ['weight', 'cost', 'distance', 'length'];

const normal = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const columnNamed = ({ cells }: Row, name: string): number =>
  cells.findIndex((cell) => normal(cell) === normal(name));
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
const isFigure = (cell: string | undefined): boolean =>
  /^[+-]?[.,]?\d[\d.,' \u00a0\u202f]*(e[+-]?\d+)?$/i.test(cell ?? '');
const isPosition = (column: string | number): boolean => /^[1-9]\d*$/.test(String(column));

/** The two columns of a row that bear the given names, or else well-known ones, such as `From` or `source_id`. */
function endsNamedIn(
  row: Row,
  names: readonly (string | number)[] | undefined,
): [from: number, to: number] | undefined {
  const pairs = names
    ? [names.map(String)]
    : ['', 'id', 'node', 'name'].flatMap((suffix) =>
        END_NAMES.map((pair) => pair.map((name) => name + suffix)),
      );
  for (const pair of pairs) {
    const [from, to] = pair.map((name) => columnNamed(row, name));
    if (from >= 0 && to >= 0) return [from, to];
  }
  return undefined;
}

/** Whether a name in this row is a vertex of another row. A header that is merely repeated does not count. */
function recurs(table: Table, row: Row, [from, to]: readonly number[]): boolean {
  const names = [row.cells[from], row.cells[to]];
  const mentions = ({ cells }: Row): boolean =>
    (names.includes(cells[from]) || names.includes(cells[to])) &&
    !(cells[from] === names[0] && cells[to] === names[1]);
  let isFound = table.top.some(mentions);
  if (!isFound && table.top.length === TOP_ROWS) {
    table.scan((other) => {
      isFound ||= mentions(other);
    });
  }
  return isFound;
}

/** Undefined where nothing tells. */
function isHeader(
  table: Table,
  row: Row,
  ends: readonly number[],
  hasKnownNames: boolean,
): boolean | undefined {
  const below = table.top.filter(({ line }) => line > row.line);
  const isTextOverFigures = (cell: string, column: number): boolean =>
    cell !== '' &&
    !isFigure(cell) &&
    below.some(({ cells }) => isFigure(cells[column])) &&
    below.every(({ cells }) => !cells[column] || isFigure(cells[column]));
  const others = row.cells.map((cell, column) => (ends.includes(column) ? '' : cell));
  if (others.some(isTextOverFigures)) return true;
  if (others.some(isFigure) || ends.some((column) => isFigure(row.cells[column]))) return false;
  if (recurs(table, row, ends)) return hasKnownNames && table.isSpreadsheet ? undefined : false;
  return hasKnownNames || ends.every((column) => isTextOverFigures(row.cells[column], column))
    ? true
    : undefined;
}

/** The first row that is not a title. A title has one cell or, in a plain list, more words than the rows have. */
function firstOfTable({ top, isSpreadsheet }: Table): Row {
  const widths = top
    .map(filled)
    .filter((width) => width > 1)
    .sort((a, b) => a - b);
  const usual = widths[(widths.length - 1) >> 1];
  const first = top.find((row) => filled(row) > 1 && (isSpreadsheet || filled(row) <= Math.max(usual, 2)));
  if (!first)
    throw new ParseError(top[0]?.line ?? 1, 'there are no edges here: each needs a row with its two ends');
  return first;
}

function weightColumn(
  weight: ParseGraphOptions['weight'],
  header: Row | undefined,
  first: Row,
  ends: readonly number[],
): number | undefined {
  if (weight === false) return undefined;
  if (weight === undefined) {
    if (!header)
      return first.cells.length === 3 && !ends.includes(2) && isFigure(first.cells[2]) ? 2 : undefined;
    return WEIGHT_NAMES.map((name) => columnNamed(header, name)).find(
      (column) => column >= 0 && !ends.includes(column),
    );
  }
  if (header && columnNamed(header, weight) >= 0) return columnNamed(header, weight);
  if (isPosition(weight)) return Number(weight) - 1;
  const known = header
    ? `the columns are ${header.cells.map(show).join(', ')}`
    : 'there is no header, so give its number';
  throw new ParseError(first.line, `no column is named ${show(weight)}; ${known}`);
}

function columnsError({ line }: Row, width: number): ParseError {
  return new ParseError(
    line,
    `which two of these ${width} columns hold an edge's ends? Say so with --columns, such as --columns 1,2`,
  );
}

export function findLayout(table: Table, options: ParseGraphOptions): Layout {
  const { columns } = options;
  if (columns && (columns.length !== 2 || String(columns[0]) === String(columns[1])))
    throw new InputError('--columns takes two columns, such as origin,destination or 1,2');
  const positions = columns?.every(isPosition) ? columns.map((column) => Number(column) - 1) : undefined;
  const names = positions ? undefined : columns;
  const notes: string[] = [];

  const plainFirst = firstOfTable(table);
  const candidates =
    options.header === false ? [] : table.top.filter((row) => endsNamedIn(row, names) !== undefined);
  // Further down, well-known names are a header below titles only if no edge uses them.
  const named = candidates.find(
    (row) =>
      row.line <= plainFirst.line ||
      names !== undefined ||
      !recurs(table, row, endsNamedIn(row, names) as number[]),
  );
  if (names && !named)
    throw new ParseError(
      plainFirst.line,
      `no row has the columns ${names.map(show).join(' and ')}; this one has ${plainFirst.cells.map(show).join(', ')}`,
    );
  const first = named ?? plainFirst;
  const margin = Math.min(
    ...table.top.filter(({ line }) => line >= first.line).map(({ cells }) => cells.findIndex(Boolean)),
  );
  const ends = positions ?? (named && endsNamedIn(named, names)) ?? [margin, margin + 1];

  const verdict =
    options.header ?? (names !== undefined || isHeader(table, first, ends, named !== undefined));
  const hasSpareColumns = first.cells.length - margin > 3;
  if (!columns && !named && hasSpareColumns) throw columnsError(first, first.cells.length);
  const asked = `${first.cells.map(show).join(', ')} could be a header or an edge`;
  if (verdict === undefined && table.isSpreadsheet)
    throw new ParseError(first.line, `${asked}: say which with --header or --no-header`);
  if (verdict === undefined)
    notes.push(`line ${first.line}: ${asked}, and is read as an edge; --header or --no-header settles it`);
  const header = verdict ? first : undefined;
  if (header && !named && options.header === undefined)
    notes.push(`line ${first.line} is read as a header; --no-header makes it an edge`);

  const data = table.top.filter(({ line }) => line > first.line || (line === first.line && !header));
  const width =
    header || columns
      ? Math.max(first.cells.length, columns && !header ? Infinity : 0)
      : Math.max(first.cells.length, margin + 2);
  const isEvident =
    width - margin === 2 ||
    (width - margin === 3 &&
      (!header || data.every(({ cells }) => !cells[margin + 2] || isFigure(cells[margin + 2]))));
  if (!columns && !named && !(isEvident && first.cells[margin])) throw columnsError(first, width);
  const skipped = table.top.filter((row) => row.line < first.line && (filled(row) > 1 || !header));
  if (skipped.length > 0)
    notes.push(`line ${skipped.map(({ line }) => line).join(', ')}: read as a title, and skipped`);
  const weight = weightColumn(options.weight, header, first, ends);
  return {
    header,
    firstLine: header ? first.line + 1 : first.line,
    from: ends[0],
    to: ends[1],
    weight,
    width,
    notes,
  };
}
