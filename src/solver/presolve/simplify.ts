// Simplifies each constraint by itself, and narrows the domains by it.
import type { Steps } from '../../core/steps.js';
import {
  type Comparison,
  type Constraint,
  type ConstraintOf,
  isRelation,
  negate,
  type Relation,
} from '../program/program.js';
import { comparison, isClause, narrowBy, normalized } from './relations.js';
import { simplifyAbsolute, simplifyElement, simplifyExtreme, simplifyProduct } from './simplify-functions.js';
import { renamed, simplifyAllDifferent, simplifyCumulative, simplifyTable } from './simplify-globals.js';
import type { Replacement, Row, Workspace } from './workspace.js';

/** Makes one variable of an equation on two a view of the other, if it can. */
function substitute({ variables, coefficients, constant }: Comparison, space: Workspace): boolean {
  const { domains, substitutions } = space;
  if (!space.parameters.substitutions || variables.some((variable) => substitutions.has(variable)))
    return false;
  const worth = (term: number): number =>
    4 * Number(domains.isBoolean(variables[term])) + space.rankOf(variables[term]);
  const [own] = (worth(0) < worth(1) ? [0, 1] : [1, 0]).filter((term) => Math.abs(coefficients[term]) === 1);
  if (own === undefined) return false;
  const [factor, offset] = [coefficients[1 - own], constant].map((part) => 0 - part * coefficients[own]);
  if (!substitutions.add(variables[own], { variable: variables[1 - own], factor, offset })) return false;
  space.tally('substituted variables');
  return true;
}

function simplifyRelation(given: Relation, space: Workspace): Replacement {
  const { domains } = space;
  const relation = normalized(given, space);
  if (typeof relation === 'boolean') return relation ? [] : space.refute();
  if ('values' in relation) {
    domains.restrict(relation);
    return [];
  }
  if (relation !== given) return [relation];
  const { kind, variables, coefficients, constant } = relation;
  if (kind === 'unequal') {
    const areBooleans = variables.length === 2 && variables.every((variable) => domains.isBoolean(variable));
    const isExclusiveOr = areBooleans && coefficients[0] === 1 && Math.abs(coefficients[1]) === 1;
    return isExclusiveOr ? [comparison('equal', variables, [1, -coefficients[1]], -1 - constant)] : undefined;
  }
  const { clock } = domains;
  narrowBy(relation, 1, domains);
  if (kind === 'equal') narrowBy(relation, -1, domains);
  if (variables.length === 1) return [];
  if (kind !== 'equal' || variables.length > 2) return undefined;
  if (domains.clock > clock && variables.some((variable) => domains.isFixed(variable)))
    return [{ ...relation }];
  return substitute(relation, space) ? [] : undefined;
}

/** For a relation on one variable that has two values, the flag as an equation. */
function flagEquation(flag: number, relation: Relation, { domains }: Workspace): Comparison | undefined {
  const variable = 'values' in relation ? relation.variable : relation.variables[0];
  if (('variables' in relation && relation.variables.length > 1) || domains.size(variable) > 2)
    return undefined;
  const [min, max] = [domains.mins[variable], domains.maxs[variable]];
  const holdsAtMin =
    'values' in relation
      ? (relation.values[0] === min) === (relation.kind === 'in')
      : relation.coefficients[0] > 0;
  return comparison(
    'equal',
    [flag, variable],
    [holdsAtMin ? min - max : max - min, -1],
    holdsAtMin ? max : min,
  );
}

function simplifyReified(given: ConstraintOf<'reified'>, space: Workspace): Replacement {
  const { domains, substitutions } = space;
  const { flag } = given;
  if (domains.isFixed(flag)) return [domains.mins[flag] === 1 ? given.relation : negate(given.relation)];
  const view = substitutions.viewOf(flag);
  if (view && domains.isBoolean(view.variable) && Math.abs(view.factor) === 1) {
    const relation = view.factor > 0 ? given.relation : negate(given.relation);
    return [{ kind: 'reified', flag: view.variable, relation }];
  }
  const relation = normalized(given.relation, space);
  if (typeof relation === 'boolean') return [{ kind: 'in', variable: flag, values: [Number(relation)] }];
  const equation = flagEquation(flag, relation, space);
  if (equation) return [equation];
  const mayBeView = !view && !space.valueFlags.has(flag) && space.parameters.substitutions;
  if (relation.kind === 'notIn' && relation.values.length === 1 && mayBeView) {
    // Only a flag for the value itself can serve as its literal.
    const positive = space.derive(0, 1, (own) => ({
      kind: 'reified',
      flag: own,
      relation: negate(relation),
    }));
    space.valueFlags.add(positive);
    substitutions.add(flag, { variable: positive, factor: -1, offset: 1 });
    return [];
  }
  return relation === given.relation ? undefined : [{ kind: 'reified', flag, relation }];
}

function simplifyConditional(given: ConstraintOf<'conditional'>, space: Workspace): Replacement {
  const { domains } = space;
  const flag = space.substitutions.representative(given.flag);
  if (domains.isFixed(flag)) return domains.mins[flag] === 1 ? [given.constraint] : [];
  const inner = isRelation(given.constraint)
    ? normalized(given.constraint, space)
    : renamed(given.constraint, space);
  if (typeof inner === 'boolean') return inner ? [] : [{ kind: 'in', variable: flag, values: [0] }];
  if (inner.kind === 'atMost' && isClause(inner, domains))
    return [comparison('atMost', [...inner.variables, flag], [...inner.coefficients, 1], inner.constant - 1)];
  if (inner.kind === 'in' || inner.kind === 'notIn') {
    const isBoolean = domains.isBoolean(inner.variable);
    const needed = (inner.values[0] === 1) === (inner.kind === 'in');
    if (isBoolean)
      return [comparison('atMost', [flag, inner.variable], [1, needed ? -1 : 1], needed ? 0 : -1)];
  }
  return flag === given.flag && inner === given.constraint
    ? undefined
    : [{ kind: 'conditional', flag, constraint: inner }];
}

function simplified(constraint: Constraint, space: Workspace): Replacement {
  if (isRelation(constraint)) return simplifyRelation(constraint, space);
  if (constraint.kind === 'reified') return simplifyReified(constraint, space);
  if (constraint.kind === 'conditional') return simplifyConditional(constraint, space);
  const fresh = renamed(constraint, space);
  if (fresh !== constraint) return [fresh];
  switch (constraint.kind) {
    case 'absolute':
      return simplifyAbsolute(constraint, space);
    case 'maximum':
    case 'minimum':
      return simplifyExtreme(constraint, space);
    case 'product':
      return simplifyProduct(constraint, space);
    case 'element':
      return simplifyElement(constraint, space);
    case 'allowed':
    case 'forbidden':
      return simplifyTable(constraint, space);
    case 'allDifferent':
      return simplifyAllDifferent(constraint, space);
    case 'cumulative':
      return simplifyCumulative(constraint, space);
    case 'truth':
      return space.domains.mins[constraint.result] === 1 ? [constraint.constraint] : undefined;
    case 'circuit':
      for (const next of constraint.variables) space.domains.narrow(next, 0, constraint.variables.length - 1);
      return undefined;
    default:
      return undefined;
  }
}

function simplifyRow(row: Row, space: Workspace): void {
  const { domains, substitutions } = space;
  while (!row.isRemoved && !domains.isEmpty) {
    row.seenAt = domains.clock;
    const replacement = simplified(row.constraint, space);
    if (!replacement) break;
    space.replace(row, replacement);
  }
  if (substitutions.has(row.defines) && !row.scope.includes(row.defines))
    row.defines = substitutions.targetOf(row.defines);
}

export const isStale = ({ scope, seenAt }: Row, { domains: { changedAt } }: Workspace): boolean =>
  seenAt < 0 || scope.some((variable) => changedAt[variable] > seenAt);

/** One pass over the rows whose variables have changed, those that it adds included. */
export function* simplifyRows(space: Workspace): Steps<void> {
  const { domains, substitutions } = space;
  for (const row of space.dropRemovedRows()) {
    if (isStale(row, space)) simplifyRow(row, space);
    if (domains.isEmpty) return;
    if (space.spend(row.scope.length + ('rows' in row.constraint ? row.constraint.rows.length : 0))) yield;
  }
  yield* substitutions.shareDomains();
}
