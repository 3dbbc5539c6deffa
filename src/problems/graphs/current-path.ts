import { labelOf } from '../../core/errors.js';
import { type Barriers, CLOSED } from './barriers.js';
import type { Step } from './graph.js';
import type { Network } from './network.js';

/** The current path. Place 0 holds its first vertex, and each later place the arc that leads to its vertex. */
export class CurrentPath<Vertex> {
  /** In edges; -1 before the first vertex. */
  length = -1;
  /** The vertex at the end. */
  tip = -1;
  readonly vertices: Int32Array;
  /** The weight of the path up to each place. Kept apart, so that stepping back leaves no rounding error. */
  readonly weights: Float64Array;
  private readonly arcs: Int32Array;
  private readonly barriersBefore: Int32Array;
  private readonly risesBefore: Int32Array;
  private readonly network: Network;
  private readonly names: readonly Vertex[];
  private readonly barriers: Barriers;

  constructor(network: Network, names: readonly Vertex[], barriers: Barriers) {
    const places = network.size + 1;
    this.vertices = new Int32Array(places);
    this.weights = new Float64Array(places);
    this.arcs = new Int32Array(places);
    this.barriersBefore = new Int32Array(places);
    this.risesBefore = new Int32Array(places);
    this.network = network;
    this.names = names;
    this.barriers = barriers;
  }

  start(vertex: number): void {
    this.barriers.of[vertex] = CLOSED;
    this.vertices[0] = this.tip = vertex;
    this.length = 0;
  }

  /** Follows an arc without closing its end: for the last step, from which the search goes no further. */
  touch(arc: number, vertex: number): void {
    const place = ++this.length;
    this.arcs[place] = arc;
    this.vertices[place] = this.tip = vertex;
    this.weights[place] = this.weights[place - 1] + this.network.weights[arc];
  }

  untouch(): void {
    this.tip = this.vertices[--this.length];
  }

  push(arc: number, vertex: number): void {
    const { barriers } = this;
    this.touch(arc, vertex);
    this.barriersBefore[this.length] = barriers.of[vertex];
    this.risesBefore[this.length] = barriers.rises;
    barriers.of[vertex] = CLOSED;
  }

  pop(): void {
    this.barriers.reopen(this.tip, this.barriersBefore[this.length], this.risesBefore[this.length]);
    this.untouch();
  }

  /** The first `count` vertices, by name. */
  copyVertices(count: number): Vertex[] {
    const { names, vertices } = this;
    const path = new Array<Vertex>(count);
    for (let place = 0; place < count; place++) path[place] = names[vertices[place]];
    return path;
  }

  copyArcs(): number[] {
    return [...this.arcs.subarray(1, this.length + 1)];
  }

  copySteps(): Step<Vertex>[] {
    const { names, vertices, arcs, network } = this;
    return Array.from({ length: this.length }, (_, place) => ({
      from: names[vertices[place]],
      to: names[vertices[place + 1]],
      weight: network.weights[arcs[place + 1]],
      index: network.edgeIds[arcs[place + 1]],
    }));
  }

  has(vertex: number): boolean {
    return this.vertices.subarray(0, this.length + 1).includes(vertex);
  }

  label(vertex: number): string {
    return labelOf(this.names[vertex]);
  }
}
