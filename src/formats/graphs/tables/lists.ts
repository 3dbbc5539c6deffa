// Tables with a row for each vertex: lists of neighbors, with or without weights, and Cytoscape's SIF.
import { ParseError } from '../../parse-error.js';
import { type EdgeData, formatDoubt, type GraphFormat, type ParsedGraph, requireSize } from '../data.js';
import {
  belowTitles,
  type Candidate,
  type Context,
  isChained,
  isFigure,
  isTwoWay,
  pairIn,
  type Row,
  SAMPLED,
} from './table.js';

const namesOf = ({ cells }: Row): string[] => cells.filter(Boolean);
const neighborsOf = (row: Row): string[] => namesOf(row).slice(1);
const startsOf = (rows: readonly Row[]): Set<string> => new Set(rows.map((row) => namesOf(row)[0]));

/** A row's neighbors and weights, if it holds nothing else: a pair in each cell, or names and numbers by turns. */
function pairsOf(row: Row): string[][] | undefined {
  const cells = neighborsOf(row);
  const byTurns =
    cells.every((cell, place) => isFigure(cell) === (place % 2 === 1)) && cells.length % 2 === 0;
  const pairs = (
    byTurns ? cells.flatMap((cell, place) => (place % 2 ? `${cells[place - 1]} ${cell}` : [])) : cells
  ).map(pairIn);
  return pairs.every((pair) => pair !== undefined) ? pairs : undefined;
}

/** `Gate 1` looks like a pair too, so a pair's name must start a row, and no whole pair may. `a b 3 red 4` takes more to believe. */
function hasWeights(rows: readonly Row[]): boolean {
  if (!rows.every(pairsOf)) return false;
  const starts = startsOf(rows);
  const names = rows.flatMap((row) => pairsOf(row)?.map(([name]) => name) ?? []);
  if (rows.some((row) => neighborsOf(row).some((cell) => pairIn(cell) && starts.has(cell)))) return false;
  return rows.every((row) => row.sign === ':' || neighborsOf(row).every(pairIn))
    ? names.some((name) => starts.has(name))
    : names.every((name) => starts.has(name)) && rows.some((row) => neighborsOf(row).length > 2);
}

/** Each row is a vertex and then its neighbors. An undirected edge may be listed from one end or from both. */
export function readLists(rows: readonly Row[], { options, isUndirected }: Context): ParsedGraph {
  const isWeighted = hasWeights(rows);
  const adjacency = new Map<string, (string | [string, number])[]>();
  let edges = 0;
  for (const row of rows) {
    const [vertex, ...names] = namesOf(row);
    const list = adjacency.get(vertex) ?? [];
    for (const [name, weight] of (isWeighted && pairsOf(row)) || names.map((name) => [name]))
      list.push(weight === undefined || options.weight === false ? name : [name, Number(weight)]);
    edges += names.length;
    requireSize(row.line, adjacency.set(vertex, list).size, edges);
  }
  const isOneWay = (row: Row): boolean => row.cells.length > 1 && !isTwoWay(row);
  return { adjacency, directed: !isUndirected && (edges === 0 || rows.some(isOneWay)) };
}

/** Settings are written as `name: value` too, and a number among names may be a weight. */
function areDoubtfulAfterColons(rows: readonly Row[], starts: ReadonlySet<string>): boolean {
  const holdsWeight = ({ cells }: Row): boolean =>
    cells.some(
      (cell) =>
        !starts.has(cell) &&
        (starts.has(pairIn(cell)?.[0] ?? '') || (isFigure(cell) && !/\d/.test(cells[0]))),
    );
  return !isChained(rows) || rows.some(holdsWeight);
}

/** A title has no colon where the lists do, and elsewhere none of their names. */
function belowTitlesOfLists(rows: readonly Row[]): readonly Row[] {
  const top = rows.slice(0, SAMPLED);
  if (top.some(({ sign }) => sign === ':')) return belowTitles(rows, ({ sign }) => sign);
  const [starts, listed] = [startsOf(top), new Set(top.flatMap(neighborsOf))];
  const isStart = (cell: string): boolean => starts.has(cell) || pairIn(cell) !== undefined;
  return belowTitles(rows, (row) => listed.has(namesOf(row)[0]) || neighborsOf(row).some(isStart));
}

/** Rows are lists if a colon or their weights say so. They may be if each vertex has one row, which names others, once each. */
export function asLists(given: readonly Row[], context: Context): Candidate[] {
  // Rows of two plain names are the same graph either way, and are left to be read as edges.
  if (given.every(({ cells, sign }) => cells.length <= 2 && sign !== ':' && /^\w*$/.test(cells[1] ?? '')))
    return [];
  const rows = belowTitlesOfLists(given);
  const setting = { option: 'format', value: 'adjlist' };
  const candidate = (isSettled: boolean): Candidate[] => [
    { graph: readLists(rows, context), notes: [], name: 'lists of neighbors', setting, isSettled },
  ];
  const doubt = (...formats: GraphFormat[]): ParseError =>
    new ParseError(
      rows[0].line,
      'these lines could be lists of neighbors, but need not be',
      formatDoubt('to say what they are', ...formats),
    );
  if (hasWeights(rows)) return candidate(true);

  const starts = startsOf(rows);
  if (rows.some(({ sign }) => sign === ':')) {
    if (areDoubtfulAfterColons(rows, starts)) throw doubt('adjlist');
    return candidate(true);
  }
  const widths = new Set(rows.map((row) => neighborsOf(row).length));
  if (starts.size < rows.length || Math.max(...widths) < 2) return [];
  // The last of three numbers may be a weight that the rows of two lack.
  if (
    widths.has(1) &&
    Math.max(...widths) === 2 &&
    rows.every((row) => !row.sign && namesOf(row).every(isFigure))
  )
    throw doubt('adjlist', 'edgelist');
  const isList = (names: string[]): boolean =>
    new Set(names).size === names.length && names.every((name) => starts.has(name));
  return rows.every((row) => isList(namesOf(row))) ? candidate(false) : [];
}

/** Each row is a vertex, a kind of relation, and then the vertices that it has that relation to. */
export function readSif(rows: readonly Row[]): EdgeData {
  const graph: EdgeData = { vertices: [], edges: [], directed: true };
  for (const { line, cells } of rows) {
    const [from, relation, ...targets] = cells;
    if (!from || (relation !== undefined && targets.length === 0))
      throw new ParseError(
        line,
        'a line of SIF has a vertex alone, or a vertex, a relation and more vertices',
      );
    if (targets.length === 0) graph.vertices.push(from);
    for (const to of targets) if (to) graph.edges.push([from, to]);
    requireSize(line, graph.vertices.length, graph.edges.length);
  }
  return graph;
}
