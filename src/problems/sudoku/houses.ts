import { type Grid, nameCell } from './grid.js';

export const HOUSES: readonly string[] = ['row', 'column', 'box'];

/** Numbers a cell's house of one kind: the rows come first, then the columns, and then the boxes. */
export function houseOf({ size, boxHeight }: Grid, kind: number, cell: number): number {
  const row = (cell / size) | 0;
  const column = cell % size;
  if (kind < 2) return kind === 0 ? row : size + column;
  return 2 * size + row - (row % boxHeight) + (((column * boxHeight) / size) | 0);
}

/** Why the givens cannot all stand, if they cannot. */
export function clashIn(grid: Grid): string | undefined {
  const { size, cells } = grid;
  const valuesIn = new Array<number>(3 * size).fill(0);
  for (let cell = 0; cell < cells.length; cell++) {
    for (let kind = 0; kind < HOUSES.length && cells[cell] > 0; kind++) {
      const house = houseOf(grid, kind, cell);
      if ((valuesIn[house] >> cells[cell]) & 1) {
        const other = cells.findIndex(
          (value, at) => value === cells[cell] && houseOf(grid, kind, at) === house,
        );
        const both = `(${nameCell(other, size)}) and (${nameCell(cell, size)})`;
        return `the givens at ${both} are equal and share a ${HOUSES[kind]}, so there is no solution (rows and columns count from 1)`;
      }
      valuesIn[house] |= 1 << cells[cell];
    }
  }
  return undefined;
}
