import { InputError, requireKnownKeys, show } from './errors.js';
import { SOLVED, type Space } from './protocol.js';
import { type Problem, problemFrom } from './verbs.js';

/** A problem in terms of one mutable state. */
export interface Definition<State, Choice> {
  /** A fresh state, for each search. */
  start(): State;
  /** The ways to go on, in the same order each time that this state is reached. */
  choices(state: State): Iterable<Choice>;
  /** Pruning: return false to skip a choice and all that lies below it. */
  allows?(state: State, choice: Choice): boolean;
  apply(state: State, choice: Choice): void;
  /** Reverses `apply` exactly. */
  undo(state: State, choice: Choice): void;
  isSolution(state: State): boolean;
}

class DefinedSpace<State, Choice> implements Space<Choice[]> {
  private readonly definition: Definition<State, Choice>;
  private readonly state: State;
  private readonly offered: (readonly Choice[])[] = [];
  private readonly made: Choice[] = [];
  private depth = 0;

  constructor(definition: Definition<State, Choice>) {
    this.definition = definition;
    this.state = definition.start();
  }

  expand(): number {
    if (this.definition.isSolution(this.state)) return SOLVED;
    const choices = this.definition.choices(this.state);
    const list = Array.isArray(choices) ? choices : [...choices];
    this.offered[this.depth] = list;
    return list.length;
  }

  enter(index: number): boolean {
    const { definition, state } = this;
    const choice = this.offered[this.depth][index];
    if (definition.allows !== undefined && !definition.allows(state, choice)) return false;
    definition.apply(state, choice);
    this.made[this.depth++] = choice;
    return true;
  }

  leave(): void {
    this.definition.undo(this.state, this.made[--this.depth]);
  }

  solution(): Choice[] {
    return this.made.slice(0, this.depth);
  }
}

const REQUIRED = ['start', 'choices', 'apply', 'undo', 'isSolution'] as const;

/** Describes a problem of your own. A solution is the list of choices that led to it. */
export function problem<State, Choice>(definition: Definition<State, Choice>): Problem<Choice[]> {
  requireKnownKeys('problem', definition, [...REQUIRED, 'allows']);
  for (const name of REQUIRED) {
    if (typeof definition[name] !== 'function')
      throw new InputError(`${name} must be a function, not ${show(definition[name])}`);
  }
  const copy = { ...definition };
  return problemFrom({ scheme: 'defined/1', open: (): Space<Choice[]> => new DefinedSpace(copy) });
}
