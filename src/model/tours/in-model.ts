import { InputError } from '../../core/errors.js';
import type { Draft } from '../language/draft.js';
import { asInt, type Int, intOf } from '../language/numbers.js';
import { Derived } from '../language/shape.js';
import { readFleet, type ToursDefinition } from './definition.js';
import { readPlan } from './read-plan.js';
import { ToursStatement } from './statement.js';

/** Each pair of them gets a few constraints. */
const MAX_NODES = 500;

/** What `m.tours` returns. */
export interface ModelTours {
  /** In a solution, a list for each vehicle of the places that it visits. */
  readonly tours: Derived<number[][]>;
  readonly cost: Int;
  /** By place: the vehicle that serves it, and when its service starts. The vehicle is -1 for a depot, and for a stop that is left out. */
  readonly vehicleOf: readonly Int[];
  readonly arrival: readonly Int[];
}

export function toursIn(draft: Draft, definition: ToursDefinition): ModelTours {
  const { fleet, scale } = readFleet(definition);
  const count = fleet.vehicles.length;
  if (count + fleet.stops.length > MAX_NODES)
    throw new InputError(
      `m.tours takes ${MAX_NODES} stops and vehicles at most: for more, use the problem tours`,
    );
  const statement = new ToursStatement(draft, fleet, true);
  const planFrom = (successors: readonly number[]): number[][] => statement.planFrom(successors as number[]);
  draft.fleets.push({ fleet, names: definition.names, next: statement.next, planFrom });
  const scaled = (variable: number): Int => intOf(draft, variable, undefined, scale);
  const byPlace = (
    variables: () => readonly number[],
    convert: (variable: number) => Int,
    atDepot: (place: number) => Int,
  ): Int[] =>
    fleet.demands.map((_, place) =>
      statement.nodeOf(place) < count ? atDepot(place) : convert(variables()[statement.nodeOf(place)]),
    );
  return {
    tours: new Derived(
      statement.next.map((variable) => intOf(draft, variable)),
      (successors) => planFrom(successors as number[]),
      (hint, onMisfit) => statement.successorsIn(readPlan(fleet, hint, onMisfit)),
    ),
    cost: scaled(statement.cost),
    // These take a constraint for each arc, and so are made only if they are asked for.
    get vehicleOf(): Int[] {
      return byPlace(
        statement.vehicleOf,
        (variable) => intOf(draft, variable),
        () => asInt(draft, -1),
      );
    },
    get arrival(): Int[] {
      return byPlace(statement.arrivals, scaled, (place) => scaled(draft.constant(fleet.earliest[place])));
    },
  };
}
