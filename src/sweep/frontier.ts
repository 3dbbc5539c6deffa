import type { Arcs } from '../support/arcs.js';

/**
 * By how much a vertex on the frontier multiplies the number of states. One with a single edge on either side of the
 * frontier is narrow.
 */
export interface Widths {
  readonly narrow: number;
  readonly wide: number;
}

/** The frontier between the vertices that have been placed and the rest. Its sums use only operations that every engine rounds alike. */
export class Frontier {
  /** The product of its vertices' widths, and the sum of that after each vertex so far. */
  states = 1;
  cost = 0;
  /** By vertex: twice the number of its neighbors that have been placed, plus 1 if it has been placed itself. */
  readonly marks: Int32Array;
  private readonly graph: Arcs;
  private readonly widths: Widths;

  constructor(graph: Arcs, widths: Widths, marks: Int32Array = new Int32Array(graph.starts.length - 1)) {
    this.graph = graph;
    this.widths = widths;
    this.marks = marks;
  }

  copy(): Frontier {
    const copy = new Frontier(this.graph, this.widths, this.marks.slice());
    copy.states = this.states;
    copy.cost = this.cost;
    return copy;
  }

  /** What `states` would be after placing a vertex. */
  statesWith(vertex: number): number {
    const { marks } = this;
    const { starts, ends } = this.graph;
    let states = this.states * this.widthOf(vertex, marks[vertex] >> 1);
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
      const mark = marks[ends[arc]];
      if ((mark & 1) === 1)
        states = (states / this.widthOf(ends[arc], mark >> 1)) * this.widthOf(ends[arc], (mark >> 1) + 1);
    }
    return states;
  }

  place(vertex: number): void {
    const { starts, ends } = this.graph;
    this.states = this.statesWith(vertex);
    this.cost += this.states;
    this.marks[vertex] |= 1;
    for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) this.marks[ends[arc]] += 2;
  }

  private widthOf(vertex: number, behind: number): number {
    const ahead = this.graph.starts[vertex + 1] - this.graph.starts[vertex] - behind;
    return ahead === 0 ? 1 : ahead === 1 || behind <= 1 ? this.widths.narrow : this.widths.wide;
  }
}
