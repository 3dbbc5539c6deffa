// DIMACS: `p KIND VERTICES EDGES`, then `e U V` for each undirected edge or `a U V WEIGHT` for each arc.
// The PACE challenges use the same first line, and write an undirected edge as a bare `U V`.
import { show } from '../../core/errors.js';
import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, type ParseGraphOptions, type Reading, requireSize } from './data.js';
import { numbersUpTo, readVertex, readWeight } from './numbered.js';

const NO_GRAPHS = ['cnf', 'wcnf', 'hs', 'htd'];

function readProblemLine([kind = '', ...fields]: string[], line: number): { size: number; edges: number } {
  if (NO_GRAPHS.includes(kind.toLowerCase()))
    throw new ParseError(line, `a "p ${kind}" file holds a formula or a hypergraph, not a graph`);
  // PACE's bipartite graphs state the size of each side, and may add a parameter.
  const isBipartite = kind === 'ocr' && fields.length > 2;
  if ((fields.length !== 2 && !isBipartite) || !fields.every((field) => /^\d+$/.test(field)))
    throw new ParseError(line, 'expected "p edge VERTICES EDGES"');
  const [first, second, third] = fields.map(Number);
  const [size, edges] = isBipartite ? [first + second, third] : [first, second];
  requireSize(line, size, edges);
  return { size, edges };
}

/** Some files list each edge from both ends, and count it once. */
function listsEachTwice({ vertices, edges, directed }: EdgeData, stated: number): boolean {
  if (directed || edges.length !== 2 * stated) return false;
  const pairOf = ([from, to]: number[]): number => Math.min(from, to) * vertices.length + Math.max(from, to);
  return new Set((edges as [number, number][]).map(pairOf)).size === stated;
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const graph: EdgeData = { vertices: [], edges: [], directed: false };
  let stated: { size: number; edges: number } | undefined;
  let lastLine = 1;
  for (const { number, text: line } of linesOf(text)) {
    const words = line.trim().split(/\s+/);
    const isBare = /^\d/.test(words[0]);
    const [kind, fields] = isBare ? ['e', words] : [words[0].toLowerCase(), words.slice(1)];
    if (kind === '' || kind === 'c' || kind === 'n') continue;
    if (kind === 'p' && !stated) {
      stated = readProblemLine(fields, number);
      continue;
    }
    // A title may stand above the "p" line.
    if (!stated && !/^([ea]\s+)?\d+\s+\d/i.test(line.trim())) continue;
    lastLine = number;
    if (kind !== 'e' && kind !== 'a')
      throw new ParseError(
        number,
        `expected a comment (c), one "p" line, or an edge (e or a), not ${show(line.trim())}`,
      );
    if (!stated) throw new ParseError(number, 'the "p" line must come before the edges');
    if (graph.edges.length > 0 && graph.directed !== (kind === 'a'))
      throw new ParseError(number, 'this file mixes edges (e) and arcs (a)');
    if (fields.length < 2 || fields.length > 3)
      throw new ParseError(number, 'an edge has two vertices, and perhaps a weight');
    graph.directed = kind === 'a';
    const [from, to] = [
      readVertex(fields[0], stated.size, number),
      readVertex(fields[1], stated.size, number),
    ];
    const weight = fields.length === 3 ? readWeight(fields[2], number) : undefined;
    graph.edges.push(weight === undefined || options.weight === false ? [from, to] : [from, to, weight]);
    requireSize(number, 0, graph.edges.length);
  }
  if (!stated) throw new ParseError(1, 'there is no "p" line');
  graph.vertices = numbersUpTo(stated.size);
  const { length } = graph.edges;
  if (length === stated.edges || listsEachTwice(graph, stated.edges)) return { graph, notes: [] };
  const cause = length < stated.edges ? ': it is cut short, or that number is wrong' : '';
  throw new ParseError(
    lastLine,
    `the "p" line states ${stated.edges} edges, but the file has ${length}${cause}`,
  );
}
