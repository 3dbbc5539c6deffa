import { InputError, show } from '../../core/errors.js';
import type { Adjacency } from '../../problems/graphs/graph.js';
import { ParseError } from '../parse-error.js';
import {
  type EdgeData,
  type Name,
  nameVertices,
  noEdges,
  type ParsedGraph,
  type ParseGraphOptions,
  WeightAttribute,
} from './data.js';
import { lineOfJsonFault } from './json-fault.js';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isName = (value: unknown): value is Name => typeof value === 'string' || typeof value === 'number';
const isEdgeList = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isName);

/** graphology keeps an item's own fields under `attributes`, and Cytoscape under `data`. */
const flatten = (item: Fields): Fields => ({
  ...item,
  ...(isFields(item.attributes) && item.attributes),
  ...(isFields(item.data) && item.data),
});

function endsOf(edge: unknown, index: number): [from: Name, to: Name, fields: Fields] {
  const fields =
    Array.isArray(edge) && edge.length <= 3
      ? { source: edge[0], target: edge[1], ...(isFields(edge[2]) ? edge[2] : { weight: edge[2] ?? null }) }
      : isFields(edge)
        ? flatten(edge)
        : {};
  const { source = (fields as Fields).from, target = (fields as Fields).to, ...others } = fields as Fields;
  if (!isName(source) || !isName(target))
    throw new InputError(`edge ${index + 1} needs a source and a target, but is ${show(edge)}`);
  return [source, target, others];
}

/** Returns the name that each end of an edge stands for. Links give ids or, as d3 allows, places in the list of nodes. */
function readNodes(
  nodes: readonly unknown[],
  ends: readonly Name[],
  attribute: string | undefined,
): Map<Name, Name> {
  const fields = nodes.map((node) => (isFields(node) ? flatten(node) : { id: node }));
  const idField = ['id', 'key', 'name', 'label'].find((name) => fields.every((node) => isName(node[name])));
  const ids = fields.map((node, index) => (idField ? (node[idField] as Name) : index));
  const isByPlace =
    ids.every((id) => typeof id === 'string') &&
    ends.length > 0 &&
    ends.every((end) => typeof end === 'number');
  const labeled = fields.map((node, index): [Name, unknown] => [
    isByPlace ? index : ids[index],
    attribute ? node[attribute] : ids[index],
  ]);
  return nameVertices(labeled, attribute ?? idField ?? 'index');
}

function readNodeLink(json: Fields, links: readonly unknown[], options: ParseGraphOptions): EdgeData {
  const isUndirected =
    json.directed === false || (isFields(json.options) && json.options.type === 'undirected');
  const graph = noEdges(!isUndirected);
  const edges = links.map(endsOf);
  const nodes = json.nodes ?? json.vertices;
  if (nodes !== undefined && !Array.isArray(nodes)) throw new InputError('"nodes" must be a list');
  const names =
    nodes &&
    readNodes(
      nodes,
      edges.flatMap(([from, to]) => [from, to]),
      options.names,
    );
  const weights = new WeightAttribute(options.weight);
  for (const [index, [source, target, fields]] of edges.entries()) {
    const [from, to] = [source, target].map((end) => {
      const name = names && (names.size > 0 || !json.vertices) ? names.get(end) : end;
      if (name === undefined && json.nodes)
        throw new InputError(`edge ${index + 1} mentions ${show(end)}, which is not among the nodes`);
      return name ?? end;
    });
    const weight = weights.of(fields, (reason) => new InputError(`edge ${index + 1}: ${reason}`));
    graph.edges.push({ from, to, weight, undirected: !isUndirected && fields.undirected === true });
  }
  weights.finish();
  return { ...graph, vertices: [...(names?.values() ?? [])] };
}

/** networkx's adjacency_data lists each node's neighbors in turn, and an undirected edge from both ends. */
function linksOfNodes(json: Fields, nodes: readonly Fields[], lists: readonly Fields[][]): unknown[] {
  const places = new Map(nodes.map((node, place) => [node?.id, place]));
  return lists.flatMap((neighbors, place) =>
    neighbors
      .filter((neighbor) => json.directed !== false || (places.get(neighbor?.id) ?? place) >= place)
      .map((neighbor) => ({ ...neighbor, source: nodes[place]?.id, target: neighbor?.id })),
  );
}

export function read(text: string, options: ParseGraphOptions): ParsedGraph {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new ParseError(
      lineOfJsonFault(text),
      `this is not valid JSON: ${(error as Error).message.replace(/(,| in JSON| at position) .*/s, '')}`,
    );
  }
  if (Array.isArray(parsed)) {
    if (parsed.some((item: unknown) => Array.isArray(item) && typeof item[0] !== 'string')) {
      throw new InputError(
        'these lists could be edges or neighbor lists: write {"edges": [...]} or {"adjacency": [...]}',
      );
    }
    return readNodeLink({}, parsed, options);
  }
  if (!isFields(parsed)) throw new InputError(`expected a graph, not ${show(parsed)}`);

  const json =
    [parsed.elements, parsed.graph].find(
      (inner): inner is Fields => isFields(inner) && isEdgeList(inner.edges),
    ) ?? parsed;
  const links = [json.links, json.edges].find(isEdgeList);
  const isDescription = Object.entries(json).every(
    ([key, value]) => ['links', 'edges', 'nodes', 'vertices'].includes(key) || !Array.isArray(value),
  );
  if (links && (links.length > 0 || isDescription)) return readNodeLink(json, links, options);
  if (Array.isArray(json.nodes) && isEdgeList(json.adjacency) && json.adjacency.every(Array.isArray)) {
    return readNodeLink(json, linksOfNodes(json, json.nodes, json.adjacency), options);
  }
  if (options.weight)
    throw new InputError(
      'an adjacency object holds its weights as {"a": {"b": 3}}, so --weight does not apply',
    );
  const isWrapped = isFields(json.adjacency) || (isEdgeList(json.adjacency) && json.adjacency.length > 0);
  return isWrapped
    ? { adjacency: json.adjacency as Adjacency<Name>, directed: json.directed !== false }
    : { adjacency: json as Adjacency<Name> };
}
