// Puzzles in JSON: lists of rows, flat lists of cells or strings, wherever they lie in it.
import { SIZES } from '../../problems/sudoku/grid.js';

const isCell = (value: unknown): boolean =>
  value === null || typeof value === 'number' || (typeof value === 'string' && value.length <= 2);

const markOf = (cell: unknown): string =>
  cell === null || cell === -1 ? '.' : String(cell).trim().toUpperCase() || '.';

/** The marks of a row, or of a whole puzzle. */
function marksOf(value: unknown): string[] | undefined {
  if (typeof value === 'string')
    return /^[\w. ]+$/.test(value) && /[\d.]{2}| \d/.test(value) ? [...value].map(markOf) : undefined;
  return Array.isArray(value) && value.every(isCell) ? value.map(markOf) : undefined;
}

function gridOf(value: unknown): string[][] | undefined {
  const whole = marksOf(value);
  const isTitle = typeof value === 'string' && value.length === 16 && !/^[0-4._]+$/.test(value);
  if (whole) return SIZES.includes(Math.sqrt(whole.length)) && !isTitle ? [whole] : undefined;
  if (!Array.isArray(value) || !SIZES.includes(value.length)) return undefined;
  const rows = value.map(marksOf);
  return rows.every((row) => row?.length === rows.length) ? (rows as string[][]) : undefined;
}

/** Each puzzle as its rows of marks, or as one row of them all. Undefined if the text is not JSON, or has a list that is no puzzle. */
export function gridsInJson(text: string): string[][][] | undefined {
  let pending: unknown[];
  try {
    // A file may hold an object on each line.
    pending = /^\s*[[{]/.test(text)
      ? JSON.parse(`[${text.replace(/\}[ \r]*\n\s*\{/g, '},{')}]`).reverse()
      : [];
  } catch {
    return undefined;
  }
  const grids: string[][][] = [];
  while (pending.length > 0) {
    const value = pending.pop();
    const grid = gridOf(value);
    if (grid) grids.push(grid);
    else if ((marksOf(value)?.length ?? 0) >= (typeof value === 'string' ? 70 : 4)) return undefined;
    else if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value).filter(([key]) => !/^(solution|solved|answer)/i.test(key));
      for (const [, inner] of entries.reverse()) pending.push(inner);
    }
  }
  return grids.length > 0 ? grids : undefined;
}
