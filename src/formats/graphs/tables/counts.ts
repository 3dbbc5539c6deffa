// Contest problems start a graph with a line "n m": its numbers of vertices and of edges.
import { MAX_VERTICES } from '../../../problems/graphs/limits.js';
import type { Note } from '../data.js';
import type { Table } from './table.js';

const isWhole = (cell: string | undefined): boolean => /^(0|[1-9]\d*)$/.test(cell ?? '');

export interface Counts {
  /** Undefined if the line is read as an edge after all. */
  readonly line: number | undefined;
  /** The vertices that the line promises and no edge mentions. */
  readonly isolated: string[];
  readonly notes: Note[];
}

/** Undefined unless the first row's numbers fit the rows below it. `header` is the user's word on that row. */
export function findCounts(table: Table, header: boolean | undefined): Counts | undefined {
  const [first, ...rest] = table.top.filter(({ cells }) => cells.length > 1);
  if (header === false || !first?.cells.every(isWhole) || first.cells.length > 3) return undefined;
  const [size, edges] = first.cells.map(Number);
  const fits = (name: string): boolean => !isWhole(name) || Number(name) <= size;
  if (rest.length === 0 || edges < rest.length || size > MAX_VERTICES) return undefined;
  if (!rest.every(({ cells }) => fits(cells[0]) && fits(cells[1]))) return undefined;

  const names = new Set<string>();
  let rows = 0;
  table.scan(({ line, cells }) => {
    if (line <= first.line || cells.length < 2) return;
    rows++;
    names.add(cells[0]).add(cells[1]);
  });
  if (rows !== edges || names.size > size || ![...names].every(fits)) return undefined;

  const areNumbers = [...names].every(isWhole);
  const isLikely =
    edges > size || !areNumbers || rest.every(({ cells }) => cells.length !== first.cells.length);
  const settle = (value: boolean): Note['doubt'] => ({
    purpose: value ? 'if it gives those numbers' : 'if it is an edge',
    settings: [{ option: 'header', value }],
  });
  if (!header && !isLikely) {
    const text = `line ${first.line} could be the numbers of vertices and edges, but is read as an edge`;
    return { line: undefined, isolated: [], notes: [{ text, doubt: settle(true) }] };
  }
  const least = names.has('0') && !names.has(String(size)) ? 0 : 1;
  const all =
    areNumbers && !(least === 1 && names.has('0'))
      ? Array.from({ length: size }, (_, index) => String(index + least))
      : [];
  const text = `line ${first.line} is read as the numbers of vertices and edges`;
  return {
    line: first.line,
    isolated: all.filter((name) => !names.has(name)),
    notes: header ? [] : [{ text, doubt: settle(false) }],
  };
}
