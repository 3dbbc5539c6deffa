import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';
import { groupBy } from '../../support/group-by.js';
import type { EdgeList } from './edge-list.js';

/** A graph as the searches see it. An undirected edge is two arcs with one id, and a self-loop is one. */
export interface Network extends Arcs {
  readonly size: number;
  readonly kind: 'directed' | 'undirected' | 'mixed';
  /** Each arc's edge, by its place in the input. */
  readonly edgeIds: Int32Array;
  readonly weights: Float64Array;
}

/** The arcs into each vertex. `arcs` gives their numbers in the network. */
export interface Reversed extends Arcs {
  readonly arcs: Int32Array;
}

export function tailsOf({ starts, ends }: Arcs): Int32Array {
  const tails = new Int32Array(ends.length);
  for (let vertex = 0, arc = 0; arc < ends.length; vertex++)
    for (; arc < starts[vertex + 1]; arc++) tails[arc] = vertex;
  return tails;
}

export function* reverse(network: Network): Steps<Reversed> {
  const tails = tailsOf(network);
  yield;
  const [starts, arcs] = groupBy(network.ends, network.size);
  yield;
  return { starts, arcs, ends: yield* gather(tails, arcs) };
}

/** The values at these places, in their order. */
function* gather<List extends Int32Array | Float64Array>(values: List, places: Int32Array): Steps<List> {
  const gathered = values.slice() as List;
  for (let index = 0; index < places.length; index++) {
    gathered[index] = values[places[index]];
    if (isTimeToYield(index)) yield;
  }
  return gathered;
}

type Visit = (tail: number, head: number, edge: number) => void;

/** Neighbor lists keep their own order. An entry and its mirror are one edge, and a missing mirror comes last. */
function mirrorNeighbors<Vertex>({ tails, heads, weights, vertices }: EdgeList<Vertex>, visit: Visit): void {
  const unmatched = new Map<number, number[]>();
  const pairOf = (tail: number, head: number): number => tail * vertices.names.length + head;
  for (const [edge, tail] of tails.entries()) {
    const mirrors = unmatched.get(pairOf(heads[edge], tail)) ?? [];
    const match = mirrors.findIndex((mirror) => weights[mirror] === weights[edge]);
    visit(tail, heads[edge], match < 0 ? edge : mirrors.splice(match, 1)[0]);
    if (match >= 0 || tail === heads[edge]) continue;
    const pair = pairOf(tail, heads[edge]);
    if (!unmatched.get(pair)?.push(edge)) unmatched.set(pair, [edge]);
  }
  for (const edges of unmatched.values()) for (const edge of edges) visit(heads[edge], tails[edge], edge);
}

function visitArcs<Vertex>(list: EdgeList<Vertex>, visit: Visit): void {
  if (list.isUndirected && list.isFromNeighbors) {
    mirrorNeighbors(list, visit);
    return;
  }
  for (const [edge, tail] of list.tails.entries()) {
    const head = list.heads[edge];
    visit(tail, head, edge);
    if (tail !== head && (list.isUndirected || list.twoWay.has(edge))) visit(head, tail, edge);
  }
}

/** Leaves out the arcs of avoided vertices. Merged parallel arcs keep the first one's place and the least weight. */
export function buildNetwork<Vertex>(
  list: EdgeList<Vertex>,
  avoided: ReadonlySet<number>,
  keepsParallel: boolean,
): Network {
  const size = list.vertices.names.length;
  const mostArcs = list.tails.length + (list.isUndirected ? list.tails.length : list.twoWay.size);
  const [tails, heads, edges] = [0, 1, 2].map(() => new Int32Array(mostArcs));
  let given = 0;
  visitArcs(list, (tail, head, edge) => {
    if (avoided.has(tail) || avoided.has(head)) return;
    tails[given] = tail;
    heads[given] = head;
    edges[given++] = edge;
  });

  const [givenStarts, order] = groupBy(tails.subarray(0, given), size);
  const starts = new Int32Array(size + 1);
  const [ends, edgeIds, weights] = [
    new Int32Array(order.length),
    new Int32Array(order.length),
    new Float64Array(order.length),
  ];
  const latestArcTo = new Int32Array(size).fill(-1);
  let arcs = 0;
  for (let vertex = 0; vertex < size; vertex++) {
    for (let place = givenStarts[vertex]; place < givenStarts[vertex + 1]; place++) {
      const [head, edge] = [heads[order[place]], edges[order[place]]];
      const weight = list.weights.length > 0 ? list.weights[edge] : 1;
      const isParallel = !keepsParallel && latestArcTo[head] >= starts[vertex];
      const arc = isParallel ? latestArcTo[head] : arcs++;
      latestArcTo[head] = arc;
      ends[arc] = head;
      edgeIds[arc] = isParallel ? Math.min(edgeIds[arc], edge) : edge;
      weights[arc] = isParallel ? Math.min(weights[arc], weight) : weight;
    }
    starts[vertex + 1] = arcs;
  }
  const kind = list.isUndirected ? 'undirected' : list.twoWay.size > 0 ? 'mixed' : 'directed';
  return {
    size,
    kind,
    starts,
    ends: ends.subarray(0, arcs),
    edgeIds: edgeIds.subarray(0, arcs),
    weights: weights.subarray(0, arcs),
  };
}

/** The same network with each vertex's arcs sorted. */
export function* reorder(network: Network, compare: (arc: number, other: number) => number): Steps<Network> {
  const { starts, ends, edgeIds, weights } = network;
  const order = new Int32Array(ends.length);
  for (let vertex = 0; vertex < network.size; vertex++) {
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      order[arc] = arc;
      if (isTimeToYield(arc)) yield;
    }
    if (starts[vertex + 1] - starts[vertex] > 1)
      order.subarray(starts[vertex], starts[vertex + 1]).sort(compare);
  }
  return {
    ...network,
    ends: yield* gather(ends, order),
    edgeIds: yield* gather(edgeIds, order),
    weights: yield* gather(weights, order),
  };
}
