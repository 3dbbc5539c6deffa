// Puts the tours of a fleet on a map.
import { between, type Fleet, type Metric } from '../../solver/program/fleet.js';
import type { RouteMap } from './answer.js';

type Places = RouteMap['places'];

/** Places each point by its distances from three that lie far apart. That is exact if the distances are those of a plane. */
function triangulated(metric: Metric): Places {
  const all = [...Array(metric.size).keys()];
  const squared = (from: number, to: number): number =>
    from === to ? 0 : ((between(metric, from, to) + between(metric, to, from)) / 2) ** 2;
  const greatest = (measure: (place: number) => number): number =>
    all.reduce((best, place) => (measure(place) > measure(best) ? place : best));
  const first = greatest((place) => squared(0, place));
  const second = greatest((place) => squared(first, place));
  const dot = (axis: number, place: number): number =>
    (squared(first, axis) + squared(first, place) - squared(axis, place)) / 2;
  const xOf = (place: number): number => dot(second, place) / Math.sqrt(squared(first, second)) || 0;
  const third = greatest((place) => squared(first, place) - xOf(place) ** 2);
  const height = Math.sqrt(squared(first, third) - xOf(third) ** 2);
  return all.map((place) => [
    xOf(place),
    height > 0 ? (dot(third, place) - xOf(third) * xOf(place)) / height : 0,
  ]);
}

export function mapOf(
  { distances, vehicles }: Fleet,
  plan: readonly number[][],
  names: readonly string[] | undefined,
  known?: Places,
): RouteMap {
  const { points, size } = distances;
  const places =
    known ??
    (points && Array.from({ length: size }, (_, place) => [points[2 * place], points[2 * place + 1]]));
  return {
    kind: 'map',
    places: places ?? triangulated(distances),
    names: Array.from({ length: size }, (_, place) => String(names?.[place] ?? place)),
    routes: plan.map((stops, vehicle) =>
      stops.length === 0 ? [] : [vehicles[vehicle].start, ...stops, vehicles[vehicle].end],
    ),
    isInferred: !places,
  };
}
