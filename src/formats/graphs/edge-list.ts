import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import type { EdgeData, ParseGraphOptions } from './data.js';
import { type Row, TOP_ROWS } from './layout.js';
import { readTable } from './table.js';

const COMMENT = /^(#|%|\/\/)/;
const ARROW = /\s*(?:-+>|→)\s*/;
/** As networkx writes an edge's attributes. */
const ATTRIBUTES = /\s+\{(?:[^{}]*['"]weight['"]:\s*([^\s,}]+))?[^{}]*\}$/;

/** Tabs and arrows, where a line has them, leave room for spaces in names. */
function cellsOf(line: string, number: number): string[] {
  const bare = line.endsWith('}') ? line.replace(ATTRIBUTES, line.includes('\t') ? '\t$1' : ' $1') : line;
  const text = (bare.includes('#') ? bare.replace(/\s+#\s[^"]*$/, '') : bare).trim();
  if (text.includes('"')) {
    if (text.split('"').length % 2 === 0) throw new ParseError(number, 'a quoted name is not closed');
    const words = Array.from(text.matchAll(/"([^"]*)"|[^\s"]+/g));
    return words.filter(([word]) => !/^(-+>|→)$/.test(word)).map(([word, quoted]) => quoted ?? word);
  }
  if (ARROW.test(text)) {
    const [from, rest, ...more] = text.split(ARROW);
    if (more.length > 0) throw new ParseError(number, 'write one edge a line');
    return [from, ...rest.split(/\s+/)];
  }
  return text.split(text.includes('\t') ? / *\t\s*/ : /\s+/);
}

function* rowsOf(text: string): Generator<Row> {
  for (const { number, text: given } of linesOf(text)) {
    const line = given.trim();
    if (line !== '' && !COMMENT.test(line)) yield { line: number, cells: cellsOf(line, number) };
  }
}

export function read(text: string, options: ParseGraphOptions): EdgeData {
  const top: Row[] = [];
  for (const row of rowsOf(text)) if (top.push(row) === TOP_ROWS) break;
  const scan = (visit: (row: Row) => void): void => {
    for (const row of rowsOf(text)) visit(row);
  };
  // Such lines are neighbor lists or carry an undirected dash, and either would pass for a name and a weight.
  const odd = top.find(
    ({ cells }, index) =>
      cells[1] === '--' ||
      (index > 0 && cells.length > 1 && cells[0].endsWith(':') && top[index - 1].cells[0].endsWith(':')),
  );
  if (odd)
    throw new ParseError(
      odd.line,
      odd.cells[1] === '--'
        ? 'an edge list has two names a line, and perhaps a weight; use --undirected for edges that go both ways'
        : 'this looks like a list of neighbors; an edge list has two names a line, with no colon',
    );
  return readTable({ top, scan, isSpreadsheet: false }, options, true);
}
