// Warnings about a model, which name its variables as the user does.
import { abridged, Formulas, type VariableDecoder } from '../../solver/program/formulas.js';
import type { Draft } from './draft.js';

const MOST_SHOWN = 3;

export function notesOn(draft: Draft, decoder: VariableDecoder<unknown>): string[] {
  const { unused, riskyDivisors } = draft;
  const formulas = new Formulas(draft, decoder);
  const some = <Item>(items: Iterable<Item>, write: (item: Item) => string): string =>
    abridged([...items].slice(0, MOST_SHOWN + 1).map(write), MOST_SHOWN, '; ');
  const notes: string[] = [];
  if (unused.size > 0) {
    const which = some(unused, ({ relation }) => formulas.relation(relation));
    notes.push(
      `${unused.size} of the conditions had no effect: one holds only if it is passed to require. Unused: ${which}`,
    );
  }
  if (riskyDivisors.size > 0)
    notes.push(
      `a divisor could be 0, and no condition guards it, so that value is ruled out: ${some(riskyDivisors, (divisor) => formulas.variable(divisor))}`,
    );
  return notes;
}
