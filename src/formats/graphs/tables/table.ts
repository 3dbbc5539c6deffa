// Rows and columns, however the text separates them, and what a reading makes of them.
import type { Setting } from '../../../core/doubt.js';
import type { Attributes } from '../attributed.js';
import type { ParseGraphOptions, Reading } from '../data.js';

/** No more rows than this are taken for titles. */
export const MOST_TITLES = 5;

/** How many rows are looked at for what they have in common. */
export const SAMPLED = 100;

/** What starts a comment. */
export const COMMENT: RegExp = /^(#|%|\/\/)/;

/** A row with something in it. Its cells are trimmed, and end with the last filled one. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** The arrow, dash or colon that stands after the first cell. */
  readonly sign?: string;
  /** What NetworkX writes in braces after an edge. */
  readonly attributes?: Attributes;
}

export interface Table {
  readonly rows: readonly Row[];
  /** Undefined for typed text, where blanks and signs separate the cells. */
  readonly separator: string | undefined;
}

/** What is known beside the rows. */
export interface Context extends Pick<Table, 'separator'> {
  readonly options: ParseGraphOptions;
  /** Whether a remark above the table says so. */
  readonly isUndirected: boolean;
  /** Whether the format or the file's ending says that each row is an edge. */
  readonly isEdgeList: boolean;
}

/** A reading that accounts for a whole table. */
export interface Candidate extends Reading {
  /** Completes "these rows could be". */
  readonly name: string;
  /** What asks for this reading and no other. */
  readonly setting: Setting;
  /** Whether the table's own labels or counts bear it out, so that no other reading need be tried. */
  readonly isSettled?: boolean;
}

export const isTwoWay = ({ sign }: Row): boolean => /^(<.*>|↔|-+|–|—)$/.test(sign ?? '');

export const filled = ({ cells }: Row): number => cells.reduce((sum, cell) => sum + Number(cell !== ''), 0);

/** How many empty columns lie left of all these rows. */
export const marginOf = (rows: readonly Row[]): number =>
  rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);

/** Whether a cell is a number, with any decimal mark and grouping. */
export const isFigure = (cell: string | undefined): boolean =>
  /^[+-]?[.,]?\d[\d.,' \u00a0\u202f]*(e[+-]?\d+)?$/i.test(cell ?? '');

/** Whether more than half of the items pass a test. */
export const mostly = <Item>(items: readonly Item[], test: (item: Item) => unknown): boolean =>
  2 * items.filter(test).length > items.length;

/** The pattern of a name that is made up in series, such as 7, b or v12. Undefined for any other. */
export function shapeOf(name: string): string | undefined {
  if (/^\d+$/.test(name)) return 'number';
  return /^\p{L}$/u.test(name) ? 'letter' : /^\p{L}[_-]?\d+$/u.test(name) ? 'letter and number' : undefined;
}

export const isInSeries = ({ cells }: Row): boolean => cells.every((cell) => !cell || shapeOf(cell));

const PAIR = /^[([]?["']?(.{1,200}?)["']?(?:\s*[,;:=(]\s*|\s+)([+-]?\d+(?:\.\d+)?)[)\]]?$/;

/** A neighbor and its weight in one cell, as in `b,4`, `(b, 4)`, `b:4` or `b(4)`. */
export const pairIn = (cell: string): string[] | undefined => PAIR.exec(cell)?.slice(1);

/** Whether some row leads to a name that another starts with, as edges do. A wrong way to split a text seldom gives that. */
export function isChained(rows: readonly Row[]): boolean {
  const margin = marginOf(rows.filter(({ cells }) => cells.length > 1));
  const starts = new Set(rows.map(({ cells }) => cells[margin]));
  return rows.some(({ cells, sign }) =>
    cells
      .slice(margin + 1, sign ? undefined : margin + 2)
      .some((cell) =>
        [cell, pairIn(cell)?.[0]].some((name) => name && name !== cells[margin] && starts.has(name)),
      ),
  );
}

/** The rows below any titles. Rows at the top that do not `fit` are titles, unless they show signs of being a graph themselves. */
export function belowTitles(rows: readonly Row[], fits: (row: Row) => unknown): readonly Row[] {
  const titles = rows.slice(0, MOST_TITLES + 1).findIndex(fits);
  if (titles <= 0) return rows;
  const [above, below] = [rows.slice(0, titles), rows.slice(titles)];
  const unknown = new Set(above.flatMap(({ cells }) => cells));
  for (const { cells } of below) for (const cell of cells.slice(0, 2)) unknown.delete(cell);
  const holdsNames = ({ cells }: Row): boolean => !mostly(cells.filter(Boolean), (cell) => unknown.has(cell));
  return above.some((row) => holdsNames(row) || row.sign || isInSeries(row)) || isChained(above)
    ? rows
    : below;
}
