import Papa from 'papaparse';
import { ParseError } from '../parse-error.js';
import type { EdgeData, ParseGraphOptions } from './data.js';
import { type Row, TOP_ROWS } from './layout.js';
import { readTable } from './table.js';

/** On a tie the earlier wins, since commas also occur in numbers and names. */
const SEPARATORS = ['\t', ';', ',', '|'];

/** Visits the rows that hold something, until `visit` returns true. */
function scan(text: string, delimiter: string, visit: (row: Row) => unknown, isStrict: boolean): void {
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // Without chunks the parser holds every line at once. Its types lack the option for strings.
    ...{ chunkSize: 2 ** 19 },
    step({ data, errors }: Papa.ParseStepResult<string[]>, parser: Papa.Parser): void {
      if (isStrict && errors.length > 0) throw new ParseError(line, 'a quoted field is not closed properly');
      // The parser takes a quote after a space for part of the name.
      const cells = data.map((cell) => cell.replace(/^\s+"([^"]*)"\s*$/, '$1').trim());
      while (cells.at(-1) === '') cells.pop();
      if (cells.length > 0 && visit({ line, cells }) === true) parser.abort();
      line++;
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    },
  });
}

function topRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  scan(text.slice(0, 1 << 20), delimiter, (row) => rows.push(row) === TOP_ROWS, false);
  return rows;
}

/** Papa Parse's own guess is thrown by titles and by decimal commas. The separator is what splits the most rows. */
function findSeparator(text: string): string {
  const split = SEPARATORS.map(
    (separator) => topRows(text, separator).filter(({ cells }) => cells.length > 1).length,
  );
  const most = Math.max(...split);
  // A title with a comma in it may give commas one row more.
  return SEPARATORS[split.findIndex((rows) => rows === most || (rows > 1 && rows === most - 1))];
}

export function read(given: string, options: ParseGraphOptions): EdgeData {
  // Excel may put the separator on a first line of its own.
  const text = given.replace(/\r\n?/g, '\n').replace(/^"?sep=."?(?=\n)/i, '');
  const separator = findSeparator(text);
  const table = {
    top: topRows(text, separator),
    scan: (visit: (row: Row) => void): void => scan(text, separator, visit, true),
    isSpreadsheet: true,
  };
  return readTable(table, options, separator !== ';');
}
