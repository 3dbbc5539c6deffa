import Graph from 'graphology';
import { allSimplePaths } from 'graphology-simple-path';
import { paths } from 'tremaux';

const range = (n) => [...Array(n).keys()];

/** Undirected edges. Paths run from the first vertex to the last. */
export const EDGES = {
  grid: range(36).flatMap((v) => [...(v % 6 < 5 ? [[v, v + 1]] : []), ...(v < 30 ? [[v, v + 6]] : [])]),
  clique: range(11).flatMap((v) => range(v).map((u) => [u, v])),
};

const pathsIn = (name) =>
  paths({ edges: EDGES[name] }, { from: 0, to: Math.max(...EDGES[name].flat()), undirected: true });

export const collect = (name) => [...pathsIn(name)].length;

export function stream(name) {
  let seen = 0;
  for (const _ of pathsIn(name)) seen++;
  return seen;
}

export function graphology(name) {
  const graph = new Graph.UndirectedGraph();
  for (const [from, to] of EDGES[name]) graph.mergeEdge(from, to);
  return () => allSimplePaths(graph, 0, graph.order - 1).length;
}
