// Two ways to write a grid that no single line shows. Each is rewritten here into lines that do.
import { SIZES } from '../../problems/sudoku/grid.js';

const RULE = /^[-=+|\s]*[-=][-=+|\s]*$/;

/** Whether these labels count up from 0, from 1 or from A. */
export function areCounted(labels: readonly string[]): boolean {
  const counts = (label: (place: number) => string): boolean =>
    labels.every((each, place) => each.toUpperCase() === label(place));
  return (
    SIZES.includes(labels.length) &&
    [String, (place: number) => String(place + 1), (place: number) => String.fromCharCode(65 + place)].some(
      counts,
    )
  );
}

/** Empties the row of column labels, and takes off the rows' own, where a grid has both. */
export function withoutLabels(lines: string[]): string[] {
  const LABEL = /^\s*"?(\w{1,2})"?(?:[,;\t]|[ :]*\||[ :]+)/;
  for (const [index, line] of lines.entries()) {
    const labels = /^[\s,;|"]/.test(line) && line.length < 200 ? (line.match(/\w+/g) ?? []) : [];
    if (!areCounted(labels)) continue;
    const places = [...lines.slice(index + 1, index + 3 * labels.length).entries()]
      .filter(([, row]) => row.trim() && !RULE.test(row))
      .slice(0, labels.length);
    if (!areCounted(places.map(([, row]) => LABEL.exec(row)?.[1] ?? '')) || places.length < labels.length)
      continue;
    const cellsIn = (row: string): number =>
      /[,;\t]/.test(row) ? row.split(/[,;\t]/).length : (row.match(/[\w.]/g) ?? []).length;
    if (!places.every(([, row]) => cellsIn(row) > labels.length)) continue;
    lines[index] = '';
    for (const [place, row] of places) lines[index + 1 + place] = row.replace(LABEL, '');
  }
  return lines;
}

const digitPlaces = (rows: readonly string[]): number[] =>
  [...new Set(rows.flatMap((row) => Array.from(row.matchAll(/\d/g), ({ index }) => index)))].sort(
    (a, b) => a - b,
  );

/** The rows of a grid with spaces for blanks, written with dots, if the places of its columns can be told. */
function dotted(rows: readonly string[]): string[] | undefined {
  const [size, used] = [rows.length, digitPlaces(rows)];
  // A grid with only one short row is more likely mistyped.
  if (used.length === 0 || rows.filter((row) => digitPlaces([row]).length < size).length < 2)
    return undefined;
  const steps = rows.some((row) => row.includes('|')) ? [] : [1, 2];
  const step = steps.find((each) => used.every((place) => place % each === 0 && place < each * size));
  const columns = used.length === size ? used : step && rows.map((_, column) => column * step);
  return columns
    ? rows.map((row) => columns.map((column) => row[column]?.trim() || '.').join(''))
    : undefined;
}

/** Writes dots for the spaces of each grid that has nothing but its clues. An editor may have cut the ends of its lines. */
export function withDots(lines: string[]): string[] {
  const isSpaced = (line = '?'): boolean => line.length < 50 && (/^[1-9 |]*$/.test(line) || RULE.test(line));
  for (let start = 0; start < lines.length; start++) {
    if (lines[start] === '') continue;
    const places: number[] = [];
    for (; isSpaced(lines[start]); start++) if (!RULE.test(lines[start])) places.push(start);
    while (lines[places.at(-1) as number] === '') places.pop();
    const width = digitPlaces(places.slice(0, 9).map((place) => lines[place])).length;
    const size = SIZES.find(
      (each) =>
        each >= width && each <= 9 && (places.length % each === 0 || (places.length + 1) % (each + 1) === 0),
    );
    if (size === undefined) continue;
    // Grids follow one another directly, or with an empty line between them.
    const hasGaps =
      (places.length + 1) % (size + 1) === 0 &&
      places.every((place, row) => row % (size + 1) < size || !lines[place].trim());
    for (
      let first = 0;
      first + size <= places.length && (hasGaps || places.length % size === 0);
      first += size + Number(hasGaps)
    ) {
      const grid = places.slice(first, first + size);
      for (const [row, line] of dotted(grid.map((place) => lines[place]))?.entries() ?? [])
        lines[grid[row]] = line;
    }
  }
  return lines;
}
