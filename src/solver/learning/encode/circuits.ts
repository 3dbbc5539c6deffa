// Propagators that see a circuit whole, with the costs and differences that presolve found on its arcs.
import type { ArcDifference, Circuit } from '../../presolve/circuits.js';
import type { Presolved } from '../../presolve/presolve.js';
import { goalOf } from '../../program/objective.js';
import { MAX_MAGNITUDE } from '../../program/program.js';
import { Arrival } from '../propagators/arrival.js';
import { COST_SCALE, type Tour, TourBound } from '../propagators/tour-bound.js';
import type { Store } from '../store.js';
import type { Encoder } from './encoder.js';

/** The arcs that enter one node, or that leave it, and a view that some of them raise. */
interface Junction {
  readonly view: number;
  readonly node: number;
  readonly isEntering: boolean;
  /** By the node at the arc's other end. */
  readonly known: Map<number, { tail: number; gap: number }>;
}

function junctionsOf(differences: readonly ArcDifference[]): Junction[] {
  const junctions = new Map<string, Junction>();
  for (const { from, to, earlier, gap, later } of differences) {
    for (const [tail, view] of [
      [earlier, later],
      [later ^ 1, earlier ^ 1],
    ]) {
      for (const isEntering of [true, false]) {
        const [node, other] = isEntering ? [to, from] : [from, to];
        const key = `${view} ${node} ${isEntering}`;
        const junction = junctions.get(key) ?? { view, node, isEntering, known: new Map() };
        junction.known.set(other, { tail, gap });
        junctions.set(key, junction);
      }
    }
  }
  return [...junctions.values()].filter(({ known }) => known.size > 1);
}

/** One arc enters each node and one leaves it, so the weakest difference of each such group always holds. Returns the variables that they bound. */
export function encodeArrivals(encoder: Encoder, { next, differences }: Circuit): number[] {
  const { store, truth } = encoder;
  for (const { from, to, earlier, gap, later, isStated } of differences)
    if (!isStated) encoder.precede(earlier, gap, later, encoder.equals(next[from], to));
  return junctionsOf(differences).map(({ view, node, isEntering, known }) => {
    const approaches = next.map((variable, other) => ({
      ...(isEntering ? { variable, value: node } : { variable: next[node], value: other }),
      ...(known.get(other) ?? { tail: truth, gap: -Infinity }),
    }));
    store.addPropagator(new Arrival(view, approaches), truth, true);
    return view >> 1;
  });
}

/** Adds the bound on the circuit's cost, if it is known which nodes it visits, and most of them have costs. */
export function encodeTour(store: Store, circuit: Circuit, { program, terms }: Presolved): Tour | undefined {
  const { domains, trail } = store;
  const { next: all, costTerms } = circuit;
  // A node that is fixed to follow itself is left out of the tour.
  const names = [...all.keys()].filter(
    (node) => !domains.has(all[node], node) || !domains.isFixed(all[node]),
  );
  const size = names.length;
  if (!program.objective || !terms || size < 3 || 2 * costTerms.length < size) return undefined;
  if (names.some((node) => domains.has(all[node], node))) return undefined;
  const goal = goalOf(program.objective);
  const costs = Float64Array.from(
    names.flatMap((from) => names.map((to) => circuit.costs[from * all.length + to])),
  );
  const weights = new Map(terms.weights);
  for (const view of costTerms) weights.delete(view);
  const leftOut = all.reduce(
    (sum, _, node) => sum + (names.includes(node) ? 0 : circuit.costs[node * all.length + node]),
    0,
  );
  const constant = terms.constant + leftOut;
  const reach = (view: number): number => Math.max(Math.abs(trail.low(view)), Math.abs(trail.low(view ^ 1)));
  // With penalties, the bound's sums are within a few times this.
  const magnitude =
    size ** 2 * costs.reduce((most, cost) => Math.max(most, Math.abs(cost)), 0) +
    [...weights].reduce(
      (sum, [view, weight]) => sum + weight * reach(view),
      reach(goal) + Math.abs(constant),
    );
  if (COST_SCALE * magnitude > MAX_MAGNITUDE) return undefined;
  const tour = { next: names.map((node) => all[node]), names, costs, goal, rest: { weights, constant } };
  store.addPropagator(new TourBound(tour, trail, store.parameters), trail.truth, true);
  return tour;
}
