// Constraints that give a result: narrowing it, and the cases in which they are something simpler.
import type { Constraint, ConstraintOf } from '../program/program.js';
import { comparison, equality, isExact } from './relations.js';
import type { RootDomains } from './root-domains.js';
import { tableOf } from './simplify-globals.js';
import type { Replacement, Workspace } from './workspace.js';

/** The least and greatest result that the operands' bounds allow. */
export function rangeOf(
  constraint: ConstraintOf<'absolute' | 'maximum' | 'minimum' | 'product' | 'element' | 'count'>,
  domains: RootDomains,
): [least: number, most: number] {
  const { mins, maxs } = domains;
  const { kind, variables } = constraint;
  if (kind === 'count') return [0, variables.length];
  const [x, y = x] = variables;
  if (kind === 'absolute' || (kind === 'product' && x === y)) {
    const power = kind === 'product' ? 2 : 1;
    return [Math.max(0, mins[x], -maxs[x]) ** power, domains.magnitude(x) ** power];
  }
  if (kind === 'product') {
    const corners = [mins[x] * mins[y], mins[x] * maxs[y], maxs[x] * mins[y], maxs[x] * maxs[y]];
    return [Math.min(...corners), Math.max(...corners)];
  }
  const items =
    constraint.kind === 'element'
      ? variables.filter((_, place) => domains.has(constraint.index, place))
      : variables;
  const pick = (bounds: readonly number[], isLowest: boolean): number =>
    items.reduce(
      (found, item) => (isLowest ? Math.min : Math.max)(found, bounds[item]),
      isLowest ? Infinity : -Infinity,
    );
  return [pick(mins, kind !== 'maximum'), pick(maxs, kind === 'minimum')];
}

const holdsIfAtLeast = (flag: number, variables: readonly number[], least: number): Constraint => ({
  kind: 'reified',
  flag,
  relation: comparison(
    'atMost',
    variables,
    variables.map(() => -1),
    least,
  ),
});

export function simplifyAbsolute(constraint: ConstraintOf<'absolute'>, { domains }: Workspace): Replacement {
  const [[x], { result }] = [constraint.variables, constraint];
  domains.narrow(result, ...rangeOf(constraint, domains));
  domains.narrow(x, -domains.maxs[result], domains.maxs[result]);
  const sign = domains.mins[x] >= 0 ? 1 : -Number(domains.maxs[x] <= 0);
  if (sign !== 0) return [comparison('equal', [x, result], [sign, -1], 0)];
  const size = domains.mins[result];
  return domains.isFixed(result)
    ? [{ kind: 'in', variable: x, values: size > 0 ? [-size, size] : [0] }]
    : undefined;
}

export function simplifyExtreme(
  constraint: ConstraintOf<'maximum' | 'minimum'>,
  space: Workspace,
): Replacement {
  const { domains } = space;
  const { kind, variables, result } = constraint;
  const isMaximum = kind === 'maximum';
  domains.narrow(result, ...rangeOf(constraint, domains));
  const [least, most] = [domains.mins[result], domains.maxs[result]];
  for (const item of variables)
    domains.narrow(item, isMaximum ? -Infinity : least, isMaximum ? most : Infinity);
  // An item that cannot reach the result's range never gives it.
  const items = [...new Set(variables)].filter((item) =>
    isMaximum ? domains.maxs[item] >= least : domains.mins[item] <= most,
  );
  if (items.length <= 1) return items.length === 0 ? space.refute() : [equality(items[0], result)];
  if ([result, ...items].every((variable) => domains.mins[variable] >= 0 && domains.maxs[variable] <= 1))
    return [holdsIfAtLeast(result, items, isMaximum ? 1 : items.length)];
  return items.length < variables.length ? [{ kind, variables: items, result }] : undefined;
}

export function simplifyProduct(constraint: ConstraintOf<'product'>, { domains }: Workspace): Replacement {
  const { variables, result } = constraint;
  domains.narrow(result, ...rangeOf(constraint, domains));
  const fixed = variables.findIndex((variable) => domains.isFixed(variable));
  if (fixed >= 0) {
    const equation = comparison(
      'equal',
      [variables[1 - fixed], result],
      [domains.mins[variables[fixed]], -1],
      0,
    );
    return isExact(equation, domains) ? [equation] : undefined;
  }
  if (variables.every((variable) => domains.isBoolean(variable)))
    return [holdsIfAtLeast(result, variables, 2)];
  return variables[0] > variables[1]
    ? [{ kind: 'product', variables: variables.toReversed(), result }]
    : undefined;
}

export function simplifyElement(constraint: ConstraintOf<'element'>, space: Workspace): Replacement {
  const { domains, substitutions } = space;
  const { mins, maxs } = domains;
  const { variables, index, result } = constraint;
  domains.narrow(index, 0, variables.length - 1);
  if (domains.isEmpty) return [];
  const canMeet = (item: number): boolean =>
    domains.isFixed(item)
      ? domains.has(result, mins[item])
      : mins[item] <= maxs[result] && maxs[item] >= mins[result];
  const places = domains.valuesOf(index).filter((place) => canMeet(variables[place]));
  domains.keep(index, places);
  if (domains.isEmpty) return [];
  domains.narrow(result, ...rangeOf(constraint, domains));
  const first = variables[places[0]];
  if (places.every((place) => variables[place] === first)) return [equality(first, result)];
  if (places.every((place) => domains.isFixed(variables[place])))
    return [
      tableOf(
        [index, result],
        places.map((place) => [place, mins[variables[place]]]),
      ),
    ];
  // An index that counts from 1, or from some other small number, moves the list instead.
  const view = substitutions.viewOf(index);
  if (view?.factor !== 1 || -view.offset > variables.length || mins[view.variable] < 0) return undefined;
  substitutions.shareDomain(index);
  const moved = Array.from(
    { length: variables.length - view.offset },
    (_, place) => variables[place + view.offset] ?? first,
  );
  return [{ kind: 'element', variables: moved, index: view.variable, result }];
}
