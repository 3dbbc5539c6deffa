import type { Arcs } from '../../support/arcs.js';

/** The barrier of a vertex from which no exit can be reached. */
export const UNREACHABLE: number = 2 ** 29;
/** The barrier of a vertex that is on the path, or out of the search altogether. */
export const CLOSED: number = UNREACHABLE + 2;

/**
 * For each vertex, a lower bound on the edges from it to an exit, avoiding the current path. This is
 * the pruning of Johnson (1975) and, with a length bound, of BS-DFS (Bauernöppel and Sack, 2026): a
 * vertex that led nowhere stays barred until the path gives back a vertex that could help it.
 *
 * Invariant: among open vertices, an exit has barrier 0, and no barrier is over one edge above a
 * successor's. That alone makes them lower bounds. `reopen` restores it from the barriers around, never
 * from what a subtree held, so it does not matter how much of the subtree was searched, or in what order.
 */
export class Barriers {
  readonly of: Int32Array;
  /** A vertex is an exit if its rank is above the threshold. Raising the threshold keeps the invariant. */
  readonly exitRanks: Int32Array;
  threshold = 0;
  /** How often a barrier has come back higher than it was. */
  rises = 0;
  private readonly forward: Arcs;
  private readonly backward: Arcs;
  /** With no length bound, only "reachable or not" matters, so an edge adds 0 and news spreads once. */
  private readonly stride: number;
  private readonly queue: Int32Array;

  constructor(forward: Arcs, backward: Arcs, isBounded: boolean, exitRanks: Int32Array, initial: Int32Array) {
    this.of = initial;
    this.exitRanks = exitRanks;
    this.forward = forward;
    this.backward = backward;
    this.stride = isBounded ? 1 : 0;
    this.queue = new Int32Array(initial.length);
  }

  /** Takes a vertex off the path, given its barrier and the count of rises when it went on. */
  reopen(vertex: number, before: number, risesBefore: number): void {
    const { of, stride } = this;
    const { starts, ends } = this.forward;
    // A barrier never falls below what it was, so the scan can stop on finding that again.
    let barrier = this.exitRanks[vertex] > this.threshold ? 0 : UNREACHABLE;
    for (let arc = starts[vertex], end = starts[vertex + 1]; arc < end && barrier > before; arc++) {
      barrier = Math.min(barrier, of[ends[arc]] + stride);
    }
    of[vertex] = barrier;
    if (this.rises !== risesBefore && barrier < UNREACHABLE) this.spreadFrom(vertex);
    if (barrier > before) this.rises = (this.rises + 1) | 0;
  }

  /** Lowers the barriers that this vertex undercuts, breadth first. */
  private spreadFrom(source: number): void {
    const { of, queue, stride } = this;
    const { starts, ends } = this.backward;
    queue[0] = source;
    for (let next = 0, length = 1; next < length; next++) {
      const vertex = queue[next];
      const offered = of[vertex] + stride;
      for (let arc = starts[vertex], end = starts[vertex + 1]; arc < end; arc++) {
        const barrier = of[ends[arc]];
        if (barrier <= offered || barrier === CLOSED) continue;
        of[ends[arc]] = offered;
        queue[length++] = ends[arc];
      }
    }
  }
}
