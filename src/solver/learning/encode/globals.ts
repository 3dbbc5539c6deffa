// Global constraints, as clauses and inequalities where that learns more, and otherwise as the propagators of enumeration.

import type { Steps } from '../../../core/steps.js';
import { Element } from '../../enumerate/propagators/element.js';
import { Extreme } from '../../enumerate/propagators/extreme.js';
import { HallIntervals } from '../../enumerate/propagators/hall-intervals.js';
import { MOST_CHECKED_AT_ROOT } from '../../enumerate/propagators/index.js';
import { Product } from '../../enumerate/propagators/product.js';
import { Quotient } from '../../enumerate/propagators/quotient.js';
import type { ConstraintOf } from '../../program/program.js';
import { atLeast, atMost } from '../facts.js';
import { Matching } from '../propagators/matching.js';
import { ValueIsFree } from '../propagators/value-is-free.js';
import type { Encoder } from './encoder.js';
import { encodeEqual } from './relations.js';

/** Clauses do nearly as well on three items, and its reasons need each item to be a variable of its own. */
function addMatching(
  encoder: Encoder,
  variables: readonly number[],
  offsets: readonly number[],
  condition: number,
): void {
  if (variables.length <= 3 || new Set(variables).size < variables.length) return;
  const numbers = new Map<number, number>();
  const numberOf = (value: number): number => numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
  const options = variables.map((variable, item) => {
    const values = encoder.valuesOf(variable);
    return { values, numbers: values.map((value) => numberOf(value + offsets[item])) };
  });
  encoder.store.addPropagator(new Matching(variables, options, numbers.size), condition, true);
}

export function* encodeAllDifferent(
  encoder: Encoder,
  { variables, offsets, bounds, except }: ConstraintOf<'allDifferent'>,
  condition: number,
): Steps<void> {
  const { store, parameters } = encoder;
  const size = variables.reduce((sum, variable) => sum + encoder.width(variable), 0);
  const isEncoded = size <= Math.min(parameters.mostEncodedValues, 1000 * variables.length);
  if (except === undefined && (bounds || variables.length <= MOST_CHECKED_AT_ROOT))
    store.addPropagator(new HallIntervals(variables, Float64Array.from(offsets), bounds), condition);
  if (isEncoded) {
    const takers = new Map<number, number[]>();
    for (const [item, variable] of variables.entries()) {
      for (const value of encoder.valuesOf(variable)) {
        if (!takers.has(value + offsets[item])) takers.set(value + offsets[item], []);
        takers.get(value + offsets[item])?.push(encoder.equals(variable, value));
      }
      yield;
    }
    for (const [value, literals] of takers) {
      if (value === except) continue;
      encoder.countAtMost(literals, 1, condition);
      // With no value to spare, each must be taken.
      if (takers.size === variables.length && except === undefined) encoder.anyOf(literals, condition);
      yield;
    }
    if (except === undefined && size <= parameters.mostMatchedValues)
      addMatching(encoder, variables, offsets, condition);
  } else if (variables.length <= parameters.mostPairedItems && except === undefined) {
    for (const [item, variable] of variables.entries()) {
      for (let other = 0; other < item; other++) {
        const isFirst = encoder.newLiteral();
        const gap = offsets[item] - offsets[other];
        encoder.precede(2 * variable, 1 + gap, 2 * variables[other], encoder.both(isFirst, condition));
        encoder.precede(2 * variables[other], 1 - gap, 2 * variable, encoder.both(isFirst ^ 1, condition));
      }
    }
  } else {
    const holders = { items: variables, offsets, except, byValue: new Map() };
    for (const item of variables.keys()) store.addPropagator(new ValueIsFree(holders, item), condition);
  }
}

export function encodeCount(
  encoder: Encoder,
  { variables, value, result }: ConstraintOf<'count'>,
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
  { kind, variables, result }: ConstraintOf<'maximum' | 'minimum'>,
  condition: number,
): void {
  const mirror = kind === 'maximum' ? 0 : 1;
  for (const variable of variables) encoder.precede(2 * variable + mirror, 0, 2 * result + mirror, condition);
  encoder.store.addPropagator(new Extreme(variables, result, mirror === 0 ? 1 : -1), condition);
}

export function* encodeElement(
  encoder: Encoder,
  { variables, index, result }: ConstraintOf<'element'>,
  condition: number,
): Steps<void> {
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
    yield;
  }
  encoder.store.addPropagator(new Element(variables, index, result), condition, true);
}

export function encodeProduct(
  encoder: Encoder,
  { variables, result }: ConstraintOf<'product'>,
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

export function encodeQuotient(
  encoder: Encoder,
  { variables: [x, y], result }: ConstraintOf<'quotient'>,
  condition: number,
): void {
  encoder.exclude(y, 0, 0, condition);
  const divisor = encoder.min(y);
  if (encoder.width(y) > 1 || divisor <= 0 || encoder.min(x) < 0) {
    encoder.store.addPropagator(new Quotient(x, y, result), condition);
    return;
  }
  // The sums below are exact only while the result's range is no wider than it need be.
  encoder.clause([atLeast(result, 0)], condition);
  encoder.clause([atMost(result, Math.floor(encoder.max(x) / divisor))], condition);
  encoder.atMost([2 * result, 2 * x + 1], [divisor, 1], 0, condition);
  encoder.atMost([2 * result + 1, 2 * x], [divisor, 1], divisor - 1, condition);
}

/** A literal for each place says that the lists were equal before it, or at least must be in order from there on. */
export function encodeLexicographic(
  encoder: Encoder,
  { variables, others, strict }: ConstraintOf<'lexicographic'>,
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
