// `ranked` for paths and cycles, where each next one can be found in polynomial time.
import type { Effort, Ranking } from '../../core/effort.js';
import { cheapestRoutes, follow, labelAt, type Origin, type Routing } from './cheapest-routes.js';
import type { CyclePlan } from './cycle-space.js';
import type { Network } from './network.js';
import type { PathPlan, Rules } from './path-plan.js';
import { toleranceOf } from './path-space.js';
import type { RouteDecoder } from './routes.js';

/** Routes that are shorter than this are few enough to be found and dropped. */
const MOST_MIN_LENGTH = 3;

/** A cycle may have one required vertex, since it can start there. */
export const isRankable = (
  { weights }: Network,
  { goal, minLength, through = [] }: Rules,
  mostRequired: number,
): boolean =>
  goal === 'minimize' &&
  minLength <= MOST_MIN_LENGTH &&
  through.length <= mostRequired &&
  weights.every((weight) => weight >= 0);

export function* rankPaths(plan: PathPlan, decoder: RouteDecoder, effort: Effort): Ranking<unknown[]> {
  const { network, exitRanks, follows } = plan;
  const { from, isFromAvoided, minLength, maxLength = Infinity, maxWeight = Infinity } = plan.rules;
  const { distances, roundingError } = yield* plan.weightBounds(1).inSteps();
  const origin: Origin = {
    prefix: labelAt(from),
    mayTake: (tail, arc) => follows(tail, network.ends[arc]),
    isEnd: (vertex) => exitRanks[vertex] > 0,
  };
  const routing = { network, origins: isFromAvoided ? [] : [origin], maxLength, distances, roundingError };
  for (const item of cheapestRoutes(routing, effort)) {
    if (item && item.cost > maxWeight + toleranceOf(plan, item.cost)) return;
    yield item && item.solution.arcs.length >= minLength
      ? { ...item, solution: decoder.path(item.solution) }
      : undefined;
  }
}

/** As in the cycles' own tree, a cycle starts from its lowest vertex, and an undirected one closes with a later edge than its first. */
function* originsOf({ network, blockOf, rules }: CyclePlan): Generator<Origin> {
  const { starts, ends, edgeIds, kind, size } = network;
  for (const start of rules.through ?? Array(size).keys()) {
    const lowest = rules.through ? 0 : start;
    for (let first = starts[start]; first < starts[start + 1]; first++) {
      const block = blockOf(start, ends[first]);
      if (ends[first] < lowest || block < 0) continue;
      yield {
        prefix: follow(network, labelAt(start), first),
        mayTake: (tail, arc) =>
          tail !== start &&
          ends[arc] >= lowest &&
          blockOf(tail, ends[arc]) === block &&
          (ends[arc] !== start || kind !== 'undirected' || edgeIds[arc] > edgeIds[first]),
        isEnd: (vertex) => vertex === start,
      };
    }
  }
}

export function* rankCycles(plan: CyclePlan, decoder: RouteDecoder, effort: Effort): Ranking<unknown[]> {
  const { minLength, maxLength = Infinity } = plan.rules;
  const origins = maxLength > 0 ? originsOf(plan) : [];
  const routing: Routing = {
    network: plan.network,
    origins,
    maxLength,
    distances: undefined,
    roundingError: 0,
  };
  for (const item of cheapestRoutes(routing, effort))
    yield item && item.solution.arcs.length >= minLength
      ? { ...item, solution: decoder.cycle(item.solution) }
      : undefined;
}
