// Tables with one character between cells, as spreadsheets save them.
import Papa from 'papaparse';
import { ParseError } from '../../parse-error.js';
import { COMMENT, type Row, type Table, TOP_ROWS } from './table.js';

const SAMPLE_LENGTH = 1 << 22;
/** A line drawn under the header, as in Markdown. */
const RULE = /^[-=+:| ]*(---|===|:-|-:)[-=+:| ]*$/;

/** Visits every record with all its fields, until `visit` returns true. */
function scanRecords(
  text: string,
  delimiter: string,
  visit: (record: Row) => unknown,
  isStrict: boolean,
): void {
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // Without chunks the parser holds every line at once. Its types lack the option for strings.
    ...{ chunkSize: 2 ** (isStrict ? 19 : 16) },
    step({ data, errors }: Papa.ParseStepResult<string[]>, parser: Papa.Parser): void {
      if (isStrict && errors.length > 0) throw new ParseError(line, 'a quoted field is not closed properly');
      // The parser takes a quote after a space for part of the name.
      const cells = data.map((cell) => cell.replace(/^\s+"([^"]*)"\s*$/, '$1').trim());
      if (cells.some(Boolean) && visit({ line, cells }) === true) parser.abort();
      line++;
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    },
  });
}

/** The first records, with their empty fields and whatever faults they have. */
export function firstRecords(text: string, separator: string, most: number): Row[] {
  const records: Row[] = [];
  const sample = text.slice(0, text.lastIndexOf('\n', SAMPLE_LENGTH) + 1 || SAMPLE_LENGTH);
  const visit = (record: Row): boolean => records.push(record) === most;
  scanRecords(text.length > SAMPLE_LENGTH ? sample : text, separator, visit, false);
  return records;
}

/** Undefined for a rule, or for a comment, which has no separator where a row of a table has one. */
function rowOf(record: Row): Row | undefined {
  const { line, cells } = record;
  if (cells.length === 1 && COMMENT.test(cells[0])) return undefined;
  if (cells.every((cell) => cell === '' || RULE.test(cell))) return undefined;
  return cells.at(-1) ? record : { line, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1) };
}

/** The text's lines must end in \n. */
export function delimitedTable(given: string, separator: string): Table {
  // A comment at the top may be a sentence, whose commas have a space after them and separate nothing.
  const text = given.replace(/^(?:[#%] .*\n){1,1000}/, (comments) => comments.replace(/[,;] /g, '  '));
  const records = firstRecords(text, separator, 10 * TOP_ROWS);
  const top = records.flatMap((record) => rowOf(record) ?? []).slice(0, TOP_ROWS);
  const scan = (visit: (row: Row) => void): void =>
    scanRecords(
      text,
      separator,
      (record) => {
        const row = rowOf(record);
        if (row) visit(row);
      },
      true,
    );
  const isShort = top.length < TOP_ROWS && records.length < 10 * TOP_ROWS && text.length <= SAMPLE_LENGTH;
  return { top, isShort, scan, separator, notes: [] };
}
