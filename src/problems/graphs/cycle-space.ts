import { SOLVED, type Space } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/branch-and-bound.js';
import { Barriers, CLOSED, UNREACHABLE } from './barriers.js';
import { cycleBlocks } from './components.js';
import { type Network, type Reversed, reverse } from './network.js';
import { Forecast, type Outlook, surveyWeights } from './outlook.js';
import type { Rules } from './path-plan.js';
import { Trail } from './trail.js';

/** What all searches for the same cycles share. */
export class CyclePlan {
  readonly network: Network;
  readonly rules: Rules;
  readonly backward: Reversed;
  readonly blockOf: (tail: number, head: number) => number;
  private surveyed: Outlook | undefined;

  constructor(network: Network, rules: Rules) {
    this.network = network;
    this.rules = rules;
    this.backward = reverse(network);
    this.blockOf = cycleBlocks(network, this.backward);
  }

  get outlook(): Outlook {
    const { network, backward, blockOf } = this;
    const follows = (tail: number, head: number): boolean => blockOf(tail, head) >= 0;
    this.surveyed ??= surveyWeights(
      { network, backward, follows, order: [...Array(network.size).keys()], targets: [] },
      scoreOf(1, this.rules.goal),
    );
    return this.surveyed;
  }
}

/**
 * Simple cycles, each from its lowest vertex. The root's children are the vertices to start from; below
 * that, a node's children are the arcs out of the tip, and an arc back to the start is a solution.
 *
 * An undirected cycle is taken only in the direction that closes with a later edge than it opens with.
 * So each arc has a rank, and the first arc's rank is a threshold that the closing arc's must be above.
 */
export class CycleSpace<Vertex> implements Space<unknown[]> {
  private readonly plan: CyclePlan;
  private readonly network: Network;
  private readonly barriers: Barriers;
  private readonly trail: Trail<Vertex>;
  private readonly maxLength: number;
  private readonly isBounded: boolean;
  private start = -1;
  private highestClosingRank = 0;
  /** The vertices opened for this start, once an arc out of it has needed them. */
  private readonly opened: number[] = [];
  private readonly blocks: Int32Array;
  private forecast: Forecast | undefined;
  private forecastLength = 0;

  constructor(plan: CyclePlan, names: readonly Vertex[]) {
    const { network, rules } = plan;
    this.plan = plan;
    this.network = network;
    this.maxLength = Math.min(rules.maxLength ?? Infinity, UNREACHABLE - 1);
    this.isBounded = this.maxLength < network.size;
    this.barriers = new Barriers(
      network,
      plan.backward,
      this.isBounded,
      new Int32Array(network.size),
      new Int32Array(network.size).fill(CLOSED),
    );
    this.trail = new Trail(network, names, this.barriers);
    this.blocks = new Int32Array(network.size);
  }

  expand(): number {
    const { tip, length } = this.trail;
    if (length < 0) return this.maxLength > 0 ? this.network.size : 0;
    return length > 0 && tip === this.start
      ? SOLVED
      : this.network.starts[tip + 1] - this.network.starts[tip];
  }

  enter(index: number): boolean {
    const { trail, barriers } = this;
    if (trail.length < 0) return this.startFrom(index);
    const arc = this.network.starts[trail.tip] + index;
    const vertex = this.network.ends[arc];
    if (vertex === this.start) {
      const closes = trail.length === 0 || this.rankOf(arc) > barriers.threshold;
      if (!closes || trail.length + 1 < this.plan.rules.minLength) return false;
      trail.touch(arc, vertex);
      return true;
    }
    if (trail.length === 0 && !this.openWith(arc, vertex)) return false;
    // The barrier counts the edges to a vertex that can close the cycle, which takes one more.
    if (trail.length + barriers.of[vertex] + 1 >= this.maxLength) return false;
    trail.push(arc, vertex);
    return true;
  }

  leave(): void {
    const { trail } = this;
    if (trail.length === 0) {
      this.closeAll();
      trail.length = -1;
    } else if (trail.tip === this.start) trail.untouch();
    else trail.pop();
    if (this.forecastLength > trail.length) this.forecastLength = Math.max(0, trail.length);
  }

  solution(): unknown[] {
    return this.plan.rules.edges ? this.trail.copySteps() : this.trail.copyVertices(this.trail.length);
  }

  label(index: number): string {
    const { trail, network } = this;
    return trail.label(trail.length < 0 ? index : network.ends[network.starts[trail.tip] + index]);
  }

  cost(): number {
    return this.trail.weights[this.trail.length];
  }

  bound(): number {
    const { trail, plan } = this;
    const { goal, minLength } = plan.rules;
    if (trail.length > 0 && trail.tip === this.start) return this.cost();
    this.forecast ??= new Forecast(plan.outlook, 0);
    let score = -Infinity;
    for (
      let place = Math.min(this.forecastLength + 1, trail.length);
      place <= trail.length && place > 0;
      place++
    ) {
      score = this.forecast.bestScore(
        place,
        trail.vertices[place],
        scoreOf(trail.weights[place], goal),
        Math.max(1, minLength - place),
      );
    }
    this.forecastLength = trail.length;
    return scoreOf(score, goal);
  }

  private rankOf(arc: number): number {
    return this.network.kind === 'undirected' ? this.network.edgeIds[arc] + 1 : 1;
  }

  /** Visits the arcs that could close a cycle from this start. */
  private visitClosingArcs(start: number, visit: (tail: number, rank: number) => void): void {
    const { starts, ends, arcs } = this.plan.backward;
    for (let place = starts[start]; place < starts[start + 1]; place++) {
      if (ends[place] >= start && this.plan.blockOf(ends[place], start) >= 0)
        visit(ends[place], this.rankOf(arcs[place]));
    }
  }

  private startFrom(vertex: number): boolean {
    this.highestClosingRank = 0;
    this.visitClosingArcs(vertex, (_tail, rank) => {
      this.highestClosingRank = Math.max(this.highestClosingRank, rank);
    });
    if (this.highestClosingRank === 0) return false;
    this.start = vertex;
    this.trail.start(vertex);
    return true;
  }

  /** Readies the barriers for cycles that open with this arc. False if there can be none. */
  private openWith(arc: number, vertex: number): boolean {
    const { barriers, start } = this;
    const threshold = this.network.kind === 'undirected' ? this.rankOf(arc) : 0;
    if (vertex < start || threshold >= this.highestClosingRank || this.plan.blockOf(start, vertex) < 0)
      return false;
    // What was learned with fewer ways to close does not hold with more.
    if (threshold < barriers.threshold) this.closeAll();
    barriers.threshold = threshold;
    if (this.opened.length === 0) this.openAround();
    return true;
  }

  /** Opens the higher vertices that can get back to the start in time, each within its own block. */
  private openAround(): void {
    const { opened, blocks, start } = this;
    const { of, exitRanks } = this.barriers;
    const { blockOf, backward } = this.plan;
    const open = (vertex: number, barrier: number, block: number): void => {
      if (vertex <= start || of[vertex] !== CLOSED) return;
      of[vertex] = barrier;
      blocks[vertex] = block;
      opened.push(vertex);
    };
    this.visitClosingArcs(start, (tail, rank) => {
      open(tail, 0, blockOf(tail, start));
      if (tail > start) exitRanks[tail] = Math.max(exitRanks[tail], rank);
    });
    for (const vertex of opened) {
      if (of[vertex] + 3 > this.maxLength) break;
      for (let place = backward.starts[vertex]; place < backward.starts[vertex + 1]; place++) {
        const tail = backward.ends[place];
        if (blockOf(tail, vertex) === blocks[vertex])
          open(tail, this.isBounded ? of[vertex] + 1 : 0, blocks[vertex]);
      }
    }
  }

  private closeAll(): void {
    const { barriers } = this;
    for (const vertex of this.opened) {
      barriers.of[vertex] = CLOSED;
      barriers.exitRanks[vertex] = 0;
    }
    this.opened.length = 0;
    barriers.threshold = 0;
  }
}
