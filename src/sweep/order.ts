// The order of the vertices decides how wide a sweep's frontier gets, and so its time and memory. The input's own order is
// worth nothing. Stored positions depend on the order that is found here, so any change to it is a new scheme.
import { isTimeToYield, type Steps } from '../core/steps.js';
import type { Arcs } from '../support/arcs.js';
import { beamSearch } from './beam.js';
import { Frontier, type Widths } from './frontier.js';

const PIVOTS = 5;
/** An order that costs less than this is swept sooner than a better one is found. */
const CHEAP_ENOUGH = 100_000;
/** The beam searches get a part of what the best order so far would cost, up to a limit. */
const [BEAM_SHARE, LEAST_BEAM_WORK, MOST_BEAM_WORK] = [1 / 2000, 200_000, 30_000_000];

function distancesFrom({ starts, ends }: Arcs, source: number): Int32Array {
  const distances = new Int32Array(starts.length - 1).fill(-1);
  const queue = [source];
  distances[source] = 0;
  for (const vertex of queue) {
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      if (distances[ends[arc]] >= 0) continue;
      distances[ends[arc]] = distances[vertex] + 1;
      queue.push(ends[arc]);
    }
  }
  return distances;
}

/** Vertices that are far from each other, with the distances from each. Of those equally far, one of low degree is likely a corner. */
function* pivotsOf(graph: Arcs): Steps<[pivot: number, distances: Int32Array][]> {
  const degreeOf = (vertex: number): number => graph.starts[vertex + 1] - graph.starts[vertex];
  const pivots: [number, Int32Array][] = [];
  for (let nearest = distancesFrom(graph, 0); pivots.length < Math.min(PIVOTS, nearest.length); yield) {
    let pivot = 0;
    for (let vertex = 1; vertex < nearest.length; vertex++)
      if ((nearest[vertex] - nearest[pivot] || degreeOf(pivot) - degreeOf(vertex)) > 0) pivot = vertex;
    const distances = distancesFrom(graph, pivot);
    nearest =
      pivots.length === 0 ? distances : nearest.map((near, vertex) => Math.min(near, distances[vertex]));
    pivots.push([pivot, distances]);
  }
  return pivots;
}

/** The sum of the frontier's states after each vertex, or Infinity once that passes the limit. */
function* costOf(graph: Arcs, widths: Widths, order: Int32Array, limit: number): Steps<number> {
  const frontier = new Frontier(graph, widths);
  for (let place = 0; place < order.length; place++) {
    frontier.place(order[place]);
    if (frontier.cost >= limit) return Infinity;
    if (isTimeToYield(place)) yield;
  }
  return frontier.cost;
}

/** A beam search does well on irregular graphs. On a mesh it grows a blob, where a straight front between two corners is far better. */
function* orderConnected(graph: Arcs, widths: Widths, limit: number): Steps<Int32Array | undefined> {
  let best: Int32Array | undefined;
  let least = limit;
  function* consider(order: Int32Array | undefined): Steps<void> {
    const cost = order ? yield* costOf(graph, widths, order, least) : Infinity;
    if (cost < least) [best, least] = [order, cost];
    yield;
  }
  const pivots = yield* pivotsOf(graph);
  const isCheap = (): boolean => least < CHEAP_ENOUGH + 30 * graph.starts.length;
  for (const [, near] of pivots) {
    for (const [, far] of pivots) {
      if (isCheap()) return best;
      const vertices = near.map((_, vertex) => vertex);
      yield* consider(
        vertices.sort((a, b) => near[a] - far[a] - near[b] + far[b] || near[a] - near[b] || a - b),
      );
    }
  }
  for (const [pivot] of pivots) {
    const work = Math.max(LEAST_BEAM_WORK, Math.min(MOST_BEAM_WORK, best ? least * BEAM_SHARE : 0));
    if (!isCheap()) yield* consider(yield* beamSearch(graph, widths, pivot, work / PIVOTS, least));
  }
  return best;
}

/**
 * A good order for a graph that has each edge both ways, once. Its parts come one after another. Undefined if every order
 * that it finds costs more than the limit.
 */
export function* orderVertices(
  { starts, ends }: Arcs,
  widths: Widths,
  limit: number,
): Steps<number[] | undefined> {
  const places = new Int32Array(starts.length - 1).fill(-1);
  const order: number[] = [];
  for (let root = 0; root < places.length; root++) {
    if (places[root] >= 0) continue;
    const [members, partStarts, partEnds]: number[][] = [[root], [0], []];
    places[root] = 0;
    for (const vertex of members) {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        if (places[ends[arc]] < 0) places[ends[arc]] = members.push(ends[arc]) - 1;
        partEnds.push(places[ends[arc]]);
      }
      partStarts.push(partEnds.length);
    }
    const part = { starts: Int32Array.from(partStarts), ends: Int32Array.from(partEnds) };
    const ordered = members.length <= 3 ? members.keys() : yield* orderConnected(part, widths, limit);
    if (!ordered) return undefined;
    for (const place of ordered) order.push(members[place]);
  }
  return order;
}
