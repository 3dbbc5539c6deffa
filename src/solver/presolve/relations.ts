// The normal form of a relation. It holds for just the same values within the domains, so it may be negated or reified.
import { commonDivisor } from '../../support/common-divisor.js';
import {
  type Comparison,
  MAX_MAGNITUDE,
  type Membership,
  negate,
  type Relation,
  type Sum,
  scale,
} from '../program/program.js';
import type { RootDomains } from './root-domains.js';
import { preimage } from './substitutions.js';
import type { Workspace } from './workspace.js';

export const comparison = (
  kind: Comparison['kind'],
  variables: readonly number[],
  coefficients: readonly number[],
  constant: number,
): Comparison => ({ kind, variables, coefficients, constant });

export const NEVER: Comparison = comparison('atMost', [], [], 1);

export const equality = (x: number, y: number): Comparison => comparison('equal', [x, y], [1, -1], 0);

/** At most so many of the literals are true. Literal 2x says that x is 1, and 2x + 1 that it is 0. */
export function atMostOf(literals: readonly number[], limit: number): Comparison {
  const negatives = literals.reduce((count, literal) => count + (literal & 1), 0);
  return comparison(
    'atMost',
    literals.map((literal) => literal >> 1),
    literals.map((literal) => 1 - 2 * (literal & 1)),
    negatives - limit,
  );
}

/** For a sum of 0/1 variables, the literals that raise it. */
export const literalsOf = ({ variables, coefficients }: Sum): number[] =>
  variables.map((variable, term) => 2 * variable + Number(coefficients[term] < 0));

export function leastOf({ variables, coefficients, constant }: Sum, { mins, maxs }: RootDomains): number {
  let least = constant;
  for (let term = 0; term < variables.length; term++)
    least += coefficients[term] * (coefficients[term] > 0 ? mins : maxs)[variables[term]];
  return least;
}

export function mostOf({ variables, coefficients, constant }: Sum, { mins, maxs }: RootDomains): number {
  let most = constant;
  for (let term = 0; term < variables.length; term++)
    most += coefficients[term] * (coefficients[term] > 0 ? maxs : mins)[variables[term]];
  return most;
}

/** Whether every partial sum is exact. */
export const isExact = ({ variables, coefficients, constant }: Sum, domains: RootDomains): boolean =>
  variables.reduce(
    (sum, variable, term) => sum + Math.abs(coefficients[term]) * Math.max(1, domains.magnitude(variable)),
    Math.abs(constant),
  ) <= MAX_MAGNITUDE;

/** Whether a normal inequality counts 0/1 variables, each once. */
export const isCardinality = ({ variables, coefficients }: Sum, domains: RootDomains): boolean =>
  variables.every((variable, term) => domains.isBoolean(variable) && Math.abs(coefficients[term]) === 1);

export const isClause = (relation: Relation, domains: RootDomains): boolean =>
  relation.kind === 'atMost' && isCardinality(relation, domains) && mostOf(relation, domains) === 1;

/** The same sum with each variable once, in ascending order. */
export function joined({ variables, coefficients, constant }: Sum): Sum {
  const sum = { variables: [] as number[], coefficients: [] as number[], constant };
  let coefficient = 0;
  const order = variables.map((_, term) => term).sort((a, b) => variables[a] - variables[b]);
  for (let place = 0; place < order.length; place++) {
    const variable = variables[order[place]];
    coefficient += coefficients[order[place]];
    if (place + 1 < order.length && variables[order[place + 1]] === variable) continue;
    if (coefficient !== 0) sum.coefficients[sum.variables.push(variable) - 1] = coefficient;
    coefficient = 0;
  }
  return sum;
}

/** With constants for the fixed variables, and views for those that have one. */
function substituted(sum: Sum, space: Workspace, takesViews: boolean): Sum {
  const { domains, substitutions } = space;
  const isNormal = sum.variables.every(
    (variable, term) =>
      !(term > 0 && sum.variables[term - 1] >= variable) &&
      sum.coefficients[term] !== 0 &&
      !domains.isFixed(variable) &&
      !(takesViews && substitutions.has(variable)),
  );
  if (isNormal) return sum;
  const terms = { variables: [] as number[], coefficients: [] as number[], constant: sum.constant };
  let hasViews = false;
  for (let term = 0; term < sum.variables.length; term++) {
    const view = takesViews ? substitutions.viewOf(sum.variables[term]) : undefined;
    const variable = view?.variable ?? sum.variables[term];
    const coefficient = sum.coefficients[term] * (view?.factor ?? 1);
    hasViews ||= view !== undefined;
    terms.constant += sum.coefficients[term] * (view?.offset ?? 0);
    terms.coefficients[terms.variables.push(variable) - 1] = coefficient;
  }
  if (hasViews && !isExact(terms, domains)) return substituted(sum, space, false);
  for (const [term, variable] of terms.variables.entries()) {
    if (!domains.isFixed(variable)) continue;
    terms.constant += terms.coefficients[term] * domains.mins[variable];
    terms.coefficients[term] = 0;
  }
  return joined(terms);
}

/** A term that makes the inequality hold as soon as it leaves its greatest value needs no larger coefficient than does that. */
function tightened(sum: Sum, most: number, { mins, maxs }: RootDomains): Sum {
  if (sum.coefficients.every((coefficient) => Math.abs(coefficient) <= most)) return sum;
  let { constant } = sum;
  const coefficients = sum.coefficients.map((coefficient, term) => {
    const smaller = Math.max(-most, Math.min(most, coefficient));
    constant += (coefficient - smaller) * (coefficient > 0 ? maxs : mins)[sum.variables[term]];
    return smaller;
  });
  return { variables: sum.variables, coefficients, constant };
}

function normalComparison(given: Comparison, space: Workspace): Relation | boolean {
  const { domains } = space;
  const { kind } = given;
  let sum = substituted(given, space, true);
  const least = leastOf(sum, domains);
  const most = mostOf(sum, domains);
  if (kind === 'atMost') {
    if (most <= 0 || least > 0) return most <= 0;
    sum = tightened(sum, most, domains);
  } else if (least > 0 || most < 0 || least === most) return (least === 0) === (kind === 'equal');
  const { variables, coefficients, constant } = sum;
  let common = coefficients.reduce(commonDivisor, 0);
  if (kind !== 'atMost') {
    if (constant % common !== 0) return kind === 'unequal';
    if (variables.length === 1) {
      const values = [0 - constant / coefficients[0]];
      return normalMembership(
        { kind: kind === 'equal' ? 'in' : 'notIn', variable: variables[0], values },
        space,
      );
    }
    if (least === 0 || most === 0) {
      const bound: Comparison = { kind: 'atMost', ...scale(sum, least === 0 ? 1 : -1) };
      return normalComparison((kind === 'equal' ? bound : negate(bound)) as Comparison, space);
    }
    common *= Math.sign(coefficients[0]);
  }
  if (common === 1) return sum === given ? given : comparison(kind, variables, coefficients, constant);
  return comparison(
    kind,
    variables,
    coefficients.map((coefficient) => coefficient / common),
    Math.ceil(constant / common) + 0,
  );
}

function normalMembership(given: Membership, { domains, substitutions }: Workspace): Relation | boolean {
  const view = substitutions.viewOf(given.variable);
  const variable = view?.variable ?? given.variable;
  const values = (view ? preimage(view, given.values) : given.values).filter((value) =>
    domains.has(variable, value),
  );
  const size = domains.size(variable);
  if (values.length === 0 || values.length === size) return values.length > 0 === (given.kind === 'in');
  if (2 * values.length <= size)
    return view || values.length < given.values.length ? { kind: given.kind, variable, values } : given;
  const listed = new Set(values);
  const others = domains.valuesOf(variable).filter((value) => !listed.has(value));
  return { kind: given.kind === 'in' ? 'notIn' : 'in', variable, values: others };
}

/** Returns the very same object if it is normal already, and a boolean if the domains settle it. */
export const normalized = (relation: Relation, space: Workspace): Relation | boolean =>
  'values' in relation ? normalMembership(relation, space) : normalComparison(relation, space);

/** Narrows the bounds by `sign * sum <= 0`. */
export function narrowBy(sum: Sum, sign: number, domains: RootDomains): void {
  const slack = sign > 0 ? -leastOf(sum, domains) : mostOf(sum, domains);
  for (let term = 0; term < sum.variables.length; term++) {
    const variable = sum.variables[term];
    const reach = Math.floor(slack / Math.abs(sum.coefficients[term]));
    if (reach >= domains.span(variable)) continue;
    if (sign * sum.coefficients[term] > 0)
      domains.narrow(variable, -Infinity, domains.mins[variable] + reach);
    else domains.narrow(variable, domains.maxs[variable] - reach, Infinity);
  }
}
