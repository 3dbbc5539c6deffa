// Rows and columns, however the text separates them.
import type { Note } from '../data.js';

/** How many rows are looked at to tell what a table means. */
export const TOP_ROWS = 100;

/** A row with something in it. Its cells are trimmed, and end with the last filled one. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** Set where a dash or a two-headed arrow joins the first two cells. */
  readonly undirected?: boolean;
}

export interface Table {
  /** The first rows. */
  readonly top: readonly Row[];
  /** Whether there are no rows but those. */
  readonly isShort: boolean;
  /** Goes through all rows. */
  scan(visit: (row: Row) => void): void;
  /** The character between cells. Undefined for typed text, where any run of blanks separates them. */
  readonly separator: string | undefined;
  /** What was assumed in splitting the text. */
  readonly notes: readonly Note[];
}

export function tableOf(rows: () => Iterable<Row>, notes: readonly Note[]): Table {
  const top: Row[] = [];
  for (const row of rows()) if (top.push(row) === TOP_ROWS) break;
  const scan = (visit: (row: Row) => void): void => {
    for (const row of rows()) visit(row);
  };
  return { top, isShort: top.length < TOP_ROWS, scan, separator: undefined, notes };
}

/** The same table without its rows up to this line. */
export function below(table: Table, line: number): Table {
  return {
    ...table,
    top: table.top.filter((row) => row.line > line),
    scan: (visit) => table.scan((row) => row.line > line && visit(row)),
  };
}

export const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** How many empty columns lie left of all these rows. */
export const marginOf = (rows: readonly Row[]): number =>
  Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));

/** Whether a cell is a number, with any decimal mark and grouping. */
export const isFigure = (cell: string | undefined): boolean =>
  /^[+-]?[.,]?\d[\d.,' \u00a0\u202f]*(e[+-]?\d+)?$/i.test(cell ?? '');

/** Whether more than half of the items pass a test. */
export const mostly = <Item>(items: readonly Item[], test: (item: Item) => unknown): boolean =>
  2 * items.filter(test).length > items.length;

/** What starts a comment. */
export const COMMENT: RegExp = /^(#|%|\/\/)/;
