import type { Space } from '../../core/protocol.js';
import { runSteps } from '../../core/steps.js';
import { uniformMatrix } from '../cover/matrix.js';
import type { openCover } from '../cover/open.js';
import { type Grid, nameCell, rowsOf } from './grid.js';
import { HOUSES, houseOf } from './houses.js';

/** Each house needs each value once. This numbers one of those needs, after one for each cell. */
const needOf = (grid: Grid, kind: number, cell: number, value: number): number =>
  (grid.size + houseOf(grid, kind, cell)) * grid.size + value - 1;

function describeUnmet({ size, cells, symbols }: Grid, need: number): string {
  if (need < cells.length) return `no number is left for ${nameCell(need, size)}`;
  const house = Math.floor(need / size) - size;
  return `no place is left for ${symbols[need % size]} in ${HOUSES[Math.floor(house / size)]} ${(house % size) + 1}`;
}

/** The cells that can meet a need, as their left column, top row, width and height. */
function areaOf({ size, boxHeight, cells }: Grid, need: number): number[] {
  if (need < cells.length) return [need % size, Math.floor(need / size), 1, 1];
  const house = Math.floor(need / size) - size;
  const [place, boxWidth] = [house % size, size / boxHeight];
  const box = [(place % boxHeight) * boxWidth, place - (place % boxHeight), boxWidth, boxHeight];
  return [[0, place, size, 1], [place, 0, 1, size], box][Math.floor(house / size)];
}

/** For each need, 1 if a given meets it. */
function needsMetIn(grid: Grid): number[] {
  const { cells } = grid;
  const met = new Array<number>(4 * cells.length).fill(0);
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === 0) continue;
    met[cell] = 1;
    for (let kind = 0; kind < HOUSES.length; kind++) met[needOf(grid, kind, cell, cells[cell])] = 1;
  }
  return met;
}

/** An exact cover: the items are the needs still unmet, and an option puts a value in a blank cell. */
export function openAsCover(grid: Grid, open: typeof openCover): Space<number[][]> {
  const { size, cells, symbols } = grid;
  const met = needsMetIn(grid);
  const itemOf = new Array<number>(met.length);
  let items = 0;
  for (let need = 0; need < met.length; need++) itemOf[need] = met[need] > 0 ? -1 : items++;
  const itemAt = new Int32Array(items * size);
  const cellOf: number[] = [];
  const filling: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] > 0) continue;
    const [row, column, box] = [needOf(grid, 0, cell, 1), needOf(grid, 1, cell, 1), needOf(grid, 2, cell, 1)];
    for (let step = 0; step < size; step++) {
      if (met[row + step] | met[column + step] | met[box + step]) continue;
      const entry = 4 * cellOf.length;
      itemAt[entry] = itemOf[cell];
      itemAt[entry + 1] = itemOf[row + step];
      itemAt[entry + 2] = itemOf[column + step];
      itemAt[entry + 3] = itemOf[box + step];
      cellOf.push(cell);
      filling.push(step + 1);
    }
  }
  return runSteps(
    open(uniformMatrix(items, items, 4, itemAt.subarray(0, 4 * cellOf.length)), {
      solution(options: number[]): number[][] {
        const rows = rowsOf(cells, size);
        for (const option of options)
          rows[(cellOf[option] / size) | 0][cellOf[option] % size] = filling[option];
        return rows;
      },
      option: (option) => `${symbols[filling[option] - 1]} at ${nameCell(cellOf[option], size)}`,
      item: String,
      optionMark: (option) => [cellOf[option], filling[option]],
      itemMark: (item) => areaOf(grid, itemOf.indexOf(item)),
      exhausted: (item) => describeUnmet(grid, itemOf.indexOf(item)),
    }),
  );
}
