import { between } from '../../program/fleet.js';
import type { Resource, Routing } from './routing.js';

export const NO_ROUTE = -1;

/** A vehicle's way, with what makes a change to it quick to check. */
export class Route {
  /** Its start, its stops and its end. */
  readonly nodes: number[];
  /** By position, the cost of the arc that leaves it. */
  readonly arcs: number[] = [];
  /** By resource and position: its least value there, and the most that lets the rest of the way hold. */
  readonly earliest: number[][];
  readonly latest: number[][];
  load = 0;
  cost = 0;
  isFeasible = true;
  /** The nodes before the changes that can still be taken back, if there are any. */
  saved: number[] | undefined = undefined;

  constructor(start: number, end: number, resources: number) {
    this.nodes = [start, end];
    this.earliest = Array.from({ length: resources }, () => []);
    this.latest = Array.from({ length: resources }, () => []);
  }
}

export const gapOf = ({ travel, leaving }: Resource, from: number, to: number): number =>
  leaving[from] + (travel ? between(travel, from, to) : 0);

/** A plan that is being changed. Changes can be taken back. */
export class Routes {
  readonly all: Route[];
  /** By place, its vehicle and its position. */
  readonly vehicleOf: Int32Array;
  readonly positionOf: Int32Array;
  cost = 0;
  /** The vehicles that have stops. */
  used = 0;
  work = 0;
  private readonly routing: Routing;
  private readonly changed: number[] = [];
  /** By place, the arc that last left it. A large matrix is not in the processor's cache, and these are. */
  private readonly lastHeads: Int32Array;
  private readonly lastCosts: Float64Array;

  constructor(routing: Routing) {
    this.routing = routing;
    this.all = routing.vehicles.map(({ start, end }) => new Route(start, end, routing.resources.length));
    this.vehicleOf = new Int32Array(routing.costs.size).fill(NO_ROUTE);
    this.positionOf = new Int32Array(routing.costs.size);
    this.lastHeads = new Int32Array(routing.costs.size).fill(-1);
    this.lastCosts = new Float64Array(routing.costs.size);
    for (const vehicle of this.all.keys()) this.refresh(vehicle);
  }

  /** Returns a vehicle's nodes, to be changed in place. `refresh` must follow. */
  edit(vehicle: number): number[] {
    const route = this.all[vehicle];
    if (!route.saved) {
      route.saved = route.nodes.slice();
      this.changed.push(vehicle);
    }
    return route.nodes;
  }

  isEdited(vehicle: number): boolean {
    return this.all[vehicle].saved !== undefined;
  }

  /** Without the triangle inequality, even leaving out a stop can make a route late. */
  areChangesFeasible(): boolean {
    return this.changed.every((vehicle) => this.all[vehicle].isFeasible);
  }

  commit(): void {
    for (const vehicle of this.changed) this.all[vehicle].saved = undefined;
    this.changed.length = 0;
  }

  /** The caller must see to the stops that are then on no route. */
  revert(): void {
    for (const vehicle of this.changed) {
      const { nodes, saved } = this.all[vehicle];
      const earlier = saved as number[];
      while (nodes.length > earlier.length) nodes.pop();
      for (let position = 1; position < earlier.length; position++) nodes[position] = earlier[position];
      this.refresh(vehicle);
    }
    this.commit();
  }

  refresh(vehicle: number): void {
    const { costs, demands, vehicles, resources } = this.routing;
    const { lastHeads, lastCosts } = this;
    const route = this.all[vehicle];
    const { nodes, arcs } = route;
    const last = nodes.length - 1;
    const wasUsed = arcs.length > 1;
    let cost = vehicles[vehicle].fixedCost;
    let load = 0;
    while (arcs.length > last) arcs.pop();
    for (let position = 0; position < last; position++) {
      const node = nodes[position];
      const next = nodes[position + 1];
      if (lastHeads[node] !== next) lastCosts[node] = between(costs, node, next);
      lastHeads[node] = next;
      arcs[position] = lastCosts[node];
      cost += arcs[position];
      if (position === 0) continue;
      load += demands[node];
      this.vehicleOf[node] = vehicle;
      this.positionOf[node] = position;
    }
    if (last === 1) {
      cost = vehicles[vehicle].emptyCost;
      // The first stop then pays for the vehicle.
      arcs[0] = cost - vehicles[vehicle].fixedCost;
    }
    this.used += Number(last > 1) - Number(wasUsed);
    this.cost += cost - route.cost;
    route.cost = cost;
    route.load = load;
    route.isFeasible = load <= vehicles[vehicle].capacity;
    for (let resource = 0; resource < resources.length; resource++) this.schedule(vehicle, resource);
    this.work += (3 + 4 * resources.length) * last + 10;
  }

  private schedule(vehicle: number, resource: number): void {
    const own = this.routing.resources[resource];
    const { least, most } = own;
    const route = this.all[vehicle];
    const { nodes } = route;
    const earliest = route.earliest[resource];
    const latest = route.latest[resource];
    const last = nodes.length - 1;
    earliest[0] = own.starts[vehicle];
    // `latest` holds the gaps until the way back.
    for (let position = 0; position < last; position++) {
      latest[position] = gapOf(own, nodes[position], nodes[position + 1]);
      earliest[position + 1] = Math.max(
        position + 1 < last ? least[nodes[position + 1]] : -Infinity,
        earliest[position] + latest[position],
      );
    }
    latest[last] = own.ends[vehicle];
    if (last > 1 && earliest[last] > latest[last]) route.isFeasible = false;
    for (let position = last - 1; position > 0; position--) {
      latest[position] = Math.min(most[nodes[position]], latest[position + 1] - latest[position]);
      if (earliest[position] > latest[position]) route.isFeasible = false;
    }
  }
}
