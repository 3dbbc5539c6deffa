import type { Picture, PictureCell } from '../../core/picture.js';
import { Formulas, type VariableDecoder } from '../program/formulas.js';
import { type Constraint, definedBy, type Program, variablesIn } from '../program/program.js';
import type { Domains } from './domains.js';

const MOST_LISTED_VALUES = 10;
const MOST_SHOWN_VARIABLES = 400;
const SHARED = -1;

/** Puts a program's failures and domains into words, for traces. */
export class Describer {
  private readonly program: Program;
  private readonly decoder: VariableDecoder<unknown>;
  /** By variable: the place of its definition. */
  private readonly definitionOf = new Map<number, number>();
  /** By definition: the one rule that uses it, or `SHARED`. */
  private readonly users = new Map<number, number>();
  private readonly formulas: Formulas;
  private readonly failures: string[] = [];
  /** The variables of the picture, with their names. */
  private readonly shown: (readonly [variable: number, name: string])[];

  constructor(program: Program, decoder: VariableDecoder<unknown>) {
    const { definitions, rules, decisions, outputs } = program;
    const decided = new Set(decisions);
    this.program = program;
    this.decoder = decoder;
    this.formulas = new Formulas(program, decoder);
    this.shown = [...new Set([...decisions, ...outputs])]
      .slice(0, MOST_SHOWN_VARIABLES)
      .map((variable) => [variable, this.name(variable)]);
    for (const [place, definition] of definitions.entries()) {
      const variable = definedBy(definition);
      if (variable !== undefined && !decided.has(variable)) this.definitionOf.set(variable, place);
    }
    for (const [rule, constraint] of rules.entries()) this.claimDefinitions(constraint, rule);
  }

  name(variable: number): string {
    return this.formulas.variable(variable);
  }

  /** Why a constraint failed. Its place counts the definitions, and then the rules. */
  failure(place: number): string {
    this.failures[place] ??= this.wordFailure(place);
    return this.failures[place];
  }

  /** The values that each variable may still take. */
  picture(domains: Domains): Picture {
    const cellOf = (variable: number): PictureCell => {
      const [min, max] = [domains.min(variable), domains.max(variable)];
      const show = (value: number): string => this.decoder.value(variable, value + 0);
      if (min === max) return { text: show(min), group: 'fixed' };
      const size = domains.size(variable);
      if (size > MOST_LISTED_VALUES) return `${size} values, ${show(min)} to ${show(max)}`;
      return Array.from({ length: size }, (_, rank) => show(domains.valueAt(variable, rank))).join(' ');
    };
    return new Map(this.shown.map(([variable, name]) => [name, cellOf(variable)]));
  }

  /** A definition that only one rule uses fails in that rule's name. */
  private wordFailure(place: number): string {
    const { definitions, rules } = this.program;
    const rule = place < definitions.length ? (this.users.get(place) ?? SHARED) : place - definitions.length;
    if (rule === SHARED) {
      const variable = definedBy(definitions[place]) ?? variablesIn(definitions[place])[0];
      return `no value that the rules allow is left for ${this.name(variable)}`;
    }
    const name = this.decoder.ruleName?.(rule);
    return `${name === undefined ? this.formulas.constraint(rules[rule]) : `“${name}”`} cannot hold`;
  }

  private claimDefinitions(constraint: Constraint, rule: number): void {
    for (const open = [...variablesIn(constraint)]; open.length > 0; ) {
      const place = this.definitionOf.get(open.pop() as number);
      const user = this.users.get(place ?? -1);
      if (place === undefined || user === rule || user === SHARED) continue;
      this.users.set(place, user === undefined ? rule : SHARED);
      for (const variable of variablesIn(this.program.definitions[place]))
        if (this.definitionOf.get(variable) !== place) open.push(variable);
    }
  }
}
