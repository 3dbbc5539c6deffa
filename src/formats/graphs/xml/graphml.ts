// GraphML. Nested graphs are flattened, and ports are ignored.
import { ParseError } from '../../parse-error.js';
import { GraphBuilder } from '../attributed.js';
import type { ParseGraphOptions, Reading } from '../data.js';
import { saysUndirected } from '../direction.js';
import { type Element, readElements, required } from './elements.js';

/** The elements that each may stand in. Anywhere else, as inside `data`, one of that name is the user's own. */
const PARENTS = new Map([
  ['key', ['graphml']],
  ['default', ['key']],
  ['graph', ['graphml', 'node', 'edge']],
  ['node', ['graph']],
  ['edge', ['graph']],
  ['hyperedge', ['graph']],
  ['data', ['node', 'edge']],
]);

function isStructure({ name, isOwn, parent }: Element): boolean {
  if (!parent) return true;
  return isOwn && PARENTS.get(name)?.includes(parent.name) === true && isStructure(parent);
}

const isUndirected = ({ attributes }: Element): boolean =>
  saysUndirected('', attributes.edgedefault) === true;

/** yEd keeps a label deep inside the data that describes the drawing. */
function noteDrawnLabel({ parent, text }: Element): void {
  let owner = parent;
  while (owner && !isStructure(owner)) owner = owner.parent;
  if (owner?.name === 'data' && owner.parent && text.trim()) owner.parent.data.label ||= text.trim();
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const builder = new GraphBuilder(options);
  const keyNames = new Map<string, string>();
  const defaults: Record<string, Record<string, string>> = { node: {}, edge: {} };
  let graph: Element | undefined;

  readElements(text, 'graphml', ['data', 'default', 'NodeLabel', 'EdgeLabel'], (element) => {
    const { name, attributes, parent, line } = element;
    const content = element.text.trim();
    if (name === 'NodeLabel' || name === 'EdgeLabel') noteDrawnLabel(element);
    if (!parent || !isStructure(element)) return;
    if (name === 'hyperedge') throw new ParseError(line, 'hyperedges are not supported');
    if (name === 'default') parent.text = content;
    else if (name === 'data') {
      const key = keyNames.get(attributes.key) ?? attributes.key;
      parent.data[key] = content || (parent.data[key] ?? '');
    } else if (name === 'key') {
      const key = attributes['attr.name'] ?? required(element, 'id');
      keyNames.set(required(element, 'id'), key);
      for (const kind of ['node', 'edge'])
        if (content && [kind, 'all', undefined].includes(attributes.for)) defaults[kind][key] = content;
    } else if (name === 'node')
      builder.addNode(required(element, 'id'), { ...defaults.node, ...element.data }, line);
    else if (name === 'edge') {
      const [source, target] = [required(element, 'source'), required(element, 'target')];
      const undirected = saysUndirected('directed', attributes.directed) ?? isUndirected(parent);
      builder.addEdge({ source, target, undirected, line }, { ...defaults.edge, ...element.data });
    } else if (parent.name === 'graphml') {
      if (graph) throw new ParseError(line, 'the file holds a second graph: keep one in each file');
      graph = element;
    }
  });
  if (!graph) throw new ParseError(1, 'there is no <graph> element');
  return { graph: builder.build(!isUndirected(graph)), notes: [] };
}
