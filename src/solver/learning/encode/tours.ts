// A model states a tour's costs and times arc by arc. This finds them, and adds propagators that see the tour whole.

import { goalOf, scoreTermsOf } from '../../program/objective.js';
import { type ConstraintOf, MAX_MAGNITUDE, type Program } from '../../program/program.js';
import { IMPLIED } from '../deciders.js';
import { COST_SCALE, type Tour, TourBound } from '../propagators/tour-bound.js';
import type { Store } from '../store.js';
import { boundArrivals } from './arrivals.js';

/** A run of the bound reads every arc several times, and must stay short. */
const MOST_NODES = 100;
const LEAST_NODES = 3;

/** Returns the tours that have costs, and adds to `decisionKinds` the variables that their arcs settle. */
export function strengthenTours(program: Program, store: Store, decisionKinds: Map<number, number>): Tour[] {
  const tours: Tour[] = [];
  for (const rule of program.rules) {
    if (rule.kind !== 'circuit' || rule.variables.length > MOST_NODES) continue;
    const arrivals = boundArrivals(store, rule.variables);
    const tour = tourOf(rule, program, store);
    // The times and costs follow from the arcs, so the search does better to decide only arcs.
    for (const variable of [...arrivals, ...(tour?.legs ?? [])])
      if (!decisionKinds.has(variable)) decisionKinds.set(variable, IMPLIED);
    if (!tour) continue;
    tours.push(tour);
    store.addPropagator(new TourBound(tour, store.trail), store.trail.truth, true);
  }
  return tours;
}

/** Undefined unless it is known which nodes the circuit visits, and a table gives most of them a cost for each successor. */
function tourOf(
  { variables }: ConstraintOf<'circuit'>,
  program: Program,
  { domains, trail }: Store,
): Tour | undefined {
  // A node that is fixed to follow itself is left out of the tour.
  const names = [...variables.keys()].filter(
    (node) => !domains.has(variables[node], node) || !domains.isFixed(variables[node]),
  );
  const size = names.length;
  if (!program.objective || size < LEAST_NODES) return undefined;
  if (names.some((node) => domains.has(variables[node], node))) return undefined;
  const next = names.map((node) => variables[node]);
  const goal = goalOf(program.objective);
  const { weights, constant } = scoreTermsOf(program, goal);
  const rest = new Map(weights);
  const costs = new Float64Array(size * size);
  const legs: number[] = [];
  for (const table of program.definitions) {
    if (table.kind !== 'allowed') continue;
    const last = table.variables.length - 1;
    const view = [0, 1].map((side) => 2 * table.variables[last] + side).find((each) => rest.has(each));
    const column = table.variables.findIndex((variable) => next.includes(variable));
    if (view === undefined || column < 0) continue;
    const factor = (1 - 2 * (view & 1)) * (rest.get(view) as number);
    const least = new Map<number, number>();
    for (const row of table.rows)
      if (
        row.every(
          (value, place) => place === column || place === last || domains.has(table.variables[place], value),
        )
      )
        least.set(row[column], Math.min(factor * row[last], least.get(row[column]) ?? Infinity));
    const from = next.indexOf(table.variables[column]);
    for (const [to, name] of names.entries()) costs[from * size + to] += least.get(name) ?? 0;
    rest.delete(view);
    legs.push(view >> 1);
  }
  const reach = (view: number): number =>
    Math.max(Math.abs(trail.lows[view]), Math.abs(trail.lows[view ^ 1]));
  // With penalties, the bound's sums are within a few times this.
  const magnitude =
    size ** 2 * costs.reduce((most, cost) => Math.max(most, Math.abs(cost)), 0) +
    [...rest].reduce((sum, [view, weight]) => sum + weight * reach(view), reach(goal) + Math.abs(constant));
  if (2 * legs.length < size || COST_SCALE * magnitude > MAX_MAGNITUDE) return undefined;
  return { next, names, costs, legs, goal, rest: { weights: rest, constant } };
}
