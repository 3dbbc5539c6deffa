import type { Arcs } from '../../support/arcs.js';
import { CLOSED, UNREACHABLE } from './barriers.js';

/** The vertices that a path or a cycle has yet to pass through. */
export class RequiredVertices {
  missing: number;
  private readonly arcs: Arcs;
  private readonly barriers: Int32Array;
  private readonly isRequired: Uint8Array;
  private readonly visited: Int32Array;
  private readonly queue: Int32Array;
  private searches = 0;

  /** The vertex `from` is passed through in any case. */
  constructor(arcs: Arcs, barriers: Int32Array, through: readonly number[], from: number) {
    this.arcs = arcs;
    this.barriers = barriers;
    this.isRequired = new Uint8Array(barriers.length);
    for (const vertex of through) this.isRequired[vertex] = Number(vertex !== from);
    this.missing = through.length - Number(through.includes(from));
    this.visited = new Int32Array(barriers.length);
    this.queue = new Int32Array(barriers.length);
  }

  enter(vertex: number): void {
    this.missing -= this.isRequired[vertex];
  }

  leave(vertex: number): void {
    this.missing += this.isRequired[vertex];
  }

  /** After a forced step, all that could be reached still can, so there is no need to look. */
  hasChoiceAt(tip: number): boolean {
    const { starts, ends } = this.arcs;
    let open = 0;
    for (let arc = starts[tip]; arc < starts[tip + 1] && open < 2; arc++)
      if (this.barriers[ends[arc]] !== CLOSED) open++;
    return open > 1;
  }

  /** Whether every missing vertex can be reached from the tip without passing `end`, and can lead on to an exit. */
  areReachable(tip: number, end: number): boolean {
    const { visited, queue, barriers } = this;
    const { starts, ends } = this.arcs;
    if (this.searches === 2 ** 30) {
      visited.fill(0);
      this.searches = 0;
    }
    const mark = ++this.searches;
    let unseen = this.missing;
    queue[0] = tip;
    for (let next = 0, length = 1; next < length && unseen > 0; next++) {
      const vertex = queue[next];
      if (vertex === end) continue;
      for (let arc = starts[vertex]; arc < starts[vertex + 1]; arc++) {
        const head = ends[arc];
        if (visited[head] === mark || barriers[head] >= UNREACHABLE) continue;
        visited[head] = mark;
        unseen -= this.isRequired[head];
        queue[length++] = head;
      }
    }
    return unseen === 0;
  }
}

export const MISSES_REQUIRED = 'a vertex that must be visited could then not be';
