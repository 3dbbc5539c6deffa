// Comparisons and sets, as clauses and inequalities.
import { runSteps } from '../../../core/steps.js';
import { negate, type Relation, type Sum, scale } from '../../program/program.js';
import type { Encoder } from './encoder.js';
import { encodeAllowed } from './tables.js';

/** Two variables that are compared are tied value by value if neither has more values than this. */
const MOST_TIED_VALUES = 40;
const MOST_TIED_UNEQUAL = 100;
const MOST_TIED_PAIRS = 1000;

/** If a sum is x - y + shift, or x + y + shift, the value of y at which it is 0 for each value of x. */
function partnerOf({ variables, coefficients, constant }: Sum): ((value: number) => number) | undefined {
  if (variables.length !== 2 || coefficients.some((coefficient) => Math.abs(coefficient) !== 1))
    return undefined;
  return (value) => 0 - (coefficients[0] * value + constant) * coefficients[1];
}

const reversed = ({ variables, coefficients, constant }: Sum): Sum => ({
  variables: variables.toReversed(),
  coefficients: coefficients.toReversed(),
  constant,
});

/**
 * An equation such as `index = 10 * row + column` has one solution for each value of its widest variable. Bounds say little
 * about it, so each such value is tied to its two digits.
 */
function tieDigits(encoder: Encoder, { variables, coefficients, constant }: Sum): void {
  const [x, y, index] = [0, 1, 2].sort((a, b) => encoder.width(variables[a]) - encoder.width(variables[b]));
  const [narrow, wide] = [encoder.width(variables[x]), encoder.width(variables[y])];
  const [xStep, yStep] = [Math.abs(coefficients[x]), Math.abs(coefficients[y])];
  const areDigits = xStep >= yStep * wide || yStep >= xStep * narrow;
  if (!areDigits || narrow < 2 || narrow * wide > MOST_TIED_PAIRS || Math.abs(coefficients[index]) !== 1)
    return;
  const rows: number[][] = [];
  for (const first of encoder.valuesOf(variables[x]))
    for (const second of encoder.valuesOf(variables[y]))
      rows.push([
        first,
        second,
        0 - (coefficients[x] * first + coefficients[y] * second + constant) * coefficients[index],
      ]);
  for (const [column, digit] of [x, y].entries())
    runSteps(
      encodeAllowed(
        encoder,
        [variables[digit], variables[index]],
        rows.map((row) => [row[column], row[2]]),
        encoder.truth,
      ),
    );
}

export function encodeEqual(encoder: Encoder, sum: Sum, condition: number): void {
  encoder.sumAtMost(sum, condition);
  encoder.sumAtMost(scale(sum, -1), condition);
  if (sum.variables.length === 3 && condition === encoder.truth) tieDigits(encoder, sum);
  if (
    !partnerOf(sum) ||
    !encoder.mayTieValues() ||
    sum.variables.some(
      (variable) => encoder.width(variable) > MOST_TIED_VALUES || encoder.width(variable) === 2,
    )
  )
    return;
  for (const each of [sum, reversed(sum)]) {
    const [x, y] = each.variables;
    const partner = partnerOf(each) as (value: number) => number;
    for (const value of encoder.valuesOf(x))
      encoder.anyOf([encoder.equals(x, value) ^ 1, encoder.equals(y, partner(value))], condition);
  }
}

function encodeUnequal(encoder: Encoder, given: Sum, condition: number): void {
  const sum = encoder.width(given.variables[0]) > encoder.width(given.variables[1]) ? reversed(given) : given;
  const [x, y] = sum.variables;
  const partner = partnerOf(sum);
  if (partner && encoder.width(x) <= MOST_TIED_UNEQUAL && encoder.mayTieValues()) {
    for (const value of encoder.valuesOf(x))
      encoder.anyOf([encoder.equals(x, value) ^ 1, encoder.equals(y, partner(value)) ^ 1], condition);
    return;
  }
  const below = encoder.newLiteral();
  const above = condition === encoder.truth ? below ^ 1 : encoder.newLiteral();
  encoder.anyOf([below, above], condition);
  encoder.sumAtMost(scale(sum, 1, 1), below);
  encoder.sumAtMost(scale(sum, -1, 1), above);
}

export function encodeRelation(encoder: Encoder, relation: Relation, condition: number): void {
  if (!('values' in relation)) {
    if (relation.kind === 'atMost') encoder.sumAtMost(relation, condition);
    else (relation.kind === 'equal' ? encodeEqual : encodeUnequal)(encoder, relation, condition);
  } else if (condition !== encoder.truth && relation.values.length === 1)
    encoder.anyOf(
      [encoder.equals(relation.variable, relation.values[0]) ^ Number(relation.kind === 'notIn')],
      condition,
    );
  else if (relation.kind === 'in') encoder.restrict(relation.variable, relation.values, condition);
  else {
    const { variable, values } = relation;
    for (let first = 0, last = 0; first < values.length; first = ++last) {
      while (values[last + 1] === values[last] + 1) last++;
      encoder.exclude(variable, values[first], values[last], condition);
    }
  }
}

export function encodeReified(encoder: Encoder, flag: number, relation: Relation, condition: number): void {
  if (
    'values' in relation &&
    (relation.values.length === 1 || encoder.width(relation.variable) <= MOST_TIED_VALUES)
  ) {
    const { kind, variable, values } = relation;
    const isListed = 2 * flag + Number(kind === 'notIn');
    const offered = values.length === 1 && kind === 'in' && condition === encoder.truth ? flag : undefined;
    const literals = values.map((value) => encoder.equals(variable, value, offered));
    if (literals.length === 1 && literals[0] === isListed) return;
    encoder.anyOf([isListed ^ 1, ...literals], condition);
    for (const literal of literals) encoder.anyOf([isListed, literal ^ 1], condition);
    if (values.length === 1) return;
    for (const value of encoder.valuesOf(variable))
      if (!values.includes(value))
        encoder.anyOf([isListed ^ 1, encoder.equals(variable, value) ^ 1], condition);
    return;
  }
  encodeRelation(encoder, relation, encoder.both(2 * flag, condition));
  encodeRelation(encoder, negate(relation), encoder.both(2 * flag + 1, condition));
}
