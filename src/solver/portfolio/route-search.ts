import type { Steps } from '../../core/steps.js';
import { planFrom, routingOfCircuit, successorsIn } from '../improve/routes/from-circuit.js';
import { improverFor, READS_PER_WORK } from '../improve/routes/improver.js';
import type { Improver, Routing } from '../improve/routes/routing.js';
import { factOf } from '../learning/facts.js';
import type { Circuit } from '../presolve/circuits.js';
import { solutionFrom } from '../program/evaluate.js';
import type { Found, SearchState } from './search-state.js';
import type { Strategy } from './strategies.js';

const STEPS_BETWEEN_PAUSES = 64;

/** Assumes the arcs of a circuit, as far as the model's rules allow, and searches for the rest of a solution. */
export function* followArcs(
  state: SearchState,
  next: readonly number[],
  successors: readonly number[],
): Steps<void> {
  const { compiled, parameters, trail, program } = state;
  const read = new Map(next.map((variable, node) => [variable, successors[node]]));
  const values = program.decisions.every((variable) => read.has(variable))
    ? solutionFrom(
        program,
        program.decisions.map((variable) => read.get(variable) as number),
      )
    : undefined;
  if ((values && state.propose((variable) => values[variable])) || !(yield* state.settle())) return;
  // In the order of the tour, each arc fixes the times and loads at its end at once.
  const nodes = new Set<number>();
  for (const first of next.keys())
    for (let node = first; !nodes.has(node); node = successors[node]) nodes.add(node);
  yield* state.solve({
    assumptions: [...nodes].map((node) => factOf(compiled.encoder.equals(next[node], successors[node]))),
    isLenient: true,
    work: parameters.leastTurnWork + 40 * trail.variables,
    leastConflicts: parameters.easyConflicts,
  });
}

/** Improves a circuit by the moves on routes. It asks for its part of most of the work for as long as their plans keep getting better. */
export function routeSearch(state: SearchState, circuit: Circuit, part: number): Strategy {
  const { trail, learner, parameters, random } = state;
  const { next } = circuit;
  let opened: { routing: Routing; improver: Improver } | undefined;
  let known: Found | undefined;
  let [triedCost, improvedAt] = [Infinity, 0];
  return function* (given) {
    if (!opened) {
      const routing = yield* routingOfCircuit(circuit, state.compiled.presolved.domains);
      trail.work += next.length ** 2;
      if (routing.stops.length === 0) return 0;
      opened = { routing, improver: improverFor(routing, parameters, random) };
    }
    const { routing, improver } = opened;
    const { best } = state;
    if (best && best !== known) {
      const starts = routing.vehicles.map(({ start }) => start);
      const values = state.compiled.presolved.extend(best.values);
      improver.adopt(
        planFrom(
          next.map((variable) => values[variable]),
          starts,
        ),
        true,
      );
    }
    // To hand a plan over reads every arc, so a turn is several times as long.
    const work = given + (best ? 20 * next.length ** 2 : 0);
    for (let step = 1, stopAt = trail.work + work; trail.work < stopAt; step++) {
      const before = improver.work;
      improver.step();
      trail.work += 1 + (improver.work - before) / READS_PER_WORK;
      learner.nodes++;
      if (step % STEPS_BETWEEN_PAUSES === 0) yield;
      while (learner.nodes >= learner.nodeLimit) yield;
    }
    if (improver.bestCost < triedCost) {
      triedCost = improver.bestCost;
      yield* followArcs(state, next, successorsIn(improver.bestPlan(), routing));
      trail.work += next.length ** 2;
      if (state.best !== best) improvedAt = improver.work;
    }
    known = state.best;
    const isImproving = improver.work < 4 * improvedAt + 2000 * part * next.length ** 2;
    // With no plan at all, the moves remain the likeliest way to one.
    return part * (isImproving ? parameters.routeShare : state.best ? 0 : 1);
  };
}
