// Assignments that are worth one check before any search, as CaDiCaL's lucky phases are. Many large models are
// loose enough for one of them, and would take quadratic time to propagate a decision at a time.

import type { Domains } from '../enumerate/domains.js';
import type { ConstraintOf, Program } from '../program/program.js';

/** Gives each item, earliest first, the first place that the others have left free. */
function lineUp(
  values: Float64Array,
  domains: Domains,
  variables: readonly number[],
  lengthOf: (item: number) => number,
  offsetOf: (item: number) => number = () => 0,
): void {
  const earliest = (item: number): number => values[variables[item]] + offsetOf(item);
  const latest = (item: number): number => domains.max(variables[item]) + offsetOf(item);
  let free = -Infinity;
  for (const item of [...variables.keys()].sort(
    (a, b) => earliest(a) - earliest(b) || latest(a) - latest(b),
  )) {
    const place = Math.max(free, earliest(item));
    values[variables[item]] = place - offsetOf(item);
    free = place + lengthOf(item);
  }
}

/** Puts rectangles side by side, tallest first, and starts a new shelf above when one is full. */
function shelve(
  values: Float64Array,
  domains: Domains,
  { variables: xs, ys, widths, heights }: ConstraintOf<'noOverlap2d'>,
): void {
  let [right, floor, ceiling] = [-Infinity, -Infinity, -Infinity];
  for (const box of [...xs.keys()].sort((a, b) => values[heights[b]] - values[heights[a]])) {
    if (right > domains.max(xs[box])) [right, floor] = [-Infinity, ceiling];
    values[xs[box]] = Math.max(right, values[xs[box]]);
    values[ys[box]] = Math.max(floor, values[ys[box]]);
    right = values[xs[box]] + values[widths[box]];
    ceiling = Math.max(ceiling, values[ys[box]] + values[heights[box]]);
  }
}

/** Each decision at its least, except that items which must differ, or must not overlap, take the first place that is free. */
export function firstFit({ mins, rules }: Program, domains: Domains): Float64Array {
  const values = Float64Array.from(mins.keys(), (variable) => domains.min(variable));
  // The resources that come with rectangles would line them up along both axes.
  const hasRectangles = rules.some(({ kind }) => kind === 'noOverlap2d');
  for (const rule of rules) {
    if (rule.kind === 'allDifferent')
      lineUp(
        values,
        domains,
        rule.variables,
        () => 1,
        (item) => rule.offsets[item],
      );
    else if (rule.kind === 'noOverlap2d') shelve(values, domains, rule);
    else if (rule.kind === 'noOverlap' || (rule.kind === 'cumulative' && !hasRectangles))
      lineUp(values, domains, rule.variables, (item) => values[rule.durations[item]]);
  }
  return values;
}

/** Values for the decisions. */
export function* luckyGuesses(program: Program, domains: Domains): Generator<number[]> {
  const fitted = firstFit(program, domains);
  yield program.decisions.map((variable) => fitted[variable]);
  yield program.decisions.map((variable) => domains.max(variable));
}
