import type { Domains } from '../domains.js';
import { HOLES } from '../propagation-queue.js';
import { Propagator, type Reason } from './propagator.js';

/**
 * Of a circuit, that a node is left out unless it can be reached from a needed one, and can lead back there. The
 * reason is that no link crosses the cut (Francis and Stuckey, 2014).
 */
export class Reachable extends Propagator {
  /** Scratch: the nodes that have been reached, followed by the rest. */
  private readonly nodes: Int32Array;

  constructor(next: readonly number[]) {
    super(next, HOLES);
    this.isCostly = true;
    this.effort *= 2 + (next.length >> 2);
    this.nodes = new Int32Array(next.length);
  }

  propagate(domains: Domains): boolean {
    const { variables: next, nodes } = this;
    const root = next.findIndex((variable, node) => !domains.has(variable, node));
    for (let isBackward = 0; root >= 0 && isBackward < 2; isBackward++) {
      const reached = this.reach(root, (from, to) =>
        isBackward ? domains.has(next[to], from) : domains.has(next[from], to),
      );
      domains.detail = 2 * root + isBackward;
      for (const node of nodes.subarray(reached)) if (!domains.fix(next[node], node)) return false;
    }
    return true;
  }

  override explain(reason: Reason): boolean {
    const { variables: next, nodes } = this;
    const [root, isBackward] = [reason.detail >> 1, reason.detail & 1];
    const reached = this.reach(
      root,
      (from, to) => !(isBackward ? reason.lacks(next[to], from) : reason.lacks(next[from], to)),
    );
    for (const inside of nodes.subarray(0, reached))
      for (const outside of nodes.subarray(reached))
        reason.addIfLacking(next[isBackward ? outside : inside], isBackward ? inside : outside);
    return reason.addIfLacking(next[root], root);
  }

  /** Returns how many nodes it has reached. */
  private reach(root: number, leads: (from: number, to: number) => boolean): number {
    const { nodes } = this;
    for (let node = 0; node < nodes.length; node++) nodes[node] = (root + node) % nodes.length;
    let reached = 1;
    for (let done = 0; done < reached; done++) {
      for (let place = reached; place < nodes.length; place++) {
        const node = nodes[place];
        if (!leads(nodes[done], node)) continue;
        nodes[place] = nodes[reached];
        nodes[reached++] = node;
      }
    }
    return reached;
  }
}
