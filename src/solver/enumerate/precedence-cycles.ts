// x < y and y < x over a billion values would take a billion rounds of propagation. This sees the cycle.

import type { Domains } from './domains.js';
import type { Precedence, Propagator } from './propagators/propagator.js';

const MOST_PASSES = 20;

function hasCycle(parents: ReadonlyMap<number, number>): boolean {
  const reachedFrom = new Map<number, number>();
  for (const start of parents.keys()) {
    let variable: number | undefined = start;
    for (; variable !== undefined && !reachedFrom.has(variable); variable = parents.get(variable))
      reachedFrom.set(variable, start);
    if (variable !== undefined && reachedFrom.get(variable) === start) return true;
  }
  return false;
}

/** Bellman and Ford's method. If the reasons for the latest pushes form a cycle, its gaps add up to more than 0. */
export function hasImpossibleCycle(
  propagators: readonly Propagator[],
  domains: Domains,
  known: readonly Precedence[] = [],
): boolean {
  const precedences = propagators.flatMap((each) => each.precedences?.(domains) ?? []).concat(known);
  const pushedTo = new Map<number, number>();
  const pushedBy = new Map<number, number>();
  const least = (variable: number): number => pushedTo.get(variable) ?? domains.min(variable);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    for (const { earlier, gap, later } of precedences) {
      const value = least(earlier) + gap;
      if (value <= least(later)) continue;
      if (value > domains.max(later)) return true;
      pushedTo.set(later, value);
      pushedBy.set(later, earlier);
    }
    if (hasCycle(pushedBy)) return true;
    precedences.reverse();
  }
  return false;
}
