// An exact cover as a matrix of zeros and ones: a column for each item, and a row for each option.
import Papa from 'papaparse';
import { show } from '../core/errors.js';
import { linesOf } from './lines.js';
import { ParseError } from './parse-error.js';

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface CoverMatrix {
  readonly items: string[];
  readonly options: { line: number; items: string[]; label?: string; cost?: number }[];
}

const ONE = /^(1(\.0*)?(e\+?0+)?|x|true)$/i;
const ZERO = /^(0(\.0*)?(e\+?0+)?|false|\.|)$/i;
/** A spreadsheet's error, such as #DIV/0! or #N/A, is a cell and no comment. */
const COMMENT = /^\s*(#(?![A-Z/\d]+[!?]?[,;\t])|%|\/\/|\| |```)/;
const MOST_TITLES = 5;

const isEntry = (cell: string): boolean => ONE.test(cell) || ZERO.test(cell);

function rowsOf(given: string): Row[] {
  // JSON and NumPy put each row in brackets.
  const text = /^\s*\[\s*\[/.test(given)
    ? given
        .replace(/\s+/g, ' ')
        .replace(/ ?\] ?,?/g, '\n')
        .replaceAll('[', '')
    : given;
  const lines = [...linesOf(text)].filter((line) => /[^\s,;"]/.test(line.text) && !COMMENT.test(line.text));
  const last = lines.at(-1)?.text ?? '';
  const delimiter = ['\t', ';', ','].find((each) => last.includes(each));
  const split = (line: string): string[] => {
    if (delimiter) return Papa.parse<string[]>(line, { delimiter }).data[0].map((cell) => cell.trim());
    return /^[01]{2,}$/.test(line.trim()) && !/\S\s+\S/.test(last)
      ? [...line.trim()]
      : line.trim().split(/\s+/);
  };
  const rows = lines.map(({ number, text }) => ({ line: number, cells: split(text) }));
  // Where zeros are written out, an empty cell at the end of every row is only a separator too many.
  const width = rows.at(-1)?.cells.length ?? 0;
  const full = rows.filter(({ cells }) => cells.length === width);
  const isSpare = full.every(({ cells }) => cells.at(-1) === '') && full.at(-1)?.cells.includes('0');
  if (isSpare) for (const { cells } of full) cells.pop();
  return rows;
}

/** A line of counts gives the numbers of rows and of columns, in either order, or one of them. */
function requireCounts({ line, cells }: Row, height: number, width: number): void {
  const counts = (cells.join(' ').match(/\d+/g) ?? []).map(Number);
  const agrees =
    counts.length === 1
      ? [height, width].includes(counts[0])
      : [`${height},${width}`, `${width},${height}`].includes(counts.join());
  if (!agrees)
    throw new ParseError(
      line,
      `this states ${counts.join(' and ')}, but the matrix has ${height} rows and ${width} columns`,
    );
}

const countUp = (cells: readonly string[]): boolean =>
  cells.every((cell, place) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + place);

const isCounts = ({ cells }: Row): boolean => /^\d+( \d+)?$/.test(cells.filter(Boolean).join(' '));

/** A row of entries, perhaps with a label, a cost or a typing error in it, and so no title, header or line of counts. */
function isOption(row: Row, width: number): boolean {
  const [, ...rest] = row.cells;
  if (row.cells.every(isEntry) && !(row.cells[0] === '' && countUp(rest))) return true;
  if (row.cells.length !== width || isCounts(row) || (rest.length > 2 ? countUp(rest) : countUp(row.cells)))
    return false;
  return (
    row.cells.every((cell) => /^\d+$/.test(cell)) ||
    (2 * rest.filter(isEntry).length > rest.length && rest.some(Boolean))
  );
}

/** Undefined unless entries begin near the top of a text, and fill most of its last row. */
export function readCoverMatrix(text: string): CoverMatrix | undefined {
  const all = rowsOf(text);
  const last = all.at(-1)?.cells ?? [];
  const width = last.length;
  const start = all.slice(0, MOST_TITLES + 3).findIndex((row) => isOption(row, width));
  // Rows of nothing but x are more likely a mistyped list of items.
  const hasDigits = last.some((cell) => cell === '1' || ZERO.test(cell));
  if (start < 0 || width < 2 || !hasDigits || 2 * last.filter(isEntry).length < width) return undefined;

  const [above, rows] = [all.slice(0, start), all.slice(start)];
  const header = above.findLast(
    (row) =>
      row.cells.filter(Boolean).length >= Math.max(2, width - 1) &&
      row.cells.length <= width &&
      !isCounts(row),
  );
  const firsts = rows.map(({ cells }) => cells[0]);
  // The corner above the rows' labels may be empty, or have no cell.
  const hasLabels =
    header?.cells[0] === '' ||
    !firsts.some(isEntry) ||
    (header !== undefined && countUp(firsts) && !firsts.every(isEntry));
  const names =
    header?.cells.length === width ? header.cells : header && hasLabels ? ['', ...header.cells] : undefined;
  const hasCosts = /^(cost|price|weight)s?$/i.test(names?.[width - 1] ?? '');
  const [first, end] = [Number(hasLabels), width - Number(hasCosts)];
  for (const row of above.filter(isCounts)) requireCounts(row, rows.length, end - first);

  const items =
    names?.slice(first, end) ?? Array.from({ length: end - first }, (_, column) => String(column + 1));
  const writesZeros = rows.some(({ cells }) => cells.slice(first, end).includes('0'));
  const options = rows.map(({ line, cells }) => {
    if (cells.length !== width)
      throw new ParseError(
        line,
        `this row of the matrix has ${cells.length} entries, but the last has ${width}`,
      );
    const stranger = cells.slice(first, end).find((cell) => !isEntry(cell) || (writesZeros && cell === ''));
    if (stranger !== undefined)
      throw new ParseError(line, `an entry of the matrix must be 0 or 1, not ${show(stranger)}`);
    const cost = hasCosts ? Number(cells[end] || Number.NaN) : undefined;
    if (Number.isNaN(cost)) throw new ParseError(line, `the cost ${show(cells[end])} is not a number`);
    return {
      line,
      items: items.filter((_, item) => ONE.test(cells[first + item])),
      label: hasLabels ? cells[0] : undefined,
      cost,
    };
  });
  return { items, options };
}
