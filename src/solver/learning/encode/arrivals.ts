import { type Approach, Arrival } from '../propagators/arrival.js';
import type { Store } from '../store.js';

/** The arcs that enter one node, or that leave it, and a view that some of them raise. */
interface Junction {
  readonly view: number;
  readonly node: number;
  readonly isEntering: boolean;
  /** By the node at the arc's other end. */
  readonly known: Map<number, Pick<Approach, 'tail' | 'gap'>>;
}

/**
 * Finds the precedences that hold on a circuit's arcs, such as "the van is at j ten minutes after i, if j follows i".
 * One arc enters each node and one leaves it, so the weakest of each such group always holds. Returns the variables that they bound.
 */
export function boundArrivals(store: Store, next: readonly number[]): number[] {
  const { truth } = store.trail;
  const junctions = junctionsOf(store, next).filter(({ known }) => known.size > 1);
  for (const { view, node, isEntering, known } of junctions) {
    const approaches = next.map((variable, other) => ({
      ...(isEntering ? { variable, value: node } : { variable: next[node], value: other }),
      ...(known.get(other) ?? { tail: truth, gap: -Infinity }),
    }));
    store.addPropagator(new Arrival(view, approaches), truth, true);
  }
  return junctions.map(({ view }) => view >> 1);
}

function junctionsOf({ differences, values }: Store, next: readonly number[]): Junction[] {
  const { tails, gaps, conditions } = differences;
  const arcs = new Map(
    next.flatMap((variable, from) => next.map((_, to) => [values.get(variable, to), { from, to }])),
  );
  const junctions = new Map<string, Junction>();
  for (const [edge, tail] of tails.entries()) {
    const arc = arcs.get(conditions[edge >> 1]);
    if (!arc) continue;
    const view = differences.headOf(edge);
    for (const isEntering of [true, false]) {
      const [node, other] = isEntering ? [arc.to, arc.from] : [arc.from, arc.to];
      const key = `${view} ${node} ${isEntering}`;
      const junction = junctions.get(key) ?? { view, node, isEntering, known: new Map() };
      junction.known.set(other, { tail, gap: gaps[edge >> 1] });
      junctions.set(key, junction);
    }
  }
  return [...junctions.values()];
}
