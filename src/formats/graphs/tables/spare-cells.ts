// A table with no header may have cells after its first two. They could be weights or labels, or more vertices.
import { ParseError } from '../../parse-error.js';
import { formatDoubt, type Note } from '../data.js';
import { isFigure, marginOf, mostly, type Table } from './table.js';

const SIF_RELATION = /^(pp|pd|pr|rc|cr|gl|pm|mp)$/;

export type Shape = 'edges' | 'adjlist' | 'sif';

/** What a table's rows are, by what their spare cells hold. Throws where they hold vertices, and nothing says how. */
export function shapeBySpareCells(table: Table, notes: Note[]): Shape {
  if (table.top.every(({ cells }) => cells.length < 3)) return 'edges';
  const margin = marginOf(table.top);
  const rows = table.top.map(({ cells }) => cells.slice(margin));
  const wide = rows.filter((cells) => cells.length > 2);
  const spare = wide.flatMap((cells) => cells.slice(2)).filter(Boolean);
  const areFigures = spare.every(isFigure);
  const startsDiffer = new Set(rows.map(([start]) => start)).size === rows.length;
  const isRagged = wide.some((cells) => cells.length > 3) || rows.some((cells) => cells.length === 2);
  if (spare.length === 0 || (areFigures && !startsDiffer && wide.every((cells) => cells.length === 3)))
    return 'edges';

  const [starts, seconds] = [new Set<string>(), new Set<string>()];
  let rowCount = 0;
  table.scan(({ cells }) => {
    rowCount++;
    starts.add(cells[margin]);
    if (cells[margin + 1]) seconds.add(cells[margin + 1]);
  });
  const isVertex = (cell: string): boolean => starts.has(cell) || seconds.has(cell);
  const hasRowPerVertex = starts.size === rowCount;
  const isClosed = hasRowPerVertex && rows.every((cells) => cells.every((cell) => !cell || starts.has(cell)));
  const { line } = table.top[rows.indexOf(wide[0])];
  const guess = (shape: Shape, name: string): Shape => {
    const doubt = {
      purpose: 'if only two columns hold vertices',
      settings: [{ option: 'columns', value: [margin + 1, margin + 2] }],
    };
    notes.push({ text: `this is read as ${name}`, doubt });
    return shape;
  };

  const relations = [...seconds];
  const hasRelations =
    !areFigures && rows.every((cells) => cells.length !== 2) && !relations.some((cell) => starts.has(cell));
  if (
    hasRelations &&
    (relations.every((cell) => SIF_RELATION.test(cell)) ||
      (relations.length === 1 && wide.length > 1 && spare.some((cell) => starts.has(cell))))
  )
    return guess('sif', 'SIF: a vertex, a relation, and the vertices that it leads to');
  if (isClosed && (!areFigures || wide.some((cells) => cells.length > 3)))
    return guess('adjlist', 'adjacency lists: each row is a vertex and then its neighbors');

  const holdsVertices =
    mostly(spare, isVertex) || (hasRowPerVertex && !areFigures && spare.some((cell) => starts.has(cell)));
  if (!holdsVertices || (areFigures && !hasRowPerVertex)) return 'edges';
  if (areFigures && !(isRagged && spare.every(isVertex))) {
    notes.push({
      text: 'the third column is read as weights, though its numbers are vertices too',
      doubt: formatDoubt('if the rows are lists of neighbors', 'adjlist'),
    });
    return 'edges';
  }
  const ends =
    hasRelations && spare.some((cell) => starts.has(cell))
      ? [1, 3]
      : spare.some((cell) => starts.has(cell))
        ? [1, 2]
        : [2, 3];
  const settings = [
    { option: 'columns', value: ends.map((column) => margin + column) },
    ...formatDoubt('', ...(hasRelations ? (['sif'] as const) : []), 'adjlist').settings,
  ];
  const quoting =
    table.separator === undefined && !areFigures ? ' (a name with a space in it needs quotes)' : '';
  throw new ParseError(line, `the cells after the first two hold names of vertices too${quoting}`, {
    purpose: 'to say which columns hold the ends, or what else the rows are',
    settings,
  });
}
