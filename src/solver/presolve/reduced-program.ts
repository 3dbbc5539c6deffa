// Writes a workspace out as a program again, and sorts its rows into definitions and rules.
import type { Steps } from '../../core/steps.js';
import { asDefinitionOf, inOrder, MOST_ORIGINS, originsOf } from '../program/definitions.js';
import { type Comparison, type Constraint, definedBy, type Program } from '../program/program.js';
import { isStale } from './simplify.js';
import type { Row, Workspace } from './workspace.js';

export interface Reduced {
  readonly program: Program;
  /** By variable, 1 if its value means nothing any more. */
  readonly isRemoved: Uint8Array;
}

/** The variable that an equation is most likely meant to give its value: the objective, or else one that spans more than any other term. */
function likelyResultOf(
  { variables, coefficients }: Comparison,
  { domains, original }: Workspace,
): number | undefined {
  const objective = original.objective?.variable as number;
  if (variables.includes(objective)) return objective;
  const spans = variables.map((variable, term) => Math.abs(coefficients[term]) * domains.span(variable));
  const widest = spans.reduce((best, span, term) => (span > spans[best] ? term : best), 0);
  return spans.every((span, term) => term === widest || span < spans[widest]) ? variables[widest] : undefined;
}

/** Gives each row at most one variable to define: first the one that it was written for, and then any likely one that is left. */
function* candidateDefinitions(space: Workspace): Steps<Map<Constraint, Row>> {
  const candidates = new Map<Constraint, Row>();
  const [defined, used] = [new Set<number>(), new Set<Row>()];
  const guesses = [
    ({ defines }: Row) => defines,
    ({ constraint, scope }: Row) =>
      constraint.kind !== 'equal'
        ? definedBy(constraint)
        : scope.length === 2
          ? scope.findLast((variable) => !defined.has(variable))
          : likelyResultOf(constraint, space),
  ];
  for (const guess of guesses) {
    for (const row of space.rows) {
      if (space.spend(row.scope.length)) yield;
      const variable = used.has(row) ? undefined : guess(row);
      if (variable === undefined || variable < 0 || defined.has(variable) || space.domains.isFixed(variable))
        continue;
      // A table that the user stated as a rule may happen to be a function, but its variables are decided alike.
      if (row.constraint.kind === 'allowed' && row.defines !== variable) continue;
      const definition = asDefinitionOf(variable, row.constraint);
      if (!definition) continue;
      candidates.set(definition, row);
      defined.add(variable);
      used.add(row);
    }
  }
  return candidates;
}

/** Each table needs a variable of its own for enumeration's count of its rows. */
function withCounter(constraint: Constraint, mins: number[], maxs: number[]): Constraint {
  if ('constraint' in constraint) {
    const inner = withCounter(constraint.constraint, mins, maxs);
    return inner === constraint.constraint ? constraint : { ...constraint, constraint: inner };
  }
  if (!('rows' in constraint)) return constraint;
  maxs.push(constraint.rows.length);
  return { ...constraint, counter: mins.push(0) - 1 };
}

export function* reducedProgram(space: Workspace): Steps<Reduced> {
  const { original, domains, substitutions } = space;
  const uses = space.countUses();
  const isUnused = Uint8Array.from(uses, (count, variable) =>
    Number(count === 0 && (!domains.isFixed(variable) || space.removed.has(variable))),
  );
  // A view gets its holes from its link, and a table's column from the table.
  const hasHolesImplied = new Set(substitutions.variables());
  for (const row of space.rows)
    if (row.constraint.kind === 'allowed' && !isStale(row, space))
      for (const variable of row.scope) hasHolesImplied.add(variable);
  for (const variable of substitutions.variables())
    if (uses[variable] > 0) space.add(substitutions.linkOf(variable));
  const mins = [...domains.mins];
  const maxs = domains.maxs.map((max, variable) => (isUnused[variable] ? mins[variable] : max));
  const open = [...uses.keys()].filter((variable) => mins[variable] < maxs[variable]);
  const restrictions = open.flatMap(
    (variable) => (!hasHolesImplied.has(variable) && domains.restrictionOn(variable)) || [],
  );
  for (const row of space.rows) row.constraint = withCounter(row.constraint, mins, maxs);
  const candidates = yield* candidateDefinitions(space);
  const definitions = inOrder([...candidates.keys()], mins.length);
  yield;
  const defining = new Set(definitions.map((definition) => candidates.get(definition)));
  const derived = new Set(definitions.map(definedBy));
  const decisions = open.filter((variable) => !derived.has(variable));
  const rules = space.rows.filter((row) => !defining.has(row)).map(({ constraint }) => constraint);
  const origins = originsOf(definitions, decisions, mins.length, 2 * MOST_ORIGINS);
  yield;
  const program = {
    ...original,
    mins,
    maxs,
    decisions,
    origins,
    definitions,
    rules: [...restrictions, ...rules],
  };
  const isRemoved = new Uint8Array(mins.length).fill(1);
  isRemoved.set(isUnused);
  return { program, isRemoved };
}
