// Chooses how to split a text into cells: the way under which it looks most like a graph.
import { InputError, show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import type { GraphFormat } from '../data.js';
import { endsNamedBy } from '../end-names.js';
import { doDashesJoin, hasArrow } from './arrows.js';
import { delimitedTable } from './delimited.js';
import { isTyped, noteMarkedRow } from './pasted.js';
import { isFigure, marginOf, mostly, type Row, type Table } from './table.js';
import { colonTable, firstLines, typedTable } from './typed.js';

/** On a tie the earlier wins, since commas also occur in numbers and names. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SEPARATOR_NAMES = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);

export interface Split {
  readonly table: Table;
  /** Whether each row is a name, a colon, and then a list. */
  readonly hasColons?: boolean;
}

const splitRows = ({ top }: Table): Row[] => top.filter(({ cells }) => cells.length > 1);

/** Whether half of the rows are split. One row of two is not enough if it is a title with a comma in it. */
function splitsHalf(table: Table): boolean {
  const [rows, { top }] = [splitRows(table), table];
  const isTitle =
    top.length === 2 && rows.length === 1 && top[1].cells.length === 1 && /\s/.test(top[1].cells[0]);
  return 2 * rows.length >= Math.max(1, top.length) && !isTitle;
}

const hasNamedEnds = ({ top }: Table): boolean =>
  top.slice(0, 20).some(({ cells }) => endsNamedBy(cells).length > 0);

/** Whether some row starts at a name where another ends, as edges do. A wrong separator seldom gives that. */
export function isChained(table: Table): boolean {
  const margin = marginOf(splitRows(table));
  const starts = new Set(table.top.map(({ cells }) => cells[margin]));
  return splitRows(table).some(
    ({ cells }) => cells[margin + 1] !== cells[margin] && starts.has(cells[margin + 1]),
  );
}

/** Whether what the separator splits off is only a weight, or part of one, after an edge that is written otherwise. */
function splitsOnlyWeights(table: Table): boolean {
  const isWeighted = ({ cells }: Row): boolean =>
    cells.length === 2 &&
    isFigure(cells[1]) &&
    (doDashesJoin([cells[0]]) || (table.separator === ',' && /^\S+\s+\S+\s+[+-]?\d+$/.test(cells[0])));
  return mostly(
    splitRows(table),
    (row) => (hasArrow(row.cells[0]) && !hasArrow(row.cells[1])) || isWeighted(row),
  );
}

function withSeparator(text: string, given: string): Table {
  const separator = SEPARATOR_NAMES.get(given) ?? given;
  if (separator.length !== 1 || /["\r\n\ufeff]/.test(separator))
    throw new InputError(`the separator must be one character, or tab or space, not ${show(given)}`);
  return separator === ' ' ? typedTable(text) : delimitedTable(text, separator);
}

/** Papa Parse's own guess is thrown by titles, by decimal commas, and by cells that hold another separator. */
function bestDelimited(tables: readonly Table[]): Table | undefined {
  const most = Math.max(...tables.map((table) => splitRows(table).length));
  // A title with a comma in it may give commas one row more.
  const splitsMost = (table: Table): boolean =>
    splitRows(table).length >= Math.min(most, Math.max(2, most - 1));
  let tied = tables;
  for (const test of [hasNamedEnds, isChained, splitsMost]) if (tied.some(test)) tied = tied.filter(test);
  const [best, rival] = tied;
  if (!rival || best.separator === '\t' || isChained(best)) return best;

  const [{ line, cells }] = splitRows(best).slice(-1);
  // A mark with a space after it, or at the end of a number, is ordinary punctuation.
  if (
    !cells.some(
      (cell) =>
        !isFigure(cell) &&
        cell
          .split(rival.separator as string)
          .slice(1)
          .some((piece) => /^\S/.test(piece)),
    )
  )
    return best;
  const doubt = {
    purpose: 'to say which',
    settings: [best, rival].map(({ separator }) => ({ option: 'separator', value: separator })),
  };
  const text = `the cells could be separated by ${show(best.separator)} or by ${show(rival.separator)}`;
  if (splitRows(rival).slice(-1)[0].cells.length > cells.length) throw new ParseError(line, text, doubt);
  return { ...best, notes: [{ text: `${text}, and the first is assumed`, doubt }] };
}

function attempt(split: () => Table): Table | undefined {
  try {
    return split();
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

export function splitText(
  given: string,
  format: GraphFormat | undefined,
  separator: string | undefined,
): Split {
  // Excel may state the separator on a first line of its own.
  const [, stated] = /^"?sep=(\\t|.)"?(?=[\r\n])/i.exec(given) ?? [];
  const text = (stated ? given.replace(/.*/, '') : given).replace(/\r\n?/g, '\n');
  const known = separator ?? stated ?? (format === 'sif' ? (text.includes('\t') ? '\t' : ' ') : undefined);
  if (known !== undefined) return { table: withSeparator(text, known) };
  if (format === 'edgelist') return { table: typedTable(text) };

  const isDelimited = format === 'csv' || format === 'tsv';
  const start = text.slice(0, 1 << 20);
  const fitting = SEPARATORS.filter((each) => start.includes(each))
    .map((each) => delimitedTable(text, each))
    .filter((table) =>
      isDelimited ? splitRows(table).length > 0 : hasNamedEnds(table) || splitsHalf(table),
    );
  const plain = fitting.filter(
    (table) => isDelimited || hasNamedEnds(table) || isChained(table) || !splitsOnlyWeights(table),
  );

  if (!plain.some((table) => hasNamedEnds(table) || isChained(table))) {
    const lines = firstLines(text);
    if (mostly(lines, (line) => /^[^:\t]+:(\s|$)/.test(line) && !hasArrow(line))) {
      const table = colonTable(text);
      if (isChained(table) || (plain.length === 0 && !isChained(typedTable(text))) || format === 'adjlist')
        return { table, hasColons: true };
    }
    const typed = plain.length > 0 && !isDelimited ? attempt(() => typedTable(text)) : undefined;
    const isEdgeLike = ({ cells }: Row): boolean =>
      cells.length === typed?.top.at(-1)?.cells.length && cells.length <= 3;
    const hasTuples = mostly(lines, (line) => /^\(.*, .*\)(\s+\(|$)/.test(line));
    if (
      typed &&
      plain[0].separator !== '\t' &&
      (hasTuples || (isChained(typed) && mostly(typed.top, isEdgeLike)))
    )
      return { table: typed };
  }

  const table = bestDelimited(plain);
  if (!table) return { table: typedTable(text) };
  if (table.separator !== '\t' || isDelimited) return { table };
  const chosen = isTyped(text) ? typedTable(text) : table;
  return { table: { ...chosen, notes: [...chosen.notes, ...noteMarkedRow(text, chosen !== table)] } };
}
