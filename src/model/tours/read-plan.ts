import type { OnMisfit } from '../../core/question.js';
import type { Fleet } from '../../solver/program/fleet.js';

/** Reads a hint as a plan, without what is no stop, comes twice or has no vehicle. */
export function readPlan({ vehicles, stops }: Fleet, given: unknown, onMisfit: OnMisfit): number[][] {
  const left = new Set<unknown>(stops);
  const misfit = (place: string, part: unknown, wanted: string): never[] => {
    if (part !== undefined && part !== null) onMisfit(place, part, wanted);
    return [];
  };
  if (!Array.isArray(given)) return misfit('', given, 'a list for each vehicle');
  for (const [vehicle, extra] of given.entries())
    if (vehicle >= vehicles.length && extra?.length > 0)
      misfit(`[${vehicle}]`, extra, 'the route of any vehicle');
  return vehicles.map((_, vehicle) => {
    const route = given[vehicle];
    if (!Array.isArray(route)) return misfit(`[${vehicle}]`, route, 'a list of places');
    return route.flatMap((stop, place) =>
      left.delete(stop) ? [stop] : misfit(`[${vehicle}][${place}]`, stop, 'a stop that is still to visit'),
    );
  });
}
