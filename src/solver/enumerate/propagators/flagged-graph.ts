import type { ConstraintOf } from '../../program/program.js';

export const NONE = -1;

/** The graph of a `connected`, as lists of neighbors. A place is a position among its flags: the vertices', and then the edges'. */
export class FlaggedGraph {
  readonly size: number;
  /** The arcs that leave a vertex v are those from `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Int32Array;
  /** By arc: the vertex that it leads to, and its edge's place. */
  readonly heads: Int32Array;
  readonly places: Int32Array;
  /** By vertex: the arc that the last `explore` reached it by, and the vertex that this leaves. */
  readonly entries: Int32Array;
  readonly parents: Int32Array;

  constructor({ variables, ends }: ConstraintOf<'connected'>) {
    const size = variables.length - ends.length / 2;
    const starts = new Int32Array(size + 1);
    this.size = size;
    this.starts = starts;
    [this.heads, this.places] = [0, 1].map(() => new Int32Array(ends.length));
    [this.entries, this.parents] = [0, 1].map(() => new Int32Array(size));
    for (const vertex of ends) starts[vertex]++;
    for (let vertex = 1; vertex <= size; vertex++) starts[vertex] += starts[vertex - 1];
    for (const [end, vertex] of ends.entries()) {
      const arc = --starts[vertex];
      this.heads[arc] = ends[end ^ 1];
      this.places[arc] = size + (end >> 1);
    }
  }

  /** The vertices that the open arcs lead to from this one, breadth first. Afterwards, the others have `NONE` for a parent. */
  explore(start: number, isOpen: (arc: number) => boolean): number[] {
    const { starts, heads, entries, parents } = this;
    const reached = [start];
    parents.fill(NONE)[start] = start;
    for (const vertex of reached) {
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        if (parents[heads[arc]] !== NONE || !isOpen(arc)) continue;
        parents[heads[arc]] = vertex;
        entries[heads[arc]] = arc;
        reached.push(heads[arc]);
      }
    }
    return reached;
  }
}
