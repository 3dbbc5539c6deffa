// For `explain`: a program in which each name has a switch, and its rules bind only while that is on.
import type { Guards } from '../solver/learning/encode/compile.js';
import type { Constraint, Program } from '../solver/program/program.js';

export interface Switched {
  readonly program: Program;
  readonly guards: Guards;
  /** By name, its 0/1 variable. */
  readonly switches: ReadonlyMap<string, number>;
}

export function withSwitches(given: Program, names: readonly (string | undefined)[]): Switched {
  const distinct = [...new Set(names)].filter((name) => name !== undefined);
  const switches = new Map(distinct.map((name, place) => [name, given.mins.length + place]));
  // Two rules may be one object, and have different names.
  const rules = given.rules.map((rule): Constraint => ({ ...rule }));
  const guards = new Map(
    names.flatMap((name, place) =>
      name === undefined ? [] : [[rules[place], switches.get(name) as number]],
    ),
  );
  const program = {
    ...given,
    mins: given.mins.concat(distinct.map(() => 0)),
    maxs: given.maxs.concat(distinct.map(() => 1)),
    origins: given.origins.concat(distinct.map(() => [])),
    rules,
    phases: [],
  };
  return { program, guards, switches };
}
