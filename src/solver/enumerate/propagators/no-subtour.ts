import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';

const NONE = -1;
const OUT_OF_RANGE = -1;

/**
 * Of a circuit, that its fixed links close no tour that leaves a needed node out (Caseau and Laburthe, 1997). A node is
 * needed unless it can follow itself. That no two nodes have the same successor is left to an all-different.
 */
export class NoSubtour extends Propagator {
  /** Scratch: by node, its fixed successor if that is another node, and the first node of its chain. */
  private readonly links: Int32Array;
  private readonly chains: Int32Array;
  private readonly isLinkedTo: Uint8Array;

  constructor(next: readonly number[]) {
    super(next, FIXED);
    this.effort *= 3;
    [this.links, this.chains] = [0, 1].map(() => new Int32Array(next.length));
    this.isLinkedTo = new Uint8Array(next.length);
  }

  propagate(domains: Domains): boolean {
    const { variables: next, links, chains, isLinkedTo } = this;
    let needed = 0;
    domains.detail = OUT_OF_RANGE;
    isLinkedTo.fill(0);
    chains.fill(NONE);
    for (let node = 0; node < next.length; node++) {
      if (!domains.confine(next[node], 0, next.length - 1)) return false;
      if (!domains.has(next[node], node)) needed++;
      links[node] =
        domains.isFixed(next[node]) && domains.min(next[node]) !== node ? domains.min(next[node]) : NONE;
      if (links[node] !== NONE && isLinkedTo[links[node]]++ > 0) return true;
    }
    for (let first = 0; first < next.length; first++) {
      if (isLinkedTo[first] === 1 || links[first] === NONE) continue;
      let [last, length] = [first, 0];
      for (; links[last] !== NONE; last = links[last], length++) chains[last] = first;
      domains.detail = first;
      const neededInside = length + Number(!domains.has(next[last], last));
      if (needed > neededInside && !domains.remove(next[last], first)) return false;
    }
    const start = links.findIndex((link, node) => link !== NONE && chains[node] === NONE);
    return start < 0 || this.leaveOutAllBut(domains, start);
  }

  /** The detail is the first node of a chain, or any node of a closed tour. */
  override explain(reason: Reason): boolean {
    const { variables: next, chains } = this;
    const first = reason.detail;
    if (first === OUT_OF_RANGE) return true;
    let last = first;
    chains.fill(NONE);
    while (chains[last] === NONE) {
      chains[last] = first;
      const successor = reason.low(2 * next[last]);
      if (successor + reason.low(2 * next[last] + 1) < 0 || successor === last) break;
      reason.addValue(next[last]);
      if (successor === first) return true;
      last = successor;
    }
    reason.addRemovedBound(next[last]);
    return next.some((variable, node) => chains[node] === NONE && reason.addIfLacking(variable, node));
  }

  private leaveOutAllBut(domains: Domains, start: number): boolean {
    const { variables: next, links, chains } = this;
    for (let node = start; chains[node] !== start; node = links[node]) chains[node] = start;
    domains.detail = start;
    return next.every((variable, node) => chains[node] === start || domains.fix(variable, node));
  }
}
