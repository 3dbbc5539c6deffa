// Bounds on the weight that the rest of a path can add. A score is a weight times the goal's sign.
import type { Network, Reversed } from './network.js';

/** Sums of fractions in another order differ by about this much, relatively. */
export const ROUNDING = 1e-12;
/** Bellman-Ford gives up after about this many arcs, and the cruder bound is used. */
const MOST_RELAXATIONS = 30_000_000;

export interface Outlook {
  /** For each vertex, a score that no way on from it to a target is below. Absent if cycles can lower a score. */
  readonly distances?: Float64Array;
  /** With distances: following ever lower ranks along the best arcs leads to a target without a detour. */
  readonly ranks?: Int32Array;
  /** For each vertex, the most that arriving there can lower a score: 0 or less. */
  readonly gains: Float64Array;
  readonly allGains: number;
  /** The least score of an arc, or 0 if that is more. */
  readonly leastStep: number;
  readonly isIntegral: boolean;
}

/** A binary heap of vertices. One may be in it several times, with different priorities. */
class Heap {
  private readonly priorities: number[] = [];
  private readonly vertices: number[] = [];

  push(vertex: number, priority: number): void {
    let place = this.vertices.length;
    for (
      let parent = (place - 1) >> 1;
      place > 0 && this.priorities[parent] > priority;
      parent = (place - 1) >> 1
    ) {
      place = this.move(parent, place);
    }
    this.vertices[place] = vertex;
    this.priorities[place] = priority;
  }

  pop(): number | undefined {
    const { priorities, vertices } = this;
    const [first] = vertices;
    const [vertex, priority] = [vertices.pop() as number, priorities.pop() as number];
    if (vertices.length === 0) return first;
    let place = 0;
    for (let child = 1; child < vertices.length; child = 2 * place + 1) {
      if (child + 1 < vertices.length && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      place = this.move(child, place);
    }
    vertices[place] = vertex;
    priorities[place] = priority;
    return first;
  }

  private move(from: number, to: number): number {
    this.vertices[to] = this.vertices[from];
    this.priorities[to] = this.priorities[from];
    return from;
  }
}

/** The part of a network that a search can use. `order` lists its vertices, arcs' heads before tails where it can. */
export interface Region {
  readonly network: Network;
  readonly backward: Reversed;
  readonly order: readonly number[];
  readonly targets: readonly number[];
  follows(tail: number, head: number): boolean;
}

function dijkstra(
  { network, backward, targets, follows }: Region,
  sign: number,
  distances: Float64Array,
): Int32Array {
  const ranks = new Int32Array(network.size);
  const heap = new Heap();
  for (const target of targets) heap.push(target, 0);
  for (let vertex = heap.pop(), settled = 0; vertex !== undefined; vertex = heap.pop()) {
    if (ranks[vertex] > 0) continue;
    ranks[vertex] = ++settled;
    for (let place = backward.starts[vertex]; place < backward.starts[vertex + 1]; place++) {
      const tail = backward.ends[place];
      const distance = distances[vertex] + sign * network.weights[backward.arcs[place]];
      if (distance >= distances[tail] || !follows(tail, vertex)) continue;
      distances[tail] = distance;
      heap.push(tail, distance);
    }
  }
  return ranks;
}

/** Settles in one round where there is no cycle. Returns whether it settled at all. */
function bellmanFord({ network, order, follows }: Region, sign: number, distances: Float64Array): boolean {
  const { starts, ends, weights } = network;
  const rounds = Math.max(2, Math.min(order.length + 1, MOST_RELAXATIONS / (ends.length + 1)));
  for (let round = 0; round < rounds; round++) {
    let isSettled = true;
    for (const vertex of order) {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        const distance = distances[ends[arc]] + sign * weights[arc];
        if (distance >= distances[vertex] || !follows(vertex, ends[arc])) continue;
        distances[vertex] = distance;
        isSettled = false;
      }
    }
    if (isSettled) return true;
  }
  return false;
}

export function surveyWeights(region: Region, sign: number): Outlook {
  const { size, starts, ends, weights } = region.network;
  const gains = new Float64Array(size);
  let least = Infinity;
  for (const vertex of region.order) {
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      if (!region.follows(vertex, ends[arc])) continue;
      least = Math.min(least, sign * weights[arc]);
      gains[ends[arc]] = Math.min(gains[ends[arc]], sign * weights[arc]);
    }
  }
  const allGains = gains.reduce((sum, gain) => sum + gain, 0);
  const crude = {
    gains,
    allGains,
    leastStep: least === Infinity ? 0 : Math.max(0, least),
    isIntegral: weights.every(Number.isInteger),
  };
  if (region.targets.length === 0) return crude;

  const distances = new Float64Array(size).fill(Infinity);
  for (const target of region.targets) distances[target] = 0;
  if (least >= 0) return { ...crude, distances, ranks: dijkstra(region, sign, distances) };
  return bellmanFord(region, sign, distances) ? { ...crude, distances } : crude;
}

/** Follows a path as it grows, to say what score it could still end with. */
export class Forecast {
  private readonly outlook: Outlook;
  /** For each place, the gains of the vertices that the path has not yet reached. */
  private readonly gainsLeft: Float64Array;

  constructor(outlook: Outlook, spent: number) {
    this.outlook = outlook;
    this.gainsLeft = new Float64Array(outlook.gains.length + 1);
    this.gainsLeft[0] = outlook.allGains - spent;
  }

  /**
   * Call it for each place in turn. Rounding errors go against the path, so that the countless
   * paths that tie with the best one are cut.
   */
  bestScore(place: number, vertex: number, score: number, edgesLeft: number): number {
    const { distances, gains, leastStep, isIntegral } = this.outlook;
    this.gainsLeft[place] = this.gainsLeft[place - 1] - gains[vertex];
    const ahead = Math.max(
      this.gainsLeft[place] + edgesLeft * leastStep,
      distances ? distances[vertex] : -Infinity,
    );
    return isIntegral ? score + ahead : score + ahead + ROUNDING * (Math.abs(score) + Math.abs(ahead));
  }
}
