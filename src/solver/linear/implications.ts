// Cuts from what propagation finds when a literal is assumed: bounds that it implies, and cliques of literals that exclude each other.
import type { Steps } from '../../core/steps.js';
import { boundOf, factOf } from '../learning/facts.js';
import type { Learner } from '../learning/learner.js';
import type { Relaxation } from './relaxation.js';
import { Row } from './row.js';
import { NO_COLUMN } from './row-builder.js';

const LEAST_VALUE = 0.02;

/** At a settled root. It probes the literals that the solution has only in part, for at most so much work. */
export function* implicationCuts(
  learner: Learner,
  { form, simplex, root }: Relaxation,
  work: number,
): Steps<Row[]> {
  const { store } = learner;
  const { trail } = store;
  const columnOf = (view: number): number => form.columns[view >> 1] ?? NO_COLUMN;
  const valueAt = (view: number): number => (1 - 2 * (view & 1)) * simplex.point[columnOf(view)];
  const truthOf = (literal: number): number => valueAt(literal) + (literal & 1);
  const isBoolean = (column: number): boolean => root.mins[column] === 0 && root.maxs[column] === 1;
  const rowOf = (views: readonly number[], weights: readonly number[], most: number): Row =>
    new Row(
      views.map(columnOf),
      views.map((view, term) => (1 - 2 * (view & 1)) * weights[term]),
      -Infinity,
      most,
    );
  const literals = form.variables
    .flatMap((variable, column) => (isBoolean(column) ? [2 * variable, 2 * variable + 1] : []))
    .filter((literal) => truthOf(literal) > LEAST_VALUE && truthOf(literal) < 1 - LEAST_VALUE)
    .sort((a, b) => truthOf(b) - truthOf(a));
  const conflicts = new Map(literals.map((literal) => [literal, new Set<number>()]));
  const cuts: Row[] = [];

  function read(literal: number): void {
    for (let entry = 1; entry < trail.size; entry++) {
      const [view, bound] = trail.factAt(entry);
      if (columnOf(view) === NO_COLUMN || bound < trail.low(view)) continue;
      const [low, rise] = [trail.rootLow(view), trail.low(view) - trail.rootLow(view)];
      if (isBoolean(columnOf(view))) {
        conflicts.get(literal)?.add(view ^ 1);
        conflicts.get(view ^ 1)?.add(literal);
      } else if (valueAt(view) < low + rise * truthOf(literal) - 0.01 && rise < 2 ** 24)
        cuts.push(rowOf([literal, view ^ 1], [rise, 1], -low - rise * (literal & 1)));
    }
    trail.work += trail.size;
  }
  const stopAt = trail.work + work;
  for (const literal of literals) {
    if (trail.work > stopAt || store.isRefuted) break;
    if (trail.low(literal) < boundOf(literal) && trail.span(literal) > 0)
      yield* learner.probe(factOf(literal), () => read(literal));
  }

  for (const [literal, own] of conflicts) {
    const clique = [literal];
    const excludes = (a: number, b: number): boolean => conflicts.get(a)?.has(b) === true;
    for (const other of [...own]
      .filter((each) => truthOf(each) > LEAST_VALUE)
      .sort((a, b) => truthOf(b) - truthOf(a)))
      if (clique.every((member) => excludes(member, other))) clique.push(other);
    trail.work += own.size;
    if (clique.reduce((sum, member) => sum + truthOf(member), 0) < 1 + LEAST_VALUE) continue;
    const negatives = clique.filter((member) => (member & 1) === 1).length;
    cuts.push(
      rowOf(
        clique,
        clique.map(() => 1),
        1 - negatives,
      ),
    );
  }
  return cuts;
}
