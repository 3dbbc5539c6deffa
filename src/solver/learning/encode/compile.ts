// Compiles a presolved program into a store.

import { once } from '../../../core/once.js';
import { runSteps, type Steps } from '../../../core/steps.js';
import { MOST_LISTED } from '../../enumerate/brancher.js';
import { hasImpossibleCycle } from '../../enumerate/precedence-cycles.js';
import { propagatorsFor } from '../../enumerate/propagators/index.js';
import { Truth } from '../../enumerate/propagators/truth.js';
import type { Parameters } from '../../parameters.js';
import type { Guarded } from '../../presolve/guarded.js';
import type { Presolved } from '../../presolve/presolve.js';
import { NEVER } from '../../presolve/relations.js';
import { type Constraint, scale, scopeOf } from '../../program/program.js';
import { IMPLIED } from '../kernel/codes.js';
import type { Tour } from '../propagators/tour-bound.js';
import { Store } from '../store.js';
import { encodeArrivals, encodeTour } from './circuits.js';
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
import { encodeAllowed, encodeForbidden, encodeLadder, isFunction } from './tables.js';

/** The store's first variables are the program's, under the same numbers. */
export interface Compiled {
  readonly presolved: Presolved;
  readonly store: Store;
  readonly encoder: Encoder;
  readonly orders: Order[];
  readonly tours: Tour[];
  /** The variables that the search does not decide in the ordinary way, each `START` or `IMPLIED`. */
  readonly decisionKinds: Map<number, number>;
}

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
    case 'truth':
      store.addPropagator(new Truth(constraint), condition);
      return encode(
        encoder,
        schedules,
        constraint.constraint,
        encoder.both(2 * constraint.result, condition),
      );
    case 'reified':
      encodeReified(encoder, constraint.flag, constraint.relation, condition);
      break;
    case 'allowed':
    case 'forbidden':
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
    case 'connected':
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
function passOf({ conditions, constraint }: Guarded): number {
  if ('values' in constraint && conditions.length === 0) return 0;
  return constraint.kind === 'reified' && 'values' in constraint.relation ? 1 : 2;
}

/** By variable, 1 if some constraint tells its values apart, and does not only add and compare it. */
function findEnumerated({ guarded, program }: Presolved): Uint8Array {
  const isEnumerated = new Uint8Array(program.mins.length);
  for (const { conditions, constraint } of guarded) {
    const isPair = constraint.kind === 'equal' && constraint.variables.length === 2 && conditions.length > 0;
    if (
      !isPair &&
      ['atMost', 'equal', 'maximum', 'minimum', 'product', 'cumulative', 'noOverlap'].includes(
        constraint.kind,
      )
    )
      continue;
    const isPlainTable =
      constraint.kind === 'allowed' && constraint.variables.length === 2 && conditions.length === 0;
    for (const variable of scopeOf(constraint).slice(0, isPlainTable ? 1 : undefined))
      isEnumerated[variable] = 1;
  }
  for (const { variables, pick } of program.phases)
    if (pick === 'smallest-domain') for (const variable of variables) isEnumerated[variable] = 1;
  return isEnumerated;
}

/** Returns the literal that each guarded constraint binds under. */
function* encodeAll(encoder: Encoder, schedules: Schedules, presolved: Presolved): Steps<number[]> {
  const { guarded } = presolved;
  const isEnumerated = findEnumerated(presolved);
  const literals = guarded.map(() => encoder.truth ^ 1);
  for (const pass of [0, 1, 2]) {
    for (const [place, each] of guarded.entries()) {
      if (passOf(each) !== pass) continue;
      const { conditions, constraint } = each;
      if (constraint === NEVER) {
        encoder.anyOf(
          conditions.map((literal) => literal ^ 1),
          encoder.truth,
        );
        if (place % 64 === 0) yield;
        continue;
      }
      literals[place] = conditions.reduce((all, literal) => encoder.both(all, literal), encoder.truth);
      const isLadder =
        constraint.kind === 'allowed' &&
        conditions.length === 0 &&
        constraint.variables.length === 2 &&
        !isEnumerated[constraint.variables[1]] &&
        isFunction(constraint.rows);
      const needsOnlyBounds =
        constraint.kind === 'equal' &&
        conditions.length === 0 &&
        constraint.variables.some((variable) => !isEnumerated[variable]);
      if (isLadder) yield* encodeLadder(encoder, constraint.variables, constraint.rows);
      else if (needsOnlyBounds)
        for (const sign of [1, -1]) encoder.sumAtMost(scale(constraint, sign), encoder.truth);
      else yield* encode(encoder, schedules, constraint, literals[place]) ?? [];
      yield;
    }
  }
  return literals;
}

function watchForCycles(store: Store, guarded: readonly Guarded[], conditions: readonly number[]): void {
  const ordering = once(() =>
    guarded.flatMap(({ constraint }, place) =>
      constraint !== NEVER && ['atMost', 'equal', 'maximum', 'minimum'].includes(constraint.kind)
        ? [{ condition: conditions[place], propagator: runSteps(propagatorsFor(constraint))[0] }]
        : [],
    ),
  );
  store.hasImpossibleCycle = () =>
    hasImpossibleCycle(
      ordering().flatMap(({ condition, propagator }) => (store.trail.isTrue(condition) ? [propagator] : [])),
      store.domains,
      store.differences.precedences(),
    );
}

export function* compile(presolved: Presolved, parameters: Parameters): Steps<Compiled> {
  const { program, isRemoved, guarded, circuits } = presolved;
  const { mins, phases } = program;
  const maxs = program.maxs.map((max, variable) => (isRemoved[variable] ? mins[variable] : max));
  const store = new Store(mins, maxs, parameters);
  const encoder = new Encoder(store);
  const schedules = new Schedules(encoder, presolved.domains);
  yield;
  watchForCycles(store, guarded, yield* encodeAll(encoder, schedules, presolved));
  schedules.addDisjunctions(presolved.disjunctions, presolved.machines);
  if (parameters.opposedOrders)
    yield* store.differences.findOpposed((condition, other) => encoder.anyOf([other ^ 1], condition));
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
  const tours: Tour[] = [];
  for (const circuit of circuits.filter(({ next }) => next.length <= parameters.mostTourNodes)) {
    const arrivals = encodeArrivals(encoder, circuit);
    const tour = encodeTour(store, circuit, presolved);
    const costs = tour ? circuit.costTerms.map((view) => view >> 1) : [];
    // The times and costs follow from the arcs, so the search does better to decide only arcs.
    for (const variable of [...arrivals, ...costs])
      if (!decisionKinds.has(variable) && encoder.width(variable) > 2 && !circuit.next.includes(variable))
        decisionKinds.set(variable, IMPLIED);
    if (tour) tours.push(tour);
    yield;
  }
  yield* store.start();
  return { presolved, store, encoder, orders: schedules.orders, tours, decisionKinds };
}
