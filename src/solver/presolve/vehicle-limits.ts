// What a model's own rules let each vehicle of a fleet take on, such as at most seven visits, or so many kilos of cooled goods.
import type { StatedFleet } from '../program/fleet.js';
import type { Sum } from '../program/program.js';
import type { Guarded } from './guarded.js';
import type { Lookups } from './lookups.js';
import type { RootDomains } from './root-domains.js';

/** The weights of the nodes that the vehicle serves add up to at most `most`. */
export interface VehicleLimit {
  readonly vehicle: number;
  readonly weights: Float64Array;
  readonly most: number;
}

export function findVehicleLimits(
  { fleet, vehicleOf }: StatedFleet,
  guarded: readonly Guarded[],
  lookups: Lookups,
  domains: RootDomains,
): VehicleLimit[] {
  const nodes = new Map(vehicleOf.length > 0 ? fleet.stops.map((stop) => [vehicleOf[stop], stop]) : []);
  const sourceOf = (variable: number): number =>
    nodes.has(variable) ? variable : lookups.sourceOf(variable);

  /** The sum is at most 0. Each term takes at least its least, and a stop's term more on some vehicles. */
  function limitsOf({ variables, coefficients, constant }: Sum, sign: number): VehicleLimit[] {
    const leasts = variables.map((variable, term) => {
      const factor = sign * coefficients[term];
      return factor * (factor > 0 ? domains.mins : domains.maxs)[variable];
    });
    const most = leasts.reduce((left, least) => left - least, -sign * constant);
    return fleet.vehicles.map((_, vehicle) => {
      const weights = new Float64Array(vehicleOf.length);
      for (const [term, variable] of variables.entries()) {
        const source = sourceOf(variable);
        const node = nodes.get(source);
        if (node !== undefined && domains.has(source, vehicle))
          weights[node] +=
            sign * coefficients[term] * lookups.valueOf(variable, source, vehicle) - leasts[term];
      }
      return { vehicle, weights, most };
    });
  }

  const limits = guarded.flatMap(({ conditions, constraint }) => {
    const { kind } = constraint;
    if (conditions.length > 0 || (kind !== 'atMost' && kind !== 'equal' && kind !== 'count')) return [];
    const served = constraint.variables.filter((variable) => nodes.has(sourceOf(variable)));
    if (served.length < 2) return [];
    if (kind !== 'count')
      return (kind === 'equal' ? [1, -1] : [1]).flatMap((sign) => limitsOf(constraint, sign));
    const weights = new Float64Array(vehicleOf.length);
    for (const variable of served.filter((each) => nodes.has(each))) weights[nodes.get(variable) as number]++;
    return [{ vehicle: constraint.value, weights, most: domains.maxs[constraint.result] }];
  });
  return limits.filter(({ weights, most }) => weights.reduce((sum, weight) => sum + weight) > most);
}
