// Tasks that a model keeps apart pair by pair: one flag says that the first comes earlier, and otherwise the second does.
import type { Steps } from '../../core/steps.js';
import { PairGraph } from './cliques.js';
import { type Difference, differencesIn, type Guarded } from './guarded.js';
import type { Workspace } from './workspace.js';

/** The literal puts the variable `second` at least `gap` after `first`. Its negation puts `first` at least `returnGap` after `second`. */
export interface Disjunction {
  readonly literal: number;
  readonly first: number;
  readonly second: number;
  readonly gap: number;
  readonly returnGap: number;
}

/** Tasks of which no two overlap, with the least time that each takes before any other. */
export interface Machine {
  readonly starts: readonly number[];
  readonly durations: readonly number[];
}

export function* findDisjunctions(guarded: readonly Guarded[], space: Workspace): Steps<Disjunction[]> {
  const byLiteral = new Map<number, Difference>();
  const found: Disjunction[] = [];
  for (const { conditions, constraint } of guarded) {
    if (space.spend(0)) yield;
    const [own] = conditions.length === 1 && constraint.kind === 'atMost' ? differencesIn(constraint) : [];
    if (!own || ((own.earlier | own.later) & 1) === 1 || own.gap < 1) continue;
    const other = byLiteral.get(conditions[0] ^ 1);
    byLiteral.set(conditions[0], own);
    if (other?.earlier !== own.later || other.later !== own.earlier) continue;
    const [{ earlier, gap, later }, back] = (conditions[0] & 1) === 0 ? [own, other] : [other, own];
    found.push({
      literal: conditions[0] & ~1,
      first: earlier >> 1,
      second: later >> 1,
      gap,
      returnGap: back.gap,
    });
    space.tally('pairs of tasks');
  }
  return found;
}

export function* findMachines(disjunctions: readonly Disjunction[], space: Workspace): Steps<Machine[]> {
  const graph = new PairGraph<Disjunction>();
  const machines: Machine[] = [];
  for (const each of disjunctions) {
    graph.add(each.first, each.second, 0, each);
    if (space.spend(0)) yield;
  }
  for (const { members, items } of graph.cover(space.parameters.cliqueWork)) {
    if (space.spend(items.length)) yield;
    if (members.length < 4) continue;
    const durations = new Map(members.map(({ vertex }) => [vertex, Infinity]));
    for (const { first, second, gap, returnGap } of items) {
      durations.set(first, Math.min(gap, durations.get(first) as number));
      durations.set(second, Math.min(returnGap, durations.get(second) as number));
    }
    machines.push({ starts: [...durations.keys()], durations: [...durations.values()] });
    space.tally('machines');
  }
  return machines;
}
