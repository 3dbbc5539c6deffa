// GML: nested lists of keys and values, as in `graph [ node [ id 1 ] edge [ source 1 target 1 ] ]`.
import { decodeHTMLStrict } from 'entities/decode';
import { show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import { attributeOf, GraphBuilder } from './attributed.js';
import type { Name, ParseGraphOptions, Reading } from './data.js';
import { saysUndirected } from './direction.js';

const MAX_NESTING = 1000;
const TOKEN = /"[^"]*"?|#[^\r\n]*|[[\]]|[^\s"[\]]+|\r\n?|\n/g;

interface List {
  readonly key: string;
  readonly line: number;
  readonly values: Record<string, string>;
}

interface Lists {
  graph?: List;
  readonly nodes: List[];
  readonly edges: List[];
}

function* tokensOf(text: string): Generator<[token: string, line: number]> {
  let line = 1;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token[0] === '\r' || token[0] === '\n') line++;
    else if (token[0] !== '#') yield [token, line];
    if (token[0] === '"') line += token.split('\n').length - 1;
  }
}

function readValue(token: string, line: number): string {
  if (token[0] !== '"') return token;
  if (token.length < 2 || !token.endsWith('"')) throw new ParseError(line, 'a quoted value is not closed');
  return decodeHTMLStrict(token.slice(1, -1));
}

/** Keeps the graph and the nodes and edges directly inside it. Other lists, such as `graphics`, hold no structure. */
function readLists(text: string): Lists {
  const lists: Lists = { nodes: [], edges: [] };
  const open: List[] = [];
  const tokens = tokensOf(text);
  for (const [key, line] of tokens) {
    if (key === ']' && open.pop()) continue;
    if (!/^[a-z_][\w.]*$/i.test(key)) throw new ParseError(line, `expected a key, not ${show(key)}`);
    const [value = ']'] = tokens.next().value ?? [];
    if (value === ']') throw new ParseError(line, `the key ${show(key)} has no value`);
    const parent = open.at(-1);
    if (value !== '[') {
      const isRepeatedEnd =
        open.length === 2 && /^(source|target)$/.test(key) && open[1].values[key] !== undefined;
      if (isRepeatedEnd && parent?.key === 'edge')
        throw new ParseError(line, `this edge has a second ${key}`);
      const read = readValue(value, line);
      if (parent) parent.values[key] ??= read;
      continue;
    }
    const list = { key: key.toLowerCase(), line, values: Object.create(null) };
    if (open.push(list) > MAX_NESTING)
      throw new ParseError(line, `lists may nest ${MAX_NESTING} deep at most`);
    if (!parent && list.key === 'graph') {
      if (lists.graph) throw new ParseError(line, 'the file holds a second graph: keep one in each file');
      lists.graph = list;
    }
    if (parent && parent === lists.graph && list.key === 'node') lists.nodes.push(list);
    if (parent && parent === lists.graph && list.key === 'edge') lists.edges.push(list);
  }
  if (open.length > 0) throw new ParseError(open[open.length - 1].line, 'this list is not closed with ]');
  return lists;
}

function required({ key, line, values }: List, field: string): Name {
  const value = attributeOf(values, field) as string | undefined;
  if (value === undefined) throw new ParseError(line, `this ${key} has no ${field}`);
  return value;
}

/** NetworkX numbers the nodes itself, and keeps the user's own numbers in the labels. */
function areNumberedByLabels(nodes: readonly List[]): boolean {
  return (
    nodes.every(({ values }, index) => values.id === String(index) && /^-?\d+$/.test(values.label)) &&
    nodes.some(({ values }) => values.label !== values.id) &&
    new Set(nodes.map(({ values }) => values.label)).size === nodes.length
  );
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const { graph, nodes, edges } = readLists(text);
  if (!graph) throw new ParseError(1, 'there is no list named graph');
  const directed = attributeOf(graph.values, 'directed') ?? 0;
  const undirected = saysUndirected('directed', directed);
  if (undirected === undefined)
    throw new ParseError(graph.line, `directed must be 0 or 1, not ${show(directed)}`);

  const usesLabels = !options.names && areNumberedByLabels(nodes);
  const builder = new GraphBuilder(usesLabels ? { ...options, names: 'label' } : options);
  const ids = new Set<Name>();
  for (const node of nodes) {
    const id = required(node, 'id');
    if (ids.has(id)) throw new ParseError(node.line, `two nodes have the id ${show(id)}`);
    ids.add(id);
    builder.addNode(id, node.values, node.line);
  }
  for (const edge of edges) {
    const [source, target] = [required(edge, 'source'), required(edge, 'target')];
    builder.addEdge({ source, target, undirected, line: edge.line }, edge.values);
  }
  const doubt = { purpose: 'to name them by their ids', settings: [{ option: 'names', value: 'id' }] };
  return {
    graph: builder.build(!undirected),
    notes: usesLabels ? [{ text: 'the vertices are named by the numbers in their labels', doubt }] : [],
  };
}
