// A row of booleans of which one is true, or at most one, is an integer whose value literals they are.
import type { Steps } from '../../core/steps.js';
import { MOST_WITH_HOLES } from '../enumerate/undoable-domains.js';
import { type Comparison, definedBy } from '../program/program.js';
import { comparison } from './relations.js';
import type { Row, Workspace } from './workspace.js';

const LEAST_BOOLEANS = 3;

function isOneHot({ constraint }: Row): boolean {
  if (constraint.kind !== 'equal' && constraint.kind !== 'atMost') return false;
  const { variables, coefficients, constant } = constraint;
  return (
    constant === -1 &&
    variables.length >= LEAST_BOOLEANS &&
    variables.length < MOST_WITH_HOLES &&
    coefficients.every((coefficient) => coefficient === 1)
  );
}

/** Each boolean can serve one integer. Equations go first, and short rows before long ones. */
export function* findOneHotRows(space: Workspace): Steps<void> {
  const { domains, substitutions } = space;
  const rows = space.dropRemovedRows();
  const taken = new Set(
    rows.flatMap(({ constraint }) => (constraint.kind === 'reified' ? [constraint.flag] : [])),
  );
  const isLoose = ({ constraint }: Row): number => Number(constraint.kind === 'atMost');
  for (const row of rows
    .filter(isOneHot)
    .sort((a, b) => isLoose(a) - isLoose(b) || a.scope.length - b.scope.length)) {
    if (space.spend(row.scope.length)) yield;
    const { variables: flags } = row.constraint as Comparison;
    if (flags.some((flag) => taken.has(flag) || !domains.isBoolean(flag) || substitutions.has(flag)))
      continue;
    // If none need be true, the value 0 stands for that.
    const values = flags.map((_, place) => place + isLoose(row));
    const definition = space.introduce(0, values[values.length - 1], (own) =>
      comparison('equal', [...flags, own], [...values, -1], 0),
    );
    const variable = definedBy(definition) as number;
    space.replace(row, []);
    for (const [place, flag] of flags.entries()) {
      taken.add(flag);
      space.add({ kind: 'reified', flag, relation: { kind: 'in', variable, values: [values[place]] } }, flag);
    }
    space.tally('rows of booleans that are integers');
  }
}
