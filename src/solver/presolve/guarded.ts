// The form that the encoder takes: constraints that bind while some literals are true. Literal 2x says that x is 1, and
// 2x + 1 that it is 0. Reifications, conditions and large coefficients all come to this one form.
import type { Steps } from '../../core/steps.js';
import type { ScoreTerms } from '../program/objective.js';
import { type Constraint, negate, type Program, scopeOf } from '../program/program.js';
import { comparison, isCardinality, leastOf, literalsOf, mostOf, NEVER } from './relations.js';
import type { Workspace } from './workspace.js';

export interface Guarded {
  readonly conditions: readonly number[];
  /** With `NEVER`, this is a clause: the conditions are not all true. */
  readonly constraint: Constraint;
}

/** `earlier + gap <= later`, on views. */
export interface Difference {
  readonly earlier: number;
  readonly gap: number;
  readonly later: number;
}

export function differencesIn(constraint: Constraint): Difference[] {
  if (constraint.kind !== 'atMost' && constraint.kind !== 'equal') return [];
  const { kind, variables, coefficients, constant: gap } = constraint;
  if (variables.length !== 2 || coefficients.some((coefficient) => Math.abs(coefficient) !== 1)) return [];
  const [earlier, negated] = literalsOf(constraint).sort((a, b) => (a & 1) - (b & 1));
  const forward = { earlier, gap, later: negated ^ 1 };
  return kind === 'atMost' ? [forward] : [forward, { earlier: negated ^ 1, gap: 0 - gap, later: earlier }];
}

function addGuarded(
  list: Guarded[],
  conditions: readonly number[],
  constraint: Constraint,
  space: Workspace,
): void {
  const { domains } = space;
  if (constraint.kind === 'conditional') {
    const view = space.substitutions.viewOf(constraint.flag);
    const isNegation = view?.factor === -1 && view.offset === 1 && domains.isBoolean(view.variable);
    addGuarded(
      list,
      [...conditions, isNegation ? 2 * view.variable + 1 : 2 * constraint.flag],
      constraint.constraint,
      space,
    );
    return;
  }
  if (constraint.kind !== 'atMost') {
    list.push({ conditions, constraint });
    return;
  }
  const { variables, coefficients, constant } = constraint;
  const most = mostOf(constraint, domains);
  if (most <= 0) return;
  const literals = literalsOf(constraint);
  if (isCardinality(constraint, domains) && (most === 1 || leastOf(constraint, domains) === 0)) {
    for (const clause of most === 1 ? [literals] : literals.map((literal) => [literal]))
      list.push({ conditions: conditions.concat(clause), constraint: NEVER });
    return;
  }
  // A boolean whose coefficient is so large that the rest holds without it is a condition.
  const isSwitch = (term: number): boolean =>
    domains.isBoolean(variables[term]) && Math.abs(coefficients[term]) >= most;
  const rest = variables.length <= 4 ? [...variables.keys()].filter((term) => !isSwitch(term)) : [];
  if (
    rest.length !== 2 ||
    variables.length === 2 ||
    rest.some((term) => Math.abs(coefficients[term]) !== 1)
  ) {
    list.push({ conditions, constraint });
    return;
  }
  const switches = [...variables.keys()].filter(isSwitch);
  list.push({
    conditions: [...conditions, ...switches.map((term) => literals[term])],
    constraint: comparison(
      'atMost',
      rest.map((term) => variables[term]),
      rest.map((term) => coefficients[term]),
      switches.reduce((sum, term) => sum + Math.max(0, coefficients[term]), constant),
    ),
  });
}

/** `isLimited` says which directions of each reification are needed. Without it, both are. */
export function* guardedForm(
  program: Program,
  isLimited: Uint8Array | undefined,
  space: Workspace,
): Steps<Guarded[]> {
  const list: Guarded[] = [];
  for (const constraints of [program.definitions, program.rules]) {
    for (const constraint of constraints) {
      if (space.spend(4)) yield;
      if (constraint.kind !== 'reified' || 'values' in constraint.relation) {
        addGuarded(list, [], constraint, space);
        continue;
      }
      const { flag, relation } = constraint;
      // A flag for one variable's bound costs little, and passes on more if it follows the bound both ways.
      const isTwoWay = !isLimited || constraints === program.rules || relation.variables.length === 1;
      const sides = [0, 1].filter((side) => isTwoWay || isLimited[2 * flag + 1 - side]);
      for (const side of sides)
        addGuarded(list, [2 * flag + side], side === 0 ? relation : negate(relation), space);
      if (sides.length < 2) space.tally('reifications that need one direction');
    }
  }
  return list;
}

/**
 * If one literal implies another, which does nothing else but switch constraints on, the first can do that itself. So
 * "a or b" on two comparisons takes one flag for both. Marks the flags that are gone in `isRemoved`.
 */
export function* withFlagsInlined(
  given: readonly Guarded[],
  isRemoved: Uint8Array,
  terms: ScoreTerms | undefined,
  space: Workspace,
): Steps<Guarded[]> {
  const list: (Guarded | undefined)[] = [...given];
  const isOperand = new Uint8Array(isRemoved.length);
  const placesOf = new Map<number, number[]>();
  const note = (literal: number, place: number): unknown =>
    placesOf.get(literal)?.push(place) ?? placesOf.set(literal, [place]);
  for (const variable of space.kept) isOperand[variable] = 1;
  for (const view of terms?.weights.keys() ?? []) isOperand[view >> 1] = 1;
  for (const { constraint } of given) {
    for (const variable of scopeOf(constraint)) isOperand[variable] = 1;
    if (space.spend(0)) yield;
  }
  for (const [place, { conditions }] of given.entries()) {
    for (const literal of conditions) if (!isOperand[literal >> 1]) note(literal, place);
    if (space.spend(conditions.length)) yield;
  }
  // Later flags go first, since they stand for the outer parts of a formula.
  for (const literal of Int32Array.from(placesOf.keys()).sort().reverse()) {
    const places = (placesOf.get(literal) as number[]).filter((place) => list[place]);
    const clause = places.length === 1 ? list[places[0]] : undefined;
    const others = (placesOf.get(literal ^ 1) ?? []).filter((place) => list[place]);
    if (space.spend(places.length + others.length)) yield;
    if (clause?.constraint !== NEVER || clause.conditions.length !== 2 || isRemoved[literal >> 1]) continue;
    const cause = clause.conditions.find((each) => each >> 1 !== literal >> 1);
    if (cause === undefined || space.domains.isFixed(literal >> 1)) continue;
    list[places[0]] = undefined;
    for (const place of others) {
      const { conditions, constraint } = list[place] as Guarded;
      list[place] = {
        conditions: conditions.map((each) => (each === (literal ^ 1) ? cause : each)),
        constraint,
      };
      if (!isOperand[cause >> 1]) note(cause, place);
    }
    isRemoved[literal >> 1] = 1;
    space.tally('inlined flags');
  }
  return list.filter((each) => each !== undefined);
}
