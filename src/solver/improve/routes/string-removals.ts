// Slack induction by string removals (Christiaens and Vanden Berghe, 2020). Each step takes a string of stops out of a few
// routes near one stop, puts them back one by one at their cheapest places, and keeps the result as annealing allows.
import { type Random, shuffle } from '../../../core/random.js';
import type { Parameters } from '../../parameters.js';
import { between } from '../../program/fleet.js';
import { Annealing } from './annealing.js';
import { Insertion } from './insertion.js';
import { NO_ROUTE, Routes } from './routes.js';
import { type Improver, Neighbors, type Plan, type Routing } from './routing.js';

import { planBySavings, suitsSavings } from './savings.js';

const NEIGHBORS = 96;
/** With more routes than this, a stop is first tried only on those of so many of its neighbors. */
const [FEW_ROUTES, NEAR_STOPS] = [12, 20];
/** The stops that one step places while the first plan is being made. */
const STOPS_PER_STEP = 16;
/** A step tries at most so many of the stops that are on no route. */
const MOST_RETRIED = 12;

export class StringRemovals implements Improver {
  bestCost: number = Infinity;
  private best: Plan = [];
  private readonly routing: Routing;
  private readonly parameters: Parameters;
  private readonly random: Random;
  private readonly routes: Routes;
  private readonly insertion: Insertion;
  private readonly neighbors: Neighbors;
  private readonly annealing: Annealing;
  /** A pickup stands for its delivery too in these: the stops that have yet to be tried, and those that are on no route. */
  private unplaced: number[] = [];
  private absent: number[] = [];
  /** By stop: the steps that it has ended without a place, and the cost of a trip to it and back. */
  private readonly absences: Float64Array;
  private readonly remoteness: Float64Array;
  /** By vehicle, the last search for a place that has tried it, or for an empty one, any of its kind. */
  private readonly stamps: Float64Array;
  private readonly kindStamps: Float64Array;
  private readonly areAllAlike: boolean;
  private isFresh = true;
  private stamp = 0;
  private ownWork = 0;

  constructor(routing: Routing, parameters: Parameters, random: Random) {
    const { costs, stops, vehicles } = routing;
    const [{ start, end }] = vehicles;
    this.routing = routing;
    this.parameters = parameters;
    this.random = random;
    this.routes = new Routes(routing);
    this.insertion = new Insertion(routing, this.routes, random);
    this.neighbors = new Neighbors(costs, stops, NEIGHBORS);
    this.annealing = new Annealing(stops.length, parameters, random);
    this.absences = new Float64Array(costs.size).fill(1);
    this.remoteness = this.absences.map(
      (_, place) => between(costs, start, place) + between(costs, place, end),
    );
    [this.stamps, this.kindStamps] = [new Float64Array(vehicles.length), new Float64Array(vehicles.length)];
    this.areAllAlike = vehicles.every(({ kind }) => kind === 0);
    this.adopt([]);
    this.isFresh = true;
  }

  get work(): number {
    return this.ownWork + this.routes.work + this.neighbors.work;
  }

  bestPlan(): Plan {
    return this.best;
  }

  adopt(plan: Plan, isWhole = false): void {
    const { routes, routing } = this;
    const { partners } = routing;
    this.isFresh = false;
    routes.vehicleOf.fill(NO_ROUTE);
    for (const vehicle of routes.all.keys()) {
      const given = plan[vehicle] ?? [];
      const hasPartner = (stop: number, place: number, partner = partners[stop]): boolean =>
        partner === null ||
        (partner >= 0 ? given.indexOf(partner) > place : given.slice(0, place).includes(~partner));
      const nodes = routes.edit(vehicle);
      const end = nodes[nodes.length - 1];
      nodes.length = 1;
      for (const stop of given.filter(
        (each, place) => hasPartner(each, place) && (routing.mayServe?.(vehicle, each) ?? true),
      ))
        nodes.push(stop);
      nodes.push(end);
      // A route that breaks a rule loses stops from its end until it keeps them all.
      for (routes.refresh(vehicle); !routes.all[vehicle].isFeasible; )
        this.remove(vehicle, nodes.length - 2, 1, 0, 0, []);
    }
    routes.commit();
    this.absent = [];
    this.unplaced = routing.stops.filter(
      (stop) => routes.vehicleOf[stop] === NO_ROUTE && (partners[stop] ?? 0) >= 0,
    );
    if (isWhole) [this.absent, this.unplaced] = [this.unplaced, []];
    this.unplaced.sort((a, b) => this.remoteness[a] - this.remoteness[b]);
    if (this.unplaced.length === 0) this.noteIfBest();
  }

  step(): void {
    if (this.isFresh && suitsSavings(this.routing)) this.adopt(planBySavings(this.routing, this.neighbors));
    else if (this.unplaced.length > 0) this.build();
    else if (this.annealing.isCold) this.reheat();
    else this.ruinAndRecreate();
  }

  private build(): void {
    for (const stop of this.unplaced.splice(-STOPS_PER_STEP).reverse())
      if (!this.place(stop, false, 1)) this.absent.push(stop);
    this.routes.commit();
    if (this.unplaced.length === 0) this.noteIfBest();
  }

  private reheat(): void {
    const { routes, routing } = this;
    if (this.bestCost < this.costWith(this.absent)) this.adopt(this.best, true);
    const arcs = routes.all
      .flatMap((route) => (route.arcs.length > 1 ? route.arcs : []))
      .map(Math.abs)
      .filter((cost) => cost < routing.penalty / 2);
    const meanArc = arcs.reduce((a, b) => a + b, 0) / arcs.length || routing.penalty / 1000;
    this.annealing.reheat(meanArc, this.parameters.routeHeat);
  }

  private ruinAndRecreate(): void {
    const { routes, absent, random } = this;
    const before = this.costWith(absent);
    const retried = absent.length > MOST_RETRIED ? shuffle(absent, random).slice(0, MOST_RETRIED) : absent;
    const waiting = retried.slice();
    this.ruin(
      absent.length > 0 && random(2) === 0
        ? retried[random(retried.length)]
        : this.routing.stops[random(this.routing.stops.length)],
      waiting,
    );
    const left = absent.slice(retried.length);
    // Now and then an optional stop is placed at a loss, which those after it may make up for.
    const keenness = absent.length > 0 && random(8) === 0 ? Infinity : 1;
    for (const stop of this.ordered(waiting)) if (!this.place(stop, true, keenness)) left.push(stop);
    this.ownWork += 60 + 20 * waiting.length + 2 * absent.length;
    if (this.costWith(left) < before + this.annealing.nextTolerance() && routes.areChangesFeasible()) {
      routes.commit();
      this.absent = left;
      this.noteIfBest();
    } else {
      routes.revert();
      for (const stop of retried)
        routes.vehicleOf[stop] = routes.vehicleOf[this.routing.partners[stop] ?? stop] = NO_ROUTE;
    }
    for (const stop of this.absent) this.absences[stop] += 0.001;
  }

  private skipCostOf(stop: number): number {
    const { skipCosts, partners } = this.routing;
    return skipCosts[stop] + (partners[stop] === null ? 0 : skipCosts[partners[stop]]);
  }

  /** A stop that must be visited weighs more the longer it has gone without a place, so that the others make room for it. */
  private costWith(absent: readonly number[]): number {
    let { cost } = this.routes;
    for (const stop of absent)
      cost += Math.min(this.skipCostOf(stop), this.routing.penalty * this.absences[stop]);
    return cost;
  }

  private noteIfBest(): void {
    const { routes, routing } = this;
    const cost = this.absent.reduce((sum, stop) => sum + this.skipCostOf(stop), routes.cost);
    if (cost >= this.bestCost || routes.all.some(({ arcs }) => arcs.some((arc) => arc >= routing.penalty)))
      return;
    this.bestCost = cost;
    this.best = routes.all.map(({ nodes }) => nodes.slice(1, -1));
    this.ownWork += 2 * routing.stops.length + 10 * routes.all.length;
  }

  private ruin(seed: number, removed: number[]): void {
    const { routes, random } = this;
    const { meanRemoved, longestString } = this.parameters;
    if (routes.used === 0) return;
    const longest = Math.max(1, Math.min(longestString, this.routing.stops.length / routes.used));
    let strings = 1 + Math.floor((random(1000) / 1000) * ((4 * meanRemoved) / (1 + longest) - 1));
    const near = this.neighbors.of(seed);
    for (let rank = -1; rank < near.length && strings > 0; rank++) {
      const stop = rank < 0 ? seed : near[rank];
      const vehicle = routes.vehicleOf[stop];
      // With few routes, a long one can lose several strings.
      if (vehicle === NO_ROUTE || (routes.isEdited(vehicle) && routes.used > 2)) continue;
      const size = routes.all[vehicle].nodes.length - 2;
      const length = 1 + Math.floor((random(1000) / 1000) * Math.min(size, longest));
      // Half the strings keep a piece of their middle.
      let kept = length > 1 && length < size && random(2) === 0 ? 1 : 0;
      while (kept > 0 && length + kept < size && random(100) > 0) kept++;
      const position = routes.positionOf[stop];
      const earliest = Math.max(1, position - length - kept + 1);
      const first = earliest + random(Math.min(position, size - length - kept + 1) - earliest + 1);
      this.remove(vehicle, first, length + kept, first + 1 + random(length - 1), kept, removed);
      strings--;
    }
  }

  /** Takes a stretch out of a route, but for a piece of it, and with each stop its partner. */
  private remove(
    vehicle: number,
    first: number,
    length: number,
    firstKept: number,
    kept: number,
    removed: number[],
  ): void {
    const { vehicleOf } = this.routes;
    const { partners } = this.routing;
    const nodes = this.routes.edit(vehicle);
    for (let position = first; position < first + length; position++) {
      const stop = nodes[position];
      if (vehicleOf[stop] === NO_ROUTE || (position >= firstKept && position < firstKept + kept)) continue;
      const partner = partners[stop] ?? stop;
      vehicleOf[stop] = vehicleOf[partner < 0 ? ~partner : partner] = NO_ROUTE;
      removed.push(partner < 0 ? ~partner : stop);
    }
    let size = 1;
    for (let position = 1; position < nodes.length; position++)
      if (position === nodes.length - 1 || vehicleOf[nodes[position]] !== NO_ROUTE)
        nodes[size++] = nodes[position];
    while (nodes.length > size) nodes.pop();
    this.routes.refresh(vehicle);
  }

  /** At random, by demand, far first, near first, or by the first resource's range. */
  private ordered(stops: number[]): number[] {
    const { demands, resources } = this.routing;
    const draw = this.random(resources.length > 0 ? 15 : 11);
    shuffle(stops, this.random);
    if (draw < 4) return stops;
    const keys =
      draw < 8 ? demands : draw < 11 ? this.remoteness : draw < 13 ? resources[0].least : resources[0].most;
    const sign = draw === 10 || draw === 11 || draw === 13 ? 1 : -1;
    for (let end = 1; end < stops.length; end++) {
      const stop = stops[end];
      let slot = end;
      for (; slot > 0 && sign * keys[stops[slot - 1]] > sign * keys[stop]; slot--)
        stops[slot] = stops[slot - 1];
      stops[slot] = stop;
    }
    return stops;
  }

  /** Puts a stop at its cheapest place, unless there is none that costs less than skipping it, times the keenness. */
  private place(stop: number, staysNear: boolean, keenness: number): boolean {
    const { insertion, routes, stamps, kindStamps } = this;
    const { vehicles, resources, penalty } = this.routing;
    const stamp = ++this.stamp;
    // A forbidden arc passes no time or load on, so a route with one can hide any number of stops that do not fit.
    insertion.begin(
      Math.min(this.skipCostOf(stop) * keenness || 0, resources.length > 0 ? penalty : Infinity),
    );
    if (staysNear && routes.used > FEW_ROUTES) {
      const near = this.neighbors.of(stop);
      for (let rank = 0; rank < NEAR_STOPS && rank < near.length; rank++) {
        const vehicle = routes.vehicleOf[near[rank]];
        if (vehicle === NO_ROUTE || stamps[vehicle] === stamp) continue;
        stamps[vehicle] = stamp;
        insertion.consider(vehicle, stop);
      }
      this.ownWork += NEAR_STOPS;
    }
    const triesAll = insertion.vehicle === NO_ROUTE;
    for (let vehicle = 0, usedLeft = routes.used; vehicle < vehicles.length; vehicle++) {
      if (routes.all[vehicle].arcs.length > 1) {
        usedLeft--;
        if (triesAll && stamps[vehicle] !== stamp) insertion.consider(vehicle, stop);
      } else if (kindStamps[vehicles[vehicle].kind] !== stamp) {
        kindStamps[vehicles[vehicle].kind] = stamp;
        insertion.consider(vehicle, stop);
      } else if (this.areAllAlike && (usedLeft === 0 || !triesAll)) break;
      this.ownWork++;
    }
    if (insertion.vehicle !== NO_ROUTE) insertion.apply(stop);
    return insertion.vehicle !== NO_ROUTE;
  }
}
