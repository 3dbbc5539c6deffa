import { mix } from '../core/random.js';
import type { Steps } from '../core/steps.js';
import type { Arcs } from '../support/arcs.js';
import { Frontier, type Widths } from './frontier.js';

const MOST_BEAM = 200;
/** Only the neighbors that were met last are tried, so that a hub does not make each step slow. */
const MOST_TRIED = 48;

/** The start of an order. */
interface Prefix {
  readonly frontier: Frontier;
  /** The vertices next to it, the latest last. */
  readonly neighbors: number[];
  /** Tells its set of vertices from others. */
  readonly hash: number;
  readonly last: Link;
}

interface Link {
  readonly vertex: number;
  readonly earlier: Link | undefined;
}

/** Takes over the frontier and the neighbors, unless they are still needed. */
function extend({ starts, ends }: Arcs, prefix: Prefix, vertex: number, isShared: boolean): Prefix {
  const frontier = isShared ? prefix.frontier.copy() : prefix.frontier;
  const neighbors = isShared ? prefix.neighbors.slice() : prefix.neighbors;
  neighbors.splice(neighbors.lastIndexOf(vertex), 1);
  for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
    if (frontier.marks[ends[arc]] === 0) neighbors.push(ends[arc]);
  frontier.place(vertex);
  return { frontier, neighbors, hash: prefix.hash ^ mix(0, vertex), last: { vertex, earlier: prefix.last } };
}

/**
 * Grows orders of a connected graph from one vertex, and keeps as many of the most promising as the work allows (Inoue and
 * Minato, 2016). Undefined if all come to cost more than the limit.
 */
export function* beamSearch(
  graph: Arcs,
  widths: Widths,
  first: number,
  work: number,
  limit: number,
): Steps<Int32Array | undefined> {
  const size = graph.starts.length - 1;
  const breadth = Math.max(1, Math.min(MOST_BEAM, Math.floor(work / (size * (40 + size / 50)))));
  const last = { vertex: first, earlier: undefined };
  let beam = [
    extend(graph, { frontier: new Frontier(graph, widths), neighbors: [first], hash: 0, last }, first, false),
  ];
  for (let placed = 1; placed < size; placed++) {
    const moves: { prefix: Prefix; vertex: number; score: number }[] = [];
    for (const prefix of beam) {
      const { frontier, neighbors } = prefix;
      for (let place = neighbors.length - 1; place >= Math.max(0, neighbors.length - MOST_TRIED); place--) {
        const states = frontier.statesWith(neighbors[place]);
        // The frontier is likely to stay about as wide for some steps.
        if (frontier.cost + states < limit)
          moves.push({ prefix, vertex: neighbors[place], score: frontier.cost + 16 * states });
      }
    }
    const seen = new Set<number>();
    beam = [];
    for (const { prefix, vertex } of moves.sort((a, b) => a.score - b.score)) {
      const hash = prefix.hash ^ mix(0, vertex);
      if (seen.has(hash)) continue;
      seen.add(hash);
      if (beam.push(extend(graph, prefix, vertex, breadth > 1)) === breadth) break;
    }
    if (beam.length === 0) return undefined;
    if (placed % 16 === 0 || breadth > 16) yield;
  }
  const order = new Int32Array(size);
  for (let place = size - 1, link = beam[0].last; place >= 0; place--, link = link.earlier as Link)
    order[place] = link.vertex;
  return order;
}
