// Tasks that share a machine or a resource. Two that cannot overlap get a literal for their order.

import { Cumulative } from '../../enumerate/propagators/cumulative.js';
import { NoOverlap } from '../../enumerate/propagators/no-overlap.js';
import type { ConstraintOf, Program } from '../../program/program.js';
import { IMPLIED, START } from '../deciders.js';
import { atLeast, atMost, factOf } from '../facts.js';
import type { Encoder } from './encoder.js';

/** More tasks than this get no literals for their orders. */
const MOST_ORDERED_TASKS = 120;
const LEAST_EDGE_FINDING_TASKS = 3;

/** Two variables. */
interface Task {
  readonly start: number;
  readonly duration: number;
}

/** A literal that is true if both tasks take time, and the first ends by the time that the second starts. */
export interface Order {
  readonly literal: number;
  readonly first: Task;
  readonly second: Task;
}

export const holdsIn = ({ first, second }: Order, values: Float64Array): boolean =>
  values[first.duration] > 0 &&
  values[second.duration] > 0 &&
  values[first.start] + values[first.duration] <= values[second.start];

export class Schedules {
  readonly orders: Order[] = [];
  /** The variables that start tasks, each `START` or `IMPLIED`. */
  readonly starts: Map<number, number> = new Map();
  private readonly encoder: Encoder;
  /** The variables that are a number times a flag, as the duration of an optional task is. */
  private readonly allOrNothing = new Set<number>();
  private readonly orderedPairs = new Set<string>();

  constructor(encoder: Encoder, { definitions, mins, maxs }: Program) {
    this.encoder = encoder;
    for (const each of definitions) {
      if (each.kind !== 'equal' || each.variables.length !== 2) continue;
      const [flag, result] = each.variables;
      const ends = [mins[flag], maxs[flag]].map((value) => each.coefficients[0] * value + each.constant);
      if (maxs[flag] - mins[flag] === 1 && ends.includes(0)) this.allOrNothing.add(result);
    }
  }

  encodeNoOverlap({ variables: starts, durations }: ConstraintOf<'noOverlap'>, condition: number): void {
    const { store, truth } = this.encoder;
    for (const start of starts) this.starts.set(start, starts.length > MOST_ORDERED_TASKS ? START : IMPLIED);
    if (starts.length > MOST_ORDERED_TASKS) {
      const one = truth >> 1;
      store.addPropagator(
        new Cumulative(
          starts,
          durations,
          starts.map(() => one),
          one,
        ),
        condition,
      );
      return;
    }
    const tasks = starts.map((start, task) => ({ start, duration: durations[task] }));
    for (const [place, second] of tasks.entries())
      for (const first of tasks.slice(0, place)) this.keepApart(first, second, condition);
    if (starts.length >= LEAST_EDGE_FINDING_TASKS)
      store.addPropagator(new NoOverlap(starts, durations), condition, true);
  }

  encodeCumulative(
    { variables: starts, durations, demands, capacity }: ConstraintOf<'cumulative'>,
    condition: number,
  ): void {
    const { encoder } = this;
    for (const start of starts) if (!this.starts.has(start)) this.starts.set(start, START);
    encoder.store.addPropagator(new Cumulative(starts, durations, demands, capacity), condition);
    if (starts.length > MOST_ORDERED_TASKS || condition !== encoder.truth) return;
    const tasks = starts.map((start, task) => ({ start, duration: durations[task] }));
    for (const [second, demand] of demands.entries())
      for (let first = 0; first < second; first++)
        if (
          encoder.min(demands[first]) + encoder.min(demand) > encoder.max(capacity) &&
          encoder.min(demands[first]) > 0 &&
          encoder.min(demand) > 0
        )
          this.keepApart(tasks[first], tasks[second], condition);
  }

  private keepApart(first: Task, second: Task, condition: number): void {
    const { encoder } = this;
    const key = `${first.start} ${first.duration} ${second.start} ${second.duration} ${condition}`;
    if (this.orderedPairs.has(key)) return;
    this.orderedPairs.add(key);
    const before = this.order(encoder.newLiteral(), first, second);
    if (condition === encoder.truth && encoder.min(first.duration) > 0 && encoder.min(second.duration) > 0) {
      this.precede(second, first, before ^ 1);
      return;
    }
    const after = this.order(encoder.newLiteral(), second, first);
    encoder.clause(
      [factOf(before), factOf(after), atMost(first.duration, 0), atMost(second.duration, 0)],
      condition,
    );
  }

  private order(literal: number, first: Task, second: Task): number {
    this.orders.push({ literal, first, second });
    for (const { duration } of [first, second]) this.encoder.clause([atLeast(duration, 1)], literal);
    this.precede(first, second, literal);
    return literal;
  }

  private precede({ start, duration }: Task, later: Task, literal: number): void {
    const { encoder } = this;
    if (this.allOrNothing.has(duration))
      encoder.precede(2 * start, encoder.max(duration), 2 * later.start, literal);
    else encoder.atMost([2 * start, 2 * duration, 2 * later.start + 1], [1, 1, 1], 0, literal);
  }
}
