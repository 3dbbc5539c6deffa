// Graphviz itself reads the file, compiled to WebAssembly. The JavaScript parsers misread valid DOT:
// @ts-graphviz/ast takes `a -> subgraph s { b }` for an edge to "subgraph", and dotparser merges 007 with 7.
import { instance } from '@viz-js/viz';
import { InputError, show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { attributeOf, nameVertices, readWeights } from './attributed.js';
import type { EdgeData, Name, Note, ParseGraphOptions, Reading } from './data.js';
import { attributesOf, maskDot, unmask } from './dot-mask.js';

const MAX_LENGTH = 10_000_000;
/** The attributes of an edge that hold numbers for its drawing. */
const DRAWING = new Set(
  'arrowsize color fontcolor fontsize headport labelangle labeldistance labelfontsize layer lp minlen penwidth pos samehead sametail tailport'.split(
    ' ',
  ),
);

interface GraphvizJson {
  directed: boolean;
  _subgraph_cnt: number;
  /** The subgraphs, then the vertices. */
  objects?: { name: string }[];
  edges?: { tail: number; head: number }[];
}

async function runGraphviz(text: string, notes: Note[]): Promise<GraphvizJson> {
  // "nop" lays nothing out. It complains that vertices have no positions, but still writes the graph.
  const { output, errors } = (await instance()).render(text, { format: 'dot_json', engine: 'nop' });
  const messages = errors.map(({ message }) => message);
  const fault = messages.find((message) => /syntax error|memory exhausted/.test(message));
  if (fault || !output) {
    const reason = fault ?? messages[0] ?? 'there is no graph here';
    throw new ParseError(Number(/ in line (\d+)/.exec(reason)?.[1] ?? 1), reason.replace(/ in line \d+/, ''));
  }
  for (const message of messages.filter((each) => each.includes('syntax ambiguity')).slice(0, 3))
    notes.push({ text: message });
  return JSON.parse(output);
}

function namesOf(nodes: readonly { name: string }[], attribute: string | undefined): Name[] {
  const ids = nodes.map(({ name }) => unmask(name));
  if (!attribute) return ids;
  const labeled = nodes.map((node, index): [Name, unknown] => {
    const value = attributeOf(attributesOf(node), attribute);
    // A vertex with no label of its own is shown by its id.
    return [ids[index], attribute === 'label' && (!value || value === '\\N') ? ids[index] : value];
  });
  return [...nameVertices(labeled, attribute).values()];
}

export async function read(text: string, options: ParseGraphOptions): Promise<Reading> {
  if (text.length > MAX_LENGTH)
    throw new InputError('a DOT file may be 10 MB at most; for a larger graph, use an edge list');
  const masked = maskDot(text.replace(/\r\n?/g, '\n'));
  const notes: Note[] = [];
  const { directed, _subgraph_cnt: subgraphs, objects = [], edges = [] } = await runGraphviz(masked, notes);

  const vertices = namesOf(objects.slice(subgraphs), options.names);
  const ends = edges.map(({ tail, head }): [Name, Name] => [
    vertices[tail - subgraphs],
    vertices[head - subgraphs],
  ]);
  const attributes = edges.map(attributesOf);
  const fail = (edge: number, reason: string): Error =>
    new InputError(`from ${ends[edge].map(show).join(' to ')}, ${reason}`);
  const { weights, unread } = readWeights(attributes, options.weight, fail, DRAWING);
  const graph: EdgeData = {
    vertices,
    edges: ends.map((pair, edge) => (weights?.[edge] === undefined ? pair : [...pair, weights[edge]])),
    directed,
    ...(unread && { unread }),
  };
  const redrawn = attributes.filter(({ dir }) => dir && dir !== (directed ? 'forward' : 'none')).length;
  if (redrawn > 0)
    notes.push({
      text: `${redrawn} of the edges have a dir, which only changes their drawing: they are read as ${directed ? 'directed, as written' : 'undirected'}`,
    });
  return { graph, notes };
}
