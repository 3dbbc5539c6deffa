// Global constraints, as clauses and inequalities where that learns more, and otherwise as the propagators of enumeration.

import { atLeast, atMost, factOf } from '../learning/facts.js';
import type { Constraint } from '../program.js';
import { Cumulative } from '../propagators/cumulative.js';
import { Element } from '../propagators/element.js';
import { Extreme } from '../propagators/extreme.js';
import { HallIntervals } from '../propagators/hall-intervals.js';
import { MOST_CHECKED_AT_ROOT } from '../propagators/index.js';
import { NoOverlap } from '../propagators/no-overlap.js';
import { Product } from '../propagators/product.js';
import { ValueIsFree } from '../propagators/value-is-free.js';
import type { Encoder } from './encoder.js';
import { encodeEqual } from './relations.js';

type Of<Kind extends Constraint['kind'], Each = Constraint> = Each extends { kind: infer Kinds }
  ? Kind extends Kinds
    ? Each
    : never
  : never;

/** An all-different whose items have more values than this in all gets no literals for them. */
export const MOST_ENCODED_VALUES = 100_000;
/** Wider items are kept apart pair by pair, if they are this few. */
const MOST_PAIRED_ITEMS = 60;
/** More tasks than this get no literals for their orders. */
export const MOST_ORDERED_TASKS = 120;
const LEAST_EDGE_FINDING_TASKS = 3;

export function encodeAllDifferent(
  encoder: Encoder,
  { variables, offsets, bounds }: Of<'allDifferent'>,
  condition: number,
): void {
  const { store } = encoder;
  const widths = variables.map((variable) => encoder.width(variable));
  const isEncoded =
    widths.reduce((sum, width) => sum + width, 0) <= Math.min(MOST_ENCODED_VALUES, 1000 * widths.length);
  if (bounds || variables.length <= MOST_CHECKED_AT_ROOT)
    store.addPropagator(new HallIntervals(variables, Float64Array.from(offsets), bounds), condition);
  if (isEncoded) {
    const takers = new Map<number, number[]>();
    for (const [item, variable] of variables.entries()) {
      for (const value of encoder.valuesOf(variable)) {
        if (!takers.has(value + offsets[item])) takers.set(value + offsets[item], []);
        takers.get(value + offsets[item])?.push(encoder.equals(variable, value));
      }
    }
    for (const literals of takers.values()) {
      encoder.countAtMost(literals, 1, condition);
      // With no value to spare, each must be taken.
      if (takers.size === variables.length) encoder.anyOf(literals, condition);
    }
  } else if (variables.length <= MOST_PAIRED_ITEMS) {
    for (const [item, variable] of variables.entries()) {
      for (let other = 0; other < item; other++) {
        const isFirst = encoder.newLiteral();
        const gap = offsets[item] - offsets[other];
        encoder.precede(2 * variable, 1 + gap, 2 * variables[other], encoder.both(isFirst, condition));
        encoder.precede(2 * variables[other], 1 - gap, 2 * variable, encoder.both(isFirst ^ 1, condition));
      }
    }
  } else {
    const holders = { items: variables, offsets, byValue: new Map() };
    for (const item of variables.keys()) store.addPropagator(new ValueIsFree(holders, item), condition);
  }
}

export function encodeCount(
  encoder: Encoder,
  { variables, value, result }: Of<'count'>,
  condition: number,
): void {
  const literals = variables.map((variable) => encoder.equals(variable, value));
  const negatives = literals.filter((literal) => (literal & 1) === 1).length;
  const views = [...literals, 2 * result + 1];
  const weights = views.map(() => 1);
  encoder.atMost(views, weights, -negatives, condition);
  encoder.atMost(
    views.map((view) => view ^ 1),
    weights,
    negatives,
    condition,
  );
}

export function encodeExtreme(
  encoder: Encoder,
  { kind, variables, result }: Of<'maximum' | 'minimum'>,
  condition: number,
): void {
  const mirror = kind === 'maximum' ? 0 : 1;
  for (const variable of variables) encoder.precede(2 * variable + mirror, 0, 2 * result + mirror, condition);
  encoder.store.addPropagator(new Extreme(variables, result, mirror === 0 ? 1 : -1), condition);
}

export function encodeElement(
  encoder: Encoder,
  { variables, index, result }: Of<'element'>,
  condition: number,
): void {
  encoder.clause([atLeast(index, 0)], condition);
  encoder.clause([atMost(index, variables.length - 1)], condition);
  for (const [place, item] of variables.entries()) {
    const isPicked = encoder.equals(index, place);
    if (isPicked !== (encoder.truth ^ 1))
      encodeEqual(
        encoder,
        { variables: [item, result], coefficients: [1, -1], constant: 0 },
        encoder.both(isPicked, condition),
      );
  }
  encoder.store.addPropagator(new Element(variables, index, result), condition);
}

export function encodeProduct(
  encoder: Encoder,
  { variables, result }: Of<'product'>,
  condition: number,
): void {
  const flag = variables.find((variable) => encoder.min(variable) >= 0 && encoder.max(variable) <= 1);
  if (flag !== undefined) {
    const other = variables[0] === flag ? variables[1] : variables[0];
    const [isOn, isOff] = [1, 0].map((value) => encoder.both(encoder.equals(flag, value), condition));
    encodeEqual(encoder, { variables: [other, result], coefficients: [1, -1], constant: 0 }, isOn);
    encodeEqual(encoder, { variables: [result], coefficients: [1], constant: 0 }, isOff);
  }
  encoder.store.addPropagator(new Product(variables[0], variables[1], result), condition);
}

/** A literal for each place says that the lists were equal before it, or at least must be in order from there on. */
export function encodeLexicographic(
  encoder: Encoder,
  { variables, others, strict }: Of<'lexicographic'>,
  condition: number,
): void {
  let isUndecided = condition;
  for (const [place, variable] of variables.entries()) {
    const [isLess, staysUndecided] = [encoder.newLiteral(), encoder.newLiteral()];
    encoder.precede(2 * variable, 0, 2 * others[place], isUndecided);
    encoder.precede(2 * variable, 1, 2 * others[place], isLess);
    encoder.precede(2 * others[place], 0, 2 * variable, isLess ^ 1);
    encoder.anyOf([isLess, staysUndecided], isUndecided);
    isUndecided = staysUndecided;
  }
  if (strict) encoder.clause([], isUndecided);
}

/** A literal that says which of two tasks comes first. */
export interface Order {
  readonly literal: number;
  /** The starts. The literal is true if the first is the earlier. */
  readonly first: number;
  readonly second: number;
}

export function encodeNoOverlap(
  encoder: Encoder,
  { variables: starts, durations }: Of<'noOverlap'>,
  condition: number,
  orders: Order[],
): void {
  const { store } = encoder;
  if (starts.length > MOST_ORDERED_TASKS) {
    const one = encoder.truth >> 1;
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
  const precede = (task: number, other: number, literal: number): void =>
    encoder.atMost([2 * starts[task], 2 * durations[task], 2 * starts[other] + 1], [1, 1, 1], 0, literal);
  for (const second of starts.keys()) {
    for (let first = 0; first < second; first++) {
      const escapes = [first, second].map((task) => atMost(durations[task], 0));
      const isSure =
        condition === encoder.truth && [first, second].every((task) => encoder.min(durations[task]) > 0);
      const before = encoder.newLiteral();
      const after = isSure ? before ^ 1 : encoder.newLiteral();
      if (!isSure) encoder.clause([factOf(before), factOf(after), ...escapes], condition);
      precede(first, second, before);
      precede(second, first, after);
      orders.push({ literal: before, first: starts[first], second: starts[second] });
      if (!isSure) orders.push({ literal: after, first: starts[second], second: starts[first] });
    }
  }
  if (starts.length >= LEAST_EDGE_FINDING_TASKS)
    store.addPropagator(new NoOverlap(starts, durations), condition, true);
}
