import { type Key, SOLVED, type Space } from '../../core/protocol.js';
import type { Steps } from '../../core/steps.js';
import type { ReadFleet } from '../../model/tours/definition.js';
import { kindsOf, type Plan } from '../../solver/improve/routes/routing.js';
import { between, type Fleet } from '../../solver/program/fleet.js';

const NONE = -1;
/** States are remembered for counting only up to this many stops. */
const MOST_KEYED_STOPS = 52;

/** Where a partial plan stands after one step. */
interface Step {
  /** The vehicle on its way, or the number of vehicles once all are back. */
  readonly vehicle: number;
  /** Its last stop, or `NONE` while it has not left. */
  readonly stop: number;
  readonly time: number;
  /** What it has brought from its start so far, and what it has picked up and still carries. */
  readonly delivered: number;
  readonly carried: number;
  /** The most that the second has exceeded the first by. With all that it delivers, that is its greatest load. */
  readonly peak: number;
  /** The pickups whose deliveries are still to come. */
  readonly open: number;
  readonly cost: number;
  /** For the stops that are left: the least that they add, their skipping costs, and how many cannot be skipped. */
  readonly least: number;
  readonly skipped: number;
  readonly needed: number;
  /** The stops so far, as bits. */
  readonly visited: number;
}

/** By vehicle, the last one before it that is just like it, or `NONE`. */
function twinsOf(fleet: Fleet): number[] {
  const lasts = new Map<number, number>();
  return kindsOf(fleet).map((kind, vehicle) => {
    const twin = lasts.get(kind) ?? NONE;
    lasts.set(kind, vehicle);
    return twin;
  });
}

/** The same plan with the routes of vehicles that are alike in the order that the tree has them. */
export function canonical(fleet: Fleet, plan: Plan): number[][] {
  const kinds = kindsOf(fleet);
  const byKind = new Map(kinds.map((kind) => [kind, [] as number[][]]));
  for (const [vehicle, route] of plan.entries())
    if (route.length > 0) byKind.get(kinds[vehicle])?.push([...route]);
  for (const routes of byKind.values()) routes.sort(([a], [b]) => b - a);
  return kinds.map((kind) => byKind.get(kind)?.pop() ?? []);
}

/** The way down the tree to a canonical plan. */
export function pathTo(fleet: Fleet, plan: Plan): number[] {
  const children = new Map(fleet.stops.map((stop, child) => [stop, child]));
  const path: number[] = [];
  let left = fleet.stops.length;
  for (const [vehicle, twin] of twinsOf(fleet).entries()) {
    if (left === 0 || plan[twin]?.length === 0) continue;
    for (const stop of plan[vehicle]) path.push(children.get(stop) as number);
    path.push(fleet.stops.length);
    left -= plan[vehicle].length;
  }
  return path;
}

/** By place, the least that a stop adds to a plan: the cheapest way in, or its skipping cost. */
export function* leastCostsOf({ distances, vehicles, stops, skipCosts }: Fleet): Steps<number[]> {
  const least = [...skipCosts];
  for (const [turn, from] of [...new Set(vehicles.map(({ start }) => start)), ...stops].entries()) {
    for (const to of stops) if (to !== from) least[to] = Math.min(least[to], between(distances, from, to));
    if (turn % 32 === 31) yield;
  }
  return least;
}

/**
 * The vehicles set out in turn. Child k sends the one on its way to stop k, and the last child sends it to its end. Those that are
 * alike set out in the order of their first stops, and the unused ones come last, so each plan is met once.
 */
export class TourSpace implements Space<number[][]> {
  private readonly read: ReadFleet;
  private readonly fleet: Fleet;
  private readonly leastCosts: readonly number[];
  private readonly twins: readonly number[];
  private readonly routes: number[][];
  private readonly isVisited: Uint8Array;
  private readonly steps: Step[];
  private stopsLeft: number;
  private refusal = '';

  constructor(read: ReadFleet, leastCosts: readonly number[]) {
    const { fleet } = read;
    const { stops, skipCosts } = fleet;
    const optional = stops.filter((stop) => skipCosts[stop] < Infinity);
    this.read = read;
    this.fleet = fleet;
    this.leastCosts = leastCosts;
    this.twins = twinsOf(fleet);
    this.routes = fleet.vehicles.map(() => []);
    this.isVisited = new Uint8Array(skipCosts.length);
    this.stopsLeft = stops.length;
    this.steps = [
      this.setOut(0, {
        cost: 0,
        least: stops.reduce((sum, stop) => sum + leastCosts[stop], 0),
        skipped: optional.reduce((sum, stop) => sum + skipCosts[stop], 0),
        needed: stops.length - optional.length,
        visited: 0,
      }),
    ];
  }

  expand(): number {
    const { vehicle, stop } = this.last;
    const isOver = vehicle === this.routes.length || (this.stopsLeft === 0 && stop === NONE);
    return isOver ? SOLVED : this.fleet.stops.length + 1;
  }

  enter(index: number): boolean {
    const stop = this.fleet.stops[index];
    const step = stop === undefined ? this.sendHome() : this.visit(stop, index);
    if (typeof step === 'string') {
      this.refusal = step;
      return false;
    }
    this.steps.push(step);
    if (stop === undefined) return true;
    this.routes[step.vehicle].push(stop);
    this.isVisited[stop] = 1;
    this.stopsLeft--;
    return true;
  }

  leave(): void {
    const { vehicle, stop } = this.steps.pop() as Step;
    if (stop === NONE) return;
    this.routes[vehicle].pop();
    this.isVisited[stop] = 0;
    this.stopsLeft++;
  }

  solution(): number[][] {
    return this.routes.map((route) => [...route]);
  }

  cost(): number {
    return (this.last.cost + this.last.skipped) / this.read.scale;
  }

  bound(): number {
    return (this.last.cost + this.last.least) / this.read.scale;
  }

  key(): Key | undefined {
    const { fleet, routes, twins } = this;
    if (fleet.stops.length > MOST_KEYED_STOPS) return undefined;
    const { vehicle, stop, time, delivered, peak, visited } = this.last;
    const firsts = twins
      .filter((twin, later) => later >= vehicle && twin !== NONE && twin <= vehicle)
      .map((twin) => routes[twin][0]);
    const load = fleet.vehicles[vehicle]?.capacity < Infinity ? `${delivered} ${peak}` : '';
    return `${visited} ${vehicle} ${stop} ${fleet.isTimed ? time : ''} ${load} ${firsts}`;
  }

  label(index: number): string {
    const stop = this.fleet.stops[index];
    const who = this.routes.length > 1 ? `vehicle ${this.last.vehicle} ` : '';
    return stop === undefined
      ? `${who}${this.last.stop === NONE ? 'stays' : 'goes back'}`
      : `${who}to ${this.read.nameOf(stop)}`;
  }

  reason(): string {
    return this.refusal;
  }

  private get last(): Step {
    return this.steps[this.steps.length - 1];
  }

  private setOut(
    vehicle: number,
    {
      cost,
      least,
      skipped,
      needed,
      visited,
    }: Pick<Step, 'cost' | 'least' | 'skipped' | 'needed' | 'visited'>,
  ): Step {
    const time = this.fleet.vehicles[vehicle]?.earliest ?? 0;
    return {
      vehicle,
      stop: NONE,
      time,
      delivered: 0,
      carried: 0,
      peak: 0,
      open: 0,
      cost,
      least,
      skipped,
      needed,
      visited,
    };
  }

  /** Returns the next step, or why there is none. */
  private visit(stop: number, index: number): Step | string {
    const { fleet, last, routes } = this;
    const { vehicle } = last;
    if (this.isVisited[stop]) return 'it has been visited';
    if (last.stop === NONE && routes[this.twins[vehicle]]?.[0] > stop)
      return 'a vehicle just like it has set out for a later stop';
    const partner = fleet.partners[stop];
    if (partner !== null && partner < 0 && !this.isVisited[~partner]) return 'its pickup has not been made';
    const { start, capacity, fixedCost, latest } = fleet.vehicles[vehicle];
    const from = last.stop === NONE ? start : last.stop;
    const time = Math.max(
      fleet.earliest[stop],
      last.time + fleet.service[from] + between(fleet.durations, from, stop),
    );
    if (time > fleet.latest[stop] || time > latest) return 'it would come too late';
    const sign = partner === null ? 0 : partner < 0 ? -1 : 1;
    const delivered = last.delivered + (sign === 0 ? fleet.demands[stop] : 0);
    const carried = last.carried + sign * fleet.demands[stop];
    const peak = Math.max(last.peak, carried - delivered);
    if (delivered + peak > capacity) return 'the load would not fit';
    const isOptional = fleet.skipCosts[stop] < Infinity;
    return {
      vehicle,
      stop,
      time,
      delivered,
      carried,
      peak,
      open: last.open + sign,
      cost: last.cost + between(fleet.distances, from, stop) + (last.stop === NONE ? fixedCost : 0),
      least: last.least - this.leastCosts[stop],
      skipped: last.skipped - (isOptional ? fleet.skipCosts[stop] : 0),
      needed: last.needed - Number(!isOptional),
      visited: last.visited + 2 ** Math.min(index, MOST_KEYED_STOPS),
    };
  }

  private sendHome(): Step | string {
    const { fleet, last, routes, twins } = this;
    const { end, latest } = fleet.vehicles[last.vehicle];
    const isUsed = last.stop !== NONE;
    if (last.open > 0) return 'it has a delivery still to make';
    if (isUsed && last.time + fleet.service[last.stop] + between(fleet.durations, last.stop, end) > latest)
      return 'it would be back too late';
    let next = last.vehicle + 1;
    while (next < routes.length && routes[twins[next]]?.length === 0) next++;
    if (next === routes.length && last.needed > 0) return 'no vehicle is left for the other stops';
    return this.setOut(next, {
      ...last,
      cost: last.cost + (isUsed ? between(fleet.distances, last.stop, end) : 0),
    });
  }
}
