// Tasks that share a machine or a resource. Two that cannot overlap get a literal for their order.

import { Cumulative } from '../../enumerate/propagators/cumulative.js';
import { NoOverlap } from '../../enumerate/propagators/no-overlap.js';
import type { Disjunction, Machine } from '../../presolve/disjunctions.js';
import type { RootDomains } from '../../presolve/root-domains.js';
import type { ConstraintOf } from '../../program/program.js';
import { atLeast, atMost, factOf } from '../facts.js';
import { IMPLIED, START } from '../kernel/codes.js';
import type { Encoder } from './encoder.js';

const LEAST_EDGE_FINDING_TASKS = 3;

/** Two variables. */
interface Task {
  readonly start: number;
  readonly duration: number;
}

/** What must lie between two tasks, if the first goes first, and if the second does. */
type Gaps = readonly [number, number];

/** A literal that is true if two tasks both take time, and the first ends by the time that the second starts. */
export interface Order {
  readonly literal: number;
  /** The variables of their starts. */
  readonly first: number;
  readonly second: number;
  /** Those of their durations, unless the literal is the program's own. */
  readonly durations?: readonly [number, number];
  /** Whether its negation says nothing. Otherwise that puts the second first. */
  readonly isOneWay?: boolean;
}

export const holdsIn = ({ literal, first, second, durations }: Order, values: Float64Array): boolean =>
  durations
    ? values[durations[0]] > 0 &&
      values[durations[1]] > 0 &&
      values[first] + values[durations[0]] <= values[second]
    : values[literal >> 1] === 1;

export class Schedules {
  readonly orders: Order[] = [];
  /** The variables that start tasks, each `START` or `IMPLIED`. */
  readonly starts: Map<number, number> = new Map();
  private readonly encoder: Encoder;
  private readonly domains: RootDomains;
  private readonly orderedPairs = new Set<string>();

  constructor(encoder: Encoder, domains: RootDomains) {
    this.encoder = encoder;
    this.domains = domains;
  }

  /** For the tasks that the program keeps apart by flags of its own. */
  addDisjunctions(disjunctions: readonly Disjunction[], machines: readonly Machine[]): void {
    const { store, truth } = this.encoder;
    for (const { literal, first, second } of disjunctions) this.orders.push({ literal, first, second });
    for (const { starts, durations } of machines) {
      for (const start of starts) this.starts.set(start, IMPLIED);
      const constants = durations.map((duration) => store.trail.addVariable(duration, duration));
      store.addPropagator(new NoOverlap(starts, constants), truth, true);
    }
  }

  encodeNoOverlap(
    { variables: starts, durations, gaps }: ConstraintOf<'noOverlap'>,
    condition: number,
  ): void {
    const { store, truth, parameters } = this.encoder;
    const isOrdered = gaps !== undefined || starts.length <= parameters.mostOrderedTasks;
    for (const start of starts) this.starts.set(start, isOrdered ? IMPLIED : START);
    if (!isOrdered) {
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
      for (const [other, first] of tasks.slice(0, place).entries())
        this.keepApart(first, second, condition, gaps && [gaps[other][place], gaps[place][other]]);
    if (starts.length >= LEAST_EDGE_FINDING_TASKS && starts.length <= parameters.mostOrderedTasks)
      store.addPropagator(new NoOverlap(starts, durations), condition, true);
  }

  encodeCumulative(
    { variables: starts, durations, demands, capacity }: ConstraintOf<'cumulative'>,
    condition: number,
  ): void {
    const { encoder } = this;
    for (const start of starts) if (!this.starts.has(start)) this.starts.set(start, START);
    encoder.store.addPropagator(new Cumulative(starts, durations, demands, capacity), condition);
    if (starts.length > this.encoder.parameters.mostOrderedTasks || condition !== encoder.truth) return;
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

  private keepApart(first: Task, second: Task, condition: number, gaps: Gaps = [0, 0]): void {
    const { encoder } = this;
    const key = `${first.start} ${first.duration} ${second.start} ${second.duration} ${condition} ${gaps}`;
    if (this.orderedPairs.has(key)) return;
    this.orderedPairs.add(key);
    const isOneWay =
      condition !== encoder.truth || encoder.min(first.duration) === 0 || encoder.min(second.duration) === 0;
    const before = this.order(first, gaps[0], second, isOneWay);
    if (!isOneWay) {
      this.precede(second, gaps[1], first, before ^ 1);
      return;
    }
    const after = this.order(second, gaps[1], first, isOneWay);
    encoder.clause(
      [factOf(before), factOf(after), atMost(first.duration, 0), atMost(second.duration, 0)],
      condition,
    );
  }

  private order(first: Task, gap: number, second: Task, isOneWay: boolean): number {
    const literal = this.encoder.newLiteral();
    this.orders.push({
      literal,
      first: first.start,
      second: second.start,
      durations: [first.duration, second.duration],
      isOneWay,
    });
    for (const { duration } of [first, second]) this.encoder.clause([atLeast(duration, 1)], literal);
    this.precede(first, gap, second, literal);
    return literal;
  }

  private precede({ start, duration }: Task, gap: number, later: Task, literal: number): void {
    const { encoder } = this;
    // An optional task's duration is 0 or one other value, and the literal says that it is not 0.
    if (this.domains.size(duration) === 2 && this.domains.mins[duration] === 0)
      encoder.precede(2 * start, encoder.max(duration) + gap, 2 * later.start, literal);
    else encoder.atMost([2 * start, 2 * duration, 2 * later.start + 1], [1, 1, 1], 0 - gap, literal);
  }
}
