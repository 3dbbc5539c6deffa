// Contests start a graph with its numbers of vertices and edges: "n m" on one line or two, or one of them alone.
import { MAX_VERTICES } from '../../../problems/graphs/limits.js';
import { ParseError } from '../../parse-error.js';
import { doubtOver } from '../data.js';
import { asEdges } from './edges.js';
import { belowTitles, type Candidate, type Context, type Row } from './table.js';

const isWhole = (cell: string): boolean => /^(0|[1-9]\d*)$/.test(cell);

/** The vertices that no edge mentions, if the names fit this number of vertices. Numbers count from 0 or from 1. */
function isolatedAmong(size: number, names: ReadonlySet<string>): string[] | undefined {
  if (![...names].every(isWhole)) return names.size === size ? [] : undefined;
  const least = names.has('0') ? 0 : 1;
  if (size > MAX_VERTICES || [...names].some((name) => Number(name) >= size + least)) return undefined;
  return Array.from({ length: size }, (_, index) => String(index + least)).filter((name) => !names.has(name));
}

/** Edges below counts that agree with them. A third number is often the vertex to start from. */
export function asCountedEdges(given: readonly Row[], context: Context): Candidate[] {
  const { header } = context.options;
  const rows = belowTitles(given, ({ cells }) => cells.every(isWhole));
  const lines = rows[0]?.cells.length === 1 && rows[1]?.cells.length === 1 ? 2 : 1;
  const numbers = rows.slice(0, lines).flatMap(({ cells }) => cells);
  if (!(rows[lines]?.cells.length > 1) || numbers.length > 3 || !numbers.every(isWhole) || rows[0].sign)
    return [];

  const [{ line }, below] = [rows[0], rows.slice(lines)];
  const [size, edges = below.length] = numbers.map(Number);
  const names = new Set(edges === below.length ? below.flatMap(({ cells }) => cells.slice(0, 2)) : []);
  const isAlone = numbers.length === 1;
  // A number alone may count the edges, or be a title such as a year.
  const isolated =
    names.size > 0
      ? (isolatedAmong(size, names) ?? (isAlone && size === below.length ? [] : undefined))
      : undefined;
  const isNoEdge =
    numbers.length < below[0].cells.length &&
    below.every(({ cells }) => cells.length === below[0].cells.length);
  const otherwise = doubtOver('header', [false], 'if it is part of the graph');
  if (!isolated && isNoEdge && !isAlone)
    throw new ParseError(
      line,
      `the counts ${size} and ${edges} are not those of the vertices and edges below`,
      otherwise,
    );
  if (!isolated) return [];
  if (isAlone && !header && Number(isolated.at(-1)) >= size - Number(names.has('0')))
    throw new ParseError(
      line,
      `this could state ${size} vertices, but the edges name ${names.size}`,
      doubtOver('header', [true], 'if it does'),
    );

  const { graph, notes } = asEdges(below, { ...context, options: { ...context.options, header: false } });
  const text = `line ${line} is read as the ${isAlone ? 'size of the graph' : 'numbers of vertices and edges'}`;
  // Two numbers between blanks are the convention. Any others must be no edge by their width.
  const isSettled =
    header || numbers.length !== below[0].cells.length || (numbers.length === 2 && !context.separator);
  return [
    {
      graph: { ...graph, vertices: isolated },
      notes: header ? notes : [{ text, doubt: otherwise }, ...notes],
      name: 'edges below a line of counts',
      setting: { option: 'header', value: true },
      isSettled,
    },
  ];
}
