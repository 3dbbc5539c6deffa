import type { Hint } from '../core/question.js';
import { type Lazy, lazily, type Steps } from '../core/steps.js';
import type { Counted } from '../jobs/diagram/diagram.js';
import { type CountingForm, countingFormOf, distinguishing } from '../solver/counting/counting-form.js';
import { PropagationEngine } from '../solver/enumerate/propagation-engine.js';
import type { PossibleValues } from '../solver/portfolio/possible-values.js';
import type { Program } from '../solver/program/program.js';

/** What one question has built, and a later one with other given values can use. It changes their time, and never their answers. */
export class CompiledModel {
  /** Each is put here only while nothing uses it. */
  engine: PropagationEngine | undefined;
  possibleValues: PossibleValues | undefined;
  private readonly program: () => Program;
  private lastForm: { readonly key: string; readonly form: Lazy<CountingForm | undefined> } | undefined;
  private lastCount:
    | { readonly given: Hint; readonly counted: Counted; readonly form: CountingForm }
    | undefined;

  constructor(program: () => Program) {
    this.program = program;
  }

  /** An engine whose root has the given values. */
  *takeEngine(given: Hint): Steps<PropagationEngine> {
    const { engine: spare } = this;
    this.engine = undefined;
    const engine = spare ?? (yield* PropagationEngine.of(this.program()));
    if (given.length > 0) yield* engine.assume(given);
    return engine;
  }

  formFor(given: Hint): Steps<CountingForm | undefined> {
    const shown = new Set(distinguishing(this.program()));
    const wanted = given.flatMap(([variable]) => (shown.has(variable) ? [] : variable));
    const key = String(wanted);
    if (this.lastForm?.key !== key)
      this.lastForm = { key, form: lazily(() => countingFormOf(this.program(), wanted)) };
    return this.lastForm.form.inSteps();
  }

  keepCount(given: Hint, counted: Counted, form: CountingForm): void {
    if (counted.diagram.gates) this.lastCount = { given, counted, form };
  }

  /** An earlier count whose diagram has all the solutions with these values, and tells them from the rest. */
  countCovering(given: Hint): Counted | undefined {
    if (!this.lastCount) return undefined;
    const { given: earlier, counted, form } = this.lastCount;
    const values = new Map(given);
    const covers =
      earlier.every(([variable, value]) => values.get(variable) === value) &&
      given.every(([variable, value]) => form.isShown[variable] && values.get(variable) === value);
    return covers ? counted : undefined;
  }
}
