// The order in which a counter branches: down a tree decomposition from its root, so that a few decisions cut what is left
// into parts (Korhonen and Järvisalo, 2021).
import { seededRandom } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import { RETIRED, Tournament } from '../../support/tournament.js';

/** A vertex with more neighbors than this could never be counted around, and a constraint on more is left out of the graph. */
const MOST_NEIGHBORS = 48;
/** Another order is tried for each such cost of the best so far. */
const [COST_PER_TRIAL, MOST_TRIALS] = [40_000, 12];
/** Each decision reads its whole part, so a narrow tree with more vertices than this is first cut near its middle. */
const [MOST_UNCUT, MOST_CUT_BITS] = [300, 6];

/** Vertices in the order of their removal. A vertex's bag is its neighbors at that time, which are then joined to each other. */
interface Elimination {
  readonly order: number[];
  readonly bags: number[][];
  /** The assignments of all the bags. */
  cost: number;
}

type Score = (vertex: number, neighbors: readonly Set<number>[]) => number;

function missingEdges(vertex: number, neighbors: readonly Set<number>[]): number {
  const own = neighbors[vertex];
  let missing = 0;
  for (const first of own)
    for (const second of own) if (first < second && !neighbors[first].has(second)) missing++;
  return missing;
}

/** Removes the vertex of the least score next. */
function* eliminate(
  graph: readonly Set<number>[],
  bits: readonly number[],
  scoreOf: Score,
): Steps<Elimination> {
  const neighbors = graph.map((own) => new Set(own));
  const elimination: Elimination = { order: [], bags: [], cost: 0 };
  // Vertices are entered backwards, so that of equal ones the first is removed last, and so branched on first.
  const [scores, last] = [new Tournament(graph.length), graph.length - 1];
  let work = 0;
  function* assess(vertices: Iterable<number>): Steps<void> {
    for (const vertex of vertices) {
      const { size } = neighbors[vertex];
      scores.set(last - vertex, size > MOST_NEIGHBORS ? RETIRED - 1 : scoreOf(vertex, neighbors));
      work += 10 + Math.min(size, MOST_NEIGHBORS) ** 2;
      if (work < 50_000) continue;
      work = 0;
      yield;
    }
  }
  yield* assess(graph.keys());
  for (let winner = scores.winner(); winner >= 0; winner = scores.winner()) {
    const vertex = last - winner;
    scores.set(winner, RETIRED);
    const bag = [...neighbors[vertex]];
    const isJoined = bag.length <= MOST_NEIGHBORS;
    elimination.order.push(vertex);
    elimination.bags[vertex] = bag;
    elimination.cost += 2 ** bag.reduce((sum, other) => sum + bits[other], bits[vertex]);
    for (const first of bag) {
      neighbors[first].delete(vertex);
      for (const second of isJoined ? bag : []) if (second !== first) neighbors[first].add(second);
    }
    if (isJoined) yield* assess(bag);
  }
  return elimination;
}

/** Each vertex before those below it in the tree, and a whole subtree before the next. */
function topDown({ order, bags }: Elimination, bits: readonly number[]): number[] {
  const places: number[] = [];
  for (const [place, vertex] of order.entries()) places[vertex] = place;
  const children = order.map((): number[] => []);
  const [uncut, roots, cuts] = [order.map(() => 1), [] as number[], [] as number[]];
  for (const vertex of order) {
    const bag = bags[vertex];
    const parent = bag.reduce((first, other) => (places[other] < places[first] ? other : first), bag[0]);
    (children[parent] ?? roots).push(vertex);
    const isCut =
      uncut[vertex] > MOST_UNCUT && bag.reduce((sum, other) => sum + bits[other], 0) <= MOST_CUT_BITS;
    if (isCut) cuts.push(vertex);
    else if (bag.length > 0) uncut[parent] += uncut[vertex];
  }
  // The middle cut comes first, and then the middle one of each half.
  const lowestBit = (place: number): number => (place + 1) & -(place + 1);
  const byHalves = [...cuts.keys()].sort((a, b) => lowestBit(b) - lowestBit(a));
  const sequence = new Set(byHalves.flatMap((place) => bags[cuts[place]]));
  for (let vertex = roots.pop(); vertex !== undefined; vertex = roots.pop()) {
    sequence.add(vertex);
    for (const child of children[vertex]) roots.push(child);
  }
  return [...sequence];
}

/** `bits` is the logarithm of each vertex's number of values, and each scope joins some vertices. */
export function* branchingOrder(
  bits: readonly number[],
  scopes: readonly (readonly number[])[],
): Steps<number[]> {
  const graph = bits.map(() => new Set<number>());
  for (const [place, scope] of scopes.entries()) {
    for (const first of scope.length <= MOST_NEIGHBORS ? scope : [])
      for (const second of scope) if (first !== second) graph[first].add(second);
    if (place % 256 === 255) yield;
  }
  // People often list their variables in a good order, such as row by row.
  let best = yield* eliminate(graph, bits, () => 0);
  const random = seededRandom(0);
  for (let trial = 0; trial < MOST_TRIALS && best.cost > trial * COST_PER_TRIAL; trial++) {
    const noise = bits.map(() => (trial > 0 ? random(200) : 0));
    const other = yield* eliminate(
      graph,
      bits,
      (vertex, neighbors) => 100 * missingEdges(vertex, neighbors) + noise[vertex],
    );
    if (other.cost < best.cost) best = other;
    if (best.cost > 2 ** 60) break;
  }
  return topDown(best, bits);
}
