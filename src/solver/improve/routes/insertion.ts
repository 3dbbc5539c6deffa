import type { Random } from '../../../core/random.js';
import type { VehicleLimit } from '../../presolve/vehicle-limits.js';
import { between } from '../../program/fleet.js';
import { gapOf, NO_ROUTE, type Route, type Routes } from './routes.js';
import type { Routing } from './routing.js';

/** On average, one place in so many is passed over. */
const PLACES_PER_BLINK = 100;

/** Finds the cheapest feasible place for a stop, or for a pickup and its delivery, among the vehicles that it is shown. */
export class Insertion {
  vehicle: number = NO_ROUTE;
  cost = 0;
  /** The stop goes after this position, and a delivery after this one. */
  private after = 0;
  private deliveryAfter = 0;
  private untilBlink = 0;
  private readonly routing: Routing;
  private readonly routes: Routes;
  private readonly random: Random;
  /** By resource, its value at the node that a pickup has delayed last. */
  private readonly values: Float64Array;

  constructor(routing: Routing, routes: Routes, random: Random) {
    this.routing = routing;
    this.routes = routes;
    this.random = random;
    this.values = new Float64Array(routing.resources.length);
  }

  /** Only places that cost less count. */
  begin(cost: number): void {
    this.vehicle = NO_ROUTE;
    this.cost = cost;
  }

  consider(vehicle: number, stop: number): void {
    const { routing } = this;
    const route = this.routes.all[vehicle];
    const delivery = routing.partners[stop];
    if (route.load + routing.demands[stop] > routing.vehicles[vehicle].capacity) return;
    if (routing.mayServe && !(routing.mayServe(vehicle, stop) && routing.mayServe(vehicle, delivery ?? stop)))
      return;
    if (routing.limits && !this.isWithinLimits(routing.limits[vehicle], route, stop)) return;
    if (delivery === null) this.considerStop(vehicle, route, stop);
    else this.considerPair(vehicle, route, stop, delivery);
  }

  apply(stop: number): void {
    const nodes = this.routes.edit(this.vehicle);
    const delivery = this.routing.partners[stop];
    if (delivery !== null) insert(nodes, this.deliveryAfter + 1, delivery);
    insert(nodes, this.after + 1, stop);
    this.routes.refresh(this.vehicle);
  }

  private isWithinLimits(limits: readonly VehicleLimit[], { nodes }: Route, stop: number): boolean {
    const delivery = this.routing.partners[stop];
    for (const { weights, most } of limits) {
      let total = weights[stop] + (delivery === null ? 0 : weights[delivery]);
      if (total === 0) continue;
      for (const node of nodes) total += weights[node];
      this.routes.work += nodes.length;
      if (total > most) return false;
    }
    return true;
  }

  private considerStop(vehicle: number, route: Route, stop: number): void {
    const { costs, isSymmetric } = this.routing;
    const { nodes, arcs } = route;
    let entering = between(costs, isSymmetric ? stop : nodes[0], isSymmetric ? nodes[0] : stop);
    for (let position = 0; position < arcs.length; position++) {
      const leaving = between(costs, stop, nodes[position + 1]);
      const cost = entering + leaving - arcs[position];
      entering = isSymmetric ? leaving : between(costs, nodes[position + 1], stop);
      if (cost >= this.cost || !this.fits(route, position, stop) || this.blinks()) continue;
      this.vehicle = vehicle;
      this.cost = cost;
      this.after = position;
    }
    this.routes.work += (1 + 2 * this.values.length) * arcs.length + 4;
  }

  private blinks(): boolean {
    if (--this.untilBlink > 0) return false;
    this.untilBlink = 1 + this.random(2 * PLACES_PER_BLINK);
    return true;
  }

  private fits({ nodes, earliest, latest }: Route, position: number, stop: number): boolean {
    const { resources } = this.routing;
    for (let resource = 0; resource < resources.length; resource++) {
      const own = resources[resource];
      const value = Math.max(
        own.least[stop],
        earliest[resource][position] + gapOf(own, nodes[position], stop),
      );
      if (
        value > own.most[stop] ||
        value + gapOf(own, stop, nodes[position + 1]) > latest[resource][position + 1]
      )
        return false;
    }
    return true;
  }

  private considerPair(vehicle: number, route: Route, pickup: number, delivery: number): void {
    const { costs } = this.routing;
    const { nodes, arcs, earliest } = route;
    for (let first = 0; first < arcs.length; first++) {
      const entering = between(costs, nodes[first], pickup) - arcs[first];
      for (let resource = 0; resource < earliest.length; resource++)
        this.values[resource] = earliest[resource][first];
      let [previous, next] = [nodes[first], pickup];
      // The nodes up to the delivery are all delayed by the pickup.
      for (let second = first; second < arcs.length && this.advance(previous, next); second++) {
        const following = nodes[second + 1];
        const own = second === first ? 0 : between(costs, pickup, nodes[first + 1]) - arcs[second];
        const cost = entering + own + between(costs, next, delivery) + between(costs, delivery, following);
        this.routes.work += 12;
        if (cost < this.cost && this.fitsDelivery(route, second, next, delivery) && !this.blinks()) {
          this.vehicle = vehicle;
          this.cost = cost;
          this.after = first;
          this.deliveryAfter = second;
        }
        previous = next;
        next = following;
      }
      this.routes.work += 6;
    }
  }

  /** Moves `values` along an arc to a stop, and says whether they are in range there. */
  private advance(from: number, to: number): boolean {
    const { values } = this;
    const { resources } = this.routing;
    for (let resource = 0; resource < resources.length; resource++) {
      const own = resources[resource];
      values[resource] = Math.max(own.least[to], values[resource] + gapOf(own, from, to));
      if (values[resource] > own.most[to]) return false;
    }
    return true;
  }

  private fitsDelivery({ nodes, latest }: Route, position: number, previous: number, stop: number): boolean {
    const { resources } = this.routing;
    for (let resource = 0; resource < resources.length; resource++) {
      const own = resources[resource];
      const value = Math.max(own.least[stop], this.values[resource] + gapOf(own, previous, stop));
      if (
        value > own.most[stop] ||
        value + gapOf(own, stop, nodes[position + 1]) > latest[resource][position + 1]
      )
        return false;
    }
    return true;
  }
}

/** Quicker than `splice` on a short list. */
function insert(nodes: number[], position: number, node: number): void {
  for (let slot = nodes.length; slot > position; slot--) nodes[slot] = nodes[slot - 1];
  nodes[position] = node;
}
