import { type Evaluator, NO_RESULT } from './evaluators.js';

interface Use {
  readonly evaluator: Evaluator;
  readonly coefficient: number;
}

/** A value for every variable, with the derived ones and the violations kept up to date. Changes can be taken back. */
export class Assignment {
  readonly values: Float64Array;
  /** As of the last `commit`. */
  readonly violated: Evaluator[] = [];
  /** The evaluator that each derived variable takes its value from. */
  readonly sources: (Evaluator | undefined)[];
  /** Roughly how many numbers have been read so far. */
  work = 0;
  /** By variable, all that read it. */
  readonly readers: Evaluator[][];
  /** The same, divided into those that hear of every change, and those that count one value. */
  private readonly uses: Use[][];
  private readonly counters: (Map<number, Evaluator[]> | undefined)[];
  /** The evaluators that have changed since the last commit, in order. Those from `next` on have yet to be read. */
  private readonly journal: Evaluator[] = [];
  private size = 0;
  private next = 0;
  /** For the variables that have changed since then, pairs of the variable and its value before. */
  private readonly changes: number[] = [];
  private changeCount = 0;

  constructor(evaluators: readonly Evaluator[], values: Float64Array) {
    this.values = values;
    this.readers = Array.from(values, () => []);
    this.uses = Array.from(values, () => []);
    this.counters = Array.from(values, () => undefined);
    this.sources = Array.from(values, () => undefined);
    for (const evaluator of evaluators) {
      for (const [place, variable] of evaluator.inputs.entries()) this.link(variable, evaluator, place);
      for (const guard of evaluator.guards) this.uses[guard].push({ evaluator, coefficient: 0 });
      if (evaluator.result !== NO_RESULT) this.sources[evaluator.result] = evaluator;
      this.shift(evaluator, 0);
    }
    this.settle();
    this.commit();
  }

  /** Follow one or more changes with `settle`. */
  change(variable: number, value: number): void {
    const old = this.values[variable];
    if (value === old) return;
    this.values[variable] = value;
    this.changes[this.changeCount++] = variable;
    this.changes[this.changeCount++] = old;
    const uses = this.uses[variable];
    for (let place = 0; place < uses.length; place++)
      this.shift(uses[place].evaluator, uses[place].coefficient * (value - old));
    const counters = this.counters[variable];
    if (!counters) return;
    this.shiftAll(counters.get(old), -1);
    this.shiftAll(counters.get(value), 1);
  }

  /** Returns by how much the weighted violations grew. */
  settle(): number {
    let growth = 0;
    while (this.next < this.size) {
      const evaluator = this.journal[this.next++];
      const reading = evaluator.read(this.values);
      evaluator.isStale = false;
      this.work += evaluator.effort;
      if (evaluator.result !== NO_RESULT) this.change(evaluator.result, reading);
      else {
        growth += evaluator.weight * (reading - evaluator.violation);
        evaluator.violation = reading;
      }
    }
    return growth;
  }

  commit(): void {
    const { violated } = this;
    for (let entry = 0; entry < this.size; entry++) {
      const evaluator = this.journal[entry];
      if (evaluator.keptViolation === 0 && evaluator.violation > 0)
        evaluator.place = violated.push(evaluator) - 1;
      else if (evaluator.keptViolation > 0 && evaluator.violation === 0) {
        const last = violated.pop() as Evaluator;
        last.place = evaluator.place;
        if (last !== evaluator) violated[last.place] = last;
      }
      evaluator.keptTotal = evaluator.total;
      evaluator.keptViolation = evaluator.violation;
    }
    this.size = this.next = this.changeCount = 0;
  }

  /** Takes back all since the last commit. */
  undo(): void {
    for (let entry = 0; entry < this.size; entry++) {
      const evaluator = this.journal[entry];
      evaluator.total = evaluator.keptTotal;
      evaluator.violation = evaluator.keptViolation;
    }
    for (let place = this.changeCount - 2; place >= 0; place -= 2)
      this.values[this.changes[place]] = this.changes[place + 1];
    this.size = this.next = this.changeCount = 0;
  }

  /** Adds to an evaluator's total, and has it read again. */
  shift(evaluator: Evaluator, step: number): void {
    evaluator.total += step;
    if (evaluator.isStale) return;
    evaluator.isStale = true;
    this.journal[this.size++] = evaluator;
  }

  private shiftAll(evaluators: readonly Evaluator[] | undefined, step: number): void {
    if (evaluators)
      for (let place = 0; place < evaluators.length; place++) this.shift(evaluators[place], step);
  }

  private link(variable: number, evaluator: Evaluator, place: number): void {
    const { counted, coefficients } = evaluator;
    this.readers[variable].push(evaluator);
    if (Number.isNaN(counted)) {
      const coefficient = coefficients?.[place] ?? 0;
      this.uses[variable].push({ evaluator, coefficient });
      evaluator.total += coefficient * this.values[variable];
      return;
    }
    const counters = this.counters[variable] ?? new Map<number, Evaluator[]>();
    this.counters[variable] = counters;
    if (!counters.has(counted)) counters.set(counted, []);
    counters.get(counted)?.push(evaluator);
    evaluator.total += Number(this.values[variable] === counted);
  }
}
