// Rows that say the same thing of the same variables.
import { mix } from '../../core/random.js';
import type { Steps } from '../../core/steps.js';
import type { Constraint, Relation } from '../program/program.js';
import { comparison, equality } from './relations.js';
import type { Row, Workspace } from './workspace.js';

const FUNCTIONS = ['absolute', 'maximum', 'minimum', 'product', 'quotient', 'element'];

/** The numbers that a relation and its negation share. */
function shapeOf(relation: Relation, hasConstant: boolean): number[] {
  if ('values' in relation) return [0, relation.variable].concat(relation.values);
  const { kind, variables, coefficients, constant } = relation;
  const sign = Math.sign(coefficients[0]);
  const shape = [kind === 'atMost' ? 1 : 2].concat(
    variables,
    sign > 0 ? coefficients : coefficients.map((coefficient) => -coefficient),
  );
  if (hasConstant) shape.push(sign > 0 ? constant : 1 - constant);
  return shape;
}

/** Two constraints with equal keys can be merged. Undefined for a kind that is not compared. */
function keyOf(constraint: Constraint): number[] | undefined {
  if (constraint.kind === 'reified') return [-1].concat(shapeOf(constraint.relation, true));
  if (constraint.kind === 'atMost' || constraint.kind === 'equal') return shapeOf(constraint, false);
  if (constraint.kind === 'unequal') return [-2].concat(shapeOf(constraint, true));
  const kind = FUNCTIONS.indexOf(constraint.kind);
  if (kind < 0 || !('result' in constraint)) return undefined;
  return [-3 - kind, 'index' in constraint ? constraint.index : 0].concat(constraint.variables);
}

const isPositive = (relation: Relation): boolean =>
  relation.kind === 'atMost'
    ? relation.coefficients[0] > 0
    : relation.kind === 'in' || relation.kind === 'equal';

/** Says whether it could make one row of the two. */
function merge(first: Row, second: Row, space: Workspace): boolean {
  const [a, b] = [first.constraint, second.constraint];
  if (a.kind === 'reified' && b.kind === 'reified') {
    const isSame = isPositive(a.relation) === isPositive(b.relation);
    space.replace(second, [
      isSame ? equality(a.flag, b.flag) : comparison('equal', [a.flag, b.flag], [1, 1], -1),
    ]);
  } else if ('result' in a && 'result' in b) space.replace(second, [equality(a.result, b.result)]);
  else if (a.kind === 'atMost' && b.kind === 'atMost') {
    const isSame = isPositive(a) === isPositive(b);
    if (!isSame && a.constant + b.constant < 0) return false;
    if (isSame) space.replace(first, [a.constant > b.constant ? a : b]);
    else
      space.replace(
        first,
        a.constant + b.constant > 0 ? space.refute() : [{ ...(isPositive(a) ? a : b), kind: 'equal' }],
      );
    space.replace(second, []);
  } else if ('constant' in a && 'constant' in b)
    space.replace(second, a.constant === b.constant ? [] : space.refute());
  return true;
}

export function* mergeDuplicates(space: Workspace): Steps<void> {
  const byHash = new Map<number, Row>();
  for (const row of space.dropRemovedRows()) {
    if (space.spend(2 * row.scope.length)) yield;
    // Only the normal form can be compared.
    const key = row.seenAt < 0 ? undefined : keyOf(row.constraint);
    if (!key) continue;
    // An inequality and its opposite take neighboring places.
    for (let hash = key.reduce(mix, 0) & 0x3fff_ffff, tries = 0; tries < 2; hash++, tries++) {
      const other = byHash.get(hash);
      if (!other) {
        byHash.set(hash, row);
        break;
      }
      const otherKey = other.isRemoved ? undefined : keyOf(other.constraint);
      const isMatch = otherKey?.length === key.length && otherKey.every((part, place) => part === key[place]);
      if (!isMatch || !merge(other, row, space)) continue;
      space.tally('duplicate constraints');
      break;
    }
  }
}
