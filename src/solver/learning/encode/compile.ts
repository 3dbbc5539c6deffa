// A program is a model's identity, and stays as it is. For learning, it is compiled into a store.
import { once } from '../../../core/once.js';
import { runSteps, type Steps } from '../../../core/steps.js';
import { MOST_LISTED } from '../../enumerate/brancher.js';
import { hasImpossibleCycle } from '../../enumerate/precedence-cycles.js';
import { propagatorsFor } from '../../enumerate/propagators/index.js';
import { type Constraint, type Program, withoutConditions } from '../../program/program.js';
import type { Tour } from '../propagators/tour-bound.js';
import { MAX_INT32_BOUND, Store } from '../store.js';
import { Encoder } from './encoder.js';
import {
  encodeAllDifferent,
  encodeCount,
  encodeElement,
  encodeExtreme,
  encodeLexicographic,
  encodeProduct,
  encodeQuotient,
} from './globals.js';
import { encodeReified, encodeRelation } from './relations.js';
import { type Order, Schedules } from './schedules.js';
import { encodeAutomaton, encodeCircuit, encodeInverse } from './sequences.js';
import { encodeAllowed, encodeForbidden } from './tables.js';
import { strengthenTours } from './tours.js';

/** The store's first variables are the program's, under the same numbers. */
export interface Compiled {
  readonly program: Program;
  readonly store: Store;
  readonly encoder: Encoder;
  readonly orders: Order[];
  readonly tours: Tour[];
  /** The variables that the search does not decide in the ordinary way, each `START` or `IMPLIED`. */
  readonly decisionKinds: Map<number, number>;
}

/** For a constraint that binds only while a variable is 1, that variable. */
export type Guards = ReadonlyMap<Constraint, number>;

function* addPropagators(store: Store, constraint: Constraint, condition: number): Steps<void> {
  for (const propagator of yield* propagatorsFor(constraint)) store.addPropagator(propagator, condition);
}

/** A kind of constraint that can be large returns the steps that encode it. */
function encode(
  encoder: Encoder,
  schedules: Schedules,
  constraint: Constraint,
  condition: number,
): Steps<void> | undefined {
  const { store } = encoder;
  switch (constraint.kind) {
    case 'conditional':
      return encode(encoder, schedules, constraint.constraint, encoder.both(2 * constraint.flag, condition));
    case 'reified':
      encodeReified(encoder, constraint.flag, constraint.relation, condition);
      break;
    case 'allowed':
    case 'forbidden':
      // Only enumeration's propagator needs the counter.
      encoder.restrict(constraint.counter, [0], encoder.truth);
      return (constraint.kind === 'allowed' ? encodeAllowed : encodeForbidden)(
        encoder,
        constraint.variables,
        constraint.rows,
        condition,
      );
    case 'allDifferent':
      return encodeAllDifferent(encoder, constraint, condition);
    case 'count':
      encodeCount(encoder, constraint, condition);
      break;
    case 'maximum':
    case 'minimum':
      encodeExtreme(encoder, constraint, condition);
      break;
    case 'element':
      return encodeElement(encoder, constraint, condition);
    case 'product':
      encodeProduct(encoder, constraint, condition);
      break;
    case 'lexicographic':
      encodeLexicographic(encoder, constraint, condition);
      break;
    case 'quotient':
      encodeQuotient(encoder, constraint, condition);
      break;
    case 'noOverlap':
      schedules.encodeNoOverlap(constraint, condition);
      break;
    case 'cumulative':
      schedules.encodeCumulative(constraint, condition);
      break;
    case 'noOverlap2d':
      return addPropagators(store, constraint, condition);
    case 'circuit':
      return encodeCircuit(encoder, constraint, condition);
    case 'inverse':
      return encodeInverse(encoder, constraint, condition);
    case 'automaton':
      return encodeAutomaton(encoder, constraint, condition);
    case 'absolute':
      for (const side of [0, 1])
        encoder.precede(2 * constraint.variables[0] + side, 0, 2 * constraint.result, condition);
      return addPropagators(store, constraint, condition);
    case 'predicate':
    case 'custom':
      for (const variable of constraint.variables)
        if (encoder.width(variable) <= MOST_LISTED) encoder.encodeValues(variable);
      return addPropagators(store, constraint, condition);
    default:
      encodeRelation(encoder, constraint, condition);
  }
  return undefined;
}

/** Constraints on one variable go first, since they narrow the ranges. Then flags, which can serve as value literals. */
function passOf(constraint: Constraint): number {
  if ('values' in constraint || (constraint.kind === 'atMost' && constraint.variables.length === 1)) return 0;
  return constraint.kind === 'reified' && 'values' in constraint.relation ? 1 : 2;
}

export function* compile(program: Program, guards: Guards = new Map()): Steps<Compiled> {
  const { mins, maxs, phases } = program;
  const isNarrow = mins.every((min, variable) => Math.max(-min, maxs[variable]) < MAX_INT32_BOUND);
  const store = new Store(mins, maxs, isNarrow ? Int32Array : Float64Array);
  const encoder = new Encoder(store);
  const schedules = new Schedules(encoder, program);
  const conditionOf = (constraint: Constraint): number =>
    guards.has(constraint) ? 2 * (guards.get(constraint) as number) : encoder.truth;
  const constraints = program.definitions.concat(program.rules);
  for (const pass of [0, 1, 2]) {
    for (const constraint of constraints) {
      if (passOf(constraint) !== pass) continue;
      yield* encode(encoder, schedules, constraint, conditionOf(constraint)) ?? [];
      yield;
    }
  }
  // Some ways to branch are the same as in enumeration only if values can be removed from the middle.
  for (const { variables, pick, values } of phases) {
    const seesHoles =
      (pick === 'smallest-domain' && variables.length > 1) || values === 'middle' || values === 'median';
    for (const variable of seesHoles ? variables : [])
      if (encoder.width(variable) <= MOST_LISTED && !schedules.starts.has(variable))
        encoder.encodeValues(variable);
    yield;
  }
  const decisionKinds = new Map(schedules.starts);
  // The propagators for tours assume that the circuit holds, but a guard can switch it off.
  const tours = guards.size === 0 ? strengthenTours(program, store, decisionKinds) : [];
  const ordering = once(() =>
    constraints
      .filter((each) =>
        ['atMost', 'equal', 'reified', 'maximum', 'minimum'].includes(withoutConditions(each).kind),
      )
      .map((constraint) => ({
        condition: conditionOf(constraint),
        propagator: runSteps(propagatorsFor(constraint))[0],
      })),
  );
  store.hasImpossibleCycle = () =>
    hasImpossibleCycle(
      ordering().flatMap(({ condition, propagator }) => (store.trail.isTrue(condition) ? [propagator] : [])),
      store.domains,
      store.differences.precedences(),
    );
  yield* store.start();
  return { program, store, encoder, orders: schedules.orders, tours, decisionKinds };
}
