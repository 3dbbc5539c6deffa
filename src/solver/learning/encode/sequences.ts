// Circuits, inverses and automata, as clauses on value literals.
import type { Steps } from '../../../core/steps.js';
import { MOST_REACHED_NODES, successorsDiffer } from '../../enumerate/propagators/index.js';
import { NoSubtour } from '../../enumerate/propagators/no-subtour.js';
import { Reachable } from '../../enumerate/propagators/reachable.js';
import { Layers } from '../../enumerate/propagators/regular.js';
import type { ConstraintOf } from '../../program/program.js';
import { atLeast, atMost } from '../facts.js';
import { InverseBounds } from '../propagators/inverse-bounds.js';
import type { Encoder } from './encoder.js';
import { encodeAllDifferent } from './globals.js';

function confineToPlaces(encoder: Encoder, variables: readonly number[], condition: number): void {
  for (const variable of variables) {
    encoder.clause([atLeast(variable, 0)], condition);
    encoder.clause([atMost(variable, variables.length - 1)], condition);
  }
}

export function* encodeCircuit(
  encoder: Encoder,
  { variables: next }: ConstraintOf<'circuit'>,
  condition: number,
): Steps<void> {
  const { store } = encoder;
  confineToPlaces(encoder, next, condition);
  yield* encodeAllDifferent(encoder, successorsDiffer(next), condition);
  store.addPropagator(new NoSubtour(next), condition);
  if (next.length > MOST_REACHED_NODES) return;
  store.addPropagator(new Reachable(next), condition, true);
  // The propagators see this too, but the linear relaxation reads only clauses and sums.
  if (next.filter((variable, node) => !store.domains.has(variable, node)).length < 3) return;
  for (const [node, variable] of next.entries()) {
    for (let other = 0; other < node; other++)
      encoder.anyOf([encoder.equals(variable, other) ^ 1, encoder.equals(next[other], node) ^ 1], condition);
    yield;
  }
}

export function* encodeInverse(
  encoder: Encoder,
  { variables, others }: ConstraintOf<'inverse'>,
  condition: number,
): Steps<void> {
  for (const [items, partners] of [
    [variables, others],
    [others, variables],
  ]) {
    confineToPlaces(encoder, items, condition);
    for (const [place, item] of items.entries()) {
      if (items.length > encoder.parameters.mostEncodedInverse)
        encoder.store.addPropagator(new InverseBounds(items, place, partners), condition);
      else
        for (const [value, partner] of partners.entries())
          encoder.anyOf([encoder.equals(item, value) ^ 1, encoder.equals(partner, place)], condition);
      yield;
    }
  }
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/**
 * Each live state of each layer has a literal, and so has each step: the transitions into one state on the same values. Every
 * value and state needs a step, and every step its target, a source and a value (Bacchus, 2007; Quimper and Walsh, 2007).
 */
export function* encodeAutomaton(
  encoder: Encoder,
  automaton: ConstraintOf<'automaton'>,
  condition: number,
): Steps<void> {
  const { variables, states } = automaton;
  const { domains } = encoder.store;
  const layers = new Layers(variables, automaton);
  if (!layers.reach(domains)) {
    encoder.clause([], condition);
    return;
  }
  const live = [...variables.keys()]
    .reverse()
    .map((layer) => layers.liveTransitions(domains, layer))
    .reverse();
  let sources = new Map([[0, condition]]);
  for (const [layer, variable] of variables.entries()) {
    yield;
    const valuesByPair = new Map<number, number[]>();
    for (const [from, value, to] of live[layer]) append(valuesByPair, from * states + to, value);
    encoder.restrict(variable, [...new Set(live[layer].map(([, value]) => value))], condition);
    const steps = new Map<string, { to: number; values: number[]; froms: number[] }>();
    for (const [key, values] of valuesByPair) {
      const [from, to] = [Math.floor(key / states), key % states];
      const name = `${to} ${values}`;
      if (!steps.get(name)?.froms.push(from)) steps.set(name, { to, values, froms: [from] });
    }
    const [leaving, entering, supports] = [0, 1, 2].map(() => new Map<number, number[]>());
    for (const { to, values, froms } of steps.values()) {
      const step = encoder.newLiteral();
      append(entering, to, step);
      for (const from of froms) append(leaving, from, step);
      for (const value of values) append(supports, value, step);
      encoder.anyOf(
        values.map((value) => encoder.equals(variable, value)),
        step,
      );
      encoder.anyOf(
        froms.map((from) => sources.get(from) as number),
        step,
      );
    }
    encoder.alternatives.push([...entering.values()].flat());
    for (const [value, own] of supports)
      encoder.anyOf([encoder.equals(variable, value) ^ 1, ...own], condition);
    for (const [state, own] of leaving) encoder.anyOf(own, sources.get(state) as number);
    sources = new Map(
      [...entering].map(([state, own]) => [
        state,
        own.length === 1 ? own[0] : tie(encoder, encoder.newLiteral(), own),
      ]),
    );
  }
}

/** Makes a state's literal true exactly when one of these steps is, and returns it. */
function tie(encoder: Encoder, state: number, steps: readonly number[]): number {
  encoder.anyOf(steps, state);
  for (const step of steps) encoder.anyOf([state], step);
  return state;
}
