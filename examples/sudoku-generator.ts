// Makes a proper puzzle from a seed: fills a grid at random, then blanks each cell that it can spare.
//   tremaux find examples/sudoku-generator.ts --params '{"seed": 7}'
import { count, find, permutations, product, sudoku } from 'tremaux';

function generate(seed: number): string {
  const cells: (number | '.')[] = find(sudoku('.'.repeat(81)), { seed }).value?.flat() ?? [];
  for (const cell of find(permutations(cells.keys()), { seed }).value ?? []) {
    const given = cells[cell];
    cells[cell] = '.';
    if (count(sudoku(cells.join('')), { limit: 2 }).value > 1n) cells[cell] = given;
  }
  return cells.join('');
}

// The command takes a problem, and this one's only solution is the puzzle.
export default ({ seed = 7 }) => product([[generate(seed)]]);

export const render = ([puzzle]: string[]): string => puzzle.replace(/.{9}(?!$)/g, '$&\n');
