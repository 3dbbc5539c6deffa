import { SOLVED, type Space } from '../../core/protocol.js';
import { inWords } from '../../core/words.js';
import type { Arcs } from '../../support/arcs.js';
import { RETIRED, Tournament } from '../../support/tournament.js';

const UNCOLORED = -1;

/** Says what vertices and colors mean to the user. */
export interface ColoringDecoder<Solution> {
  solution(colors: number[]): Solution;
  vertex(vertex: number): string;
  color(color: number): string;
}

export const NUMBERED: ColoringDecoder<number[]> = {
  solution: (colors) => colors,
  vertex: String,
  color: String,
};

/** One search of a graph's colorings. */
export interface ColoringPlan<Solution> {
  readonly graph: Arcs;
  readonly colors: number;
  /** The vertices, in the order that breaks ties. */
  readonly order: Int32Array;
  /** Vertices that are all neighbors of each other, so that no coloring has fewer colors. */
  readonly clique: readonly number[];
  readonly decoder: ColoringDecoder<Solution>;
}

/** Colors next the vertex whose neighbors show the most colors (DSATUR: Brélaz, 1979). Child c gives it color c. */
export class ColoringSpace<Solution> implements Space<Solution> {
  protected readonly plan: ColoringPlan<Solution>;
  protected readonly ranks: Int32Array;
  /** How many colors each vertex sees. */
  protected readonly saturations: Int32Array;
  /** By level. */
  protected readonly vertices: Int32Array;
  protected depth = 0;
  protected colorsUsed = 0;
  private readonly colorOf: Int32Array;
  private readonly waiting: Tournament;
  /** For each color that has been used: its vertices' number, and a bit for each vertex that sees it. */
  private readonly classes: { size: number; seenBy: Int32Array }[] = [];
  /** The vertices that came to see a color, and by level where they start. */
  private readonly trail: Int32Array;
  private readonly marks: Int32Array;

  constructor(plan: ColoringPlan<Solution>) {
    const { order, graph } = plan;
    this.plan = plan;
    [this.ranks, this.saturations, this.vertices, this.marks] = [0, 0, 0, 1].map(
      (more) => new Int32Array(order.length + more),
    );
    this.colorOf = new Int32Array(order.length).fill(UNCOLORED);
    this.trail = new Int32Array(graph.ends.length / 2);
    this.waiting = new Tournament(order.length);
    for (let rank = 0; rank < order.length; rank++) {
      this.ranks[order[rank]] = rank;
      this.waiting.set(rank, 0);
    }
  }

  expand(_exhaustive: boolean): number {
    const { colors, clique, order } = this.plan;
    if (this.depth === order.length) return SOLVED;
    this.vertices[this.depth] = order[this.waiting.winner()];
    return colors < clique.length ? 0 : colors;
  }

  enter(color: number): boolean {
    const { colorOf, trail, marks, depth } = this;
    const { starts, ends } = this.plan.graph;
    const vertex = this.vertices[depth];
    if (this.sees(vertex, color)) return false;
    this.classes[color] ??= { size: 0, seenBy: new Int32Array((colorOf.length >> 5) + 1) };
    const { seenBy } = this.classes[color];
    if (this.classes[color].size++ === 0) this.colorsUsed++;
    colorOf[vertex] = color;
    this.waiting.set(this.ranks[vertex], RETIRED);
    let top = marks[depth];
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const neighbor = ends[arc];
      if (colorOf[neighbor] !== UNCOLORED || (seenBy[neighbor >> 5] >>> neighbor) & 1) continue;
      trail[top++] = neighbor;
      this.flip(seenBy, neighbor, 1);
    }
    marks[++this.depth] = top;
    return true;
  }

  leave(): void {
    const depth = --this.depth;
    const vertex = this.vertices[depth];
    const own = this.classes[this.colorOf[vertex]];
    for (let entry = this.marks[depth]; entry < this.marks[depth + 1]; entry++)
      this.flip(own.seenBy, this.trail[entry], -1);
    if (--own.size === 0) this.colorsUsed--;
    this.colorOf[vertex] = UNCOLORED;
    this.waiting.set(this.ranks[vertex], this.urgency(vertex));
  }

  solution(): Solution {
    return this.plan.decoder.solution(Array.from(this.colorOf));
  }

  label(color: number): string {
    const { decoder } = this.plan;
    return `${decoder.color(color)} for ${decoder.vertex(this.vertices[this.depth])}`;
  }

  mark(color: number): readonly number[] {
    return [this.vertices[this.depth], color];
  }

  reason(color: number): string {
    const { graph, decoder } = this.plan;
    const vertex = this.vertices[this.depth];
    const neighbors = graph.ends.subarray(graph.starts[vertex], graph.starts[vertex + 1]);
    const rival = neighbors.find((neighbor) => this.colorOf[neighbor] === color) as number;
    return `its neighbor ${decoder.vertex(rival)} has that color`;
  }

  deadEnd(): string {
    const { clique, decoder } = this.plan;
    if (clique.length < 2) return 'there are no colors';
    return `${inWords(clique.map(decoder.vertex))} are all neighbors of each other, and so need ${clique.length} colors`;
  }

  cost(): number {
    return this.colorsUsed;
  }

  bound(): number {
    return Math.max(this.colorsUsed, this.plan.clique.length);
  }

  protected sees(vertex: number, color: number): boolean {
    const own = this.classes[color];
    return own !== undefined && ((own.seenBy[vertex >> 5] >>> vertex) & 1) === 1;
  }

  /** The least goes first. */
  protected urgency(vertex: number): number {
    return 0 - this.saturations[vertex];
  }

  private flip(seenBy: Int32Array, vertex: number, change: 1 | -1): void {
    seenBy[vertex >> 5] ^= 1 << vertex;
    this.saturations[vertex] += change;
    this.waiting.set(this.ranks[vertex], this.urgency(vertex));
  }
}
