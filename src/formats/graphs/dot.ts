// Graphviz itself reads the file, compiled to WebAssembly. The JavaScript parsers misread valid DOT:
// @ts-graphviz/ast takes `a -> subgraph s { b }` for an edge to "subgraph", and dotparser merges 007 with 7.
import { instance } from '@viz-js/viz';
import { InputError, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { type EdgeData, noEdges, type ParseGraphOptions, WeightAttribute } from './data.js';

const MAX_LENGTH = 10_000_000;
/** Graphviz recurses into subgraphs, and overruns its stack at a few thousand. */
const MAX_NESTING = 500;

function requireShallow(text: string): void {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/[{}]|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|\/\/.*/g)) {
    if (token === '}') depth = Math.max(0, depth - 1);
    if (token === '{' && ++depth > MAX_NESTING)
      throw new ParseError(
        text.slice(0, index).split('\n').length,
        `subgraphs may nest ${MAX_NESTING} deep at most`,
      );
  }
}

interface GraphvizJson {
  directed: boolean;
  _subgraph_cnt: number;
  /** The subgraphs, then the vertices. */
  objects?: { name: string }[];
  edges?: { _gvid: number; tail: number; head: number }[];
}

export async function read(text: string, options: ParseGraphOptions): Promise<EdgeData> {
  if (text.length > MAX_LENGTH)
    throw new InputError('a DOT file may be 10 MB at most; for a larger graph, use an edge list');
  requireShallow(text);
  // "nop" lays nothing out. It complains that vertices have no positions, but still writes the graph.
  const { output, errors } = (await instance()).render(text.replace(/\r\n?/g, '\n'), {
    format: 'dot_json',
    engine: 'nop',
  });
  const messages = errors.map(({ message }) => message);
  const fault = messages.find((message) => /syntax error|memory exhausted/.test(message));
  if (fault || !output) {
    const reason = fault ?? messages[0] ?? 'there is no graph here';
    throw new ParseError(Number(/ in line (\d+)/.exec(reason)?.[1] ?? 1), reason.replace(/ in line \d+/, ''));
  }

  const { directed, _subgraph_cnt: subgraphs, objects = [], edges = [] }: GraphvizJson = JSON.parse(output);
  const graph = noEdges(directed);
  graph.notes.push(...messages.filter((message) => message.includes('syntax ambiguity')).slice(0, 3));
  if (/^\s*\}\s*(strict\s+)?(digraph|graph(?!\s*\[))\b/im.test(text))
    graph.notes.push('only the first graph in the file is read');
  graph.vertices = objects.slice(subgraphs).map(({ name }) => name);
  const weights = new WeightAttribute(options.weight);
  for (const { _gvid, tail, head, ...attributes } of edges) {
    const [from, to] = [objects[tail].name, objects[head].name];
    const weight = weights.of(
      attributes,
      (reason) => new InputError(`from ${show(from)} to ${show(to)}, ${reason}`),
    );
    graph.edges.push(weight === undefined ? [from, to] : [from, to, weight]);
  }
  weights.finish();
  return graph;
}
