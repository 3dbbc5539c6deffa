// Tells which kind of graph a JSON text holds.
import { InputError, show } from '../../../core/errors.js';
import type { Adjacency } from '../../../problems/graphs/graph.js';
import { parseJson } from '../../json.js';
import { formatDoubt, type Name, type ParseGraphOptions, type Reading } from '../data.js';
import { isCruiserReport, isPackageTree, readCruiserReport, readPackageTree } from './dependencies.js';
import { type Fields, isFields, isName, isRecordList, toName } from './fields.js';
import { directionIn, type NodeLink, readNodeLink } from './node-link.js';

const MATRIX_DOUBT = formatDoubt('if they are the rows of an adjacency matrix', 'matrix');

/** An id too long for a number would be rounded, and so merge with its neighbors. It becomes text. */
function quoteLongIds(text: string): string {
  if (!/\d{16}/.test(text)) return text;
  const token = /"weight"\s*:\s*-?\d+|"[^"\\]*(?:\\.[^"\\]*)*"?|[-+.\deE]+/g;
  return text.replace(token, (found) =>
    /^-?\d+$/.test(found) && !Number.isSafeInteger(Number(found)) ? `"${found}"` : found,
  );
}

/** Cytoscape's flat list, in which an element is an edge if its group or its ends say so. */
function splitElements(elements: readonly unknown[], headers: unknown[]): NodeLink | undefined {
  if (!elements.every((element) => isFields(element) && isFields(element.data))) return undefined;
  const isEdge = (element: Fields): boolean =>
    element.group
      ? element.group === 'edges'
      : [element, element.data as Fields].some((fields) => 'target' in fields || 'to' in fields);
  const nodes = (elements as Fields[]).filter((element) => !isEdge(element));
  return {
    edges: (elements as Fields[]).filter(isEdge),
    nodes: nodes.length > 0 ? nodes : undefined,
    headers,
  };
}

/** NetworkX's adjacency_data lists each node's neighbors in turn, and an undirected edge from both ends. */
function linksOfNodes(json: Fields, nodes: readonly Fields[], lists: readonly Fields[][]): unknown[] {
  const places = new Map(nodes.map((node, place) => [toName(node?.id), place]));
  return lists.flatMap((neighbors, place) =>
    neighbors
      .filter((neighbor) => json.directed !== false || (places.get(toName(neighbor?.id)) ?? place) >= place)
      .map((neighbor) => ({ ...neighbor, source: nodes[place]?.id, target: neighbor?.id })),
  );
}

/** A data frame saved by its columns. */
function linksOfColumns(json: Fields): unknown[] | undefined {
  const keys = Object.keys(json);
  const hasKeys = (...names: string[]): boolean =>
    names.every((name) => keys.some((key) => key.toLowerCase() === name));
  if (!hasKeys('source', 'target') && !hasKeys('from', 'to')) return undefined;
  const isColumn = (value: unknown): boolean => Array.isArray(value) || (isFields(value) && '0' in value);
  if (!Object.values(json).every(isColumn)) return undefined;
  const columns = keys.map((key) => Object.values(json[key] as object));
  const isVertex = (cell: unknown): boolean => isName(cell) && Object.hasOwn(json, cell);
  if (columns.some((column) => column.length !== columns[0].length || column.some(isVertex)))
    return undefined;
  return columns[0].map((_, row) => Object.fromEntries(keys.map((key, place) => [key, columns[place][row]])));
}

function nodesOf({ nodes, vertices }: Fields): unknown[] | undefined {
  const given = nodes ?? vertices;
  // The JSON Graph Format keys its nodes by their ids.
  if (isFields(given))
    return Object.entries(given).map(([id, node]) => ({ ...(isFields(node) && node), id }));
  if (given === undefined || Array.isArray(given)) return given;
  throw new InputError('"nodes" must be a list');
}

function findNodeLink(root: Fields): NodeLink | undefined {
  const only = Array.isArray(root.graphs) && root.graphs.length === 1 ? root.graphs[0] : undefined;
  const json =
    [root, root.elements, root.graph, only]
      .filter(isFields)
      .find((each) => [each.links, each.edges].some(isRecordList)) ?? root;
  const headers = [json, json.options, root, root.graph, root.data];
  const edges = [json.links, json.edges].find(isRecordList);
  // An adjacency object may have a vertex named "edges" with no neighbors.
  const isDescription = Object.entries(json).every(
    ([key, value]) =>
      ['links', 'edges', 'nodes', 'vertices'].includes(key) ||
      !Array.isArray(value) ||
      isFields(json.options) ||
      'directed' in json,
  );
  if (edges && (edges.length > 0 || isDescription))
    return { edges, nodes: nodesOf(json), allowsUnlisted: !json.nodes, headers };
  const { nodes, adjacency, elements } = root;
  if (
    Array.isArray(nodes) &&
    isRecordList(adjacency) &&
    adjacency.every((list) => Array.isArray(list) && list.every(isFields))
  )
    return { edges: linksOfNodes(root, nodes, adjacency as Fields[][]), nodes, headers };
  if (isFields(elements) && isRecordList(elements.nodes))
    return { edges: [], nodes: elements.nodes, headers };
  const rows = linksOfColumns(root);
  if (rows) return { edges: rows, headers };
  return isRecordList(elements) && elements.length > 0 ? splitElements(elements, headers) : undefined;
}

function readAdjacency(json: Fields, options: ParseGraphOptions): Reading {
  const [nodesKey] = ['nodes', 'vertices'].filter((key) => Array.isArray(json[key]));
  const [tableKey] = Object.keys(json).filter((key) => isRecordList(json[key]) && json[key].length > 0);
  if (tableKey !== undefined && /matrix/i.test(tableKey) && Object.keys(json).length <= 3)
    throw new InputError(`${show(tableKey)} is not read: give the rows of the matrix alone`);
  if (nodesKey && tableKey !== undefined && !(nodesKey === 'vertices' && tableKey === 'adjacency'))
    throw new InputError(
      `there is a list of ${nodesKey} but none named "edges" or "links": if ${show(tableKey)} holds the edges, rename it`,
    );
  const isWrapped = isFields(json.adjacency) || (isRecordList(json.adjacency) && json.adjacency.length > 0);
  const graph = isWrapped
    ? { adjacency: json.adjacency as Adjacency<Name>, directed: directionIn(json) !== true }
    : { adjacency: json as Adjacency<Name> };
  // The neighbors stay as they are, so the choice of a field goes with them.
  return { graph: { ...graph, weight: options.weight === false ? 'weight' : options.weight }, notes: [] };
}

/** What an object holds under "graph", as Nx writes it, if it is more than the neighbors of a vertex of that name. */
function unwrap(json: unknown): unknown {
  if (!isFields(json)) return json;
  const { graph } = json;
  const isAlone = Object.entries(json).every(([key, value]) => key === 'graph' || typeof value !== 'object');
  if (isAlone && isRecordList(graph) && graph.length > 0)
    return directionIn(json) ? { ...json, graph: undefined, edges: graph } : graph;
  if (!isFields(graph) || Object.values(graph).some((value) => typeof value === 'number')) return json;
  const { nodes, dependencies } = graph;
  if (isFields(nodes) && isFields(dependencies) && Object.values(dependencies).every(Array.isArray))
    return { vertices: Object.keys(nodes), edges: Object.values(dependencies).flat() };
  const holdsLists = Object.values(graph).some((value) => typeof value === 'object');
  if (!isAlone || !holdsLists || 'edges' in graph || 'links' in graph) return json;
  return 'adjacency' in graph ? { ...json, ...graph } : { ...json, adjacency: graph };
}

export async function read(text: string, options: ParseGraphOptions): Promise<Reading> {
  const isMatrix = /^\s*\[\s*\[[-\d\s.,[\]]*$/.test(text.slice(0, 1000));
  const json = unwrap(await parseJson(quoteLongIds(text), isMatrix ? MATRIX_DOUBT : undefined));
  if (Array.isArray(json)) {
    if (json.some((item) => Array.isArray(item) && typeof item[0] !== 'string' && !Array.isArray(item[0]))) {
      const doubt = json.every((row) => row?.length === json.length) ? MATRIX_DOUBT : undefined;
      const advice = 'write {"edges": [...]} or {"adjacency": [...]}';
      throw new InputError(`these lists could be edges or neighbor lists: ${advice}`, { doubt });
    }
    return readNodeLink(splitElements(json, []) ?? { edges: json, headers: [] }, options);
  }
  if (!isFields(json)) throw new InputError(`expected a graph, not ${show(json)}`);
  const nodeLink = findNodeLink(json);
  if (nodeLink) return readNodeLink(nodeLink, options);
  if (isCruiserReport(json)) return readCruiserReport(json);
  return isPackageTree(json) && !('adjacency' in json) ? readPackageTree(json) : readAdjacency(json, options);
}
