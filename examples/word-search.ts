// Spell a word through neighboring cells, using none twice.
//   tremaux list examples/word-search.ts --params '{"word": "SEE"}'
import { problem } from 'tremaux';

type Cell = [row: number, column: number];

export default function wordSearch({ grid = ['ABCE', 'SFCS', 'ADEE'], word = 'ABCCED' }) {
  const cells = grid.flatMap((line, row) => [...line].map((_, column): Cell => [row, column]));
  const neighbors = ([row, column]: Cell) =>
    cells.filter(([r, c]) => Math.abs(r - row) + Math.abs(c - column) === 1);

  return problem({
    start: (): Cell[] => [],
    choices: (path) => (path.length === 0 ? cells : neighbors(path[path.length - 1])),
    allows: (path, cell) => grid[cell[0]][cell[1]] === word[path.length] && !path.includes(cell),
    apply: (path, cell) => path.push(cell),
    undo: (path) => path.pop(),
    isSolution: (path) => path.length === word.length,
    label: (_, [row, column]) => `${grid[row][column]} at row ${row}, column ${column}`,
    why: (path, cell) =>
      path.includes(cell) ? 'that cell is in use' : `the word needs ${word[path.length]}`,
  });
}
