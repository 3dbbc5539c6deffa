// A program is a model's identity, and stays as it is. For learning, it is compiled into a store.
import { once } from '../../../core/once.js';
import type { Steps } from '../../../core/steps.js';
import { ORDERED_START, START } from '../learning/deciders.js';
import { MOST_NARROW, Store } from '../learning/store.js';
import type { Constraint, Program } from '../program.js';
import { propagatorsFor } from '../propagators/index.js';
import type { Propagator } from '../propagators/propagator.js';
import { MOST_LISTED } from '../search/brancher.js';
import { hasImpossibleCycle } from '../state/precedence-cycles.js';
import { Encoder } from './encoder.js';
import {
  encodeAllDifferent,
  encodeCount,
  encodeElement,
  encodeExtreme,
  encodeLexicographic,
  encodeNoOverlap,
  encodeProduct,
  MOST_ORDERED_TASKS,
  type Order,
} from './globals.js';
import { encodeAllowed, encodeForbidden, encodeReified, encodeRelation } from './relations.js';

/** The store's first variables are the program's, under the same numbers. */
export interface Compiled {
  readonly program: Program;
  readonly store: Store;
  readonly encoder: Encoder;
  readonly orders: Order[];
  /** The variables that start tasks, each `START` or `ORDERED_START`. */
  readonly starts: Map<number, number>;
}

/** For a constraint that binds only while a variable is 1, that variable. */
export type Guards = ReadonlyMap<Constraint, number>;

function encode(compiled: Compiled, constraint: Constraint, condition: number): void {
  const { encoder, store } = compiled;
  switch (constraint.kind) {
    case 'reified':
      encodeReified(encoder, constraint.flag, constraint.relation, condition);
      break;
    case 'allowed':
    case 'forbidden':
      // Only enumeration's propagator needs the counter.
      encoder.restrict(constraint.counter, [0], encoder.truth);
      (constraint.kind === 'allowed' ? encodeAllowed : encodeForbidden)(
        encoder,
        constraint.variables,
        constraint.rows,
        condition,
      );
      break;
    case 'allDifferent':
      encodeAllDifferent(encoder, constraint, condition);
      break;
    case 'count':
      encodeCount(encoder, constraint, condition);
      break;
    case 'maximum':
    case 'minimum':
      encodeExtreme(encoder, constraint, condition);
      break;
    case 'element':
      encodeElement(encoder, constraint, condition);
      break;
    case 'product':
      encodeProduct(encoder, constraint, condition);
      break;
    case 'lexicographic':
      encodeLexicographic(encoder, constraint, condition);
      break;
    case 'noOverlap':
      for (const start of constraint.variables)
        compiled.starts.set(start, constraint.variables.length > MOST_ORDERED_TASKS ? START : ORDERED_START);
      encodeNoOverlap(encoder, constraint, condition, compiled.orders);
      break;
    case 'absolute':
      for (const side of [0, 1])
        encoder.precede(2 * constraint.variables[0] + side, 0, 2 * constraint.result, condition);
      store.addPropagator(propagatorsFor(constraint) as Propagator, condition);
      break;
    case 'predicate':
    case 'custom':
      for (const variable of constraint.variables)
        if (encoder.width(variable) <= MOST_LISTED) encoder.encodeValues(variable);
      store.addPropagator(propagatorsFor(constraint) as Propagator, condition);
      break;
    default:
      encodeRelation(encoder, constraint, condition);
  }
}

/** Constraints on one variable go first, since they narrow the ranges. Then flags, which can serve as value literals. */
function passOf(constraint: Constraint): number {
  if ('values' in constraint || (constraint.kind === 'atMost' && constraint.variables.length === 1)) return 0;
  return constraint.kind === 'reified' && 'values' in constraint.relation ? 1 : 2;
}

export function* compile(program: Program, guards: Guards = new Map()): Steps<Compiled> {
  const { mins, maxs, phases } = program;
  const isNarrow = mins.every((min, variable) => Math.max(-min, maxs[variable]) < MOST_NARROW);
  const store = new Store(mins, maxs, isNarrow ? Int32Array : Float64Array);
  const encoder = new Encoder(store);
  const compiled: Compiled = { program, store, encoder, orders: [], starts: new Map() };
  const conditionOf = (constraint: Constraint): number =>
    guards.has(constraint) ? 2 * (guards.get(constraint) as number) : encoder.truth;
  const constraints = program.definitions.concat(program.rules);
  for (const pass of [0, 1, 2]) {
    for (const constraint of constraints) {
      if (passOf(constraint) !== pass) continue;
      encode(compiled, constraint, conditionOf(constraint));
      yield;
    }
  }
  // The smallest domain is the same as in enumeration only if values can be removed from the middle.
  for (const { variables, pick } of phases) {
    for (const variable of pick === 'smallest-domain' && variables.length > 1 ? variables : [])
      if (encoder.width(variable) <= MOST_LISTED && !compiled.starts.has(variable))
        encoder.encodeValues(variable);
    yield;
  }
  const ordering = once(() =>
    constraints
      .filter(({ kind }) => ['atMost', 'equal', 'reified', 'maximum', 'minimum'].includes(kind))
      .map((constraint) => ({
        condition: conditionOf(constraint),
        propagator: propagatorsFor(constraint) as Propagator,
      })),
  );
  store.hasImpossibleCycle = () =>
    hasImpossibleCycle(
      ordering().flatMap(({ condition, propagator }) => (store.log.isTrue(condition) ? [propagator] : [])),
      store.domains,
      store.differences.precedences(),
    );
  yield* store.start();
  return compiled;
}
