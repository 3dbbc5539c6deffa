// Shortest paths in a region of a network, from some vertices or to them. A score is a weight times a sign.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Network, Reversed } from './network.js';
import { VertexHeap } from './vertex-heap.js';

/** Bellman-Ford gives up after about this many arcs. Stored positions depend on whether it does. */
const MOST_RELAXATIONS = 30_000_000;

/** The part of a network that a search can use. `order` lists its vertices, arcs' heads before tails where it can. */
export interface Region {
  readonly network: Network;
  readonly backward: Reversed;
  readonly order: readonly number[];
  readonly targets: readonly number[];
  follows(tail: number, head: number): boolean;
}

export interface Query {
  readonly sign: number;
  readonly sources: readonly number[];
  /** Whether the paths lead to the sources, and not from them. */
  readonly isBackward: boolean;
  readonly hasNegative: boolean;
}

export interface LeastScores {
  readonly scores: Float64Array;
  /** For each vertex, the arc that joins it to the tree of best paths, and that arc's other end. */
  readonly arcs: Int32Array;
  readonly parents: Int32Array;
  /** The order in which Dijkstra's method settled the vertices, from 1, if it was used. */
  readonly ranks?: Int32Array;
}

function* dijkstra(
  { network, backward, follows }: Region,
  { sign, sources, isBackward }: Query,
  tree: LeastScores,
): Steps<LeastScores> {
  const { scores, arcs, parents } = tree;
  const { starts, ends } = isBackward ? backward : network;
  const ranks = new Int32Array(network.size);
  const heap = new VertexHeap();
  for (const source of sources) heap.push(source, 0);
  for (let vertex = heap.pop(), settled = 0, turn = 0; vertex !== undefined; vertex = heap.pop()) {
    if (ranks[vertex] > 0) continue;
    ranks[vertex] = ++settled;
    for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
      if (isTimeToYield(turn++)) yield;
      const other = ends[place];
      const arc = isBackward ? backward.arcs[place] : place;
      const score = scores[vertex] + sign * network.weights[arc];
      if (score >= scores[other] || !(isBackward ? follows(other, vertex) : follows(vertex, other))) continue;
      scores[other] = score;
      arcs[other] = arc;
      parents[other] = vertex;
      heap.push(other, score);
    }
  }
  return { ...tree, ranks };
}

/** Settles in one round where there is no cycle. Undefined if it does not settle at all. */
function* bellmanFord(
  { network, order, follows }: Region,
  { sign, isBackward }: Query,
  tree: LeastScores,
): Steps<LeastScores | undefined> {
  const { scores, arcs, parents } = tree;
  const { starts, ends, weights } = network;
  const rounds = Math.max(2, Math.min(order.length + 1, MOST_RELAXATIONS / (ends.length + 1)));
  const tails = isBackward ? order : order.toReversed();
  for (let round = 0, turn = 0; round < rounds; round++) {
    let isSettled = true;
    for (const tail of tails) {
      for (let arc = starts[tail]; arc < starts[tail + 1]; arc++) {
        if (isTimeToYield(turn++)) yield;
        const near = isBackward ? ends[arc] : tail;
        const far = isBackward ? tail : ends[arc];
        const score = scores[near] + sign * weights[arc];
        if (score >= scores[far] || !follows(tail, ends[arc])) continue;
        scores[far] = score;
        arcs[far] = arc;
        parents[far] = near;
        isSettled = false;
      }
    }
    if (isSettled) return tree;
  }
  return undefined;
}

/** Undefined if a cycle can lower a score, or if ruling that out takes too long. */
export function* leastScores(region: Region, query: Query): Steps<LeastScores | undefined> {
  const { size } = region.network;
  const tree = {
    scores: new Float64Array(size).fill(Infinity),
    arcs: new Int32Array(size),
    parents: new Int32Array(size).fill(-1),
  };
  for (const source of query.sources) tree.scores[source] = 0;
  return yield* (query.hasNegative ? bellmanFord : dijkstra)(region, query, tree);
}
