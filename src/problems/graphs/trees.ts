// The three searches of a numbered network, and how they cross to other threads.

import type { Job } from '../../core/job.js';
import { once } from '../../core/once.js';
import { NO_SOLUTIONS, type Recipe, type Space, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { BranchAndBound, scoreOf } from '../../jobs/branch-and-bound.js';
import { Formula } from '../../jobs/formula.js';
import { CLOSED } from './barriers.js';
import { CyclePlan, CycleSpace } from './cycle-space.js';
import type { Step } from './graph.js';
import { type Network, reorder } from './network.js';
import { PathPlan, type PathRules, type Rules } from './path-plan.js';
import { ConstrainedPathSpace, PathSpace } from './path-space.js';
import { planReach, ReachSpace } from './reach-space.js';
import { sceneOf } from './scene.js';

/** A network and its rules as plain data. The factories take one in place of a graph. */
export interface Packed<PackedRules> {
  readonly packed: Record<'starts' | 'ends' | 'edgeIds' | 'weights', number[]> & Pick<Network, 'kind'>;
  readonly rules: PackedRules;
}

export const isPacked = (graph: unknown): boolean =>
  typeof (graph as Packed<unknown>)?.packed?.kind === 'string';

export function unpack<PackedRules>(graph: unknown): [network: Network, names: number[], rules: PackedRules] {
  const { packed, rules } = graph as Packed<PackedRules>;
  const size = packed.starts.length - 1;
  const [starts, ends, edgeIds] = [packed.starts, packed.ends, packed.edgeIds].map(
    (list) => new Int32Array(list),
  );
  return [
    { size, kind: packed.kind, starts, ends, edgeIds, weights: new Float64Array(packed.weights) },
    [...Array(size).keys()],
    rules,
  ];
}

function recipeFor<Solution>(
  factory: string,
  network: Network,
  names: readonly unknown[],
  rules: unknown,
  revive: (solution: never) => Solution,
): () => Recipe<Solution> {
  const { kind, starts, ends, edgeIds, weights } = network;
  return () => {
    const packed = {
      kind,
      starts: Array.from(starts),
      ends: Array.from(ends),
      edgeIds: Array.from(edgeIds),
      weights: Array.from(weights),
    };
    return { factory, args: [{ packed, rules }], names, revive };
  };
}

function renaming(names: readonly unknown[]): (solution: (number | Step<number>)[]) => unknown[] {
  const rename = (part: number | Step<number>): unknown =>
    typeof part === 'number' ? names[part] : { ...part, from: names[part.from], to: names[part.to] };
  return (solution) => solution.map(rename);
}

function openPaths(plan: PathPlan, names: readonly unknown[]): Space<unknown[]> {
  const { through, maxWeight, isFromAvoided, minLength, maxLength = Infinity } = plan.rules;
  const isHopeless =
    isFromAvoided ||
    minLength > Math.min(maxLength, plan.order.length - 1) ||
    through.some((vertex) => plan.hops[vertex] === CLOSED);
  if (isHopeless) return NO_SOLUTIONS;
  return through.length > 0 || maxWeight !== undefined
    ? new ConstrainedPathSpace(plan, names)
    : new PathSpace(plan, names);
}

/** For `best`: tries the most promising arc first, so that where distances are known, the first path is the best. */
function bestFirst(plan: PathPlan): PathPlan {
  const { ends, weights } = plan.network;
  const sign = scoreOf(1, plan.rules.goal);
  const { distances, ranks } = plan.outlook(sign);
  const promise = (arc: number): number => sign * weights[arc] + (distances?.[ends[arc]] ?? 0);
  const compare = (arc: number, other: number): number =>
    promise(arc) - promise(other) || (ranks ? ranks[ends[arc]] - ranks[ends[other]] : 0) || arc - other;
  return new PathPlan(reorder(plan.network, compare), plan.rules);
}

export function pathTree(network: Network, names: readonly unknown[], rules: PathRules): Tree<unknown[]> {
  const plan = once(() => new PathPlan(network, rules));
  const bestFirstPlan = once(() => bestFirst(plan()));
  const { goal } = rules;
  return {
    scheme: 'paths/1',
    goal,
    open: () => openPaths(plan(), names),
    scene: () => sceneOf(network, names, { from: rules.from, to: rules.to ?? [] }),
    recipe: recipeFor('paths', network, names, rules, renaming(names)),
    shortcut(question: Question): Job<unknown[]> | undefined {
      if (question.verb === 'count' && plan().isPlainAndAcyclic)
        return new Formula(() => plan().countPaths());
      if (question.verb !== 'best') return undefined;
      const open = (): Space<unknown[]> => openPaths(bestFirstPlan(), names);
      return new BranchAndBound(
        { scheme: 'paths/best-first/1', goal, open },
        { ...question, seed: undefined },
      );
    },
  };
}

export function cycleTree(network: Network, names: readonly unknown[], rules: Rules): Tree<unknown[]> {
  const plan = once(() => new CyclePlan(network, rules));
  const isHopeless = rules.minLength > Math.min(rules.maxLength ?? Infinity, network.size);
  return {
    scheme: 'cycles/1',
    goal: rules.goal,
    open: () => (isHopeless ? NO_SOLUTIONS : new CycleSpace(plan(), names)),
    scene: () => sceneOf(network, names, {}),
    recipe: recipeFor('cycles', network, names, rules, renaming(names)),
  };
}

/** A root of -1 reaches nothing. */
export function reachTree(network: Network, names: readonly unknown[], root: number): Tree<unknown> {
  const plan = once(() => planReach(network, root));
  return {
    scheme: 'reachable/1',
    open: () => (root < 0 ? NO_SOLUTIONS : new ReachSpace(plan(), names)),
    scene: () => (root < 0 ? undefined : sceneOf(network, names, { from: root })),
    recipe: recipeFor('reachable', network, names, root, (vertex) => names[vertex]),
  };
}
