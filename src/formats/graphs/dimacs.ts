import { show } from '../../core/errors.js';
import { MAX_EDGES } from '../../problems/graphs/read.js';
import { MAX_VERTICES } from '../../problems/graphs/vertices.js';
import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, noEdges, type ParseGraphOptions, toNumber } from './data.js';

/** `p KIND VERTICES EDGES`, then `e U V` for each undirected edge or `a U V WEIGHT` for each arc. Vertices count from 1. */
export function read(text: string, options: ParseGraphOptions): EdgeData {
  const graph = noEdges(false);
  let stated: { size: number; edges: number } | undefined;
  for (const { number, text: line } of linesOf(text)) {
    const [word, ...fields] = line.trim().split(/\s+/);
    const kind = word.toLowerCase();
    if (kind === '' || kind === 'c' || kind === 'n') continue;
    if (kind === 'p' && !stated) {
      if (fields.length !== 3 || !/^\d+ \d+$/.test(fields.slice(1).join(' ')))
        throw new ParseError(number, 'expected "p edge VERTICES EDGES"');
      stated = { size: Number(fields[1]), edges: Number(fields[2]) };
      if (stated.size > MAX_VERTICES || stated.edges > MAX_EDGES) {
        throw new ParseError(
          number,
          `a graph may have ${MAX_VERTICES.toLocaleString('en-US')} vertices and ${MAX_EDGES.toLocaleString('en-US')} edges at most`,
        );
      }
      continue;
    }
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
    const { size } = stated;
    const [from, to] = fields.slice(0, 2).map((field) => {
      if (/^\d+$/.test(field) && Number(field) >= 1 && Number(field) <= size) return Number(field);
      throw new ParseError(number, `a vertex must be a number from 1 to ${size}, not ${show(field)}`);
    });
    const weight = fields.length === 3 ? toNumber(fields[2]) : undefined;
    if (fields.length === 3 && weight === undefined)
      throw new ParseError(number, `the weight ${show(fields[2])} is not a number`);
    graph.edges.push(weight === undefined || options.weight === false ? [from, to] : [from, to, weight]);
  }
  if (!stated) throw new ParseError(1, 'there is no "p" line');
  // Some files list each edge from both ends, and state either number.
  if (![1, 2, 0.5].includes((graph.edges.length || 1) / (stated.edges || 1))) {
    graph.notes.push(
      `the "p" line states ${stated.edges} edges, but the file has ${graph.edges.length}: it may be cut short`,
    );
  }
  graph.vertices = Array.from({ length: stated.size }, (_, index) => index + 1);
  return graph;
}
