// Routes in order of weight, each in polynomial time, where no weight is negative (Yen, 1971; Lawler, 1972).
//
// The routes that are still to come are divided into families: those that start with a prefix, and then avoid some arcs.
// When a family's lightest route has been given, the rest of it divides again, by where they first leave that route.
import { type Effort, nodesLeft, type Ranking } from '../../core/effort.js';
import type { Steps } from '../../core/steps.js';
import type { Network } from './network.js';
import type { Route } from './routes.js';
import { VertexHeap } from './vertex-heap.js';

/** In place of an arc: the route ends here. */
const STOP = -1;
const ARCS_BETWEEN_PAUSES = 20_000;

/** The end of a partial route. */
export interface Label {
  readonly vertex: number;
  readonly arc: number;
  readonly weight: number;
  readonly length: number;
  readonly parent: Label | undefined;
}

/** The routes that start with one prefix, and the rules that they keep. */
export interface Origin {
  readonly prefix: Label;
  mayTake(tail: number, arc: number): boolean;
  isEnd(vertex: number): boolean;
}

export interface Routing {
  readonly network: Network;
  readonly origins: Iterable<Origin>;
  readonly maxLength: number;
  /** By vertex, a weight that no way on from there is below. */
  readonly distances: Float64Array | undefined;
  /** More than the order of adding can change a route's weight. */
  readonly roundingError: number;
}

interface Family {
  readonly origin: Origin;
  readonly prefix: Label;
  readonly avoided: readonly number[];
  /** No route of it is lighter. It is that of `lightest`, once that is known. */
  bound: number;
  lightest?: Label;
}

export const labelAt = (vertex: number): Label => ({
  vertex,
  arc: STOP,
  weight: 0,
  length: 0,
  parent: undefined,
});

export const follow = ({ ends, weights }: Network, parent: Label, arc: number): Label => ({
  vertex: ends[arc],
  arc,
  weight: parent.weight + weights[arc],
  length: parent.length + 1,
  parent,
});

function routeTo(end: Label): Route {
  const arcs = new Array<number>(end.length);
  let label = end;
  for (; label.parent; label = label.parent) arcs[label.length - 1] = label.arc;
  return { from: label.vertex, arcs };
}

/** Finds a family's lightest route by A*. With a limit on length, a vertex is settled again by each heavier way that is shorter. */
class Completer {
  private readonly routing: Routing;
  private readonly effort: Effort;
  /** By vertex: the last search that had it in its prefix, and the labels that have settled it in this one. */
  private readonly blocked: Float64Array;
  private readonly settled = new Map<number, Label[]>();
  private searches = 0;
  private arcs = 0;

  constructor(routing: Routing, effort: Effort) {
    this.routing = routing;
    this.effort = effort;
    this.blocked = new Float64Array(routing.network.size);
  }

  /** A weight that no route is below which goes on from a label by this arc. */
  boundBy({ weight, length }: Label, arc: number): number {
    const { network, distances, roundingError, maxLength } = this.routing;
    const reached = weight + network.weights[arc];
    if (length >= maxLength) return Infinity;
    return distances ? reached + Math.max(0, distances[network.ends[arc]] - roundingError) : reached;
  }

  /** Sets the family's bound and its lightest route. Past twice the bound it gives up, since other families may come first. */
  *complete(family: Family): Steps<void> {
    const { blocked, effort } = this;
    const { network } = this.routing;
    const { origin, prefix, avoided } = family;
    const search = ++this.searches;
    // A cycle comes back to its first vertex, and `mayTake` keeps a path from doing so.
    for (let label = prefix; label.parent; label = label.parent) blocked[label.vertex] = search;
    this.settled.clear();
    // Entry k goes on from label k, and its complement stops there.
    const [labels, heap, cutoff] = [[prefix], new VertexHeap(), 2 * family.bound];
    for (heap.push(0, prefix.weight); heap.least() <= cutoff && heap.least() < Infinity; ) {
      const entry = heap.pop() as number;
      if (entry < 0) {
        family.lightest = labels[~entry];
        family.bound = family.lightest.weight;
        return;
      }
      const label = labels[entry];
      if (!this.settle(label)) continue;
      while (nodesLeft(effort) <= 0 || this.arcs > ARCS_BETWEEN_PAUSES) {
        this.arcs = 0;
        yield;
      }
      effort.nodes++;
      const { vertex } = label;
      if (origin.isEnd(vertex) && !(entry === 0 && avoided.includes(STOP))) heap.push(~entry, label.weight);
      for (let arc = network.starts[vertex]; arc < network.starts[vertex + 1]; arc++, this.arcs++) {
        if (blocked[network.ends[arc]] === search || (entry === 0 && avoided.includes(arc))) continue;
        if (origin.mayTake(vertex, arc))
          heap.push(labels.push(follow(network, label, arc)) - 1, this.boundBy(label, arc));
      }
    }
    family.bound = heap.least();
  }

  /** False if an earlier label there is as good in every way that matters. */
  private settle(label: Label): boolean {
    const isBounded = this.routing.maxLength < this.routing.network.size;
    const earlier = this.settled.get(label.vertex) ?? [];
    if (
      earlier.some(({ weight, length }) => weight <= label.weight && (!isBounded || length <= label.length))
    )
      return false;
    this.settled.set(label.vertex, [...earlier, label]);
    return true;
  }
}

export function* cheapestRoutes(routing: Routing, effort: Effort): Ranking<Route> {
  const { starts } = routing.network;
  const completer = new Completer(routing, effort);
  const families: (Family | undefined)[] = [];
  const heap = new VertexHeap();
  function add(origin: Origin, prefix: Label, avoided: readonly number[], least: number): void {
    const { vertex, weight } = prefix;
    let bound = origin.isEnd(vertex) && !avoided.includes(STOP) ? weight : Infinity;
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const own = completer.boundBy(prefix, arc);
      if (own < bound && !avoided.includes(arc) && origin.mayTake(vertex, arc)) bound = own;
    }
    bound = Math.max(bound, least);
    heap.push(families.push({ origin, prefix, avoided, bound }) - 1, bound);
  }
  for (const origin of routing.origins) {
    add(origin, origin.prefix, [], 0);
    if (families.length % 256 === 0) yield;
  }
  while (heap.least() < Infinity) {
    const place = heap.pop() as number;
    const family = families[place] as Family;
    if (!family.lightest) yield* completer.complete(family);
    const { origin, prefix, avoided, lightest, bound } = family;
    if (!lightest || bound > heap.least()) {
      heap.push(place, bound);
      continue;
    }
    families[place] = undefined;
    yield { solution: routeTo(lightest), cost: bound };
    for (let label = lightest, next = STOP; ; next = label.arc, label = label.parent as Label) {
      add(origin, label, label === prefix ? [...avoided, next] : [next], bound);
      if (label === prefix) break;
    }
  }
}
