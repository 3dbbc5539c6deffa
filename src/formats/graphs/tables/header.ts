// Finds where a table of edges starts, and whether its first row is a header.
import { holdsNumber } from '../../../problems/graphs/weight-names.js';
import { type Ends, endsNamedBy, normal } from '../end-names.js';
import { belowTitles, filled, isFigure, isInSeries, mostly, type Row, SAMPLED, shapeOf } from './table.js';

/** A header with well-known names may lie this far down, below a report's title and details. */
const HEADER_DEPTH = 30;

export const columnNamed = ({ cells }: Row, name: string): number =>
  cells.includes(name) ? cells.indexOf(name) : cells.findIndex((cell) => normal(cell) === normal(name));

/** Whether a name in this row is a vertex of another row. A header that is merely repeated does not count. */
function recurs(rows: readonly Row[], row: Row, [from, to]: Ends): boolean {
  const names = [row.cells[from], row.cells[to]];
  const isRepeat = ({ cells }: Row): boolean => cells[from] === names[0] && cells[to] === names[1];
  return rows.some(
    (other) => (names.includes(other.cells[from]) || names.includes(other.cells[to])) && !isRepeat(other),
  );
}

/** The row that has the user's names for the ends or, without those, well-known ones. */
export function findNamedRow(rows: readonly Row[], names?: readonly string[]): Row | undefined {
  return rows.slice(0, HEADER_DEPTH).find((row, index) => {
    if (names) return names.every((name) => columnNamed(row, name) >= 0);
    const [ends] = endsNamedBy(row.cells);
    if (!ends || row.cells.some(isFigure)) return false;
    // A typed title, such as "Roads from east to west", has words where the rows have no cells.
    const below = rows.slice(index + 1, SAMPLED);
    if (
      below.length > 0 &&
      below.every(({ cells }) => !cells[Math.max(...ends)] || row.cells.length > cells.length + 1) &&
      Math.max(...ends) > 1
    )
      return false;
    // Below rows that could be edges, such names are a header only if no edge uses them.
    return rows.slice(0, index).every((above) => filled(above) !== filled(row)) || !recurs(rows, row, ends);
  });
}

/** Where no row names the ends, the table starts at its first row of the usual width, or one that plainly is no title. */
export function withoutTitles(rows: readonly Row[]): readonly Row[] {
  const widths = rows
    .slice(0, SAMPLED)
    .map(filled)
    .filter((width) => width > 1);
  const usual = widths.sort((a, b) => a - b)[(widths.length - 1) >> 1];
  const haveSigns = mostly(rows.slice(0, SAMPLED), ({ sign }) => sign);
  return belowTitles(
    rows,
    (row) => (filled(row) === usual && !haveSigns) || row.sign !== undefined || isInSeries(row),
  );
}

/** Whether the first row is a header, or undefined where nothing tells. `isNamed` says that it reads like one. */
export function isHeader(rows: readonly Row[], ends: Ends, isNamed: boolean): boolean | undefined {
  const [first, ...below] = rows.slice(0, SAMPLED + 1);
  const isTextOverNumbers = (column: number): boolean => {
    const [cell, ...others] = [first, ...below]
      .map(({ cells }) => cells[column])
      .filter((each, place) => each || place === 0);
    return Boolean(cell) && !holdsNumber(cell) && others.length > 0 && others.every(holdsNumber);
  };
  const spare = [...first.cells.keys()].filter((column) => !ends.includes(column));
  if (spare.some(isTextOverNumbers)) return true;
  if (spare.some((column) => holdsNumber(first.cells[column]))) return false;
  if (recurs(rows, first, ends)) return isNamed ? undefined : false;
  if (ends.every(isTextOverNumbers)) return true;

  const names = [first, ...below].flatMap(({ cells }) => ends.flatMap((column) => cells[column] ?? []));
  const areInSeries = names.every((name) => shapeOf(name) && shapeOf(name) === shapeOf(names[0]));
  if (isNamed) return areInSeries ? undefined : true;
  // A first number that no name exceeds could be the count of a file that is cut short.
  const couldBeCounts = names.every((name) => Number(name) <= Number(names[0]) || name === names[1]);
  return below.length === 0 || first.sign || (areInSeries && !couldBeCounts) ? false : undefined;
}
