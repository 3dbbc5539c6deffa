// Works out what the columns of a table of edges mean. Where the table does not say, it asks rather than guess.
import type { Doubt } from '../../../core/doubt.js';
import { InputError, show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import type { Note, ParseGraphOptions } from '../data.js';
import { saysUndirected } from '../direction.js';
import type { Ends } from '../end-names.js';
import { columnNamed, firstOfTable, isHeader, type NamedRow, rowNamed } from './header.js';
import { filled, isFigure, marginOf, mostly, type Row, type Table } from './table.js';

export interface Layout {
  readonly header: Row | undefined;
  /** The line of the first row of data. */
  readonly firstLine: number;
  readonly ends: Ends;
  readonly weight: number | undefined;
  /** The column that says whether each edge is directed, as Gephi's `Type` does. */
  readonly direction: number | undefined;
  /** How many cells a row may have. */
  readonly width: number;
  readonly notes: Note[];
}

const WEIGHT_NAMES = ['weight', 'cost', 'distance', 'length'];

const isPosition = (column: string | number): boolean => /^[1-9]\d*$/.test(String(column));

const headerDoubt = (purpose: string, ...values: boolean[]): Doubt => ({
  purpose,
  settings: values.map((value) => ({ option: 'header', value })),
});

function columnsError(
  { line }: Row,
  width: number,
  examples: readonly (readonly (string | number)[])[],
): ParseError {
  return new ParseError(line, `it is not clear which two of these ${width} columns hold an edge's ends`, {
    purpose: 'to name them, for example',
    settings: examples.slice(0, 3).map((value) => ({ option: 'columns', value })),
  });
}

/** A column such as "km" may be meant as the weights, or may be anything else. */
function unreadFigures({ cells }: Row, data: readonly Row[], ends: Ends): Note[] {
  const names = cells.filter(
    (name, column) => name && !ends.includes(column) && data.some((row) => isFigure(row.cells[column])),
  );
  if (names.length === 0) return [];
  const settings = names.slice(0, 3).map((value) => ({ option: 'weight', value }));
  return [
    {
      text: 'no column is known to hold weights, so each edge weighs 1',
      doubt: { purpose: 'to read one', settings },
    },
  ];
}

function weightColumn(
  weight: ParseGraphOptions['weight'],
  header: Row | undefined,
  first: Row,
  ends: Ends,
): number | undefined {
  if (weight === false) return undefined;
  if (weight === undefined) {
    const third = Math.min(...ends) === 0 || ends.includes(2) ? 2 : Math.max(...ends) + 1;
    if (!header)
      return first.cells.length === third + 1 && !ends.includes(third) && isFigure(first.cells[third])
        ? third
        : undefined;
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

function directionColumn(
  header: Row | undefined,
  data: readonly Row[],
  ends: Ends,
  width: number,
): number | undefined {
  return [...Array(width).keys()].find((column) => {
    const values = data.map(({ cells }) => cells[column]).filter(Boolean);
    return (
      !ends.includes(column) &&
      mostly(values, (value) => saysUndirected(header?.cells[column] ?? '', value) !== undefined)
    );
  });
}

/** Whether the first column only numbers the rows, and the next two hold the same names, as in `id,u,v`. */
function startsWithIds({ cells: titles }: Row, data: readonly Row[], margin: number): boolean {
  const seconds = new Set(data.map(({ cells }) => cells[margin + 1]));
  return (
    /^(#|id|no\.?|nr\.?|index|row|edge[ _]?(id)?)$/i.test(titles[margin]) &&
    !/id$/i.test(titles[margin + 1].replace(/^.*[12uv][ _]?id$/i, '')) &&
    !WEIGHT_NAMES.includes(titles[margin + 2]?.toLowerCase()) &&
    data.some(({ cells }) => seconds.has(cells[margin + 2]))
  );
}

/** Whether the first row is a header. With no evidence, a CSV file is refused, and other text starts with an edge. */
function settleHeader(
  table: Table,
  first: Row,
  ends: Ends,
  isNamed: boolean,
  isCsv: boolean,
  notes: Note[],
): boolean {
  const verdict = isHeader(table, first, ends, isNamed);
  const asked = `${first.cells.map(show).join(', ')} could be a header or an edge`;
  const doubt = headerDoubt('to say which', true, false);
  if (verdict === undefined && isCsv) throw new ParseError(first.line, asked, doubt);
  if (verdict === undefined)
    notes.push({ text: `line ${first.line}: ${asked}, and is read as an edge`, doubt });
  if (verdict && !isNamed)
    notes.push({
      text: `line ${first.line} is read as a header`,
      doubt: headerDoubt('if it is an edge', false),
    });
  return verdict === true;
}

/** `known` is the row with well-known names for the ends, if there is one. */
export function findLayout(
  table: Table,
  options: ParseGraphOptions,
  known: NamedRow | undefined,
  isCsv: boolean,
): Layout {
  const { columns } = options;
  if (columns && (columns.length !== 2 || String(columns[0]) === String(columns[1])))
    throw new InputError(
      `an edge's ends are two different columns, such as origin,destination or 1,2, not ${show(columns.join())}`,
    );
  const positions = columns?.every(isPosition)
    ? (columns.map((column) => Number(column) - 1) as Ends)
    : undefined;
  const isNamedByUser = columns !== undefined && !positions;
  if (isNamedByUser && options.header === false)
    throw new InputError('a table with no header has no names for its columns: give their numbers');
  const named = isNamedByUser ? rowNamed(table, columns.map(String)) : known;
  const first = named?.row ?? firstOfTable(table);
  const margin = marginOf(table.top.filter(({ line }) => line >= first.line));
  const firstTwo: Ends = [margin, margin + 1];
  const examples = [firstTwo.map((column) => column + 1)];
  if (!columns && named && named.pairs.length > 1)
    throw columnsError(
      first,
      first.cells.length,
      named.pairs.map((pair) => pair.map((column) => first.cells[column])),
    );
  if (!columns && !named && first.cells.length - margin > 3)
    throw columnsError(first, first.cells.length, examples);

  const notes: Note[] = [];
  const hasHeader =
    options.header ??
    (isNamedByUser ||
      settleHeader(
        table,
        first,
        positions ?? named?.pairs[0] ?? firstTwo,
        named !== undefined,
        isCsv,
        notes,
      ));
  const header = hasHeader ? first : undefined;
  const ends = positions ?? (header && named?.pairs[0]) ?? firstTwo;
  const firstLine = header ? first.line + 1 : first.line;
  const data = table.top.filter(({ line }) => line >= firstLine);
  const width = header ? first.cells.length : columns ? Infinity : Math.max(first.cells.length, margin + 2);
  const direction = directionColumn(header, data, ends, first.cells.length);

  if (!columns && !(named && header)) {
    const thirds = data.map(({ cells }) => cells[margin + 2]).filter(Boolean);
    const hasLabels = direction === undefined && !thirds.every(isFigure);
    const isEvident =
      width - margin === 2 ||
      (width - margin === 3 && !(header && (hasLabels || startsWithIds(header, data, margin))));
    if (!isEvident || !first.cells[margin])
      throw columnsError(
        first,
        width,
        width - margin === 3 ? [...examples, [margin + 2, margin + 3]] : examples,
      );
    if (hasLabels && width - margin === 3 && !isFigure(first.cells[margin + 2])) {
      const doubt = {
        purpose: 'to say which columns hold the ends',
        settings: [{ option: 'columns', value: examples[0] }],
      };
      notes.push({ text: `the third column (${show(thirds[0])}) is read as labels, and ignored`, doubt });
    }
  }
  const skipped = table.top.filter((row) => row.line < first.line && (filled(row) > 1 || !header));
  if (!header && !columns && table.isShort && skipped.filter((row) => filled(row) > 3).length > data.length)
    throw new ParseError(
      skipped[0].line,
      'this does not look like a list of edges: each needs a row with its two ends',
    );
  if (skipped.length > 0)
    notes.push({ text: `line ${skipped.map(({ line }) => line).join(', ')}: read as a title, and skipped` });
  const weight = weightColumn(options.weight, header, first, ends);
  if (header && weight === undefined && options.weight === undefined)
    notes.push(...unreadFigures(header, data, ends));
  return { header, firstLine, ends, weight, direction, width, notes };
}
