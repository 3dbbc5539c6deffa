// Assignments that are worth one check before any search, as CaDiCaL's lucky phases are. Many large models are
// loose enough for one of them, and would take quadratic time to propagate a decision at a time.
import type { Program } from '../program.js';
import type { Domains } from '../state/domains.js';

/** Each decision at its least, except that items which must differ, and tasks which must not overlap, take the first place that is free. */
export function firstFit({ mins, rules }: Program, domains: Domains): Float64Array {
  const values = Float64Array.from(mins.keys(), (variable) => domains.min(variable));
  for (const rule of rules) {
    if (rule.kind !== 'allDifferent' && rule.kind !== 'noOverlap' && rule.kind !== 'cumulative') continue;
    const { variables } = rule;
    const offsetOf = (item: number): number => (rule.kind === 'allDifferent' ? rule.offsets[item] : 0);
    const earliest = (item: number): number => values[variables[item]] + offsetOf(item);
    const latest = (item: number): number => domains.max(variables[item]) + offsetOf(item);
    let free = -Infinity;
    for (const item of [...variables.keys()].sort(
      (a, b) => earliest(a) - earliest(b) || latest(a) - latest(b),
    )) {
      const place = Math.max(free, earliest(item));
      values[variables[item]] = place - offsetOf(item);
      free = place + (rule.kind === 'allDifferent' ? 1 : values[rule.durations[item]]);
    }
  }
  return values;
}

/** Values for the decisions. */
export function* luckyGuesses(program: Program, domains: Domains): Generator<number[]> {
  const fitted = firstFit(program, domains);
  yield program.decisions.map((variable) => fitted[variable]);
  yield program.decisions.map((variable) => domains.max(variable));
}
