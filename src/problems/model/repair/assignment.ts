import { type Evaluator, NO_RESULT } from './evaluators.js';

interface Use {
  readonly evaluator: Evaluator;
  readonly coefficient: number;
}

/** A value for every variable, with the derived ones and the violations kept up to date. */
export class Assignment {
  readonly values: Float64Array;
  readonly violated: Evaluator[] = [];
  /** The evaluator that each derived variable takes its value from. */
  readonly sources: (Evaluator | undefined)[];
  /** Roughly how many numbers have been read so far. */
  work = 0;
  readonly uses: Use[][];
  private readonly stale: Evaluator[] = [];
  private staleCount = 0;

  constructor(evaluators: readonly Evaluator[], values: Float64Array) {
    this.values = values;
    this.uses = Array.from(values, () => []);
    this.sources = Array.from(values, () => undefined);
    for (const evaluator of evaluators) {
      for (const [place, variable] of evaluator.inputs.entries()) {
        const coefficient = evaluator.coefficients?.[place] ?? 0;
        this.uses[variable].push({ evaluator, coefficient });
        evaluator.total += coefficient * values[variable] + Number(values[variable] === evaluator.counted);
      }
      if (evaluator.result !== NO_RESULT) this.sources[evaluator.result] = evaluator;
      this.markStale(evaluator);
    }
    this.settle();
  }

  /** Returns by how much the weighted violations grew. */
  set(variable: number, value: number): number {
    this.change(variable, value);
    return this.settle();
  }

  setBoth(variable: number, value: number, other: number, otherValue: number): number {
    this.change(other, otherValue);
    return this.set(variable, value);
  }

  reread(evaluator: Evaluator): void {
    this.markStale(evaluator);
    this.settle();
  }

  private markStale(evaluator: Evaluator): void {
    if (evaluator.isStale) return;
    evaluator.isStale = true;
    this.stale[this.staleCount++] = evaluator;
  }

  private settle(): number {
    let growth = 0;
    for (let next = 0; next < this.staleCount; next++) {
      const evaluator = this.stale[next];
      const reading = evaluator.read(this.values, evaluator.total);
      evaluator.isStale = false;
      this.work += evaluator.isTotaled ? 1 : evaluator.inputs.length;
      if (evaluator.result !== NO_RESULT) this.change(evaluator.result, reading);
      else if (reading !== evaluator.violation) {
        growth += evaluator.weight * (reading - evaluator.violation);
        this.record(evaluator, reading);
      }
    }
    this.staleCount = 0;
    return growth;
  }

  private change(variable: number, value: number): void {
    const old = this.values[variable];
    if (value === old) return;
    this.values[variable] = value;
    for (const { evaluator, coefficient } of this.uses[variable]) {
      const step =
        coefficient * (value - old) + Number(value === evaluator.counted) - Number(old === evaluator.counted);
      evaluator.total += step;
      if (step !== 0 || !evaluator.isTotaled) this.markStale(evaluator);
    }
  }

  private record(evaluator: Evaluator, violation: number): void {
    const { violated } = this;
    if (evaluator.violation === 0) evaluator.place = violated.push(evaluator) - 1;
    else if (violation === 0) {
      const last = violated.pop() as Evaluator;
      last.place = evaluator.place;
      if (last !== evaluator) violated[last.place] = last;
    }
    evaluator.violation = violation;
  }
}
