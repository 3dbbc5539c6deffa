// The marginals and the histogram of paths and cycles: by a sweep, by the keys of the walk, or one route at a time.

import type { Effort, Histogram, Marginals } from '../../core/effort.js';
import type { Offers, Tree } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import { diagramByKeys } from '../../jobs/diagram/by-keys.js';
import {
  countFirst,
  histogramByWalk,
  histogramOf,
  itemCountsOf,
  MOST_ENUMERATED,
  visitAll,
} from '../../jobs/distributions.js';
import { commonDivisor } from '../../support/common-divisor.js';
import { scaleFor } from '../../support/decimals.js';
import { type Sweepable, suitsSweep } from '../../sweep/choice.js';
import { countsByCost, countsByStep, layeredGraphOf } from '../../sweep/layered-graph.js';
import type { Step } from './graph.js';
import type { Telling } from './links.js';
import { type Network, tailsOf } from './network.js';
import type { PathSpace } from './path-space.js';
import type { LinkPlan } from './sweep-plan.js';

/** In how many paths or cycles an edge is. */
export interface EdgeCount<Vertex> {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly count: bigint;
}

export interface Routes {
  readonly network: Network;
  readonly names: readonly unknown[];
  sweepableFor(telling: Telling): Sweepable;
  /** Its solutions are steps between numbered vertices. */
  readonly stepTree: () => Tree<unknown[]>;
  /** Whether they are paths, whose nodes have keys. */
  readonly hasKeys: boolean;
}

/** A link that goes both ways has each arc followed by its mirror. */
const arcsOf = ({ isDirected }: LinkPlan, arcs: readonly number[]): readonly number[] =>
  isDirected ? arcs : arcs.filter((_, place) => place % 2 === 0);

const itemOf = (space: PathSpace<unknown>, index: number): number => space.arcOf(index);

function* arcCounts(
  { network, sweepableFor, stepTree, hasKeys }: Routes,
  effort: Effort,
): Steps<{ total: bigint; counts: bigint[] } | 'memory'> {
  const counts = new Array<bigint>(network.ends.length).fill(0n);
  const sweepable = sweepableFor('directions');
  if (yield* suitsSweep(sweepable, effort.question)) {
    const plan = sweepable.plan() as LinkPlan;
    const graph = yield* layeredGraphOf(plan, effort);
    if (!graph) return 'memory';
    for (const [step, count] of (yield* countsByStep(graph)).entries())
      for (const arc of arcsOf(plan, plan.links[step].arcs)) counts[arc] = count;
    return { total: graph.total, counts };
  }
  if (hasKeys) {
    const { total, isDense } = yield* countFirst(sweepable.walk(effort.question), effort);
    const counted = isDense ? undefined : yield* diagramByKeys(stepTree(), { itemOf }, effort);
    if (counted) return { total, counts: yield* itemCountsOf(counted, counts.length) };
    if (!isDense && total > MOST_ENUMERATED) return 'memory';
  }
  // An edge has one arc that starts at its lower end, and one that does not.
  const sideOf = (edge: number, tail: number, head: number): number => 2 * edge + Number(tail < head);
  const uses: number[] = [];
  let total = 0;
  yield* visitAll(stepTree(), effort, (space) => {
    total++;
    for (const { index, from, to } of space.solution() as Step<number>[])
      uses[sideOf(index, from, to)] = (uses[sideOf(index, from, to)] ?? 0) + 1;
  });
  const tails = tailsOf(network);
  return {
    total: BigInt(total),
    counts: counts.map((_, arc) =>
      BigInt(uses[sideOf(network.edgeIds[arc], tails[arc], network.ends[arc])] ?? 0),
    ),
  };
}

function* marginalsOf(routes: Routes, effort: Effort): Steps<Marginals | 'memory'> {
  const byArc = yield* arcCounts(routes, effort);
  if (byArc === 'memory') return byArc;
  const { network, names } = routes;
  const { ends, edgeIds, kind } = network;
  const tails = tailsOf(network);
  const edges = new Map<number, EdgeCount<unknown>>();
  for (const arc of [...ends.keys()].sort((a, b) => edgeIds[a] - edgeIds[b])) {
    const key = kind === 'undirected' ? edgeIds[arc] : arc;
    const known = edges.get(key) ?? { from: names[tails[arc]], to: names[ends[arc]], count: 0n };
    edges.set(key, { ...known, count: known.count + byArc.counts[arc] });
  }
  return { total: byArc.total, value: [...edges.values()] };
}

function* histogramFor(
  { network, sweepableFor, stepTree, hasKeys }: Routes,
  effort: Effort,
): Steps<Histogram | 'memory'> {
  const scale = scaleFor(network.weights);
  const scaled = network.weights.map((weight) => Math.round(weight * (scale ?? 1)));
  const unit = scaled.reduce((divisor, weight) => commonDivisor(divisor, Math.abs(weight)), 0) || 1;
  const costs = scaled.map((weight) => weight / unit);
  const costAt = (units: number): number => (units * unit) / (scale as number);
  if (!scale || !Number.isSafeInteger(scaled.reduce((sum, weight) => sum + Math.abs(weight), 0)))
    return yield* histogramByWalk(stepTree(), effort);
  const sweepable = sweepableFor('weights');
  let isFew = true;
  if (yield* suitsSweep(sweepable, effort.question)) {
    const plan = sweepable.plan() as LinkPlan;
    const graph = yield* layeredGraphOf(plan, effort);
    const counts =
      graph &&
      (yield* countsByCost(
        graph,
        plan.links.map(({ arcs }) => arcsOf(plan, arcs).reduce((sum, arc) => sum + costs[arc], 0)),
      ));
    if (counts) return new Map(Array.from(counts, ([units, count]) => [costAt(units), count]));
    isFew = graph !== undefined && graph.total <= MOST_ENUMERATED;
  } else if (hasKeys && !(yield* countFirst(sweepable.walk(effort.question), effort)).isDense) {
    const counted = yield* diagramByKeys(stepTree(), { itemOf, costs }, effort);
    return counted ? histogramOf(counted, costAt) : 'memory';
  }
  return isFew ? yield* histogramByWalk(stepTree(), effort) : 'memory';
}

/** @internal */
export const offerDistributions = (routes: Routes): Pick<Offers<unknown>, 'marginals' | 'histogram'> => ({
  marginals: (effort) => marginalsOf(routes, effort),
  histogram: (effort) => histogramFor(routes, effort),
});
