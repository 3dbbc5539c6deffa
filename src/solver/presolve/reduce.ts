// The exact part of presolve. Its result has the same solutions as the program, apart from the variables that it removes.
import type { Steps } from '../../core/steps.js';
import type { Switches } from '../parameters.js';
import { definedBy } from '../program/program.js';
import { mergeCliques } from './cliques.js';
import { mergeDuplicates } from './duplicates.js';
import { findOneHotRows } from './one-hot.js';
import { simplifyRows } from './simplify.js';
import { tabulate } from './tabulate.js';
import { removeUnused } from './unused.js';
import type { Workspace } from './workspace.js';

type Reduction = (space: Workspace) => Steps<void>;

/** Functions of one variable come before cliques and one-hot rows, which would hide them. */
const REDUCTIONS: readonly (readonly [keyof Switches, Reduction])[] = [
  ['duplicates', mergeDuplicates],
  ['lookups', tabulate],
  ['unusedVariables', removeUnused],
  ['cliques', mergeCliques],
  ['oneHotRows', findOneHotRows],
];

/** Makes each reduction in turn, until nothing changes or the work is spent. */
export function* reduce(space: Workspace): Steps<void> {
  const { original, domains, parameters } = space;
  for (const definition of original.definitions) {
    space.add(definition, definedBy(definition));
    if (space.spend(0)) yield;
  }
  for (const rule of original.rules) {
    space.add(rule);
    if (space.spend(0)) yield;
  }
  const stamp = (): number => space.changes + domains.clock;
  let simplifiedAt = -1;
  function* simplify(passes: number): Steps<void> {
    for (let pass = 0; pass < passes && simplifiedAt < stamp() && !domains.isEmpty; pass++) {
      if (pass > 0 && space.work > parameters.presolveWork) break;
      simplifiedAt = stamp();
      yield* simplifyRows(space);
    }
  }
  const ranAt = REDUCTIONS.map(() => -1);
  yield* simplify(3);
  for (let round = 0; round < parameters.presolveRounds && space.work < parameters.presolveWork; round++) {
    for (const [place, [name, reduction]] of REDUCTIONS.entries()) {
      if (domains.isEmpty) return;
      if (!parameters[name] || ranAt[place] === stamp()) continue;
      ranAt[place] = stamp();
      yield* reduction(space);
      yield* simplify(2);
    }
  }
}
