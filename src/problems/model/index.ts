import { InputError, requireFunction } from '../../core/errors.js';
import { once } from '../../core/once.js';
import type { Space } from '../../core/protocol.js';
import type { Problem } from '../../verbs/problem.js';
import { ModelBuilder } from './language/builder.js';
import { Draft } from './language/draft.js';
import { readHint } from './language/hint.js';
import { readShape, type Solved } from './language/shape.js';
import type { Program } from './program.js';
import { programProblem } from './tree.js';

export type { BranchOptions, Interval, ModelBuilder, Nameable } from './language/builder.js';
export type { Choice } from './language/choice.js';
export type { Condition, Int, IntLike } from './language/numbers.js';
export type { Domain } from './program.js';
export type { Solved };

/** What `explain` needs of a model: its program, and the name of each of its rules. */
export interface NamedRules {
  readonly program: Program;
  readonly names: readonly (string | undefined)[];
}

/**
 * Variables and what must hold among them. The function states both, and returns the variables that make a
 * solution, in any shape.
 */
export class Model<Shape> implements Problem<Solved<Shape>> {
  declare readonly scheme: string;
  /** @internal */
  declare readonly open: () => Space<Solved<Shape>>;
  declare readonly [Symbol.iterator]: () => Iterator<Solved<Shape>>;
  /** @internal */
  readonly named: NamedRules;

  constructor(describe: (m: ModelBuilder) => Shape) {
    requireFunction("a Model's argument", describe);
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
      return { mins, maxs, decisions, origins, phases, objective, outputs, definitions, rules };
    };
    const expanded = once(() => {
      draft.normalize();
      return current();
    });
    const { sharedSums, unused } = draft;
    const program = sharedSums.sums.length > 0 ? sharedSums.withVariables(current()) : expanded();
    const unusedNote = `${unused.size} of the conditions had no effect: one holds only if it is passed to require`;
    const notes = unused.size > 0 ? [unusedNote] : [];
    Object.assign(
      this,
      programProblem({
        program,
        expanded,
        decoder,
        notes,
        choiceValues: draft.values,
        readHint: (hint) => readHint(shape, hint),
      }),
    );
    this.named = {
      program,
      names: draft.rules.flatMap(({ constraints, name }) => constraints.map(() => name)),
    };
    Object.freeze(this);
  }
}
