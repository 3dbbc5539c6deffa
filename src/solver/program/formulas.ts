import {
  type Constraint,
  definedBy,
  type Program,
  type Relation,
  type Sum,
  scale,
  variablesIn,
} from './program.js';

/** Is given an output's place, the meaning of its numbers, and their order if that is not ascending. */
export type Leaf = (place: number, decode: (value: number) => unknown, order?: readonly number[]) => unknown;

/** Says what a program's numbers mean in the user's model. */
export interface VariableDecoder<Solution> {
  /** From the values of the program's outputs. */
  solution(values: number[]): Solution;
  /** The shape of a solution, with whatever `leaf` makes of each output in place of its value. */
  spread(leaf: Leaf): unknown;
  /** One that has no name is `#` and its number. */
  name(variable: number): string;
  /** Its place in a solution, where that may differ from its name. No two variables have one name, but places may read alike. */
  place?(variable: number): string;
  /** The power of ten that a variable is times the value that its name stands for. */
  scale?(variable: number): number;
  value(variable: number, value: number): string;
  /** What `named` called the rule at this place of the program. */
  ruleName?(rule: number): string | undefined;
}

export const NUMBERS: VariableDecoder<number[]> = {
  solution: (values) => values,
  spread: () => undefined,
  name: String,
  value: String,
};

/** A program, or the draft of one. */
interface Variables extends Pick<Program, 'mins' | 'maxs' | 'decisions' | 'definitions'> {
  readonly sharedSums?: { writeOut(sum: Sum): Sum };
}

const MOST_TERMS = 6;
const MOST_NESTING = 3;
const SIGNS = { atMost: '<=', equal: '=', unequal: '!=' };

export const abridged = (parts: readonly string[], most: number, joint: string): string =>
  (parts.length > most ? [...parts.slice(0, most), '...'] : parts).join(joint);

/** Writes constraints as formulas. A variable that has no name is written by what it derives from. */
export class Formulas {
  private readonly program: Variables;
  private readonly decoder: VariableDecoder<unknown>;

  constructor(program: Variables, decoder: VariableDecoder<unknown>) {
    this.program = program;
    this.decoder = decoder;
  }

  constraint(constraint: Constraint): string {
    if (constraint.kind === 'conditional')
      return `${this.constraint(constraint.constraint)} if ${this.variable(constraint.flag)}`;
    if (constraint.kind === 'reified')
      return `${this.variable(constraint.flag)} = (${this.relation(constraint.relation)})`;
    if ('coefficients' in constraint || 'values' in constraint) return this.relation(constraint);
    if (constraint.kind === 'element')
      return `${this.variable(constraint.result)} = the item at ${this.variable(constraint.index)}`;
    const call = this.call(constraint.kind, constraint.variables, 0);
    return 'result' in constraint ? `${this.variable(constraint.result)} = ${call}` : call;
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
    const sum = this.program.sharedSums?.writeOut(relation) ?? relation;
    const isStrict = relation.kind === 'atMost' && sum.constant === 1;
    const [left, right] = [1, -1].map((sign) => this.gains(scale(sum, sign, isStrict ? -sign : 0), depth));
    return `${left} ${isStrict ? '<' : SIGNS[relation.kind]} ${right}`;
  }

  variable(variable: number, depth = 0): string {
    const { decoder, program } = this;
    const name = decoder.name(variable);
    if (!name.startsWith('#')) return name;
    if (program.decisions.includes(variable)) return `variable ${program.decisions.indexOf(variable) + 1}`;
    if (program.mins[variable] === program.maxs[variable]) return String(program.mins[variable]);
    const definition = program.definitions.find((each) => definedBy(each) === variable);
    if (!definition || depth === MOST_NESTING) return '(...)';
    if (definition.kind === 'reified') return `(${this.relation(definition.relation, depth + 1)})`;
    if (definition.kind === 'truth') return `(${this.constraint(definition.constraint)})`;
    if (definition.kind === 'equal') {
      const sum = { ...definition, variables: definition.variables.slice(0, -1) };
      const [added, taken] = [1, -1].map((sign) => this.gains(scale(sum, sign), depth + 1));
      return `(${added}${taken === '0' ? '' : ` - ${taken.includes(' ') ? `(${taken})` : taken}`})`;
    }
    const inputs = variablesIn(definition).filter((input) => input !== variable);
    return this.call(definition.kind === 'allowed' ? 'lookup' : definition.kind, inputs, depth + 1);
  }

  private call(title: string, inputs: readonly number[], depth: number): string {
    const shown = inputs.slice(0, MOST_TERMS + 1).map((input) => this.variable(input, depth));
    const listed = abridged(shown, MOST_TERMS, ', ');
    return title === 'absolute' ? `|${listed.replace(/^\((.*)\)$/, '$1')}|` : `${title}(${listed})`;
  }

  /** The positive terms of a sum. */
  private gains({ variables, coefficients, constant }: Sum, depth: number): string {
    const terms = [...variables.keys()]
      .filter((term) => coefficients[term] > 0)
      .slice(0, MOST_TERMS + 1)
      .map((term) => {
        const factor = coefficients[term] * (this.decoder.scale?.(variables[term]) ?? 1);
        return `${factor === 1 ? '' : `${factor} * `}${this.variable(variables[term], depth)}`;
      });
    return abridged(constant > 0 ? [...terms, String(constant)] : terms, MOST_TERMS, ' + ') || '0';
  }
}
