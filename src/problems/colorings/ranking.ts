// Puts a graph's vertices in the order that breaks ties in the search, and finds a clique on the way.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';

/** The search for a clique reads no more arcs than this. The order of the vertices, and so stored positions, depend on it. */
const MOST_ARC_VISITS = 30_000_000;

export interface Ranking {
  /** Smallest-last order (Matula and Beck, 1983): no vertex has more neighbors before it than its core number. */
  readonly order: Int32Array;
  readonly cores: Int32Array;
  readonly clique: readonly number[];
}

/** Removes a vertex of least degree again and again, in linear time (Batagelj and Zaversnik, 2003). */
function* peel({ starts, ends }: Arcs): Steps<Omit<Ranking, 'clique'>> {
  const cores = starts.slice(1).map((end, vertex) => end - starts[vertex]);
  const firsts = new Int32Array(cores.length + 1);
  for (const degree of cores) firsts[degree + 1]++;
  for (let degree = 1; degree < firsts.length; degree++) firsts[degree] += firsts[degree - 1];
  yield;
  const [order, places, nexts] = [cores.slice(), cores.slice(), firsts.slice()];
  for (let vertex = cores.length - 1; vertex >= 0; vertex--) {
    places[vertex] = nexts[cores[vertex]]++;
    order[places[vertex]] = vertex;
  }
  for (let place = 0, turn = 0; place < order.length; place++) {
    const vertex = order[place];
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const neighbor = ends[arc];
      if (isTimeToYield(turn++)) yield;
      if (cores[neighbor] <= cores[vertex]) continue;
      const front = firsts[cores[neighbor]--]++;
      const displaced = order[front];
      [order[front], order[places[neighbor]]] = [neighbor, displaced];
      [places[displaced], places[neighbor]] = [places[neighbor], front];
    }
  }
  return { order: order.reverse(), cores };
}

/** Greedy, from each vertex through the neighbors before it. */
function* findClique({ starts, ends }: Arcs, order: Int32Array, cores: Int32Array): Steps<number[]> {
  const ranks = order.slice();
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  const earlier: Int32Array[] = [];
  const chosenFor = new Int32Array(order.length).fill(-1);
  let largest: number[] = [];
  for (let rank = 0, visits = 0; rank < order.length && visits < MOST_ARC_VISITS; rank++) {
    yield;
    const vertex = order[rank];
    if (cores[vertex] < largest.length) break;
    const neighbors = ends.slice(starts[vertex], starts[vertex + 1]).map((end) => ranks[end]);
    earlier.push(neighbors.filter((other) => other < rank).sort());
    const clique = [vertex];
    for (const candidate of earlier[rank]) {
      let met = 1;
      for (const other of earlier[candidate]) if (chosenFor[other] === rank) met++;
      visits += earlier[candidate].length;
      if (met < clique.length) continue;
      chosenFor[candidate] = rank;
      clique.push(order[candidate]);
    }
    if (clique.length > largest.length) largest = clique;
  }
  return largest;
}

export function* rank(graph: Arcs): Steps<Ranking> {
  const { order, cores } = yield* peel(graph);
  return { order, cores, clique: yield* findClique(graph, order, cores) };
}
