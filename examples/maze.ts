// The shortest way through a maze, whose graph is never written down.
//   tremaux best examples/maze.ts
import { paths } from 'tremaux';

type Cell = [row: number, column: number];

const MAZE = ['S..#...', '##.#.#.', '.....#.', '.#.###.', '.#.....'];

export default function maze({ rows = MAZE }) {
  const neighbors = ([row, column]: Cell) => {
    const around: Cell[] = [
      [row - 1, column],
      [row, column + 1],
      [row + 1, column],
      [row, column - 1],
    ];
    return around.filter(([r, c]) => (rows[r]?.[c] ?? '#') !== '#');
  };
  return paths(neighbors, { from: [0, 0], to: [rows.length - 1, rows[0].length - 1] });
}
