// Finds what separates a text's cells, and splits it.
import Papa from 'papaparse';
import { InputError, show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { doubtOver, type GraphFormat } from '../data.js';
import { endsNamedBy } from '../end-names.js';
import { COMMENT, filled, isChained, isFigure, mostly, type Row, type Table } from './table.js';
import { typedRows } from './typed.js';

/** On a tie the earlier wins, since commas also occur in numbers and names. */
const SEPARATORS = [';', ',', '|'];
const SEPARATOR_NAMES = new Map(Object.entries({ tab: '\t', '\\t': '\t', space: ' ' }));
/** The start of a text, from which its separator is told, less all but the end of a long comment. */
const SAMPLE = /^(?:[#%].*\n(?=[#%].*\n[#%])|\n)*((?:.*\n?){1,200})/;
/** An empty cell, or a line drawn under the header as in Markdown. */
const RULE = /^([-=+:| ]*(---|===|:-|-:)[-=+:| ]*)?$/;

const namesEnds = ({ cells }: Row): boolean => endsNamedBy(cells).length > 0;
/** A header names the ends or, above a matrix, has an empty corner. */
const hasHeader = ({ rows }: Table): boolean =>
  rows.slice(0, 20).some(namesEnds) ||
  (rows[0].cells[0] === '' && rows[0].cells.includes(rows[1]?.cells[0] || '\n'));

/** Every record that has something in it, with all its fields. Only a whole text is held to close its quotes. */
function recordsOf(text: string, delimiter: string, isWhole: boolean): Row[] {
  const records: Row[] = [];
  let line = 1;
  const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
    if (isWhole && errors.length > 0) throw new ParseError(line, 'a quoted field is not closed properly');
    // The parser takes a quote after a space for part of the name.
    const cells = data.map((cell) => cell.replace(/^\s+"([^"]*)"\s*$/, '$1').trim());
    if (!cells.every((cell) => RULE.test(cell))) records.push({ line, cells });
    for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    line++;
  };
  // In its fast mode the parser holds every line at once.
  Papa.parse<string[]>(text, { delimiter, newline: '\n', step, fastMode: false });
  return records;
}

/** A record that starts like a comment is one if it lies above the table, or has no separator. */
function delimitedRows(text: string, separator: string, isWhole: boolean): Row[] {
  const records = recordsOf(text, separator, isWhole);
  const isRemark = (record: Row): boolean => /^(#|%|\/\/)+\s/.test(record.cells[0]) && !namesEnds(record);
  const start = records.findIndex((record) => !isRemark(record));
  return records
    .filter(
      (record, index) =>
        start >= 0 &&
        index >= start &&
        (filled(record) > 1 ||
          !COMMENT.test(record.cells[0]) ||
          records[start].cells.indexOf(record.cells[0]) > 0),
    )
    .map((row) =>
      row.cells.at(-1) ? row : { ...row, cells: row.cells.slice(0, row.cells.findLastIndex(Boolean) + 1) },
    );
}

/** In a spreadsheet every tab starts a cell and nothing starts a comment. In typed text, tabs may only line the columns up. */
function isSpreadsheet(sample: string, isStated: boolean): boolean {
  const records = recordsOf(sample, '\t', false).filter((record) => filled(record) > 1);
  const differ = (feature: (row: Row) => number): boolean => new Set(records.map(feature)).size > 1;
  if (records.some(({ cells }) => cells.slice(0, cells.findLastIndex(Boolean)).includes('')))
    return differ(filled) || !differ(({ cells }) => cells.length);
  const isPasted = (record: Row): boolean =>
    /^#\p{L}/u.test(record.cells[0]) ||
    record.cells.join().includes('\n') ||
    (namesEnds(record) && !COMMENT.test(record.cells[0]));
  return (
    (isStated || records.some(isPasted)) && !mostly(records, ({ cells }) => /^[-=<>→↔←–—]+$/.test(cells[1]))
  );
}

/** The start of the text, split in each way that splits most of its rows, the likeliest first. */
function samplesOf(sample: string, isStated: boolean): Table[] {
  const delimited = (separator: string): Table => ({
    separator,
    rows: delimitedRows(sample, separator, false),
  });
  const typed: Table = { separator: undefined, rows: [] };
  try {
    Object.assign(typed, { rows: typedRows(sample) });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
  }
  const isTypedFirst = /^[^#%\n]*\t/m.test(sample) || mostly(typed.rows, ({ sign }) => sign);
  const others = SEPARATORS.map(delimited);
  const tabs = isSpreadsheet(sample, isStated) ? [delimited('\t')] : [];
  return [...tabs, ...(isTypedFirst ? [typed, ...others] : [...others, typed])].filter(({ rows }) => {
    const [first, ...rest] = rows.slice(Math.max(0, rows.slice(0, 20).findIndex(namesEnds)));
    return rest.length === 0
      ? first?.cells.length > 1
      : !mostly(rest, ({ cells, sign }) => cells.length === 1 && !sign);
  });
}

/** Whether a rival explains the cells better: they hold its separator as more than punctuation, or only its weights were split. */
function isOutdone({ rows, separator }: Table, rival: Table): boolean {
  if (rival.separator === undefined)
    return (
      separator === ',' &&
      mostly(rival.rows, ({ cells }) => cells.length > 2 && /^[-\d.]+,\d+$/.test(cells[2]))
    );
  const holdsIt = (cell: string): boolean =>
    !isFigure(cell) && new RegExp(`[${rival.separator}]\\S`).test(cell);
  return rival.separator !== separator && rows.slice(-20).some(({ cells }) => cells.some(holdsIt));
}

/** Undefined for typed text. Papa Parse's own guess is thrown by titles, decimal commas, and cells that hold another separator. */
function findSeparator(text: string, isStated: boolean): string | undefined {
  const samples = samplesOf(SAMPLE.exec(text.slice(0, 1 << 22))?.[1] ?? '', isStated);
  const named = samples.filter(hasHeader);
  if (named.length > 0) return named.find(({ separator }) => separator)?.separator;
  const chained = samples.filter(({ rows }) => isChained(rows));
  const tied = chained.length > 0 ? chained : samples;
  if (!SEPARATORS.includes(tied[0]?.separator ?? '')) return tied[0]?.separator;
  const best = tied.find((table) => !tied.some((rival) => isOutdone(table, rival)));
  const separators = tied.flatMap(({ separator }) => separator ?? []);
  if (best || separators.length === 1) return (best ?? tied[0]).separator;
  const reason = `the cells could be separated by ${separators.map(show).join(' or by ')}`;
  throw new ParseError(tied[0].rows[0].line, reason, doubtOver('separator', separators));
}

export function splitText(given: string, format: GraphFormat | undefined, asked: string | undefined): Table {
  // Excel may state the separator on a first line of its own.
  const [, stated] = /^"?sep=(\\t|.)"?(?=[\r\n])/i.exec(given) ?? [];
  const text = (stated ? given.replace(/.*/, '') : given).replace(/\r\n?/g, '\n');
  const implied =
    format === 'edgelist' ? ' ' : format === 'sif' ? (text.includes('\t') ? '\t' : ' ') : undefined;
  const named =
    asked ?? stated ?? implied ?? findSeparator(text, format === 'csv' || format === 'tsv') ?? ' ';
  const separator = SEPARATOR_NAMES.get(named) ?? named;
  if (separator.length !== 1 || /["\r\n\ufeff]/.test(separator))
    throw new InputError(`the separator must be one character, or tab or space, not ${show(named)}`);
  return separator === ' '
    ? { rows: typedRows(text), separator: undefined }
    : { rows: delimitedRows(text, separator, true), separator };
}
