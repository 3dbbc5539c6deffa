// GEXF, Gephi's format. Nested nodes are flattened.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { GraphBuilder } from '../attributed.js';
import type { ParseGraphOptions, Reading } from '../data.js';
import { saysUndirected } from '../direction.js';
import { type Element, readElements, required } from './elements.js';

const TIMES = ['start', 'end', 'startopen', 'endopen', 'timestamp', 'timestamps', 'intervals'];

/** What an element's attribute says of direction, if it has that attribute. */
function statedIn({ attributes, line }: Element, attribute: string): boolean | undefined {
  const value = attributes[attribute];
  const undirected = saysUndirected('', value);
  if (value !== undefined && undirected === undefined)
    throw new ParseError(line, `${attribute} must be directed, undirected or mutual, not ${show(value)}`);
  return undirected;
}

function isUndirected(edge: Element): boolean {
  let graph = edge;
  while (graph.name !== 'graph' && graph.parent) graph = graph.parent;
  return statedIn(edge, 'type') ?? statedIn(graph, 'defaultedgetype') ?? true;
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const builder = new GraphBuilder(options);
  /** The titles of the declared attributes, by their class and id. */
  const titles = new Map<string, string>();
  const defaults: Record<string, Record<string, string>> = { node: {}, edge: {} };
  let graph: Element | undefined;
  let hasTimes = false;

  readElements(text, 'gexf', ['default'], (element) => {
    const { name, attributes, parent, line } = element;
    if (!parent || !element.isOwn) return;
    hasTimes ||=
      name === 'spell' || (['node', 'edge'].includes(name) && TIMES.some((time) => time in attributes));
    if (name === 'default') parent.text = element.text.trim();
    else if (name === 'attribute') {
      const kind = parent.attributes.class === 'edge' ? 'edge' : 'node';
      const title = attributes.title ?? required(element, 'id');
      titles.set(`${kind} ${required(element, 'id')}`, title);
      if (element.text) defaults[kind][title] = element.text;
    } else if (name === 'attvalue' && parent.parent) {
      const id = attributes.for ?? required(element, 'id');
      parent.parent.data[titles.get(`${parent.parent.name} ${id}`) ?? id] = required(element, 'value');
    } else if (name === 'node')
      builder.addNode(required(element, 'id'), { ...defaults.node, ...element.data, ...attributes }, line);
    else if (name === 'edge') {
      const [source, target] = [required(element, 'source'), required(element, 'target')];
      const values = { ...defaults.edge, ...element.data, ...attributes };
      builder.addEdge({ source, target, undirected: isUndirected(element), line }, values);
    } else if (name === 'graph') {
      if (graph) throw new ParseError(line, 'the file holds a second graph: keep one in each file');
      graph = element;
    }
  });
  if (!graph) throw new ParseError(1, 'there is no <graph> element');
  return {
    graph: builder.build(statedIn(graph, 'defaultedgetype') === false),
    notes: hasTimes
      ? [{ text: 'this graph changes over time, and the edges of all times are read together' }]
      : [],
  };
}
