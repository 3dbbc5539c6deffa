// A program's own tree, and the jobs that count it.
import type { Budget, Job, Outcome, Point, Task } from '../core/job.js';
import { openedBy, type Tree } from '../core/protocol.js';
import type { Hint, Question } from '../core/question.js';
import type { Steps } from '../core/steps.js';
import { Walk } from '../core/walk.js';
import { CountByParts, descend } from '../jobs/count-by-parts.js';
import { countGiven } from '../jobs/diagram/queries.js';
import type { Bounds } from '../solver/counting/counter.js';
import { distinguishing } from '../solver/counting/counting-form.js';
import { type CountingPlan, ProgramCounter } from '../solver/counting/program-counter.js';
import { DistinctSpace } from '../solver/enumerate/distinct-space.js';
import { ModelSpace } from '../solver/enumerate/model-space.js';
import { NUMBERS, type VariableDecoder } from '../solver/program/formulas.js';
import { type Program, withValues } from '../solver/program/program.js';
import type { CompiledModel } from './compiled-model.js';

/** A model keeps a diagram of up to this size after a count. */
const KEPT_MEGABYTES = 128;
const SMALL_LIMIT = 100;

/** A program with some values given. */
export interface Narrowed {
  readonly program: () => Program;
  readonly given: Hint;
  readonly compiled: CompiledModel;
  readonly scheme: string;
}

type Opened<Solution> = ModelSpace<Solution> | DistinctSpace<Solution>;

export function* openSpace<Solution>(
  { program, given, compiled }: Narrowed,
  decoder: VariableDecoder<Solution>,
): Steps<Opened<Solution>> {
  if (program().isDistinct) return yield* DistinctSpace.of(withValues(program(), given), decoder);
  return new ModelSpace(yield* compiled.takeEngine(given), decoder);
}

/** Its solutions are the values of the outputs. */
export const numberedTree = (model: Narrowed): Tree<number[]> => ({
  scheme: model.scheme,
  ...openedBy(() => openSpace(model, NUMBERS)),
});

/** Only a model that is asked about given values is likely to be asked again. */
function release({ compiled, given }: Narrowed, space: Opened<unknown>): void {
  if (space instanceof DistinctSpace || given.length === 0) return;
  space.engine.retract();
  compiled.engine = space.engine;
}

/** It hands its engine on when it has counted all that was wanted. */
class ReleasingWalk extends Walk<number[]> {
  private readonly model: Narrowed;

  constructor(model: Narrowed, question: Question) {
    super(numberedTree(model), question);
    this.model = model;
  }

  override run(task: Task, budget: Budget): Outcome<number[]> {
    const outcome = super.run(task, budget);
    const { last } = this;
    if (last && (outcome.reached === null || outcome.count >= budget.solutions)) {
      this.abandon();
      release(this.model, last.space as Opened<unknown>);
    }
    return outcome;
  }
}

function* boundsAt(model: Narrowed, path: Point, widths: number[]): Steps<Bounds | undefined> {
  if (path.length === 0) return model.given.map(([variable, value]) => [variable, value, value]);
  const space = yield* openSpace(model, NUMBERS);
  const { domains } = space.engine;
  const bounds = descend(space, path, widths)
    ? [...distinguishing(model.program()), ...model.given.map(([variable]) => variable)].map(
        (variable) => [variable, domains.min(variable), domains.max(variable)] as const,
      )
    : undefined;
  release(model, space);
  return bounds;
}

export function countByParts(
  model: Narrowed,
  question: Question,
  plan: Pick<CountingPlan, 'form' | 'gateMegabytes' | 'knownTotal' | 'onWhole'>,
): Job<unknown> {
  const { mins, definitions, rules } = model.program();
  const walk = new ReleasingWalk(model, question);
  const counter = new ProgramCounter({
    ...plan,
    size: mins.length + definitions.length + rules.length,
    megabytes: question.memoMegabytes,
    boundsAt: (path, widths) => boundsAt(model, path, widths),
  });
  return question.memoMegabytes > 0 ? new CountByParts(walk, counter, question) : walk;
}

export function countJob(model: Narrowed, question: Question): Job<unknown> {
  const { compiled, given } = model;
  // With a limit on nodes, a search must stop at the same place each time. And a walk soon reaches a small limit.
  const known =
    question.maxNodes === Infinity && question.limit > SMALL_LIMIT
      ? compiled.countCovering(given)
      : undefined;
  return countByParts(model, question, {
    form: () => compiled.formFor(given),
    gateMegabytes: Math.min(KEPT_MEGABYTES, question.memoMegabytes / 3),
    knownTotal: known && (() => countGiven(known, new Map(given))),
    onWhole: (counted, form) => compiled.keepCount(given, counted, form),
  });
}
