import type { Goal } from '../../core/protocol.js';
import { isTimeToYield, type Lazy, lazily, type Steps } from '../../core/steps.js';
import { CLOSED } from './barriers.js';
import { type Components, strongComponents } from './components.js';
import type { Region } from './least-scores.js';
import { type Network, type Reversed, reverse } from './network.js';
import { boundWeights, type WeightBounds } from './weight-bounds.js';

/** What every kind of walk through a network may be asked to keep to, with vertices as numbers. */
export interface Rules {
  readonly minLength: number;
  /** Absent for none, as is `maxWeight`. */
  readonly maxLength?: number;
  readonly goal: Goal;
  readonly edges: boolean;
  /** Absent for cycles that may pass through any vertices. */
  readonly through?: readonly number[];
}

export interface PathRules extends Rules {
  readonly from: number;
  /** Null for every vertex. */
  readonly to: readonly number[] | null;
  readonly through: readonly number[];
  readonly maxWeight?: number;
  readonly isFromAvoided: boolean;
}

/** What all searches for the same paths share. Each part takes about linear time, and is made once. */
export class PathPlan implements Region {
  readonly network: Network;
  readonly rules: PathRules;
  readonly backward: Reversed;
  readonly targets: readonly number[];
  /** 1 for a target. */
  readonly exitRanks: Int32Array;
  /** The only target, where every path must stop, or -1. */
  readonly soleTarget: number;
  /** Edges to the nearest target, or `CLOSED` for a vertex that no path can use. */
  readonly hops: Int32Array;
  components!: Components;
  order!: readonly number[];
  readonly isBounded: boolean;
  /** For the lightest way on, and for the heaviest. */
  private bounds = [1, -1].map((sign) => lazily(() => boundWeights(this, sign)));

  static *of(network: Network, rules: PathRules): Steps<PathPlan> {
    const plan = new PathPlan(network, rules, yield* reverse(network));
    yield* plan.measureHops();
    plan.components = yield* strongComponents(network, [rules.from], plan.follows);
    plan.order = plan.components.order;
    for (let vertex = 0; vertex < network.size; vertex++)
      if (plan.components.of[vertex] < 0) plan.hops[vertex] = CLOSED;
    return plan;
  }

  private constructor(network: Network, rules: PathRules, backward: Reversed) {
    this.network = network;
    this.rules = rules;
    this.backward = backward;
    this.targets = rules.to ?? [...Array(network.size).keys()];
    this.exitRanks = new Int32Array(network.size);
    for (const target of this.targets) this.exitRanks[target] = 1;
    this.soleTarget = this.targets.length === 1 ? this.targets[0] : -1;
    this.isBounded = (rules.maxLength ?? Infinity) < network.size - 1;
    this.hops = new Int32Array(network.size).fill(CLOSED);
  }

  /** Whether a path could take an arc. */
  readonly follows = (tail: number, head: number): boolean =>
    this.hops[head] !== CLOSED && head !== this.rules.from && head !== tail && tail !== this.soleTarget;

  weightBounds(sign: number): Lazy<WeightBounds> {
    return this.bounds[sign > 0 ? 0 : 1];
  }

  /** Bounds do not depend on the order of the arcs, so a reordered plan need not work them out again. */
  shareBounds(original: PathPlan): void {
    this.bounds = original.bounds;
  }

  /** Whether `countPaths` applies. Under other rules, keys do the same work. */
  get isPlainAndAcyclic(): boolean {
    const { through, maxWeight, minLength, isFromAvoided } = this.rules;
    const hasRules = through.length > 0 || maxWeight !== undefined || minLength > 0 || this.isBounded;
    return this.components.isAcyclic && !hasRules && !isFromAvoided;
  }

  /** Dynamic programming: a vertex's paths are its successors', plus one if it is a target. */
  *countPaths(): Steps<bigint> {
    const { starts, ends, size } = this.network;
    const { order } = this;
    const visitArcs = (vertex: number, visit: (head: number) => void): void => {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++)
        if (this.follows(vertex, ends[arc])) visit(ends[arc]);
    };
    // Counts can be as long as the graph, so each is dropped after its last use.
    const uses = new Int32Array(size);
    for (const vertex of order) {
      visitArcs(vertex, (head) => void uses[head]++);
      if (isTimeToYield(vertex)) yield;
    }
    const counts = new Array<bigint>(size).fill(0n);
    for (const vertex of order) {
      counts[vertex] = BigInt(this.exitRanks[vertex]);
      visitArcs(vertex, (head) => {
        counts[vertex] += counts[head];
        if (--uses[head] === 0) counts[head] = 0n;
      });
      if (vertex % 64 === 0) yield;
    }
    return counts[this.rules.from];
  }

  /** Breadth first from the targets, never through the source. */
  private *measureHops(): Steps<void> {
    const { hops } = this;
    const { starts, ends } = this.backward;
    const queue = [...this.targets];
    for (const target of queue) hops[target] = 0;
    for (let next = 0; next < queue.length; next++) {
      const vertex = queue[next];
      if (isTimeToYield(next)) yield;
      if (vertex === this.rules.from) continue;
      for (let place = starts[vertex]; place < starts[vertex + 1]; place++) {
        if (hops[ends[place]] !== CLOSED) continue;
        hops[ends[place]] = hops[vertex] + 1;
        queue.push(ends[place]);
      }
    }
  }
}
