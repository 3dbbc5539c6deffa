// Tiles a box with the twelve pentominoes, and draws it.
//   tremaux find examples/pentominoes.ts --params '{"height": 6, "width": 10}'
import { exactCover, type Picture } from 'tremaux';

type Cell = [row: number, column: number];

const PIECES = {
  F: '.##/##./.#.',
  I: '#####',
  L: '####/#...',
  N: '###./..##',
  P: '###/##.',
  T: '###/.#./.#.',
  U: '#.#/###',
  V: '###/#../#..',
  W: '##./.##/..#',
  X: '.#./###/.#.',
  Y: '####/.#..',
  Z: '##./.#./.##',
};

const cellsOf = (rows: string[]): Cell[] =>
  rows.flatMap((row, y) => [...row].flatMap((mark, x): Cell[] => (mark === '#' ? [[y, x]] : [])));

/** Transposing and flipping in turn passes through all eight. */
function orientations(picture: string): Cell[][] {
  const seen = new Set<string>();
  let rows = picture.split('/');
  for (let turn = 0; turn < 8; turn++) {
    rows = turn % 2 ? rows.toReversed() : [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(''));
    seen.add(rows.join('/'));
  }
  return [...seen].map((shape) => cellsOf(shape.split('/')));
}

export default function pentominoes({ height = 6, width = 10 }) {
  const box = cellsOf(Array(height).fill('#'.repeat(width)));
  const options = Object.entries(PIECES).flatMap(([piece, picture]) =>
    orientations(picture)
      .flatMap((shape) => box.map(([top, left]) => shape.map(([y, x]): Cell => [top + y, left + x])))
      .filter((cells) => cells.every(([y, x]) => y < height && x < width))
      .map((cells) => ({ items: [piece, ...cells.map(String)], data: { piece, cells } })),
  );
  return exactCover({ primary: [...Object.keys(PIECES), ...box.map(String)], options });
}

type Placement = { piece: string; cells: Cell[] };

function rowsOf(placements: Placement[]): string[][] {
  const rows: string[][] = [];
  for (const { piece, cells } of placements) {
    for (const [y, x] of cells) {
      rows[y] ??= [];
      rows[y][x] = piece;
    }
  }
  return rows;
}

export const render = (tiling: Placement[]): string =>
  rowsOf(tiling)
    .map((row) => row.join(' '))
    .join('\n');

/** For the page: the pieces that are placed so far, each in its own color. */
export function picture(placed: Placement[], { height = 6, width = 10 }): Picture {
  const rows = rowsOf(placed);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => ({ text: rows[y]?.[x], group: rows[y]?.[x] })),
  );
}
