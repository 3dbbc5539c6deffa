// Matrix Market: a banner, a line of sizes, and then the entries. The entry in row i and column j is an edge from i to j.
import { show } from '../../core/errors.js';
import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, type Note, type ParseGraphOptions, type Reading, requireSize } from './data.js';
import { numbersUpTo, readVertex, readWeight } from './numbered.js';

const BANNER =
  /^%+\s*matrixmarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)\s+(general|symmetric|skew-symmetric)\b/;

interface Banner {
  /** A dense matrix lists every value, column by column, and a sparse one gives each value's place. */
  readonly isDense: boolean;
  readonly hasValues: boolean;
  readonly symmetry: string;
}

function readBanner(text: string, line: number): Banner {
  const [, layout, field, symmetry] = BANNER.exec(text.trim().toLowerCase()) ?? [];
  if (!layout || (layout === 'array' && field === 'pattern'))
    throw new ParseError(
      line,
      `expected a banner such as "%%MatrixMarket matrix coordinate real general", for real, integer or pattern entries, not ${show(text)}`,
    );
  return { isDense: layout === 'array', hasValues: field !== 'pattern', symmetry };
}

/** A symmetric matrix stores its lower triangle, and a skew-symmetric one leaves out the diagonal too. */
function* densePlaces(size: number, symmetry: string): Generator<[row: number, column: number]> {
  for (let column = 1; column <= size; column++) {
    const firstRow = symmetry === 'general' ? 1 : symmetry === 'symmetric' ? column : column + 1;
    for (let row = firstRow; row <= size; row++) yield [row, column];
  }
}

function readSizes(
  fields: string[],
  { isDense, symmetry }: Banner,
  line: number,
): [size: number, entries: number] {
  if (fields.length !== (isDense ? 2 : 3) || !fields.every((field) => /^\d+$/.test(field)))
    throw new ParseError(
      line,
      `expected the numbers of rows${isDense ? ' and columns' : ', columns and entries'}`,
    );
  const [size, columns, entries = 0] = fields.map(Number);
  if (size !== columns)
    throw new ParseError(line, `a graph's matrix is square, and this one is ${size} by ${columns}`);
  requireSize(line, size, entries);
  if (!isDense) return [size, entries];
  return [
    size,
    symmetry === 'general' ? size * size : (size * (size + (symmetry === 'symmetric' ? 1 : -1))) / 2,
  ];
}

function* dataLines(text: string): Generator<[line: number, fields: string[]]> {
  for (const { number, text: line } of linesOf(text))
    if (!/^\s*(%|$)/.test(line)) yield [number, line.trim().split(/\s+/)];
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const [first] = linesOf(text.trimStart());
  const banner = readBanner(first.text, 1);
  const { isDense, hasValues, symmetry } = banner;
  const lines = dataLines(text);
  const [sizeLine, sizeFields] = lines.next().value ?? [1, []];
  const [size, stated] = readSizes(sizeFields, banner, sizeLine);
  const places = densePlaces(size, symmetry);
  const width = (isDense ? 0 : 2) + Number(hasValues);
  const graph: EdgeData = { vertices: [], edges: [], directed: symmetry !== 'symmetric' };
  const notes: Note[] = [];
  const add = (from: number, to: number, weight: number | undefined): number =>
    graph.edges.push(weight === undefined || options.weight === false ? [from, to] : [from, to, weight]);

  let entries = 0;
  for (const [line, fields] of lines) {
    if (++entries > stated)
      throw new ParseError(line, `this is past the ${stated} entries that line ${sizeLine} states`);
    if (fields.length !== width)
      throw new ParseError(line, `an entry of this matrix has ${width} fields, not ${fields.length}`);
    const [from, to] = isDense
      ? places.next().value
      : [0, 1].map((field) => readVertex(fields[field], size, line));
    const weight = hasValues ? readWeight(fields[width - 1], line) : undefined;
    if (weight === 0 && isDense) continue;
    if (weight === 0 && notes.length === 0)
      notes.push({
        text: `line ${line}: an entry that is listed with the value 0 is read as an edge of weight 0`,
      });
    requireSize(line, 0, add(from, to, weight));
    if (symmetry === 'skew-symmetric') add(to, from, weight && -weight);
  }
  if (entries < stated)
    throw new ParseError(
      sizeLine,
      `this line states ${stated} entries, but the file has ${entries}: it may be cut short`,
    );
  graph.vertices = numbersUpTo(size);
  return { graph, notes };
}
