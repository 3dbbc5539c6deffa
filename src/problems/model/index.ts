import { InputError, requireFunction } from '../../core/errors.js';
import type { Space } from '../../core/protocol.js';
import type { Problem } from '../../verbs/problem.js';
import { ModelBuilder } from './language/builder.js';
import { Draft, type Rule } from './language/draft.js';
import { readShape, type Solved } from './language/shape.js';
import type { Program } from './program.js';
import { numberedModel, programProblem } from './tree.js';

export type { BranchOptions, Interval, ModelBuilder, Nameable } from './language/builder.js';
export type { Choice } from './language/choice.js';
export type { Condition, Int, IntLike } from './language/numbers.js';
export type { Domain } from './program.js';
export type { Solved };

/** What `explain` needs of a model. */
export interface NamedConstraints {
  readonly names: readonly string[];
  /** The model with these, and with all that have no name. */
  keeping(names: readonly string[]): Problem<unknown>;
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
  readonly named: NamedConstraints;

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

    const { mins, maxs, decisions, origins, phases, objective, definitions, rules, unused } = draft;
    const unruled = { mins, maxs, decisions, origins, phases, objective, outputs, definitions };
    const programWith = (kept: readonly Rule[]): Program => ({
      ...unruled,
      rules: kept.flatMap((rule) => rule.constraints),
    });
    const unusedNote = `${unused.size} of the conditions had no effect: one holds only if it is passed to require`;
    const notes = unused.size > 0 ? [unusedNote] : [];
    Object.assign(this, programProblem(programWith(rules), decoder, notes, draft.values));
    this.named = {
      names: [...new Set(rules.flatMap(({ name }) => (name === undefined ? [] : [name])))],
      keeping(names: readonly string[]): Problem<unknown> {
        const kept = new Set([undefined, ...names]);
        return numberedModel({
          ...programWith(rules.filter(({ name }) => kept.has(name))),
          phases: [],
        });
      },
    };
    Object.freeze(this);
  }
}
