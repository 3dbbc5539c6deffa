// For `explain`: a program in which each name has a switch, and its rules bind only while that is on.
import type { Guards } from './compile/compile.js';
import { type Constraint, definedBy, type Program, variablesIn } from './program.js';

export interface Switched {
  readonly program: Program;
  readonly guards: Guards;
  /** By name, its 0/1 variable. */
  readonly switches: ReadonlyMap<string, number>;
}

/** Whether it rules out some values of its inputs, as an `element` does with an index past its list. */
function isPartial(definition: Constraint, { mins, maxs }: Program): boolean {
  if (definition.kind === 'element')
    return mins[definition.index] < 0 || maxs[definition.index] >= definition.variables.length;
  if (definition.kind !== 'allowed') return false;
  const keys = definition.variables.slice(0, -1);
  const inRange = definition.rows.filter((row) =>
    keys.every((key, column) => row[column] >= mins[key] && row[column] <= maxs[key]),
  );
  return inRange.length < keys.reduce((product, key) => product * (maxs[key] - mins[key] + 1), 1);
}

/** What an `element` demands of its index counts as part of the rules that use its value, so that they take the blame. */
export function withSwitches(given: Program, names: readonly (string | undefined)[]): Switched {
  const [mins, maxs, origins, rules] = [
    [...given.mins],
    [...given.maxs],
    [...given.origins],
    [...given.rules],
  ];
  const newSwitch = (least = 0): number => {
    origins.push([]);
    maxs.push(1);
    return mins.push(least) - 1;
  };
  const alwaysOn = newSwitch(1);
  const switches = new Map(
    [...new Set(names)].flatMap((name) => (name === undefined ? [] : [[name, newSwitch()] as const])),
  );
  const guards = new Map<Constraint, number>();

  // Each value that comes of a partial definition gets a switch too, which every use of the value turns on.
  const inUse = new Map<number, number>();
  const used = new Set<number>();
  function noteUses(variables: readonly number[], user: number): void {
    for (const variable of variables) {
      const own = inUse.get(variable);
      if (own === undefined) continue;
      rules.push({ kind: 'atMost', variables: [user, own], coefficients: [1, -1], constant: 0 });
      used.add(variable);
    }
  }
  for (const definition of given.definitions) {
    const [result, inputs] = [definedBy(definition), variablesIn(definition)];
    if (result === undefined || !(isPartial(definition, given) || inputs.some((input) => inUse.has(input))))
      continue;
    const own = newSwitch();
    noteUses(inputs, own);
    inUse.set(result, own);
    if (isPartial(definition, given)) guards.set(definition, own);
  }
  for (const [place, rule] of given.rules.entries()) {
    const own = switches.get(names[place] as string);
    // Two rules may be one object, and have different names.
    rules[place] = { ...rule };
    if (own !== undefined) guards.set(rules[place], own);
    noteUses(variablesIn(rule), own ?? alwaysOn);
  }
  noteUses(
    [...inUse.keys()].filter((variable) => !used.has(variable)),
    alwaysOn,
  );
  return { program: { ...given, mins, maxs, origins, rules, phases: [] }, guards, switches };
}
