// A circuit, with what presolve found on its arcs, as a problem for the moves on routes. It may leave out any of the model's
// rules, since every plan is completed and checked by the learner.
import type { Steps } from '../../../core/steps.js';
import type { ArcDifference, Circuit } from '../../presolve/circuits.js';
import type { RootDomains } from '../../presolve/root-domains.js';
import { matrixMetric, type StatedFleet } from '../../program/fleet.js';
import { type Plan, type Resource, type Routing, routingOf, survey } from './routing.js';

/** A quantity that passes along the arcs: by node, its view, and the differences that tie those. */
interface Chain {
  readonly views: Map<number, number>;
  readonly differences: ArcDifference[];
}

/** Joins the differences that share a view at some node. A group that has two views at one node is no such quantity. */
function chainsOf(differences: readonly ArcDifference[]): Chain[] {
  const parents = new Map<string, string>();
  const find = (key: string): string => {
    let root = key;
    while (parents.has(root)) root = parents.get(root) as string;
    if (root !== key) parents.set(key, root);
    return root;
  };
  const oriented = differences.flatMap((each) => [
    each,
    { ...each, earlier: each.later ^ 1, later: each.earlier ^ 1 },
  ]);
  // A difference can be read in two ways. Only in the right one do its views keep to the same nodes on other arcs.
  const counts = new Map<string, number>();
  for (const { from, to, earlier, later } of oriented)
    for (const key of [`${earlier} ${from}`, `${later} ${to}`]) counts.set(key, (counts.get(key) ?? 0) + 1);
  const supportOf = ({ from, to, earlier, later }: ArcDifference): number =>
    (counts.get(`${earlier} ${from}`) as number) + (counts.get(`${later} ${to}`) as number);
  const forward = differences.map(
    (_, place) =>
      oriented[2 * place + Number(supportOf(oriented[2 * place + 1]) > supportOf(oriented[2 * place]))],
  );
  for (const { from, to, earlier, later } of forward) {
    const [first, second] = [find(`${earlier} ${from}`), find(`${later} ${to}`)];
    if (first !== second) parents.set(first, second);
  }
  const chains = new Map<string, Chain & { isConsistent: boolean }>();
  for (const difference of forward) {
    const { from, to, earlier, later } = difference;
    const key = find(`${earlier} ${from}`);
    const chain = chains.get(key) ?? {
      views: new Map(),
      differences: [] as ArcDifference[],
      isConsistent: true,
    };
    chains.set(key, chain);
    chain.isConsistent &&=
      (chain.views.get(from) ?? earlier) === earlier && (chain.views.get(to) ?? later) === later;
    chain.views.set(from, earlier).set(to, later);
    chain.differences.push(difference);
  }
  return [...chains.values()].filter(({ isConsistent, views }) => isConsistent && views.size > 2);
}

/** The nodes that no quantity passes into, where a vehicle sets out afresh. Those that follow each other for sure do so here. */
function depotsOf({ next }: Circuit, chains: readonly Chain[], domains: RootDomains): number[] {
  const entered = new Set(chains.flatMap(({ differences }) => differences.map(({ to }) => to)));
  const required = [...next.keys()].filter((node) => !domains.has(next[node], node));
  const fresh = chains.length > 0 ? required.filter((node) => !entered.has(node)) : [];
  const depots = new Set<number>();
  for (const first of fresh)
    for (
      let node = first;
      fresh.includes(node) && !depots.has(node);
      node = domains.isFixed(next[node]) ? domains.mins[next[node]] : -1
    )
      depots.add(node);
  return depots.size > 0 ? [...depots] : [required[0] ?? 0];
}

function resourceOf(
  { views, differences }: Chain,
  { next, bounds }: Circuit,
  depots: readonly number[],
  domains: RootDomains,
): Resource {
  const size = next.length;
  const lowOf = (view: number | undefined): number =>
    view === undefined ? -Infinity : (view & 1) === 0 ? domains.mins[view >> 1] : -domains.maxs[view >> 1];
  const isDepot = new Set(depots);
  const gaps = new Float64Array(size * size).fill(-Infinity);
  const raise = (from: number, to: number, gap: number): void => {
    gaps[from * size + to] = Math.max(gaps[from * size + to], gap);
  };
  // A vehicle starts at 0 and must end by 0, so the bounds at a depot go into the gaps of its arcs.
  for (const { from, to, earlier, gap, later } of differences)
    raise(
      from,
      to,
      gap + (isDepot.has(from) ? lowOf(earlier) : 0) + (isDepot.has(to) ? lowOf(later ^ 1) : 0),
    );
  for (const { from, to, view, bound } of bounds) {
    if (isDepot.has(from) && view === views.get(to)) raise(from, to, bound);
    if (isDepot.has(to) && (view ^ 1) === views.get(from)) raise(from, to, bound);
  }
  const viewsByNode = next.map((_, node) => views.get(node));
  return {
    travel: matrixMetric(size, gaps),
    leaving: next.map(() => 0),
    least: viewsByNode.map((view) => (view === undefined ? 0 : lowOf(view))),
    most: viewsByNode.map((view) => -lowOf(view === undefined ? undefined : view ^ 1)),
    starts: depots.map(() => 0),
    ends: depots.map(() => 0),
  };
}

/** The fleet's own problem, within what the model's other rules have left of its times and vehicles. */
function* routingOfStated({ fleet, vehicleOf, arrivals }: StatedFleet, domains: RootDomains): Steps<Routing> {
  const narrowed = (given: readonly number[], bounds: readonly number[]): number[] =>
    given.map((own, node) => bounds[arrivals[node]] ?? own);
  const timed = {
    isTimed: true,
    earliest: narrowed(fleet.earliest, domains.mins),
    latest: narrowed(fleet.latest, domains.maxs),
  };
  const routing = yield* routingOf(arrivals.length > 0 ? { ...fleet, ...timed } : fleet);
  return vehicleOf.length > 0
    ? { ...routing, mayServe: (vehicle, stop) => domains.has(vehicleOf[stop], vehicle) }
    : routing;
}

export function* routingOfCircuit(circuit: Circuit, domains: RootDomains): Steps<Routing> {
  const { next, stated, costTerms } = circuit;
  const size = next.length;
  const own = stated && (yield* routingOfStated(stated, domains));
  const chains = own ? [] : chainsOf(circuit.differences);
  yield;
  const depots = own?.vehicles.map(({ start }) => start) ?? depotsOf(circuit, chains, domains);
  const matrix = (costTerms.length === 0 && own?.costs.matrix ? own.costs.matrix : circuit.costs).slice();
  const penalty = 64 * (yield* survey(matrixMetric(size, matrix))).longest;
  const skipCosts = next.map((variable, node) =>
    domains.has(variable, node) ? matrix[node * size + node] : Infinity,
  );
  for (const [from, variable] of next.entries()) {
    for (let to = 0; to < size; to++)
      if (!domains.has(variable, to)) matrix[from * size + to] = from === to ? 0 : 2 * penalty;
    if (from % 64 === 63) yield;
  }
  const costs = matrixMetric(size, matrix);
  const vehicles = depots.map((start, vehicle) => {
    const end = depots[(vehicle + 1) % depots.length];
    const emptyCost = domains.has(next[start], end) ? matrix[start * size + end] : 2 * penalty;
    return {
      start,
      end,
      capacity: own?.vehicles[vehicle].capacity ?? Infinity,
      fixedCost: 0,
      emptyCost,
      kind: vehicle,
    };
  });
  return {
    demands: next.map(() => 0),
    partners: next.map(() => null),
    resources: chains.map((chain) => resourceOf(chain, circuit, depots, domains)),
    ...own,
    limits: depots.map((_, vehicle) => circuit.limits.filter((limit) => limit.vehicle === vehicle)),
    costs,
    isSymmetric: (yield* survey(costs)).isSymmetric,
    penalty,
    vehicles,
    stops: [...next.keys()].filter((node) => !depots.includes(node)),
    skipCosts,
  };
}

/** By node, its successor. */
export function successorsIn(plan: Plan, { costs, vehicles }: Pick<Routing, 'costs' | 'vehicles'>): number[] {
  const next = Array.from({ length: costs.size }, (_, node) => node);
  for (const [vehicle, { start, end }] of vehicles.entries())
    for (const [place, node] of [start, ...plan[vehicle]].entries()) next[node] = plan[vehicle][place] ?? end;
  return next;
}

/** The stops that follow each start, up to the next. */
export function planFrom(next: readonly number[], starts: readonly number[]): number[][] {
  const isStart = new Set(starts);
  return starts.map((start) => {
    const stops: number[] = [];
    for (let node = next[start]; !isStart.has(node) && stops.length < next.length; node = next[node])
      stops.push(node);
    return stops;
  });
}
