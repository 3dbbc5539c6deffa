// A program as the counter takes it: presolved, with its wide sums taken out, and its variables in the order of branching.
import type { Steps } from '../../core/steps.js';
import { MOST_WITH_HOLES } from '../enumerate/undoable-domains.js';
import { parametersWith } from '../parameters.js';
import { reduce } from '../presolve/reduce.js';
import { reducedProgram } from '../presolve/reduced-program.js';
import { NEVER } from '../presolve/relations.js';
import { Workspace } from '../presolve/workspace.js';
import { type Constraint, definedBy, type Program, type Sum, scopeOf } from '../program/program.js';
import { branchingOrder } from './branching-order.js';
import { CarriedSums } from './carried-sums.js';
import { type Remainder, remainderOf } from './remainders.js';

const MOST_PASSES = 8;

export interface CountingForm {
  /** It lacks the carried sums. */
  readonly program: Program;
  readonly carried: CarriedSums;
  /** By variable: whether a diagram records its values, and whether the variables that make a solution decide it. */
  readonly isShown: Uint8Array;
  readonly isDetermined: Uint8Array;
  /** By variable, itself, or the one whose domain settles it. Such a flag is in no part, and its definition is left to propagation. */
  readonly owners: Int32Array;
  /** The determined ones come first. Of the others it matters only whether they can have any values. */
  readonly order: readonly number[];
  /** By constraint. A definition comes after all that use its variable. */
  readonly remainders: readonly Remainder[];
  /** By constraint: a flag that it defines, and that need have no value unless another constraint uses it; or -1. */
  readonly spareFlags: Int32Array;
}

/** The variables whose values tell two solutions apart. */
export const distinguishing = ({ isDistinct, outputs, decisions }: Program): readonly number[] =>
  isDistinct ? outputs : decisions;

/** Writes each count as a sum of flags, which can be carried. */
function withCountsAsSums(program: Program): Program {
  const [mins, maxs, origins] = [[...program.mins], [...program.maxs], [...program.origins]];
  const flags: Constraint[] = [];
  function restated(constraint: Constraint): Constraint {
    if (constraint.kind !== 'count' || constraint.variables.includes(constraint.result)) return constraint;
    const terms = constraint.variables.map((variable) => {
      flags.push({
        kind: 'reified',
        flag: mins.length,
        relation: { kind: 'in', variable, values: [constraint.value] },
      });
      origins.push(origins[variable]);
      maxs.push(1);
      return mins.push(0) - 1;
    });
    return {
      kind: 'equal',
      variables: [...terms, constraint.result],
      coefficients: [...terms.map(() => 1), -1],
      constant: 0,
    };
  }
  const definitions = program.definitions.flatMap((each) => [restated(each), ...flags.splice(0)].reverse());
  const rules = program.rules.map(restated);
  return { ...program, mins, maxs, origins, definitions: definitions.concat(flags), rules };
}

/** It may miss some, which costs only time. */
function determinedBy(seeds: readonly number[], { mins, maxs, definitions, rules }: Program): Uint8Array {
  const isDetermined = Uint8Array.from(mins, (min, variable) => Number(min === maxs[variable]));
  for (const variable of seeds) isDetermined[variable] = 1;
  const functions = definitions.concat(
    rules.filter((rule) => rule.kind === 'equal' || rule.kind === 'reified' || 'result' in rule),
  );
  for (let pass = 0, hasGrown = true; hasGrown && pass < MOST_PASSES; pass++) {
    hasGrown = false;
    for (const constraint of functions) {
      const unknown = scopeOf(constraint).filter((variable) => !isDetermined[variable]);
      if (unknown.length !== 1 || (constraint.kind !== 'equal' && unknown[0] !== definedBy(constraint)))
        continue;
      isDetermined[unknown[0]] = 1;
      hasGrown = true;
    }
  }
  return isDetermined;
}

/** A variable that derives from just one other follows that one, and has no place of its own in the graph. */
function* orderOf(
  program: Program,
  constraints: readonly Constraint[],
  isDetermined: Uint8Array,
): Steps<number[]> {
  const { mins, maxs, origins } = program;
  const members: number[][] = [];
  const [vertexByOwner, vertexOf] = [new Map<number, number>(), new Int32Array(mins.length)];
  for (const variable of mins.keys()) {
    const [origin] = origins[variable];
    const owner = origins[variable].length === 1 && isDetermined[origin] ? origin : variable;
    if (!vertexByOwner.has(owner)) vertexByOwner.set(owner, members.push([owner]) - 1);
    vertexOf[variable] = vertexByOwner.get(owner) as number;
    if (owner !== variable) members[vertexOf[variable]].push(variable);
  }
  const scopes = constraints.map((constraint) => [
    ...new Set(
      scopeOf(constraint).flatMap((variable) => (mins[variable] < maxs[variable] ? vertexOf[variable] : [])),
    ),
  ]);
  const bits = members.map(([owner]) => Math.log2(maxs[owner] - mins[owner] + 1));
  const order = [...new Set((yield* branchingOrder(bits, scopes)).flatMap((vertex) => members[vertex]))];
  return order.sort((a, b) => isDetermined[b] - isDetermined[a]);
}

/**
 * `wanted` are further variables to record, and `tallied` is a sum to count the solutions by. Undefined if one solution could have
 * several values for those, or the sum is too wide.
 */
export function* countingFormOf(
  given: Program,
  wanted: readonly number[],
  tallied?: Sum,
): Steps<CountingForm | undefined> {
  const seeds = distinguishing(given);
  const needed = wanted.concat(tallied?.variables ?? []);
  const space = new Workspace(
    { ...given, objective: undefined, phases: [] },
    seeds.concat(needed),
    parametersWith({ oneHotRows: false }),
  );
  yield* reduce(space);
  if (space.domains.isEmpty) {
    space.rows = [];
    space.add(NEVER);
  }
  const whole = withCountsAsSums((yield* reducedProgram(space)).program);
  const isDetermined = determinedBy(given.isDistinct ? seeds : seeds.concat(needed), whole);
  yield;
  const carried = new CarriedSums(whole, isDetermined, seeds.length, tallied);
  if (!carried.isExact || !needed.every((variable) => isDetermined[variable])) return undefined;
  const [definitions, rules] = [whole.definitions, whole.rules].map((list) =>
    list.filter((each) => !carried.constraints.has(each)),
  );
  const program = { ...whole, definitions, rules };
  const isShown = new Uint8Array(whole.mins.length);
  for (const variable of seeds.concat(wanted)) isShown[variable] = 1;
  const owners = Int32Array.from(whole.mins.keys());
  const isNeeded = (flag: number): boolean => isShown[flag] === 1 || carried.isCarried[flag] === 1;
  const constraints = rules.concat(
    definitions
      .filter((definition) => {
        if (definition.kind !== 'reified' || !('values' in definition.relation)) return true;
        const {
          flag,
          relation: { variable },
        } = definition;
        const isNarrow = whole.maxs[variable] - whole.mins[variable] < MOST_WITH_HOLES;
        if (
          isNarrow &&
          owners[variable] === variable &&
          !isNeeded(flag) &&
          isDetermined[flag] === isDetermined[variable]
        )
          owners[flag] = variable;
        return owners[flag] === flag;
      })
      .reverse(),
  );
  const spareFlags = Int32Array.from(constraints, (each, place) =>
    place >= rules.length && each.kind === 'reified' && !isNeeded(each.flag) ? each.flag : -1,
  );
  const order = (yield* orderOf(program, constraints, isDetermined)).filter(
    (variable) => owners[variable] === variable,
  );
  return {
    program,
    carried,
    isShown,
    isDetermined,
    owners,
    order,
    remainders: constraints.map(remainderOf),
    spareFlags,
  };
}
