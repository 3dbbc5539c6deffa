import { labelOf } from '../../core/errors.js';
import { type Space, solved } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import type { Arcs } from '../../support/arcs.js';
import { groupBy } from '../../support/group-by.js';
import { depthFirst } from './components.js';
import type { Network } from './network.js';

/** The depth-first tree of the vertices that can be reached. */
export interface ReachPlan {
  readonly root: number;
  readonly children: Arcs;
  readonly parents: Int32Array;
}

export function* planReach(network: Network, root: number): Steps<ReachPlan> {
  const parents = new Int32Array(network.size);
  const descendants: number[] = [];
  yield* depthFirst(network, [root], {
    enter(vertex: number, parent: number): void {
      parents[vertex] = parent;
      if (parent >= 0) descendants.push(vertex);
    },
  });
  const [starts, order] = groupBy(
    descendants.map((vertex) => parents[vertex]),
    network.size,
  );
  yield;
  return {
    root,
    parents,
    children: { starts, ends: order.map((place) => descendants[place]) },
  };
}

/** Walks that tree. It is made first because "not yet visited" would depend on more than the path. */
export class ReachSpace<Vertex> implements Space<Vertex> {
  private readonly plan: ReachPlan;
  private readonly names: readonly Vertex[];
  private vertex: number;

  constructor(plan: ReachPlan, names: readonly Vertex[]) {
    this.plan = plan;
    this.names = names;
    this.vertex = plan.root;
  }

  expand(): number {
    const { starts } = this.plan.children;
    return solved(starts[this.vertex + 1] - starts[this.vertex]);
  }

  enter(index: number): boolean {
    this.vertex = this.child(index);
    return true;
  }

  leave(): void {
    this.vertex = this.plan.parents[this.vertex];
  }

  solution(): Vertex {
    return this.names[this.vertex];
  }

  mark(index: number): readonly number[] {
    return [this.child(index)];
  }

  label(index: number): string {
    return labelOf(this.names[this.child(index)]);
  }

  private child(index: number): number {
    const { starts, ends } = this.plan.children;
    return ends[starts[this.vertex] + index];
  }
}
