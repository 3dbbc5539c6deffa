// Comparisons and sets, as clauses and inequalities.
import { negate, type Relation, type Sum, scale } from '../../program/program.js';
import type { Encoder } from './encoder.js';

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

export function encodeEqual(encoder: Encoder, sum: Sum, condition: number): void {
  encoder.sumAtMost(sum, condition);
  encoder.sumAtMost(scale(sum, -1), condition);
  if (
    !partnerOf(sum) ||
    !encoder.mayTieValues() ||
    sum.variables.some(
      (variable) =>
        encoder.width(variable) > encoder.parameters.mostTiedValues || encoder.width(variable) === 2,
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
  if (partner && encoder.width(x) <= encoder.parameters.mostTiedUnequalValues && encoder.mayTieValues()) {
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
    (relation.values.length === 1 || encoder.width(relation.variable) <= encoder.parameters.mostTiedValues)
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
