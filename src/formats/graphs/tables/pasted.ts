// Text with tabs was either pasted from a spreadsheet, where every tab starts a cell, or typed, where tabs may
// only line up the columns and # starts a comment.
import { formatDoubt, type Note } from '../data.js';
import { endsNamedBy } from '../end-names.js';
import { firstRecords } from './delimited.js';
import { COMMENT, filled, isFigure, mostly, type Row } from './table.js';

const MOST_RECORDS = 5000;

const areAlike = (rows: readonly Row[], feature: (row: Row) => unknown): boolean =>
  rows.every((row) => feature(row) === feature(rows[0]));

/** Whether the empty cells come from tabs that line up columns, rather than from missing values. */
function isAligned(rows: readonly Row[], hasHeader: boolean): boolean {
  if (!rows.some(({ cells }) => cells.indexOf('') >= 0 && cells.indexOf('') < cells.findLastIndex(Boolean)))
    return false;
  if (areAlike(rows, ({ cells }) => cells.length))
    return areAlike(rows, ({ cells }) => cells.map(Boolean).join());
  return !hasHeader || areAlike(rows, filled);
}

/** A row that someone has put # in front of, or a comment after. */
function isCommented(
  { cells }: Row,
  names: ReadonlySet<string>,
  laterNames: ReadonlySet<string>,
  hasHeader: boolean,
): boolean {
  const last = cells.findLast(Boolean) as string;
  const remark = last.search(/(^|\s)#\s/);
  if (remark >= 0 && last !== cells[0]) {
    const before = last.slice(0, remark).trim();
    if (hasHeader ? isFigure(before) || (before && names.has(before)) : !names.has(last)) return true;
  }
  if (hasHeader || !COMMENT.test(cells[0]) || laterNames.has(cells[0])) return false;
  const rest = cells[0].replace(COMMENT, '');
  return /^\s/.test(rest) || names.has(rest) || laterNames.has(rest);
}

/** Whether text with tabs shows signs of typing that no spreadsheet would leave. */
export function isTyped(text: string): boolean {
  const records = firstRecords(text, '\t', MOST_RECORDS);
  const named = records.slice(0, 20).findIndex(({ cells }) => endsNamedBy(cells).length > 0);
  const tabbed = records.slice(Math.max(named, 0)).filter(({ cells }) => cells.length > 1);
  if (tabbed.length === 0 || /\t"[^"\t\n]*" +# /.test(text)) return true;
  const [first] = tabbed;
  const hasHeader =
    named >= 0 || first.cells[0] === '#' || (first.cells[0] === '' && tabbed[1]?.cells[0] !== '');
  const names = new Set(tabbed.map(({ cells }) => cells[0]));
  const laterNames = new Set(tabbed.map(({ cells }) => cells[1]));
  const isSpacedEdge = ({ line, cells }: Row): boolean => {
    const words = cells.length === 1 && !COMMENT.test(cells[0]) ? cells[0].split(/\s+/) : [];
    if (words.length < 2 || words.length > 4 || names.has(cells[0]) || laterNames.has(cells[0])) return false;
    return (
      (!hasHeader && line > first.line) ||
      words.slice(0, 2).some((word) => names.has(word) || laterNames.has(word))
    );
  };
  return (
    isAligned(tabbed, hasHeader) ||
    records.some(isSpacedEdge) ||
    tabbed.some((row) => isCommented(row, names, laterNames, hasHeader)) ||
    mostly(
      tabbed,
      ({ cells }) => /^(<?[-=]+>|-+|<-+|[→↔←–—])$/.test(cells[1]) || /\{.*\}$/.test(cells[cells.length - 1]),
    )
  );
}

/** Says how a line with tabs that starts like a comment was read, since either reading may be wrong. */
export function noteMarkedRow(text: string, isComment: boolean): Note[] {
  const records = firstRecords(text, '\t', MOST_RECORDS).filter(({ cells }) => cells.length > 1);
  const hasColumnTitles = isComment && /^#\s*(from|source|src|node)/i.test(records[0]?.cells[0] ?? '');
  const isHeader = (record: Row): boolean =>
    record === records[0] &&
    (hasColumnTitles || record.cells[0] === '#' || endsNamedBy(record.cells).length > 0);
  const marked = records.find((record) => COMMENT.test(record.cells[0]) && !isHeader(record));
  const looksCommented =
    marked &&
    (isComment ||
      !isHeader(records[0]) ||
      /^\W+\s/.test(marked.cells[0]) ||
      records.some(({ cells }) => cells.slice(0, 2).includes(marked.cells[0].replace(COMMENT, ''))));
  if (!marked || !looksCommented) return [];
  return isComment
    ? [
        {
          text: `line ${marked.line} is read as a comment`,
          doubt: formatDoubt('if it is a row of the table', 'tsv'),
        },
      ]
    : [
        {
          text: `line ${marked.line} is read as a row of the table`,
          doubt: formatDoubt('if it is a comment', 'edgelist'),
        },
      ];
}
