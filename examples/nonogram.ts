// Fills in a picture from the lengths of the runs in each row and column.
//   tremaux find examples/nonogram.ts
import { Model } from 'tremaux';

const ROWS = [[2, 2], [7], [7], [5], [3], [1]];
const COLUMNS = [[2], [4], [5], [5], [5], [4], [2]];

/** The clue [2, 1] becomes the pattern `.##.#.`, where each `.` may repeat and the outer ones may be absent. A state is a place in it. */
function machineFor(clue: number[]) {
  const pattern = [false, ...clue.flatMap((length) => [...Array<boolean>(length).fill(true), false])];
  const transitions: [number, boolean, number][] = [];
  for (const [place, isFilled] of pattern.entries()) {
    if (place > 0) transitions.push([place - 1, isFilled, place]);
    if (!isFilled) transitions.push([place, false, place]);
  }
  return { start: 0, accepting: [pattern.length - 2, pattern.length - 1], transitions };
}

export default function nonogram({ rows = ROWS, columns = COLUMNS }) {
  return new Model((m) => {
    const cells = m.grid(rows.length, columns.length, () => m.bool());
    for (const [row, clue] of rows.entries())
      m.automaton(cells[row], machineFor(clue)).named(`row ${row + 1}`);
    for (const [column, clue] of columns.entries()) {
      const line = cells.map((row) => row[column]);
      m.automaton(line, machineFor(clue)).named(`column ${column + 1}`);
    }
    return cells;
  });
}

export const render = (cells: boolean[][]): string =>
  cells.map((row) => row.map((isFilled) => (isFilled ? '#' : '.')).join(' ')).join('\n');
