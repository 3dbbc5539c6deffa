import { InputError, requireFunction, requireKnownKeys } from '../../core/errors.js';
import { once } from '../../core/once.js';
import type { Space } from '../../core/protocol.js';
import type { Problem } from '../../verbs/problem.js';
import { ModelBuilder } from './language/builder.js';
import { Draft } from './language/draft.js';
import { readHint } from './language/hint.js';
import { notesOn } from './language/notes.js';
import { readShape, type Solved } from './language/shape.js';
import type { Program } from './program.js';
import { programProblem } from './tree.js';

export type { BranchOptions, ModelBuilder } from './language/builder.js';
export type { Choice } from './language/choice.js';
export type { Condition, Int, IntLike } from './language/numbers.js';
export type { Nameable } from './language/rule.js';
export type { Interval, Rectangle, Task } from './language/schedules.js';
export type { Machine, RunLengths } from './language/sequences.js';
export type { Domain } from './program.js';
export type { Solved };

/** What `explain` needs of a model: its program, and the name of each of its rules. */
export interface NamedRules {
  readonly program: Program;
  readonly names: readonly (string | undefined)[];
}

/** Options of a `Model`. */
export interface ModelOptions {
  /** Solutions that return the same values count as one, at the best of their costs. */
  readonly distinct?: boolean;
}

/**
 * Variables and what must hold among them. The function states both, and returns the variables that make a
 * solution, in any shape.
 *
 * @example
 * const rectangle = new Model((m) => {
 *   const [width, height] = m.array(2, () => m.int(1, 9));
 *   m.require(width.plus(height).eq(10));
 *   m.maximize(width.times(height));
 *   return { width, height };
 * });
 * best(rectangle).value; // { width: 5, height: 5 }
 */
export class Model<Shape> implements Problem<Solved<Shape>> {
  declare readonly scheme: string;
  /** @internal */
  declare readonly open: () => Space<Solved<Shape>>;
  declare readonly [Symbol.iterator]: () => Iterator<Solved<Shape>>;
  /** @internal */
  readonly named: NamedRules;

  constructor(describe: (m: ModelBuilder) => Shape, options: ModelOptions = {}) {
    requireFunction("a Model's argument", describe);
    requireKnownKeys('a Model', options, ['distinct']);
    const draft = new Draft();
    const shape = describe(new ModelBuilder(draft));
    if (shape === undefined || shape instanceof Promise)
      throw new InputError(
        "a Model's function must return its variables, such as { x, y }, and cannot be async",
      );
    const [outputs, decoder] = readShape(draft, shape);
    draft.finish();

    const current = (): Program => {
      const { mins, maxs, decisions, origins, phases, objective, definitions } = draft;
      const rules = draft.rules.flatMap((rule) => rule.constraints);
      return {
        mins,
        maxs,
        decisions,
        origins,
        phases,
        objective,
        outputs,
        definitions,
        rules,
        ...(options.distinct && { isDistinct: true }),
      };
    };
    const expanded = once(() => {
      draft.normalize();
      return current();
    });
    const { sharedSums } = draft;
    const program = sharedSums.sums.length > 0 ? sharedSums.withVariables(current()) : expanded();
    const names = draft.rules.flatMap(({ constraints, name }) => constraints.map(() => name));
    Object.assign(
      this,
      programProblem({
        program,
        expanded,
        decoder: { ...decoder, ruleName: (rule) => names[rule] },
        notes: notesOn(draft, decoder),
        choiceValues: draft.values,
        readHint: (hint) => readHint(shape, hint),
      }),
    );
    this.named = { program, names };
    Object.freeze(this);
  }
}
