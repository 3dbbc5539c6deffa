import { requireArity } from '../core/arguments.js';
import { InputError, requireFunction, requireKnownKeys } from '../core/errors.js';
import { once } from '../core/once.js';
import type { Space } from '../core/protocol.js';
import { type Program, withoutConditions } from '../solver/program/program.js';
import { type Identified, readIdentity } from '../verbs/identity.js';
import type { Problem } from '../verbs/problem.js';
import { ModelBuilder } from './language/builder.js';
import { Draft, type Rule } from './language/draft.js';
import { readHint } from './language/hint.js';
import { notesOn } from './language/notes.js';
import { takePrices, withPrices } from './language/prices.js';
import { readShape, type Solved } from './language/shape.js';
import { totalized } from './language/totalize.js';
import { type NamedRules, programProblem } from './tree.js';

export type { Domain } from '../solver/program/program.js';
export type { BranchOptions, ModelBuilder } from './language/builder.js';
export type { Choice } from './language/choice.js';
export type { ConnectedOptions, Link } from './language/networks.js';
export type { Condition, Int, IntLike } from './language/numbers.js';
export type { Rectangle } from './language/rectangles.js';
export type { Nameable } from './language/rule.js';
export type { Interval, NoOverlapOptions, Task } from './language/schedules.js';
export type { Machine, RunLengths } from './language/sequences.js';
export type { Derived } from './language/shape.js';
export type { ModelTours } from './tours/in-model.js';
export type { Solved };

/** Options of a `Model`. */
export interface ModelOptions extends Identified {
  /** Solutions that return the same values count as one, at the best of their costs. */
  readonly distinct?: boolean;
}

function programsOf(
  draft: Draft,
  outputs: readonly number[],
  isDistinct: boolean,
): NamedRules & Required<Pick<NamedRules, 'expanded'>> {
  const current = (): Program => {
    const { mins, maxs, decisions, origins, phases, definitions } = draft;
    const [objective, ...laterObjectives] = draft.objectives;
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
      ...(isDistinct && { isDistinct }),
      ...(laterObjectives.length > 0 && { laterObjectives }),
    };
  };
  const expanded = once(() => {
    draft.normalize();
    return current();
  });
  const { sharedSums } = draft;
  return {
    program: sharedSums.sums.length > 0 ? sharedSums.withVariables(current()) : expanded(),
    expanded,
    names: draft.rules.flatMap(({ constraints, name }) => constraints.map(() => name)),
  };
}

function modelProblem(
  describe: (m: ModelBuilder) => unknown,
  options: ModelOptions,
  draft: Draft,
): Problem<unknown> {
  const shape = describe(new ModelBuilder(draft));
  if (shape === undefined || shape instanceof Promise)
    throw new InputError(
      "a Model's function must return its variables, such as { x, y }, and cannot be async",
    );
  const [outputs, decoder] = readShape(draft, shape);
  const prices = takePrices(draft, decoder);
  draft.finish();
  const priced = prices.length > 0 ? withPrices(draft, prices) : draft;
  const complete = totalized(priced);
  const isDistinct = Boolean(options.distinct);
  const { program, expanded, names } = programsOf(complete, outputs, isDistinct);
  // Release 0.2 kept any number of rectangles apart pair by pair.
  const former = (): Problem<unknown> =>
    modelProblem(
      describe,
      { distinct: isDistinct },
      Object.assign(new Draft(), { mostPairedRectangles: Infinity }),
    );
  const hasFormer = program.rules.some((rule) => withoutConditions(rule).kind === 'noOverlap2d');
  const isNamed = ({ name }: Rule): boolean => name !== undefined;
  function namedWithout(unpriced: readonly string[]): NamedRules {
    const kept = prices.filter(({ name }) => !unpriced.includes(name as string));
    const own = kept.length === prices.length ? priced : withPrices(draft, kept);
    return {
      ...(own === complete
        ? { program, expanded, names }
        : programsOf(totalized(own, isNamed), outputs, isDistinct)),
      prices: kept,
      otherNames: [...prices, ...draft.rules.filter(({ constraints }) => constraints.length === 0)].flatMap(
        ({ name }) => name ?? [],
      ),
    };
  }
  const named = once(() => namedWithout([]));
  return programProblem({
    program,
    expanded,
    decoder: { ...decoder, ruleName: (rule) => names[rule] },
    notes: notesOn(complete, decoder),
    choiceValues: draft.values,
    fleets: draft.fleets,
    readHint: (hint, onMisfit) => readHint(shape, hint, onMisfit),
    identity: readIdentity(options.identity),
    former: hasFormer ? once(former) : undefined,
    prices,
    named: (unpriced = []) =>
      prices.some(({ name }) => unpriced.includes(name as string)) ? namedWithout(unpriced) : named(),
  });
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

  constructor(describe: (m: ModelBuilder) => Shape, options: ModelOptions = {}) {
    requireArity('a Model', 2, arguments);
    requireFunction("a Model's argument", describe);
    requireKnownKeys('a Model', options, ['distinct', 'identity']);
    Object.assign(this, modelProblem(describe, options, new Draft()));
    Object.freeze(this);
  }
}
