// Sorts constraints into definitions and rules. Searches that vary or keep the decisions alone need to know which is which.
import { distinctRows } from '../../support/distinct-rows.js';
import { type Constraint, definedBy, scale, variablesIn } from './program.js';

/** Origins only guide the search, so a long list can be cut short. */
export const MOST_ORIGINS = 64;

export const inputsOf = (definition: Constraint): readonly number[] =>
  definition.kind === 'equal' || definition.kind === 'allowed'
    ? definition.variables.slice(0, -1)
    : variablesIn(definition);

/**
 * Puts each definition after those of its inputs. One that would close a cycle is left out, and so is a second for the
 * same variable.
 */
export function inOrder(candidates: readonly Constraint[], variables: number): Constraint[] {
  const definitionOf = new Array<Constraint | undefined>(variables).fill(undefined);
  for (const candidate of candidates) definitionOf[definedBy(candidate) as number] ??= candidate;
  const [UNSEEN, ON_PATH, DONE] = [0, 1, 2];
  const states = new Uint8Array(variables);
  const ordered: Constraint[] = [];
  for (const start of definitionOf.keys()) {
    for (const stack = [start]; stack.length > 0; ) {
      const variable = stack[stack.length - 1];
      const definition = definitionOf[variable];
      if (definition && states[variable] === UNSEEN) {
        const inputs = inputsOf(definition);
        states[variable] = ON_PATH;
        if (inputs.some((input) => states[input] === ON_PATH)) states[variable] = DONE;
        else
          for (const input of inputs) if (states[input] === UNSEEN && definitionOf[input]) stack.push(input);
        continue;
      }
      if (states[variable] === ON_PATH) ordered.push(definition as Constraint);
      states[stack.pop() as number] = DONE;
    }
  }
  return ordered;
}

/** The same constraint in the form that defines this variable, if it has one. */
export function asDefinitionOf(variable: number, constraint: Constraint): Constraint | undefined {
  if (constraint.kind === 'equal') {
    const own = constraint.variables.indexOf(variable);
    if (Math.abs(constraint.coefficients[own]) !== 1) return undefined;
    const { variables, coefficients, constant } = scale(constraint, -constraint.coefficients[own]);
    return {
      kind: 'equal',
      variables: [...variables.toSpliced(own, 1), variable],
      coefficients: [...coefficients.toSpliced(own, 1), -1],
      constant,
    };
  }
  const isFunction =
    constraint.kind === 'reified' ||
    'result' in constraint ||
    (constraint.kind === 'allowed' && isLookUp(constraint.rows));
  return isFunction && definedBy(constraint) === variable ? constraint : undefined;
}

const isLookUp = (rows: readonly (readonly number[])[]): boolean =>
  rows.length > 0 && distinctRows(rows, rows[0].length - 1).length === rows.length;

/**
 * For each variable, some of the decisions that it derives from. Along a chain of definitions the lists keep growing,
 * unless `most` stops that: a variable then shares the list of an input that has so many.
 */
export function originsOf(
  definitions: readonly Constraint[],
  decisions: readonly number[],
  variables: number,
  most: number = Infinity,
): (readonly number[])[] {
  const origins = new Array<readonly number[]>(variables).fill([]);
  for (const variable of decisions) origins[variable] = [variable];
  for (const definition of definitions) {
    const inputs = inputsOf(definition);
    const shared = inputs.length === 1 ? inputs[0] : inputs.find((input) => origins[input].length >= most);
    const found = new Set<number>();
    for (const input of shared === undefined ? inputs : [])
      for (const origin of found.size < MOST_ORIGINS ? origins[input] : []) found.add(origin);
    origins[definedBy(definition) as number] = shared === undefined ? [...found] : origins[shared];
  }
  return origins;
}
