// The three searches of a numbered network, and how they cross to other threads.

import { misplacedError } from '../../core/errors.js';
import { type JobOffer, offer } from '../../core/job.js';
import { NO_SOLUTIONS, openedBy, type Recipe, type Space, type Tree } from '../../core/protocol.js';
import { type Lazy, lazily, type Steps } from '../../core/steps.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import { Formula } from '../../jobs/formula.js';
import { CLOSED } from './barriers.js';
import { CycleSpace, planCycles } from './cycle-space.js';
import type { Step } from './graph.js';
import { bestFirst, LightestFirst } from './lightest-first.js';
import type { Network } from './network.js';
import { PathPlan, type PathRules, type Rules } from './path-plan.js';
import { ConstrainedPathSpace, PathSpace } from './path-space.js';
import { planReach, ReachSpace } from './reach-space.js';
import { sceneOf } from './scene.js';

/** A network and its rules as plain data. The factories take one in place of a graph. */
export interface Packed<PackedRules> {
  readonly packed: Omit<Network, 'size'>;
  readonly rules: PackedRules;
}

export const isPacked = (graph: unknown): boolean =>
  typeof (graph as Packed<unknown>)?.packed?.kind === 'string';

export function unpack<PackedRules>(graph: unknown): [network: Network, names: number[], rules: PackedRules] {
  const { packed, rules } = graph as Packed<PackedRules>;
  const size = packed.starts.length - 1;
  return [{ ...packed, size }, [...Array(size).keys()], rules];
}

function recipeFor<Solution>(
  factory: string,
  network: Network,
  names: readonly unknown[],
  rules: unknown,
  revive: (solution: never) => Solution,
): () => Recipe<Solution> {
  const { kind, starts, ends, edgeIds, weights } = network;
  return () => ({
    factory,
    args: [{ packed: { kind, starts, ends, edgeIds, weights }, rules }],
    names,
    revive,
  });
}

function renaming(names: readonly unknown[]): (solution: (number | Step<number>)[]) => unknown[] {
  const rename = (part: number | Step<number>): unknown =>
    typeof part === 'number' ? names[part] : { ...part, from: names[part.from], to: names[part.to] };
  return (solution) => solution.map(rename);
}

function* openPaths(lazyPlan: Lazy<PathPlan>, names: readonly unknown[]): Steps<Space<unknown[]>> {
  const plan = yield* lazyPlan.inSteps();
  const { through, maxWeight, isFromAvoided, minLength, maxLength = Infinity } = plan.rules;
  const isHopeless =
    isFromAvoided ||
    minLength > Math.min(maxLength, plan.order.length - 1) ||
    through.some((vertex) => plan.hops[vertex] === CLOSED);
  if (isHopeless) return NO_SOLUTIONS;
  if (maxWeight !== undefined) yield* plan.weightBounds(1).inSteps();
  return through.length > 0 || maxWeight !== undefined
    ? new ConstrainedPathSpace(plan, names)
    : new PathSpace(plan, names);
}

export function pathTree(network: Network, names: readonly unknown[], rules: PathRules): Tree<unknown[]> {
  const plan = lazily(() => PathPlan.of(network, rules));
  const bestFirstPlan = lazily(function* () {
    return yield* bestFirst(yield* plan.inSteps());
  });
  const { goal } = rules;
  const bestFirstTree = {
    scheme: 'paths/best-first/1',
    goal,
    ...openedBy(() => openPaths(bestFirstPlan, names)),
  };
  return {
    scheme: 'paths/1',
    goal,
    ...openedBy(() => openPaths(plan, names)),
    scene: () => sceneOf(network, names, { from: rules.from, to: rules.to ?? [] }),
    recipe: recipeFor('paths', network, names, rules, renaming(names)),
    jobs: {
      count(): JobOffer<never>[] {
        function* countPaths(): Steps<bigint> {
          if (!(yield* plan.inSteps()).isPlainAndAcyclic) throw misplacedError();
          return yield* plan().countPaths();
        }
        function* suits(): Steps<boolean> {
          return (yield* plan.inSteps()).isPlainAndAcyclic;
        }
        return [{ ...offer(new Formula(countPaths)), suits }];
      },
      best: (question) => [
        offer(new LightestFirst(bestFirstTree, { ...question, seed: undefined }, bestFirstPlan)),
      ],
    },
  };
}

export function cycleTree(network: Network, names: readonly unknown[], rules: Rules): Tree<unknown[]> {
  const plan = lazily(() => planCycles(network, rules));
  const isHopeless = rules.minLength > Math.min(rules.maxLength ?? Infinity, network.size);
  function* openInSteps(isBounded: boolean): Steps<Space<unknown[]>> {
    if (isHopeless) return NO_SOLUTIONS;
    const { weightBounds } = yield* plan.inSteps();
    if (isBounded) yield* weightBounds.inSteps();
    return new CycleSpace(plan(), names);
  }
  const tree = { scheme: 'cycles/1', goal: rules.goal, ...openedBy(() => openInSteps(false)) };
  return {
    ...tree,
    scene: () => sceneOf(network, names, {}),
    recipe: recipeFor('cycles', network, names, rules, renaming(names)),
    jobs: {
      best: (question) => [
        offer(new BranchAndBound({ ...tree, ...openedBy(() => openInSteps(true)) }, question)),
      ],
    },
  };
}

/** A root of -1 reaches nothing. */
export function reachTree(network: Network, names: readonly unknown[], root: number): Tree<unknown> {
  const plan = lazily(() => planReach(network, root));
  return {
    scheme: 'reachable/1',
    ...openedBy<unknown>(function* () {
      return root < 0 ? NO_SOLUTIONS : new ReachSpace(yield* plan.inSteps(), names);
    }),
    scene: () => (root < 0 ? undefined : sceneOf(network, names, { from: root })),
    recipe: recipeFor('reachable', network, names, root, (vertex) => names[vertex]),
  };
}
