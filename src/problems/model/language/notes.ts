// Warnings about a model, which name its variables as the user does.
import { definedBy, type Relation, type Sum, scale, variablesIn } from '../program.js';
import type { VariableDecoder } from '../search/model-space.js';
import type { Draft } from './draft.js';

const MOST_SHOWN = 3;
const MOST_TERMS = 6;
const MOST_NESTING = 2;
const SIGNS = { atMost: '<=', equal: '=', unequal: '!=' };

const abridged = (parts: readonly string[], most: number, joint: string): string =>
  (parts.length > most ? [...parts.slice(0, most), '...'] : parts).join(joint);

/** Writes relations as formulas. A variable that the model does not return is written by what it derives from. */
class Formulas {
  private readonly draft: Draft;
  private readonly decoder: VariableDecoder<unknown>;

  constructor(draft: Draft, decoder: VariableDecoder<unknown>) {
    this.draft = draft;
    this.decoder = decoder;
  }

  relation(relation: Relation, depth = 0): string {
    if ('values' in relation) {
      const { variable, kind, values } = relation;
      const listed = abridged(
        values.map((value) => this.decoder.value(variable, value)),
        MOST_TERMS,
        ', ',
      );
      const sign = values.length === 1 ? (kind === 'in' ? '=' : '!=') : kind === 'in' ? 'in' : 'not in';
      return `${this.variable(variable, depth)} ${sign} ${values.length === 1 ? listed : `[${listed}]`}`;
    }
    const sum = this.draft.sharedSums.writeOut(relation);
    const isStrict = relation.kind === 'atMost' && sum.constant === 1;
    const [left, right] = [1, -1].map((sign) => this.gains(scale(sum, sign, isStrict ? -sign : 0), depth));
    return `${left} ${isStrict ? '<' : SIGNS[relation.kind]} ${right}`;
  }

  variable(variable: number, depth = 0): string {
    const { decoder, draft } = this;
    const name = decoder.name(variable);
    if (!name.startsWith('#')) return name;
    if (draft.decisions.includes(variable)) return `variable ${draft.decisions.indexOf(variable) + 1}`;
    if (draft.mins[variable] === draft.maxs[variable]) return String(draft.mins[variable]);
    const definition = draft.definitions.find((each) => definedBy(each) === variable);
    if (!definition || depth === MOST_NESTING) return '(...)';
    if (definition.kind === 'reified') return `(${this.relation(definition.relation, depth + 1)})`;
    const inputs = variablesIn(definition)
      .filter((input) => input !== variable)
      .slice(0, MOST_TERMS + 1);
    const title =
      definition.kind === 'equal' ? 'sum' : definition.kind === 'allowed' ? 'lookup' : definition.kind;
    return `${title}(${abridged(
      inputs.map((input) => this.variable(input, depth + 1)),
      MOST_TERMS,
      ', ',
    )})`;
  }

  /** The positive terms of a sum. */
  private gains({ variables, coefficients, constant }: Sum, depth: number): string {
    const terms = [...variables.keys()]
      .filter((term) => coefficients[term] > 0)
      .slice(0, MOST_TERMS + 1)
      .map(
        (term) =>
          `${coefficients[term] === 1 ? '' : `${coefficients[term]} * `}${this.variable(variables[term], depth)}`,
      );
    return abridged(constant > 0 ? [...terms, String(constant)] : terms, MOST_TERMS, ' + ') || '0';
  }
}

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
      `a divisor could be 0, which is ruled out in the whole model: ${some(riskyDivisors, (divisor) => formulas.variable(divisor))}`,
    );
  return notes;
}
