// Tables with a row for each vertex: adjacency lists, and Cytoscape's SIF.
import { ParseError } from '../../parse-error.js';
import { type EdgeData, type ParsedGraph, requireSize } from '../data.js';
import type { Table } from './table.js';

/** Each row is a vertex and then its neighbors. An undirected edge may be listed from one end or from both. */
export function readNeighborLists(table: Table, isUndirected: boolean): ParsedGraph {
  const adjacency = new Map<string, string[]>();
  let [edges, hasOneWay] = [0, false];
  table.scan(({ line, cells, undirected }) => {
    const [vertex, ...neighbors] = cells.filter(Boolean);
    if (vertex === undefined) throw new ParseError(line, 'this list has no vertex');
    const list = adjacency.get(vertex) ?? [];
    for (const neighbor of neighbors) list.push(neighbor);
    adjacency.set(vertex, list);
    edges += neighbors.length;
    hasOneWay ||= neighbors.length > 0 && !undirected;
    requireSize(line, adjacency.size, edges);
  });
  return { adjacency, directed: !isUndirected && (hasOneWay || edges === 0) };
}

/** Each row is a vertex, a kind of relation, and then the vertices that it has that relation to. */
export function readSif(table: Table): EdgeData {
  const graph: EdgeData = { vertices: [], edges: [], directed: true };
  table.scan(({ line, cells: [from, relation, ...targets] }) => {
    if (!from || (relation !== undefined && targets.length === 0))
      throw new ParseError(
        line,
        'a line of SIF has one vertex alone, or a vertex, a relation, and one or more vertices',
      );
    if (targets.length === 0) graph.vertices.push(from);
    for (const to of targets) if (to) graph.edges.push([from, to]);
    requireSize(line, graph.vertices.length, graph.edges.length);
  });
  return graph;
}
