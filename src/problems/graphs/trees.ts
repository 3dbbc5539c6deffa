// The three searches of a numbered network, each with its jobs.

import type { Drawing, Draws } from '../../core/effort.js';
import { misplacedError } from '../../core/errors.js';
import { type JobOffer, type Offer, offer } from '../../core/job.js';
import { once } from '../../core/once.js';
import { NO_SOLUTIONS, type Offers, openedBy, type Space, type Tree } from '../../core/protocol.js';
import { type Lazy, lazily, type Steps } from '../../core/steps.js';
import { BranchAndBound } from '../../jobs/branch-and-bound.js';
import { drawByWalk } from '../../jobs/draw.js';
import { Formula } from '../../jobs/formula.js';
import { KeyedCount } from '../../jobs/keyed-count.js';
import { rankByWalk } from '../../jobs/rank.js';
import { commonDivisor } from '../../support/common-divisor.js';
import { offerSweep, type Sweepable } from '../../sweep/choice.js';
import { offerSweptDraws } from '../../sweep/draw.js';
import { MOST_SWEPT_ARCS } from '../../sweep/plan.js';
import { CLOSED } from './barriers.js';
import { ConstrainedCycleSpace } from './constrained-cycle-space.js';
import { CycleSpace, planCycles } from './cycle-space.js';
import { offerDistributions, type Routes } from './distributions.js';
import { offerLearning } from './learning.js';
import { bestFirst, LightestFirst } from './lightest-first.js';
import { cycleLinks, pathLinks, type Telling } from './links.js';
import { type Network, tailsOf } from './network.js';
import { recipeFor, recipesFor } from './packed.js';
import { PathPlan, type PathRules, type Rules } from './path-plan.js';
import { ConstrainedPathSpace, PathSpace } from './path-space.js';
import { isRankable, rankCycles, rankPaths } from './ranking.js';
import { planReach, ReachSpace } from './reach-space.js';
import { type Route, RouteDecoder, routeFrom } from './routes.js';
import { sceneOf } from './scene.js';
import { type LinkPlan, planLinks } from './sweep-plan.js';

/** The most units of weight that a frontier tells apart. */
const MOST_SWEPT_WEIGHT = 2000;

interface Swept extends Pick<Routes, 'network' | 'names' | 'stepTree' | 'hasKeys'> {
  readonly scheme: string;
  readonly tree: Tree<unknown[]>;
  readonly from?: number;
  /** Undefined where a sweep does not apply. */
  plan(telling: Telling): Steps<LinkPlan | undefined>;
  decode(route: Route): unknown[];
}

/** For a tree that may be counted, drawn from and weighed by a sweep of its links. */
function sweeping(swept: Swept): [sweepable: Sweepable, offers: Offers<unknown[]>] {
  const { scheme, tree, network, from, decode } = swept;
  const isSmallEnough = network.ends.length <= MOST_SWEPT_ARCS;
  const sweepableFor = (telling: Telling): Sweepable => ({
    scheme,
    plan: lazily(function* () {
      return isSmallEnough ? yield* swept.plan(telling) : undefined;
    }),
    planningCost: isSmallEnough ? 4 * network.ends.length : 0,
    walk: (question) => new KeyedCount(tree, question),
  });
  const sweepable = sweepableFor('nothing');
  const tails = once(() => tailsOf(network));
  const sample = (drawing: Drawing): Offer<Steps<Draws<unknown[]>>>[] => [
    offerSweptDraws(sweepable, drawing, (choices) =>
      decode(routeFrom(network, tails(), sweepable.plan() as LinkPlan, choices, from)),
    ),
    { open: () => drawByWalk(tree, sweepable.walk(drawing.question), drawing) },
  ];
  const routes = { ...swept, sweepableFor: network.kind === 'undirected' ? () => sweepable : sweepableFor };
  return [sweepable, { sample, ...offerDistributions(routes) }];
}

/** The unit in which a frontier can hold a path's weight in place of its length. */
function weightUnit(
  { weights, size }: Network,
  { maxWeight = 0, minLength, maxLength = Infinity }: PathRules,
): number | undefined {
  if (minLength > 0 || maxLength < size || maxWeight < 0) return undefined;
  if (!weights.every((weight) => weight >= 0 && Number.isSafeInteger(weight))) return undefined;
  const unit = weights.reduce((divisor, weight) => commonDivisor(divisor, weight), 0) || 1;
  const fits =
    maxWeight / unit <= MOST_SWEPT_WEIGHT &&
    weights.reduce((sum, weight) => sum + weight / unit, 0) < 2 ** 30;
  return fits ? unit : undefined;
}

const isWeighted = ({ weights }: Network): boolean => weights.some((weight) => weight !== 1);

function isHopeless({ rules, order, hops }: PathPlan): boolean {
  const { through, isFromAvoided, minLength, maxLength = Infinity } = rules;
  return (
    isFromAvoided ||
    minLength > Math.min(maxLength, order.length - 1) ||
    through.some((vertex) => hops[vertex] === CLOSED)
  );
}

function* openPaths(lazyPlan: Lazy<PathPlan>, names: readonly unknown[]): Steps<Space<unknown[]>> {
  const plan = yield* lazyPlan.inSteps();
  const { through, maxWeight } = plan.rules;
  if (isHopeless(plan)) return NO_SOLUTIONS;
  if (maxWeight !== undefined) yield* plan.weightBounds(1).inSteps();
  return through.length > 0 || maxWeight !== undefined
    ? new ConstrainedPathSpace(plan, names)
    : new PathSpace(plan, names);
}

function offerFormula(plan: Lazy<PathPlan>): JobOffer<never> {
  function* suits(): Steps<boolean> {
    return (yield* plan.inSteps()).isPlainAndAcyclic;
  }
  function* countPaths(): Steps<bigint> {
    if (!(yield* suits())) throw misplacedError();
    return yield* plan().countPaths();
  }
  return { ...offer(new Formula(countPaths)), suits };
}

export function pathTree(network: Network, names: readonly unknown[], rules: PathRules): Tree<unknown[]> {
  const plan = lazily(() => PathPlan.of(network, rules));
  const bestFirstPlan = lazily(function* () {
    return yield* bestFirst(yield* plan.inSteps());
  });
  const { goal } = rules;
  const tree = { scheme: 'paths/1', goal, ...openedBy(() => openPaths(plan, names)) };
  const bestFirstTree = {
    scheme: 'paths/best-first/1',
    goal,
    ...openedBy(() => openPaths(bestFirstPlan, names)),
  };
  const decoder = new RouteDecoder(network, names, rules.edges);
  const [sweepable, offers] = sweeping({
    scheme: 'paths/sweep/1',
    tree,
    network,
    names,
    from: rules.from,
    hasKeys: true,
    stepTree: () => pathTree(network, [...names.keys()], { ...rules, edges: true }),
    decode: (route) => decoder.path(route),
    *plan(telling) {
      const { maxWeight } = rules;
      const { components } = yield* plan.inSteps();
      const unit = maxWeight === undefined ? undefined : weightUnit(network, rules);
      // With no cycles, the walk's keys count in polynomial time.
      if (components.isAcyclic || (maxWeight !== undefined && !unit) || isHopeless(plan())) return undefined;
      return yield* planLinks(
        yield* pathLinks(plan(), telling, unit),
        rules,
        unit && Math.floor((maxWeight as number) / unit),
      );
    },
  });
  return {
    ...tree,
    scene: () =>
      sceneOf(network, names, { from: rules.from, to: rules.to ?? [], isWeighted: isWeighted(network) }),
    ...recipesFor('paths', network, names, rules),
    offers: {
      ...offers,
      ranked: (effort) => [
        {
          *open() {
            if (isRankable(network, rules, 0)) yield* rankPaths(yield* plan.inSteps(), decoder, effort);
            else yield* rankByWalk(bestFirstTree, effort);
          },
        },
      ],
      find: (question) => offerLearning(tree, network, rules, (route) => decoder.path(route), question),
      count: (question) => [offerFormula(plan), offerSweep(sweepable, question)],
      best: (question) => [
        offer(new LightestFirst(bestFirstTree, { ...question, seed: undefined }, bestFirstPlan)),
      ],
    },
  };
}

export function cycleTree(network: Network, names: readonly unknown[], rules: Rules): Tree<unknown[]> {
  const { through, goal, minLength, maxLength = Infinity } = rules;
  const plan = lazily(() => planCycles(network, rules));
  function* openInSteps(isBounded: boolean): Steps<Space<unknown[]>> {
    if (minLength > Math.min(maxLength, network.size)) return NO_SOLUTIONS;
    const { weightBounds } = yield* plan.inSteps();
    if (isBounded) yield* weightBounds.inSteps();
    return through ? new ConstrainedCycleSpace(plan(), names, through) : new CycleSpace(plan(), names);
  }
  const tree = { scheme: 'cycles/1', goal, ...openedBy(() => openInSteps(false)) };
  const boundedTree = { ...tree, ...openedBy(() => openInSteps(true)) };
  const decoder = new RouteDecoder(network, names, rules.edges);
  const [sweepable, offers] = sweeping({
    scheme: 'cycles/sweep/1',
    tree,
    network,
    names,
    hasKeys: false,
    stepTree: () => cycleTree(network, [...names.keys()], { ...rules, edges: true }),
    decode: (route) => decoder.cycle(route),
    *plan() {
      return yield* planLinks(yield* cycleLinks(network, through ?? []), rules);
    },
  });
  return {
    ...tree,
    scene: () => sceneOf(network, names, { isWeighted: isWeighted(network) }),
    ...recipesFor('cycles', network, names, rules),
    offers: {
      ...offers,
      ranked: (effort) => [
        {
          *open() {
            if (isRankable(network, rules, 1)) yield* rankCycles(yield* plan.inSteps(), decoder, effort);
            else yield* rankByWalk(boundedTree, effort);
          },
        },
      ],
      find: (question) => offerLearning(tree, network, rules, (route) => decoder.cycle(route), question),
      count: (question) => [offerSweep(sweepable, question)],
      best: (question) => [offer(new BranchAndBound(boundedTree, question))],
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
