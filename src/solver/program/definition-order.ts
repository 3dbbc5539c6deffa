import { type Constraint, definedBy, variablesIn } from './program.js';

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
