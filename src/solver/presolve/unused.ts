// A variable that only one row is on can be left out, if the rest of the row can say what it takes for it to have a value.
import type { Steps } from '../../core/steps.js';
import { asDefinitionOf } from '../program/definitions.js';
import { type Constraint, definedBy, type Membership, scale } from '../program/program.js';
import { comparison } from './relations.js';
import { rangeOf } from './simplify-functions.js';
import type { Replacement, Workspace } from './workspace.js';

/** A sum is said to differ from at most so many values, one by one. */
const MOST_HOLES = 4;

function holesOf(variable: number, { domains }: Workspace): readonly number[] | undefined {
  if (domains.span(variable) + 1 - domains.size(variable) > MOST_HOLES) return undefined;
  const restriction = domains.restrictionOn(variable);
  if (restriction?.kind !== 'in') return restriction?.values ?? [];
  return Array.from({ length: domains.span(variable) }, (_, step) => domains.mins[variable] + step).filter(
    (value) => !domains.has(variable, value),
  );
}

/** What must hold of the inputs for the result to be in its domain. Undefined if that cannot be said simply. */
function withoutResult(definition: Constraint, result: number, space: Workspace): Replacement {
  const { domains } = space;
  const [min, max] = [domains.mins[result], domains.maxs[result]];
  if (definition.kind === 'reified' || definition.kind === 'truth') return [];
  if (definition.kind === 'allowed') {
    const rows = definition.rows.filter((row) => domains.has(result, row[row.length - 1]));
    return [
      {
        ...definition,
        variables: definition.variables.slice(0, -1),
        rows: rows.map((row) => row.slice(0, -1)),
      },
    ];
  }
  const holes = holesOf(result, space);
  if (!holes) return undefined;
  if (definition.kind === 'equal') {
    const [variables, coefficients] = [
      definition.variables.slice(0, -1),
      definition.coefficients.slice(0, -1),
    ];
    const { constant } = definition;
    return [
      comparison('atMost', variables, coefficients, constant - max),
      { kind: 'atMost', ...scale({ variables, coefficients, constant }, -1, min) },
      ...holes.map((hole) => comparison('unequal', variables, coefficients, constant - hole)),
    ];
  }
  if (definition.kind === 'absolute' && min <= 1) {
    const [x] = definition.variables;
    const values = [...holes.map((hole) => -hole).reverse(), ...(min === 1 ? [0] : []), ...holes];
    domains.narrow(x, -max, max);
    return [{ kind: 'notIn', variable: x, values } satisfies Membership];
  }
  if (!('result' in definition) || definition.kind === 'quotient' || holes.length > 0) return undefined;
  if (definition.kind === 'element') domains.narrow(definition.index, 0, definition.variables.length - 1);
  const [least, most] = rangeOf(definition, domains);
  return least >= min && most <= max ? [] : undefined;
}

/** Goes from the last row to the first, so that a definition's inputs are looked at after it has gone. */
export function* removeUnused(space: Workspace): Steps<void> {
  const { domains } = space;
  const uses = space.countUses();
  for (const row of space.rows.toReversed()) {
    if (space.spend(row.scope.length)) yield;
    const { constraint, scope } = row;
    const isUnused = (variable: number | undefined): boolean =>
      variable !== undefined &&
      uses[variable] === 1 &&
      !domains.isFixed(variable) &&
      !space.substitutions.has(variable);
    const result = constraint.kind === 'equal' ? scope.findLast(isUnused) : definedBy(constraint);
    const definition = isUnused(result) && asDefinitionOf(result as number, constraint);
    const replacement = definition && withoutResult(definition, result as number, space);
    if (!replacement) continue;
    space.replace(row, replacement);
    space.removed.add(result as number);
    space.tally('unused variables');
    // A replacement of several rows may be on a variable more often than the row was.
    for (const variable of scope) uses[variable] += replacement.length - 1;
  }
}
