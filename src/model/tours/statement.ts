// A fleet as constraints of a model. One circuit goes through all the stops, and through one node for each vehicle, where that
// vehicle starts and the one before it ends. Times, loads and vehicles are passed along its arcs.
import { once } from '../../core/once.js';
import { planFrom } from '../../solver/improve/routes/from-circuit.js';
import { kindsOf, type Plan } from '../../solver/improve/routes/routing.js';
import { between, type Fleet, loadChangeAt, type Metric, matrixMetric } from '../../solver/program/fleet.js';
import type { Constraint, Relation } from '../../solver/program/program.js';
import type { Draft } from '../language/draft.js';

const differenceOf = (later: number, earlier: number, gap: number, kind: 'equal' | 'atMost'): Relation => ({
  kind,
  variables: [earlier, later],
  coefficients: [1, -1],
  constant: gap,
});
const isValue = (variable: number, value: number): Relation => ({ kind: 'in', variable, values: [value] });

/** The same fleet with the circuit's nodes as its places, and all its costs on their arcs. */
function onNodes(fleet: Fleet): Fleet {
  const { vehicles, stops } = fleet;
  const count = vehicles.length;
  const size = count + stops.length;
  const nodes = new Map(stops.map((stop, place) => [stop, count + place]));
  const byNode = <Entry>(list: readonly Entry[], atDepot: Entry): Entry[] => [
    ...vehicles.map(() => atDepot),
    ...stops.map((stop) => list[stop]),
  ];
  function metricOf(given: Metric, hasCosts: boolean): Metric {
    const matrix = new Float64Array(size * size);
    for (let from = 0; from < size; from++) {
      const place = from < count ? vehicles[from].start : stops[from - count];
      for (let to = from < count ? count : 0; to < size; to++) {
        const length = between(
          given,
          place,
          to < count ? vehicles[(to + count - 1) % count].end : stops[to - count],
        );
        matrix[from * size + to] = length + (hasCosts && from < count ? vehicles[from].fixedCost : 0);
      }
      if (from >= count)
        matrix[from * size + from] =
          hasCosts && fleet.skipCosts[place] < Infinity ? fleet.skipCosts[place] : 0;
    }
    return matrixMetric(size, matrix);
  }
  return {
    distances: metricOf(fleet.distances, true),
    durations: metricOf(fleet.durations, false),
    isTimed: fleet.isTimed,
    vehicles: vehicles.map((own, start) => ({ ...own, start, end: (start + 1) % count, fixedCost: 0 })),
    stops: [...nodes.values()],
    demands: byNode(fleet.demands, 0),
    service: byNode(fleet.service, 0),
    earliest: byNode(fleet.earliest, 0),
    latest: byNode(fleet.latest, Infinity),
    skipCosts: byNode(fleet.skipCosts, Infinity),
    partners: byNode(fleet.partners, null).map((partner) =>
      partner === null
        ? null
        : partner < 0
          ? ~(nodes.get(~partner) as number)
          : (nodes.get(partner) as number),
    ),
  };
}

export class ToursStatement {
  /** By node, the variable that holds its successor. */
  readonly next: readonly number[];
  readonly cost: number;
  /** By node. The vehicle of a stop that is left out is -1. */
  readonly vehicleOf: () => readonly number[] = once(() => this.stateVehicles());
  /** By node, when its service starts. */
  readonly arrivals: () => readonly number[] = once(() => this.stateArrivals());
  private readonly draft: Draft;
  private readonly given: Fleet;
  private readonly fleet: Fleet;
  private readonly constraints: Constraint[] = [];
  private readonly stated: { fleet: Fleet; vehicleOf: number[]; arrivals: number[] };
  /** Whether each solution has just one set of values, as counting needs. */
  private readonly isExact: boolean;

  constructor(draft: Draft, given: Fleet, isExact: boolean) {
    const fleet = onNodes(given);
    const { vehicles, stops, distances, demands, partners } = fleet;
    const { size } = distances;
    [this.draft, this.given, this.fleet, this.isExact] = [draft, given, fleet, isExact];
    this.stated = { fleet, vehicleOf: [], arrivals: [] };
    this.next = demands.map(() => draft.decide(0, size - 1));
    draft.rules.push({ constraints: this.constraints, conditions: [] });
    const legs = this.next.map((variable, from) => {
      const rows = this.successorsOf(from).map((to) => [to, between(distances, from, to)]);
      return draft.lookUp([variable], rows);
    });
    this.cost = draft.variableFor({ variables: legs, coefficients: legs.map(() => 1), constant: 0 });
    this.constraints.push({ kind: 'circuit', variables: this.next, stated: this.stated });
    // With one vehicle, the circuit could otherwise leave out the depot and go round some optional stops.
    if (vehicles.length === 1) for (const stop of stops) this.onArc(0, 0, isValue(this.next[stop], stop));
    const hasPairs = partners.some((partner) => partner !== null);
    const areAlike = kindsOf(given).every((kind) => kind === 0);
    if (hasPairs || (vehicles.length > 1 && (isExact || !areAlike))) this.vehicleOf();
    else if (!isExact) this.orderVehicles();
    if (fleet.isTimed) this.arrivals();
    if (hasPairs) this.statePairs();
    const total = stops.reduce((sum, stop) => sum + ((partners[stop] ?? 0) < 0 ? 0 : demands[stop]), 0);
    if (vehicles.some(({ capacity }) => capacity < total)) this.stateLoads(total);
  }

  /** Reads the places that each vehicle visits off the successors. */
  planFrom(successors: readonly number[]): number[][] {
    const count = this.given.vehicles.length;
    return planFrom(successors, [...this.given.vehicles.keys()]).map((nodes) =>
      nodes.map((node) => this.given.stops[node - count]),
    );
  }

  /** By node, its successor in a plan, or undefined for a stop that the plan lacks. */
  successorsIn(plan: Plan): (number | undefined)[] {
    const successors = this.next.map((): number | undefined => undefined);
    for (const [vehicle, { end }] of this.fleet.vehicles.entries()) {
      const nodes = [vehicle, ...(plan[vehicle] ?? []).map((stop) => this.nodeOf(stop)), end];
      for (let place = 1; place < nodes.length; place++) successors[nodes[place - 1]] = nodes[place];
    }
    return successors;
  }

  /** Less than the number of vehicles for a place that is no stop. */
  nodeOf(place: number): number {
    return this.given.stops.indexOf(place) + this.given.vehicles.length;
  }

  private successorsOf(from: number): number[] {
    const { vehicles, stops, skipCosts } = this.fleet;
    if (from < vehicles.length) return [vehicles[from].end, ...stops];
    return [...vehicles.keys(), ...stops.filter((to) => to !== from || skipCosts[to] < Infinity)];
  }

  private onArc(from: number, to: number, constraint: Constraint): void {
    const [flag] = this.draft.reify(isValue(this.next[from], to)).variables;
    this.constraints.push({ kind: 'conditional', flag, constraint });
  }

  /** Calls the function that fits each arc from a depot, to one, or between two stops. A stop that is left out gets `skipped`. */
  private passAlong(
    variables: readonly number[],
    skipped: (stop: number) => number,
    atStart: (vehicle: number, stop: number) => Constraint | undefined,
    onWay: (from: number, to: number) => Constraint,
    atEnd: (stop: number, vehicle: number) => Constraint | undefined,
  ): void {
    const count = this.fleet.vehicles.length;
    for (const from of this.next.keys()) {
      for (const to of this.successorsOf(from)) {
        if (from < count && to < count) continue;
        const constraint =
          from === to
            ? isValue(variables[to], skipped(to))
            : from < count
              ? atStart(from, to)
              : to < count
                ? atEnd(from, (to + count - 1) % count)
                : onWay(from, to);
        if (constraint) this.onArc(from, to, constraint);
      }
    }
  }

  private byStop(min: (stop: number) => number, max: (stop: number) => number): number[] {
    const { draft, fleet } = this;
    return this.next.map((_, node) =>
      node < fleet.vehicles.length ? draft.constant(0) : draft.decide(min(node), max(node)),
    );
  }

  private stateVehicles(): number[] {
    const { vehicles, skipCosts } = this.fleet;
    const own = this.byStop(
      (stop) => (skipCosts[stop] < Infinity ? -1 : 0),
      () => vehicles.length - 1,
    );
    this.passAlong(
      own,
      () => -1,
      (vehicle, stop) => isValue(own[stop], vehicle),
      (from, to) => differenceOf(own[to], own[from], 0, 'equal'),
      (stop, vehicle) => isValue(own[stop], vehicle),
    );
    this.stated.vehicleOf = own;
    return own;
  }

  /** Vehicles that are all alike are used in the order of their first stops, and the unused ones come last. */
  private orderVehicles(): void {
    const count = this.fleet.vehicles.length;
    const keys = this.next.slice(0, count).map((variable, vehicle) =>
      this.draft.lookUp(
        [variable],
        this.successorsOf(vehicle).map((to) => [to, to < count ? this.next.length : to]),
      ),
    );
    for (let vehicle = 1; vehicle < count; vehicle++)
      this.constraints.push(differenceOf(keys[vehicle], keys[vehicle - 1], 0, 'atMost'));
  }

  private stateArrivals(): number[] {
    const { draft, fleet, isExact } = this;
    const { vehicles, stops, durations, service, earliest, latest } = fleet;
    const longestFrom = (from: number): number =>
      this.successorsOf(from).reduce((most, to) => Math.max(most, between(durations, from, to)), 0);
    const lastStart = [...earliest, ...vehicles.map((own) => own.earliest)].reduce((a, b) => Math.max(a, b));
    const horizon = this.next.reduce((sum, _, node) => sum + service[node] + longestFrom(node), lastStart);
    const latestAt = (stop: number): number => Math.min(latest[stop], horizon);
    // To be exact, a time of arrival is passed on, and the service starts at the later of that and the window's start.
    const reached = this.byStop((stop) => (isExact ? 0 : earliest[stop]), latestAt);
    const starts = reached.map((variable, node) => {
      if (!isExact || earliest[node] === 0) return variable;
      const variables = [variable, draft.constant(earliest[node])];
      return draft.derive(earliest[node], latestAt(node), variables, (result) => ({
        kind: 'maximum',
        variables,
        result,
      }));
    });
    const kind = isExact ? 'equal' : 'atMost';
    const gapOf = (from: number, to: number): number => service[from] + between(durations, from, to);
    this.passAlong(
      reached,
      (stop) => earliest[stop],
      (vehicle, stop) => ({
        kind,
        variables: [reached[stop]],
        coefficients: [-1],
        constant: vehicles[vehicle].earliest + gapOf(vehicle, stop),
      }),
      (from, to) => differenceOf(reached[to], starts[from], gapOf(from, to), kind),
      (stop, vehicle) =>
        vehicles[vehicle].latest < horizon
          ? {
              kind: 'atMost',
              variables: [starts[stop]],
              coefficients: [1],
              constant: gapOf(stop, vehicles[vehicle].end) - vehicles[vehicle].latest,
            }
          : undefined,
    );
    this.stated.arrivals = stops.length > 0 ? starts : [];
    return starts;
  }

  /** The load on arrival, plus what the vehicle's capacity lacks of the largest. So one limit serves them all. */
  private stateLoads(total: number): void {
    const { fleet } = this;
    const capacities = fleet.vehicles.map(({ capacity }) => Math.min(capacity, total));
    const largest = Math.max(...capacities);
    const loads = this.byStop(
      () => 0,
      () => largest,
    );
    const kind = this.isExact ? 'equal' : 'atMost';
    this.passAlong(
      loads,
      () => 0,
      () => undefined,
      (from, to) => differenceOf(loads[from], loads[to], 0 - loadChangeAt(fleet, from), kind),
      (stop, vehicle) => ({
        kind,
        variables: [loads[stop]],
        coefficients: [-1],
        constant: largest - capacities[vehicle] - loadChangeAt(fleet, stop),
      }),
    );
  }

  /** Trips may take no time, so the order of a pair goes by the stops' positions on their route. */
  private statePairs(): void {
    const { stops, partners } = this.fleet;
    const vehicleOf = this.vehicleOf();
    const positions = this.byStop(
      () => 0,
      () => stops.length - 1,
    );
    this.passAlong(
      positions,
      (stop) => Number((partners[stop] ?? 0) < 0),
      (_, stop) => isValue(positions[stop], 0),
      (from, to) => differenceOf(positions[to], positions[from], 1, 'equal'),
      () => undefined,
    );
    for (const [pickup, delivery] of partners.entries())
      if (delivery !== null && delivery >= 0)
        this.constraints.push(
          differenceOf(vehicleOf[delivery], vehicleOf[pickup], 0, 'equal'),
          differenceOf(positions[delivery], positions[pickup], 1, 'atMost'),
        );
  }
}
