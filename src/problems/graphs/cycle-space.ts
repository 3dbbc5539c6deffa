import { SOLVED, type Space } from '../../core/protocol.js';
import { type Lazy, lazily, type Steps } from '../../core/steps.js';
import { scoreOf } from '../../jobs/score.js';
import { Barriers, CLOSED, UNREACHABLE } from './barriers.js';
import { cycleBlocks } from './components.js';
import { CurrentPath } from './current-path.js';
import { type Network, type Reversed, reverse } from './network.js';
import type { Rules } from './path-plan.js';
import { boundWeights, leastScore, PathBound, type WeightBounds } from './weight-bounds.js';

/** What all searches for the same cycles share. */
export interface CyclePlan {
  readonly network: Network;
  readonly rules: Rules;
  readonly backward: Reversed;
  readonly blockOf: (tail: number, head: number) => number;
  readonly weightBounds: Lazy<WeightBounds>;
}

export function* planCycles(network: Network, rules: Rules): Steps<CyclePlan> {
  const backward = yield* reverse(network);
  const blockOf = yield* cycleBlocks(network, backward);
  const follows = (tail: number, head: number): boolean => blockOf(tail, head) >= 0;
  const weightBounds = lazily(() =>
    boundWeights(
      { network, backward, follows, order: [...Array(network.size).keys()], targets: [] },
      scoreOf(1, rules.goal),
    ),
  );
  return { network, rules, backward, blockOf, weightBounds };
}

/**
 * Simple cycles, each from its lowest vertex. The root's children are the vertices to start from; below
 * that, a node's children are the arcs out of the tip, and an arc back to the start is a solution.
 *
 * An undirected cycle is taken only in the direction that closes with a later edge than it opens with.
 * So each arc has a rank, and the first arc's rank is a threshold that the closing arc's must be above.
 */
export class CycleSpace<Vertex> implements Space<unknown[]> {
  protected readonly plan: CyclePlan;
  private readonly network: Network;
  protected readonly barriers: Barriers;
  protected readonly path: CurrentPath<Vertex>;
  protected readonly maxLength: number;
  private readonly isBounded: boolean;
  private start = -1;
  /** The lowest vertex that a cycle from this start may have. */
  private lowest = -1;
  private highestClosingRank = 0;
  /** The vertices opened for this start, once an arc out of it has needed them. */
  private readonly opened: number[] = [];
  private readonly blocks: Int32Array;
  private pathBound: PathBound | undefined;
  private boundedLength = 0;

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
    this.path = new CurrentPath(network, names, this.barriers);
    this.blocks = new Int32Array(network.size);
  }

  expand(): number {
    const { tip, length } = this.path;
    if (length < 0) return this.maxLength > 0 ? this.network.size : 0;
    return length > 0 && tip === this.start
      ? SOLVED
      : this.network.starts[tip + 1] - this.network.starts[tip];
  }

  enter(index: number): boolean {
    const { path, barriers } = this;
    if (path.length < 0) return this.startFrom(index, index);
    const arc = this.network.starts[path.tip] + index;
    const vertex = this.network.ends[arc];
    if (vertex === this.start) {
      const closes = path.length === 0 || this.rankOf(arc) > barriers.threshold;
      if (!closes || path.length + 1 < this.plan.rules.minLength) return false;
      path.touch(arc, vertex);
      return true;
    }
    if (path.length === 0 && !this.openWith(arc, vertex)) return false;
    // The barrier counts the edges to a vertex that can close the cycle, which takes one more.
    if (path.length + barriers.of[vertex] + 1 >= this.maxLength) return false;
    path.push(arc, vertex);
    return true;
  }

  leave(): void {
    const { path } = this;
    if (path.length === 0) {
      this.closeAll();
      path.length = -1;
    } else if (path.tip === this.start) path.untouch();
    else path.pop();
    if (this.boundedLength > path.length) this.boundedLength = Math.max(0, path.length);
  }

  solution(): unknown[] {
    return this.plan.rules.edges ? this.path.copySteps() : this.path.copyVertices(this.path.length);
  }

  mark(index: number): readonly number[] {
    const { path, network } = this;
    return [path.length < 0 ? index : network.ends[network.starts[path.tip] + index]];
  }

  label(index: number): string {
    return this.path.label(this.mark(index)[0]);
  }

  reason(index: number): string {
    const { path, network } = this;
    if (path.length < 0)
      return 'every cycle through it has been found from an earlier vertex, if there is any';
    const vertex = network.ends[network.starts[path.tip] + index];
    if (vertex === this.start)
      return path.length + 1 < this.plan.rules.minLength
        ? 'that cycle would be too short'
        : 'that only walks an edge back, or gives a cycle that counts in its other direction';
    if (path.has(vertex)) return 'it is already on the path';
    if (vertex < this.lowest) return 'the cycles through it were found when the search started from there';
    return `no new cycle${this.isBounded ? ' of the length allowed' : ''} can be closed from there`;
  }

  cost(): number {
    return this.path.weights[this.path.length];
  }

  bound(): number {
    const { path, plan } = this;
    const { goal, minLength } = plan.rules;
    if (path.length > 0 && path.tip === this.start) return this.cost();
    if (path.length <= 0) return scoreOf(leastScore(plan.weightBounds(), Math.max(1, minLength)), goal);
    this.pathBound ??= new PathBound(plan.weightBounds(), 0);
    let score = -Infinity;
    for (
      let place = Math.min(this.boundedLength + 1, path.length);
      place <= path.length && place > 0;
      place++
    ) {
      score = this.pathBound.bestScore(
        place,
        path.vertices[place],
        scoreOf(path.weights[place], goal),
        Math.max(1, minLength - place),
      );
    }
    this.boundedLength = path.length;
    return scoreOf(score, goal);
  }

  private rankOf(arc: number): number {
    return this.network.kind === 'undirected' ? this.network.edgeIds[arc] + 1 : 1;
  }

  /** Visits the arcs that could close a cycle from this start. */
  private visitClosingArcs(start: number, visit: (tail: number, rank: number) => void): void {
    const { starts, ends, arcs } = this.plan.backward;
    for (let place = starts[start]; place < starts[start + 1]; place++) {
      if (ends[place] >= this.lowest && this.plan.blockOf(ends[place], start) >= 0)
        visit(ends[place], this.rankOf(arcs[place]));
    }
  }

  protected startFrom(vertex: number, lowest: number): boolean {
    this.lowest = lowest;
    this.highestClosingRank = 0;
    this.visitClosingArcs(vertex, (_tail, rank) => {
      this.highestClosingRank = Math.max(this.highestClosingRank, rank);
    });
    if (this.highestClosingRank === 0) return false;
    this.start = vertex;
    this.path.start(vertex);
    return true;
  }

  /** Readies the barriers for cycles that open with this arc. False if there can be none. */
  private openWith(arc: number, vertex: number): boolean {
    const { barriers, start } = this;
    const threshold = this.network.kind === 'undirected' ? this.rankOf(arc) : 0;
    if (vertex < this.lowest || threshold >= this.highestClosingRank || this.plan.blockOf(start, vertex) < 0)
      return false;
    // What was learned with fewer ways to close does not hold with more.
    if (threshold < barriers.threshold) this.closeAll();
    barriers.threshold = threshold;
    if (this.opened.length === 0) this.openAround();
    return true;
  }

  /** Opens the vertices that can get back to the start in time, each within its own block. */
  private openAround(): void {
    const { opened, blocks, start } = this;
    const { of, exitRanks } = this.barriers;
    const { blockOf, backward } = this.plan;
    const open = (vertex: number, barrier: number, block: number): void => {
      if (vertex < this.lowest || vertex === start || of[vertex] !== CLOSED) return;
      of[vertex] = barrier;
      blocks[vertex] = block;
      opened.push(vertex);
    };
    this.visitClosingArcs(start, (tail, rank) => {
      open(tail, 0, blockOf(tail, start));
      if (tail !== start) exitRanks[tail] = Math.max(exitRanks[tail], rank);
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
