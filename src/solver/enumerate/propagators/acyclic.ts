import { DisjointSets } from '../../../support/disjoint-sets.js';
import type { ConstraintOf } from '../../program/program.js';
import type { Domains } from '../domains.js';
import { FIXED } from '../propagation-queue.js';
import { FlaggedGraph } from './flagged-graph.js';
import { Propagator, type Reason } from './propagator.js';

/** The edges that are present close no cycle. The reason for ruling one out is the path that joins its ends already. */
export class Acyclic extends Propagator {
  private readonly graph: FlaggedGraph;
  private readonly ends: readonly number[];
  private readonly trees: DisjointSets;

  constructor(constraint: ConstraintOf<'connected'>) {
    const graph = new FlaggedGraph(constraint);
    super(constraint.variables.slice(graph.size), FIXED);
    this.graph = graph;
    this.ends = constraint.ends;
    this.trees = new DisjointSets(graph.size);
    this.isCostly = true;
  }

  propagate(domains: Domains): boolean {
    const { variables: flags, ends, trees } = this;
    trees.reset();
    for (let edge = 0; edge < flags.length; edge++) {
      domains.detail = edge;
      if (domains.min(flags[edge]) === 1 && !trees.join(ends[2 * edge], ends[2 * edge + 1]))
        return domains.setMax(flags[edge], 0);
    }
    for (let edge = 0; edge < flags.length; edge++) {
      if (domains.isFixed(flags[edge]) || trees.rootOf(ends[2 * edge]) !== trees.rootOf(ends[2 * edge + 1]))
        continue;
      domains.detail = edge;
      if (!domains.setMax(flags[edge], 0)) return false;
    }
    return true;
  }

  override explain(reason: Reason): boolean {
    const { variables: flags, graph } = this;
    const edgeOf = (arc: number): number => graph.places[arc] - graph.size;
    const [from, to] = this.ends.slice(2 * reason.detail, 2 * reason.detail + 2);
    graph.explore(from, (arc) => edgeOf(arc) !== reason.detail && reason.low(2 * flags[edgeOf(arc)]) === 1);
    for (let vertex = to; vertex !== from; vertex = graph.parents[vertex])
      reason.add(2 * flags[edgeOf(graph.entries[vertex])], 1);
    return true;
  }
}
