// Reads each form of graph into one list of numbered edges.

import { InputError, show } from '../../core/errors.js';
import { EdgeList, type Fields, isObject, NEIGHBOR_KEYS } from './edge-list.js';
import type { Graph, GraphOptions, GraphologyGraph } from './graph.js';
import { isWeightName } from './weight-names.js';

const MAX_DISCOVERED = 2_000_000;

const SHAPES = 'write a graph as { "a": ["b", "c"] }, or with weights as { "a": { "b": 2 } }';

/** Where an implicit graph is explored from, and how many edges out. */
export interface Horizon<Vertex> {
  readonly from?: Vertex;
  readonly maxLength?: number;
  /** Past so many vertices it stops, and marks the list as partial. */
  readonly mostVertices?: number;
}

const isList = (value: unknown): value is Iterable<unknown> => isObject(value) && Symbol.iterator in value;

function readEdges(list: EdgeList<unknown>, edges: Iterable<unknown>): void {
  list.isFromNeighbors = false;
  for (const edge of edges) {
    if (Array.isArray(edge) && (edge.length === 2 || edge.length === 3)) list.add(edge[0], edge[1], edge[2]);
    else if (isObject(edge) && ('from' in edge || 'source' in edge))
      list.add(edge.from ?? edge.source, edge.to ?? edge.target, edge, edge.undirected);
    else
      throw new InputError(
        `an edge must be [from, to], [from, to, weight] or { from, to }, not ${show(edge)}`,
      );
  }
}

function neighborIn(entry: Fields, vertex: unknown): [to: unknown, details: unknown] {
  if ('to' in entry) return [entry.to, entry];
  const keys = Object.keys(entry);
  for (const wanted of NEIGHBOR_KEYS) {
    const key = keys.find((each) => each.toLowerCase() === wanted);
    if (key !== undefined) return [entry[key], entry];
  }
  // A list may hold a small map for each neighbor, as in [{ b: 2 }, { c: 5 }].
  if (keys.length === 1 && typeof entry[keys[0]] === 'number' && !isWeightName(keys[0]))
    return [keys[0], entry[keys[0]]];
  throw new InputError(
    `a neighbor of ${show(vertex)} must be a vertex, [vertex, weight] or { to, weight }, not ${show(entry)}`,
  );
}

/** Each neighbor with its details, and whether it was an object's key. Among object vertices, an entry is always a vertex. */
function* entriesOf(
  vertex: unknown,
  neighbors: unknown,
): Generator<[to: unknown, details: unknown, isKey?: boolean]> {
  if (neighbors instanceof Map) yield* neighbors;
  else if (isList(neighbors)) {
    for (const entry of neighbors) {
      if (isObject(vertex) || !isObject(entry)) yield [entry, undefined];
      else if (Array.isArray(entry) && entry.length === 2) yield [entry[0], entry[1]];
      else yield neighborIn(entry, vertex);
    }
  } else if (isObject(neighbors))
    for (const [to, details] of Object.entries(neighbors)) yield [to, details, true];
  else
    throw new InputError(
      `the neighbors of ${show(vertex)} must be a list, not ${show(neighbors)}: ${SHAPES}`,
    );
}

/** An object's keys are text. Each stands for a number if that is how the graph, or else the caller, writes vertices. */
function keyReader(adjacency: Fields, from: unknown): (name: unknown) => unknown {
  const spelledAsText = new Set<unknown>();
  let hasNumbers = false;
  for (const [vertex, neighbors] of Object.entries(adjacency)) {
    for (const [to, , isKey] of entriesOf(vertex, neighbors)) {
      hasNumbers ||= typeof to === 'number';
      if (typeof to === 'string' && !isKey) spelledAsText.add(to);
    }
  }
  const prefersNumbers = hasNumbers || (spelledAsText.size === 0 && typeof from === 'number');
  return (name) => {
    if (typeof name !== 'string' && typeof name !== 'number') return name;
    return prefersNumbers &&
      !spelledAsText.has(String(name)) &&
      String(Number(name)) === String(name) &&
      Number.isFinite(Number(name))
      ? Number(name)
      : String(name);
  };
}

function readAdjacency(
  list: EdgeList<unknown>,
  adjacency: Fields | Map<unknown, unknown> | unknown[],
  from: unknown,
): void {
  const isMatrixRow = (row: unknown): boolean =>
    Array.isArray(row) &&
    row.length === (adjacency as unknown[]).length &&
    row.every((cell: unknown) => typeof cell === 'number') &&
    new Set(row).size < row.length;
  if (
    Array.isArray(adjacency) &&
    adjacency.length > 2 &&
    adjacency.filter(isMatrixRow).length === adjacency.length
  ) {
    throw new InputError("this adjacency looks like a matrix: give each vertex's list of neighbors instead");
  }
  const isKeyed = !Array.isArray(adjacency) && !(adjacency instanceof Map);
  const nameOf = isKeyed ? keyReader(adjacency, from) : (name: unknown): unknown => name;
  const lists = isKeyed ? Object.entries(adjacency) : [...adjacency.entries()];
  // An edge's attributes look much like a record's field, as in { a: { dependencies: { b: '^1' } } }.
  const isField = (name: string, details: unknown): boolean =>
    isList(details) ||
    (isObject(details) &&
      isKeyed &&
      !Object.hasOwn(adjacency, name) &&
      !Object.keys(details).some((key) => key === list.weight || isWeightName(key)));
  for (const [vertex] of lists) list.vertices.add(nameOf(vertex));
  for (const [vertex, neighbors] of lists) {
    for (const [to, details, isKey] of entriesOf(vertex, neighbors)) {
      if (isKey && isField(to as string, details))
        throw new InputError(
          `${show(to)} under ${show(vertex)} looks like a field, not a neighbor: ${SHAPES}`,
        );
      const known = isKey && !isKeyed ? list.vertices.find(to) : undefined;
      list.add(nameOf(vertex), known === undefined ? nameOf(to) : list.vertices.names[known], details);
    }
  }
}

export function neighborsOf<Vertex>(
  neighbors: (vertex: Vertex) => unknown,
  vertex: Vertex,
): Iterable<Vertex> {
  const found = neighbors(vertex);
  if (isList(found)) return found as Iterable<Vertex>;
  throw new InputError(`the neighbors of ${show(vertex)} must be a list, not ${show(found)}`);
}

/** Breadth first, so that a length bound is enough to make an endless graph finite. */
function discover(
  list: EdgeList<unknown>,
  neighbors: (vertex: unknown) => unknown,
  horizon: Horizon<unknown>,
  avoid: unknown,
): void {
  const { vertices } = list;
  list.isImplicit = true;
  if (horizon.from !== undefined) vertices.add(horizon.from);
  if (vertices.names.length === 0)
    throw new InputError('a neighbor function needs somewhere to start: give { neighbors, vertices }');
  const avoided = new Set(
    vertices.listOf(typeof avoid === 'function' ? undefined : avoid).map((vertex) => vertices.add(vertex)),
  );
  for (let next = 0, levelEnd = vertices.names.length, depth = 0; next < vertices.names.length; next++) {
    if (next === levelEnd) [levelEnd, depth] = [vertices.names.length, depth + 1];
    if (depth >= (horizon.maxLength ?? Infinity)) return;
    if (avoided.has(next)) continue;
    const vertex = vertices.names[next];
    list.isPartial = vertices.names.length > (horizon.mostVertices ?? Infinity);
    if (list.isPartial) return;
    for (const neighbor of neighborsOf(neighbors, vertex)) {
      list.add(vertex, neighbor);
      if (vertices.names.length > MAX_DISCOVERED) {
        const advice =
          'bound the search with maxLength; for best with weights, give a heuristic; or if it makes new objects for old vertices, give a key';
        throw new InputError(
          `the neighbor function led to over ${MAX_DISCOVERED.toLocaleString('en-US')} vertices: ${advice}`,
        );
      }
    }
  }
}

/** Tells `{ edges }` and its like from an adjacency object that has a vertex of that name. */
function formOf(graph: Fields): 'edges' | 'adjacency' | 'neighbors' | undefined {
  if (typeof graph.neighbors === 'function') return 'neighbors';
  const holdsVertices = (value: unknown): boolean =>
    Array.isArray(value) && value.length > 0 && !value.some(isObject);
  const isDescription = Object.keys(graph).every((key) =>
    ['edges', 'adjacency', 'vertices', 'directed', 'notes', 'unread', 'weight'].includes(key),
  );
  if (!isDescription) {
    if (
      Array.isArray(graph.edges) &&
      graph.edges.length > 0 &&
      'nodes' in graph &&
      !holdsVertices(graph.edges)
    ) {
      throw new InputError('beside edges, a graph takes vertices, not nodes');
    }
    return undefined;
  }
  if (isList(graph.edges) && !holdsVertices(graph.edges)) return 'edges';
  return isObject(graph.adjacency) && !holdsVertices(graph.adjacency) ? 'adjacency' : undefined;
}

export function readGraph<Vertex>(
  graph: Graph<Vertex>,
  options: GraphOptions<Vertex>,
  horizon: Horizon<Vertex>,
): EdgeList<Vertex> {
  const list = new EdgeList(options) as EdgeList<unknown>;
  const given: unknown = typeof graph === 'function' ? { neighbors: graph } : graph;
  if (Array.isArray(given))
    throw new InputError('an array could be edges or neighbor lists: pass { edges } or { adjacency }');
  if (!isObject(given) || given instanceof Promise)
    throw new InputError(`expected a graph, not ${given instanceof Promise ? 'a promise' : show(given)}`);

  if (typeof given.edgeEntries === 'function') {
    const graphology = graph as GraphologyGraph<Vertex>;
    list.isFromNeighbors = false;
    list.isUndirected ||= graphology.type === 'undirected';
    for (const vertex of graphology.nodes()) list.vertices.add(vertex);
    for (const edge of graphology.edgeEntries())
      list.add(edge.source, edge.target, edge.attributes, edge.undirected && !list.isUndirected);
    return list.finish() as EdgeList<Vertex>;
  }

  const form = given instanceof Map ? undefined : formOf(given);
  if (form) {
    list.isUndirected ||= given.directed === false;
    if (list.weight === undefined) {
      list.weight = given.weight as string | false | undefined;
      list.unread = (given.unread ?? []) as string[];
    }
    list.notes.push(...((given.notes ?? []) as string[]));
    for (const vertex of (given.vertices ?? []) as Iterable<unknown>) list.vertices.add(vertex);
  }
  if (form === 'edges') readEdges(list, given.edges as Iterable<unknown>);
  else if (form === 'neighbors')
    discover(list, (given.neighbors as (vertex: unknown) => unknown).bind(given), horizon, options.avoid);
  else readAdjacency(list, (form ? given.adjacency : given) as Fields, horizon.from);
  return list.finish() as EdgeList<Vertex>;
}
