import { requireArity } from '../../core/arguments.js';
import { offer } from '../../core/job.js';
import { NO_SOLUTIONS, openedBy, type Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { lazily } from '../../core/steps.js';
import { type ReadFleet, readFleet, type ToursDefinition } from '../../model/tours/definition.js';
import { readPlan } from '../../model/tours/read-plan.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { obstaclesIn } from './obstacles.js';
import { TourJob } from './tour-job.js';
import { leastCostsOf, TourSpace } from './tour-space.js';

export type { ToursDefinition, VehicleDefinition } from '../../model/tours/definition.js';

/** What a thread is sent in place of a definition, which its user might change later. */
type Packed = Pick<ReadFleet, 'fleet' | 'scale' | 'loadScale'>;

/** The page draws a map from `read`. */
export type ToursProblem = Problem<number[][]> & { readonly read: ReadFleet };

export function toursOf(read: ReadFleet): Problem<number[][]> {
  const { fleet, scale, loadScale } = read;
  const obstacles = obstaclesIn(read);
  const leastCosts = lazily(() => leastCostsOf(fleet));
  const tree: Tree<number[][]> = {
    scheme: 'tours/1',
    goal: 'minimize',
    ...openedBy(function* () {
      return obstacles.length > 0 ? NO_SOLUTIONS : new TourSpace(read, yield* leastCosts.inSteps());
    }),
  };
  const planning = (question: Question): ReturnType<typeof offer<number[][]>>[] =>
    obstacles.length === 0 && fleet.stops.length > 0 ? [offer(new TourJob(read, tree, question))] : [];
  return problemFrom({
    ...Object.assign({ read }, tree),
    notes: [...read.notes, ...obstacles],
    recipe: () => ({ factory: 'packedTours', args: [{ fleet, scale, loadScale } satisfies Packed] }),
    readHint: (hint, onMisfit) =>
      readPlan(fleet, hint, onMisfit).flatMap((stops, vehicle) =>
        stops.map((stop) => [stop, vehicle] as const),
      ),
    offers: { find: planning, best: planning },
  });
}

/** How a thread rebuilds tours. */
export const packedTours = (packed: Packed): Problem<number[][]> =>
  toursOf({ ...packed, notes: [], nameOf: (place) => `place ${place}` });

/**
 * The rounds of a salesman or of a fleet. A solution has a list for each vehicle, of the places that it visits in order, without
 * its start and end. Its cost is the distance, plus fixed and skipping costs.
 *
 * @example
 * const points = [[0, 0], [0, 3], [4, 3], [4, 0]];
 * best(tours({ points })).cost; // 14
 * best(tours({ points, vehicles: 2, capacity: 2, demands: [0, 1, 1, 1] })).cost; // 18
 */
export function tours(definition: ToursDefinition): Problem<number[][]> {
  requireArity('tours', 1, arguments);
  return toursOf(readFleet(definition));
}
