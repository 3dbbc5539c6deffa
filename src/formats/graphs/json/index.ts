// Tells which kind of graph a JSON text holds.
import { InputError, show } from '../../../core/errors.js';
import type { Adjacency } from '../../../problems/graphs/graph.js';
import { ParseError } from '../../parse-error.js';
import { formatDoubt, type Name, type ParseGraphOptions, type Reading } from '../data.js';
import { isCruiserReport, isPackageTree, readCruiserReport, readPackageTree } from './dependencies.js';
import { lineOfJsonFault } from './fault.js';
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

function parseJson(text: string): unknown {
  try {
    return JSON.parse(quoteLongIds(text));
  } catch (error) {
    const reason = (error as Error).message.replace(/(,| in JSON| at position) .*/s, '');
    const doubt = /^\s*\[\s*\[[-\d\s.,[\]]*$/.test(text.slice(0, 1000)) ? MATRIX_DOUBT : undefined;
    throw new ParseError(lineOfJsonFault(text), `this is not valid JSON: ${reason}`, doubt);
  }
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
  if (options.weight)
    throw new InputError(
      'an adjacency object holds its weights as {"a": {"b": 3}}, and has no attribute to choose',
    );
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
  return { graph, notes: [] };
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const json = parseJson(text);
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
