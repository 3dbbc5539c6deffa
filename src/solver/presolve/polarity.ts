// Which way each variable could break something. A flag that only helps by being true need not be made true when its relation holds.
import type { Steps } from '../../core/steps.js';
import { goalOf } from '../program/objective.js';
import { type Constraint, definedBy, type Program, scopeOf, variablesIn } from '../program/program.js';
import { leastOf, mostOf } from './relations.js';
import { rangeOf } from './simplify-functions.js';
import type { Workspace } from './workspace.js';

/** By view: 1 if a higher value could break a constraint, or worsen the score. View 2x is the variable x, and 2x + 1 is -x. */
export function* limitedViews(
  program: Program,
  exact: Iterable<number>,
  space: Workspace,
): Steps<Uint8Array> {
  const { domains } = space;
  const isLimited = new Uint8Array(2 * program.mins.length);
  const limitBoth = (variables: Iterable<number>): void => {
    for (const variable of variables) isLimited[2 * variable] = isLimited[2 * variable + 1] = 1;
  };
  /** With the side 1, for the constraint's negation. */
  function limitBy(constraint: Constraint, side: number): void {
    if (constraint.kind === 'atMost')
      for (const [term, variable] of constraint.variables.entries())
        isLimited[(2 * variable + Number(constraint.coefficients[term] < 0)) ^ side] = 1;
    else if (constraint.kind === 'conditional') {
      isLimited[2 * constraint.flag] = 1;
      limitBy(constraint.constraint, 0);
    } else limitBoth(scopeOf(constraint));
  }

  limitBoth(exact);
  if (program.objective) isLimited[goalOf(program.objective)] = 1;
  for (const rule of program.rules) {
    limitBy(rule, 0);
    if (space.spend(0)) yield;
  }
  for (const definition of program.definitions.toReversed()) {
    if (space.spend(0)) yield;
    const result = definedBy(definition) as number;
    const sides = ([least, most]: readonly number[]): number[] =>
      [0, 1].filter(
        (side) =>
          isLimited[2 * result + side] ||
          (side === 0 ? most > domains.maxs[result] : least < domains.mins[result]),
      );
    if (definition.kind === 'reified')
      for (const side of sides([0, 1])) limitBy(definition.relation, 1 - side);
    else if (definition.kind === 'equal') {
      const sum = { ...definition, kind: 'atMost', variables: definition.variables.slice(0, -1) } as const;
      for (const side of sides([leastOf(sum, domains), mostOf(sum, domains)])) limitBy(sum, side);
    } else if (definition.kind === 'maximum' || definition.kind === 'minimum') {
      for (const side of sides(rangeOf(definition, domains)))
        for (const item of definition.variables) isLimited[2 * item + side] = 1;
    } else limitBoth(variablesIn(definition));
  }
  return isLimited;
}
