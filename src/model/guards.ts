// For `explain`: a program in which each name has a switch, and its rules bind only while that is on.
import type { Constraint, Program } from '../solver/program/program.js';

export interface Switched {
  readonly program: Program;
  /** By name, its 0/1 variable. */
  readonly switches: ReadonlyMap<string, number>;
}

export function withSwitches(given: Program, names: readonly (string | undefined)[]): Switched {
  const distinct = [...new Set(names)].filter((name) => name !== undefined);
  const switches = new Map(distinct.map((name, place) => [name, given.mins.length + place]));
  const rules = given.rules.map((constraint, place): Constraint => {
    const flag = switches.get(names[place] as string);
    return flag === undefined ? constraint : { kind: 'conditional', flag, constraint };
  });
  const program = {
    ...given,
    mins: given.mins.concat(distinct.map(() => 0)),
    maxs: given.maxs.concat(distinct.map(() => 1)),
    decisions: [...given.decisions, ...switches.values()],
    origins: given.origins.concat(distinct.map(() => [])),
    rules,
    phases: [],
    objective: undefined,
  };
  return { program, switches };
}
