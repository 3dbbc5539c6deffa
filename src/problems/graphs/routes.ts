// Paths and cycles that were not found by their own trees, in the form that those would give them.
import type { Choices } from '../../sweep/unrank.js';
import type { Step } from './graph.js';
import type { Network } from './network.js';
import type { LinkPlan } from './sweep-plan.js';

/** A first vertex, and the arcs from there on. */
export interface Route {
  readonly from: number;
  readonly arcs: readonly number[];
}

export class RouteDecoder {
  private readonly network: Network;
  private readonly names: readonly unknown[];
  private readonly showsEdges: boolean;

  constructor(network: Network, names: readonly unknown[], showsEdges: boolean) {
    this.network = network;
    this.names = names;
    this.showsEdges = showsEdges;
  }

  path(route: Route): unknown[] {
    if (this.showsEdges) return this.named(this.stepsOf(route));
    return [this.names[route.from], ...route.arcs.map((arc) => this.names[this.network.ends[arc]])];
  }

  /** It starts from its earliest vertex, and if undirected, ends with a later edge than it starts with. */
  cycle(route: Route): unknown[] {
    const given = this.stepsOf(route);
    const first = given.reduce((least, { from }, place) => (from < given[least].from ? place : least), 0);
    let steps = given.slice(first).concat(given.slice(0, first));
    if (this.network.kind === 'undirected' && steps[0].index > steps[steps.length - 1].index)
      steps = steps.reverse().map((step) => ({ ...step, from: step.to, to: step.from }));
    return this.showsEdges ? this.named(steps) : steps.map(({ from }) => this.names[from]);
  }

  private stepsOf({ from, arcs }: Route): Step<number>[] {
    const { ends, weights, edgeIds } = this.network;
    return arcs.map((arc, place) => ({
      from: place === 0 ? from : ends[arcs[place - 1]],
      to: ends[arc],
      weight: weights[arc],
      index: edgeIds[arc],
    }));
  }

  private named(steps: readonly Step<number>[]): Step<unknown>[] {
    return steps.map((step) => ({ ...step, from: this.names[step.from], to: this.names[step.to] }));
  }
}

/** Puts the arcs of the chosen links in order. A path has a source, and a cycle may start anywhere. */
export function routeFrom(
  { ends }: Network,
  tails: Int32Array,
  plan: LinkPlan,
  choices: Choices,
  source?: number,
): Route {
  const chosen: number[] = [];
  for (const [step, { arcs }] of plan.links.entries())
    if (choices[step] === 1) for (const arc of arcs) chosen.push(arc);
  // By vertex, the sum of the places of its arcs out, each counted from 1. With mirrors there are two, and one is the way back.
  const ways = new Map<number, number>();
  for (const [place, arc] of chosen.entries()) ways.set(tails[arc], (ways.get(tails[arc]) ?? 0) + place + 1);
  const from = source ?? tails[chosen[0]];
  const arcs: number[] = [];
  let place = source === undefined ? 0 : (ways.get(from) ?? 0) - 1;
  while (arcs.length < chosen.length / (plan.isDirected ? 1 : 2)) {
    arcs.push(chosen[place]);
    place = (ways.get(ends[chosen[place]]) ?? 0) - 1 - (plan.isDirected ? 0 : (place ^ 1) + 1);
  }
  return { from, arcs };
}
