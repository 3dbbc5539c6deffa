// The linear inequalities that a compiled model implies.
import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Ladder } from '../learning/encode/encoder.js';
import type { Store } from '../learning/store.js';
import type { Inequality } from '../learning/sums.js';
import { IN_DIFFERENCES, IN_SUMS } from '../learning/trail.js';
import { NO_LITERAL } from '../learning/value-literals.js';
import type { ScoreTerms } from '../program/objective.js';

/** A variable has at most one of its values. If each has a literal, it has exactly one, and is their weighted sum. */
function* valueRows({ trail, values }: Store, variable: number): Generator<Inequality> {
  const [slots, base] = values.tableOf(variable);
  const places = [...slots.keys()].filter(
    (place) =>
      base + place >= trail.rootLows[2 * variable] && base + place <= -trail.rootLows[2 * variable + 1],
  );
  const taken = places.filter((place) => slots[place] !== NO_LITERAL && slots[place] !== (trail.truth ^ 1));
  const views = taken.map((place) => slots[place]);
  const row = { views, weights: views.map(() => 1), limit: 1, condition: trail.truth };
  const negated = (each: Inequality): Inequality => ({
    ...each,
    views: each.views.map((view) => view ^ 1),
    limit: -each.limit,
  });
  yield row;
  if (places.some((place) => slots[place] === NO_LITERAL)) return;
  yield negated(row);
  if (((trail.roles[2 * variable] | trail.roles[2 * variable + 1]) & (IN_SUMS | IN_DIFFERENCES)) === 0)
    return;
  const total = { ...row, views: [...views, 2 * variable + 1], weights: [...taken, 1], limit: -base };
  yield total;
  yield negated(total);
}

function* allRows(store: Store, ladders: readonly Ladder[]): Generator<Inequality> {
  const { trail, sums, differences, clauses, values } = store;
  for (let sum = 0; sum < sums.count; sum++) yield sums.inequality(sum);
  for (const [constraint, gap] of differences.gaps.entries()) {
    const views = differences.tails.slice(2 * constraint, 2 * constraint + 2);
    yield { views, weights: [1, 1], limit: -gap, condition: differences.conditions[constraint] };
  }
  // A clause is linear if each fact says that its view is above its least.
  for (const facts of clauses.originals()) {
    const open = facts.filter(([view, bound]) => bound + trail.rootLows[view ^ 1] <= 0);
    if (open.some(([view, bound]) => bound !== trail.rootLows[view] + 1)) continue;
    const limit = open.reduce((sum, [view]) => sum - trail.rootLows[view], -1);
    yield {
      views: open.map(([view]) => view ^ 1),
      weights: open.map(() => 1),
      limit,
      condition: trail.truth,
    };
  }
  for (const { variable, literals, values: results } of ladders) {
    const weights = [...results.map((result) => result - results[0]), 1];
    const limit = literals.reduce((sum, literal, place) => sum - (literal & 1) * weights[place], -results[0]);
    const views = [...literals, 2 * variable + 1];
    yield { views, weights, limit, condition: trail.truth };
    yield { views: views.map((view) => view ^ 1), weights, limit: -limit, condition: trail.truth };
  }
  for (let variable = 0; variable < trail.variables; variable++)
    if (values.hasTable(variable)) yield* valueRows(store, variable);
}

/** At the root. */
export function* rowsOf(store: Store, ladders: readonly Ladder[]): Steps<Inequality[]> {
  const rows: Inequality[] = [];
  for (const row of allRows(store, ladders)) if (isTimeToYield(16 * rows.push(row) - 1)) yield;
  return rows;
}

/** That the terms add up to at most the score, with the score's own view first. */
export const scoreRow = ({ weights, constant }: ScoreTerms, goal: number, truth: number): Inequality => ({
  views: [goal ^ 1, ...weights.keys()],
  weights: [1, ...weights.values()],
  limit: -constant,
  condition: truth,
});
