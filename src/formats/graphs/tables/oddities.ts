// Almost any text can be cut into rows of two names. These are the signs that it was never a list of edges.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { formatDoubt } from '../data.js';
import type { Ends } from '../end-names.js';
import { mostly, type Row, type Table } from './table.js';

const PUNCTUATION = /^[^\p{L}\p{N}\p{Emoji_Presentation}]+$/u;
const BULLET = /^([-*+•]|\d+[.)])(\s|$)/;

const isUnbalanced = (name: string): boolean => name.split(/[([{]/).length !== name.split(/[)\]}]/).length;

/** The Trivial Graph Format lists the vertices with their labels, then a lone #, and then the edges. */
function isTgf(text: string, { top }: Table): boolean {
  const at = text.slice(0, 1 << 16).search(/^#[ \t]*$/m);
  const line = at < 0 ? 0 : text.slice(0, at).split(/\r\n?|\n/).length;
  const [nodes, edges] = [top.filter((row) => row.line < line), top.filter((row) => row.line > line)];
  const ids = new Set(nodes.map(({ cells }) => cells[0]));
  return (
    nodes.length > 1 &&
    edges.length > 0 &&
    ids.size === nodes.length &&
    nodes.some(({ cells }) => cells.length > 1) &&
    !nodes.some(({ cells }) => ids.has(cells[1]) && cells[1] !== cells[0]) &&
    edges.every(({ cells }) => ids.has(cells[0]) && ids.has(cells[1]))
  );
}

export function refuseLookAlikeFormats(text: string, table: Table): void {
  const name = isTgf(text, table)
    ? 'the Trivial Graph Format'
    : /^[^{#\n]+ \d+\r?\n[^{\n]+ \{.*\}$/m.test(text.slice(0, 1 << 12)) &&
        /^# GMT /m.test(text.slice(0, 1 << 12))
      ? "NetworkX's multiline adjacency list"
      : undefined;
  if (name)
    throw new ParseError(
      1,
      `this looks like ${name}, which is not read: save the graph as CSV, JSON or GraphML`,
    );
}

/** For a table with no header that names its ends. */
export function requireNames(table: Table, firstLine: number, [from, to]: Ends): void {
  const rows = table.top.filter(({ line, cells }) => line >= firstLine && cells[from] && cells[to]);
  const starts = new Set(rows.map(({ cells }) => cells[from]));
  const ends = new Set(rows.map(({ cells }) => cells[to]));
  const isTyped = table.separator === undefined;
  const oddityOf = ({ cells }: Row): string | undefined => {
    const [start, end] = [cells[from], cells[to]];
    if (isTyped && !ends.has(start) && (BULLET.test(start) || (PUNCTUATION.test(start) && rows.length > 1)))
      return start;
    if (isTyped && !starts.has(end) && PUNCTUATION.test(end) && cells.length > 2) return end;
    if (!starts.has(end) && /[;,.]$/.test(end) && starts.has(end.slice(0, -1))) return end;
    return isUnbalanced(start) &&
      !ends.has(start) &&
      (isUnbalanced(end) || isUnbalanced(cells.at(-1) as string))
      ? start
      : undefined;
  };
  const isJoiner = ({ cells }: Row): boolean =>
    isTyped && cells.length > 2 && /^(-+|–|—|=+>?)$/.test(cells[to]) && !starts.has(cells[to]);
  const odd =
    mostly(rows, oddityOf) ||
    2 * rows.filter((row) => /[;,]$/.test(oddityOf(row) ?? '')).length >= Math.max(1, rows.length)
      ? rows.find(oddityOf)
      : rows.find(isJoiner);
  if (!odd) return;
  throw new ParseError(
    odd.line,
    `this does not look like a list of edges: ${show(oddityOf(odd) ?? odd.cells[to])} would be a vertex`,
    isTyped
      ? formatDoubt('if it is one', 'edgelist')
      : { purpose: 'if it is one', settings: [{ option: 'columns', value: [from + 1, to + 1] }] },
  );
}
