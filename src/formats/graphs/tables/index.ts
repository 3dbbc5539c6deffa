// Text in rows and columns. It is split into cells, and then each reading accounts for all of them or declines. If
// two remain, the user is asked.
import { ParseError } from '../../parse-error.js';
import type { GraphFormat, ParseGraphOptions, Reading } from '../data.js';
import { endingOf } from '../recognize.js';
import { asCountedEdges } from './counts.js';
import { asEdges } from './edges.js';
import { findNamedRow, withoutTitles } from './header.js';
import { asLists, readLists, readSif } from './lists.js';
import { asMatrices } from './matrix.js';
import { readPreamble } from './preamble.js';
import { splitText } from './split.js';
import type { Candidate, Context, Row } from './table.js';

const EDGE_LIST_ENDINGS = ['edgelist', 'edges', 'el', 'ncol'];

/** The readings that account for a table, as far as its header and the user leave the matter open. */
function candidatesFor(rows: readonly Row[], context: Context): Candidate[] {
  const { format, columns, header, weight } = context.options;
  const isOpen = !context.isEdgeList && !columns && !weight;
  const found = isOpen || format === 'matrix' ? asMatrices(rows, context) : [];
  if (format === 'matrix' || found[0]?.isSettled) return found;
  if (header !== false && findNamedRow(rows)) return [asEdges(rows, context)];

  if (found.length === 0 && (header ?? !columns)) found.push(...asCountedEdges(rows, context));
  if (isOpen && !header && !found.some(({ isSettled }) => isSettled)) found.push(...asLists(rows, context));
  if (found.some(({ isSettled }) => isSettled)) return found.filter(({ isSettled }) => isSettled);
  try {
    return [...found, asEdges(rows, context)];
  } catch (error) {
    // What is wrong with the rows as edges is the likeliest fault, if no other reading is left.
    if (found.length > 0 && error instanceof ParseError) return found;
    throw error;
  }
}

function theOnly(candidates: readonly Candidate[], line: number): Reading {
  const distinct = [...new Map(candidates.map((candidate) => [candidate.name, candidate])).values()];
  if (candidates.length === 1) return candidates[0];
  throw new ParseError(line, `these rows could be ${distinct.map(({ name }) => name).join(', or ')}`, {
    purpose: 'to say which',
    settings: distinct.map(({ setting }) => setting),
  });
}

/** KONECT's rows may go on to a weight and a time, and its columns may number two separate sets of vertices. */
function readKonect(rows: readonly Row[], context: Context, isBipartite: boolean): Reading {
  const { columns = [1, 2], weight = rows[0]?.cells.length > 2 && '3' } = context.options;
  const sided = ({ line, cells }: Row): Row => ({
    line,
    cells: cells.map((cell, column) => ('LR'[column] ?? '') + cell),
  });
  const options = { ...context.options, header: false, columns, weight };
  return asEdges(isBipartite ? rows.map(sided) : rows, { ...context, options });
}

export function read(given: string, options: ParseGraphOptions, format: GraphFormat | undefined): Reading {
  // JSON and NumPy put each row of a matrix in brackets.
  const isBracketed = format === 'matrix' && /^\s*\[/.test(given);
  const text = isBracketed
    ? given
        .replace(/\s+/g, ' ')
        .replace(/\] ?,?/g, '\n')
        .replaceAll('[', '')
    : given;
  const ending = format || options.columns ? '' : endingOf(options.filename);
  const { rows, separator } = splitText(text, ending === 'sif' ? ending : format, options.separator);
  const firstLine = (findNamedRow(rows) ?? withoutTitles(rows)[0])?.line ?? 1;
  const { isUndirected, writer, notes } = readPreamble(text, firstLine);
  const isEdgeList = format === 'edgelist' || EDGE_LIST_ENDINGS.includes(ending);
  const context = { options, separator, isUndirected, isEdgeList };

  const isLists = format === 'adjlist' || (writer === 'NetworkX' && !format && !options.columns);
  if (isLists && rows.some(({ attributes }) => attributes))
    throw new ParseError(
      1,
      'lists of neighbors that span several lines are not read: save the graph as a list of edges',
    );
  if (isLists) return { graph: readLists(rows, context), notes };
  if (format === 'sif' || (ending === 'sif' && rows.some(({ cells }) => cells.length > 2)))
    return { graph: readSif(rows), notes };
  const reading = writer?.startsWith('KONECT')
    ? readKonect(rows, context, writer === 'KONECT, bipartite')
    : theOnly(candidatesFor(rows, context), rows[0]?.line);
  return { graph: reading.graph, notes: [...notes, ...reading.notes] };
}
